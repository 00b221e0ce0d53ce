// /brackets/: forwards what is typed and clicked to Python, and shows what comes back.

import { on, readFields, redraw, writeFields } from "../kit/dom.js";
import { download, fileName, onFiles } from "../kit/files.js";
import { announce, clearErrors, showError } from "../kit/messages.js";
import { Run } from "../kit/run.js";
import { openScenario } from "../kit/share.js";
import { Tool } from "../kit/tool.js";
import { call } from "../python.js";
import { roadsAsSvg } from "./brackets-drawing.js";

const TYPING_PAUSE = 350;
// Parts of the state: fields that change the drawing, what a simulation rests on, and what Python keeps.
const DRAWN = ["sheets", "title", "names", "rest", "start", "minutes", "hours"];
const SIMULATED = ["bracket", "winners", "names", "model", "field", "runs", "seed"];
const DERIVED = ["bracket", "unoptimised", "timetable", "winners"];
const SHOWN = [...DRAWN, ...DERIVED];

/** @param {HTMLElement} root */
export function mount(root) {
  return new BracketsPage(root).tool.close;
}

/** @param {object} state @param {string[]} keys */
function pick(state, keys) {
  return Object.fromEntries(keys.map((key) => [key, state[key]]));
}

/** What two states must share to look the same. @param {object} state @param {string[]} keys */
function signature(state, keys) {
  return JSON.stringify(pick(state, keys), (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value,
  );
}

class BracketsPage {
  /** Changes wait their turn, so that each builds on the last. */
  #queue = Promise.resolve();
  #drawn;
  #simulated = "";
  #typing = 0;
  #searchedFrom = "";
  /** What Python could not use, by field. @type {Record<string, object>} */
  #problems = {};
  /** @type {Record<string, Run>} */
  #runs = {};

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    const first = this.#find("[data-first-state]").dataset.firstState;
    this.#drawn = signature(JSON.parse(first), SHOWN);
    this.tool = new Tool(root, {
      name: "brackets",
      version: 1,
      fresh: () => JSON.parse(first),
      show: (state) => this.#show(state),
      toScenario: () => this.#inTurn(() => this.#ask("page.to_scenario")),
      fromScenario: async (shared) => (await call("brackets.page.from_scenario", shared)).state,
      showError: (error) => this.#showByField(error),
    });
    for (const bar of root.querySelectorAll("[data-run]")) {
      this.#runs[bar.dataset.run] = new Run(bar, this.tool.signal);
    }
    this.#listen();
  }

  #listen() {
    const { root, tool } = this;
    /** @param {string} selector @param {(control: HTMLElement) => unknown} act */
    const onClick = (selector, act) =>
      on(root, "click", selector, async (control) => {
        const beside = control instanceof SVGElement ? control.closest("figure") : control;
        clearErrors(beside);
        try {
          await tool.ready;
          await act(control);
        } catch (error) {
          if (!this.#showByField(error)) showError(beside, error);
        }
      });
    on(root, "input", "[name]", (field) => this.#typed(field));
    on(root, "keydown", "[name=teams], [name=qualifiers], [name=sheets]", (_, { key }) => {
      if (key === "Enter") this.#runs.design.button.click();
    });
    onClick("[data-run=design] [data-start]", () => this.#search("design", "design"));
    onClick("[data-run=optimise] [data-start]", () => this.#search("optimise", "optimise"));
    onClick("[data-run=simulate] [data-start]", () => this.#simulate());
    onClick("[data-example]", ({ dataset }) => {
      const example = { teams: Number(dataset.example), optimised: "optimised" in dataset };
      return this.#search("design", "example", example);
    });
    onClick("[data-game]", ({ dataset: { game, team } }) =>
      this.#change({}, "", { winner: { game, team: Number(team) } }),
    );
    onClick("[data-clear]", () => this.#change({ winners: {} }, "Results cleared."));
    onClick("[data-edit]", () => tool.replace({ ...tool.state, pasted: tool.state.bracket }, "Text filled in."));
    onClick("[data-use-pasted]", () => this.#usePasted());
    onClick("[data-download]", ({ dataset }) => this.#download(dataset.download));
    onClick("[data-print]", () => this.#refresh().then(() => window.print()));
    onClick("[data-undo]", () => (this.#find("[data-said]").textContent = ""));
    onFiles(this.#find("[data-drop=bracket]"), (files) => this.#open(files), root);
  }

  /** @param {string} selector @returns {HTMLElement} */
  #find(selector) {
    return this.root.querySelector(selector);
  }

  /** @param {string} action @param {object} [more] */
  #ask(action, more = {}) {
    return call(`brackets.${action}`, { state: this.tool.state, ...more });
  }

  /** @template T @param {() => Promise<T>} task @returns {Promise<T>} */
  #inTurn(task) {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return done;
  }

  async #show(state) {
    writeFields(this.root, { ...state, kind: state.model.kind });
    if (state.bracket !== this.#searchedFrom) this.#runs.optimise.cancel();
    await this.#refresh();
    if (this.tool.state.simulated && this.#isSimulationStale()) await this.#simulate();
  }

  /** @param {HTMLInputElement} field */
  #typed(field) {
    const { kind, ...typed } = readFields(this.root);
    const state = { ...this.tool.state, ...typed };
    if (field.name === "kind") state.model = { kind };
    if (field.name === "names") state.field = {};
    if (SIMULATED.includes(field.name) || field.name === "kind") state.simulated = false;
    this.tool.save(state);
    clearErrors(field);
    this.#markSimulation();
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.#refresh().catch(() => {}), TYPING_PAUSE);
  }

  /** Draw the state, unless it is drawn already. */
  #refresh() {
    return this.#inTurn(async () => {
      const asked = signature(this.tool.state, SHOWN);
      if (asked === this.#drawn) return this.#showProblems();
      const answer = await this.#ask("page.show");
      if (asked !== signature(this.tool.state, SHOWN)) return;
      const state = { ...this.tool.state, ...pick(answer.state, DERIVED) };
      if (asked !== signature(state, SHOWN)) this.tool.save(state);
      this.#draw(answer);
      this.#showProblems();
    });
  }

  /** Make a change that Undo can take back. Whatever is typed meanwhile is kept. */
  #change(change, message, more = {}) {
    return this.#inTurn(async () => {
      const answer = await this.#ask("page.show", { state: { ...this.tool.state, ...change }, ...more });
      if (this.tool.signal.aborted) return;
      const cleared = "bracket" in change && Object.keys(this.tool.state.winners).length > 0;
      const said = `${message}${cleared ? " The results are cleared." : ""}` || answer.said;
      this.#draw(answer);
      const next = { ...this.tool.state, ...change, ...pick(answer.state, DERIVED) };
      this.tool.replace(next, "bracket" in change ? `${said} ${answer.said}` : said);
      this.#find("[data-said]").textContent = said;
    });
  }

  #draw({ state, parts, problems }) {
    this.#drawn = signature(state, SHOWN);
    const wasCurrent = this.#find("[data-current]")?.dataset.key;
    for (const [part, html] of Object.entries(parts)) redraw(this.#find(`[data-part=${part}]`), html);
    const current = this.#find("[data-current]");
    if (current && current.dataset.key !== wasCurrent) current.open = true;
    this.#problems = problems;
  }

  #showProblems() {
    for (const name of DRAWN) {
      const field = this.#find(`[name=${name}]`);
      if (!this.#problems[name]) clearErrors(field);
      else if (!field.dataset.error) this.#showByField({ ...this.#problems[name], key: [name] });
    }
    this.#markSimulation();
  }

  /** @returns {boolean} whether the error has a field to be shown beside */
  #showByField(error) {
    const key = error?.key?.[0];
    const name = { players: "names", model: "kind" }[key] ?? key;
    const field = [...this.root.querySelectorAll("[name]")].find((control) => control.name === name);
    const tooNarrow = field?.closest(".ck-brackets-three");
    if (field) showError(field, error, tooNarrow ? this.#find("[data-design-errors]") : undefined);
    return Boolean(field);
  }

  /** @param {"design" | "optimise"} bar @param {string} action @param {object} [more] */
  async #search(bar, action, more = {}) {
    this.#runs[bar === "design" ? "optimise" : "design"].cancel();
    for (const name of ["teams", "qualifiers", "seed"]) clearErrors(this.#find(`[name=${name}]`));
    if (bar === "optimise") await this.#refresh();
    const best = this.#find(`[data-best=${bar}]`);
    this.#searchedFrom = this.tool.state.bracket;
    const last = await this.#runs[bar].start(
      `brackets.searches.${action}`,
      { state: this.tool.state, ...more },
      (update) => (best.textContent = update.best ?? ""),
    );
    best.textContent = "";
    if (last?.change) {
      const done = bar === "design" ? "New bracket." : "Optimised.";
      await this.#change(last.change, last.stopped ? "Stopped, with the best so far." : done);
    } else if (last) {
      best.textContent = last.stopped ? "Stopped before anything better was found." : "No exchange was found that helps.";
      announce(best.textContent);
    }
  }

  async #usePasted() {
    const field = this.#find("[name=pasted]");
    try {
      const { change } = await call("brackets.page.read", { text: field.value });
      await this.#change(change, "Bracket read.");
    } catch (error) {
      showError(field, error);
    }
  }

  /** @param {import("../kit/files.js").SentFile[]} files */
  async #open(files) {
    if (files.some(({ name }) => /\.toml$/i.test(name))) return openScenario(this.tool, files);
    const { change } = await call("brackets.page.read", { file: files[0] });
    await this.#change(change, `Opened ${files[0].name}.`);
  }

  /** @param {string} what */
  async #download(what) {
    await this.#refresh();
    const { title, bracket } = this.tool.state;
    const name = (ending) => fileName(`${title} ${what}`, ending);
    if (what === "bracket") download(name("txt"), bracket);
    else if (what === "drawing") download(name("svg"), roadsAsSvg(this.#find("[data-part=roads]")));
    else download(name("csv"), (await this.#ask("page.timetable_file")).text);
  }

  #isSimulationStale() {
    return this.#simulated !== signature(this.tool.state, SIMULATED);
  }

  /** Chances of another bracket or other teams would mislead, so they go. */
  #markSimulation() {
    if (!this.#isSimulationStale()) return;
    this.#runs.simulate.cancel();
    this.#simulated = "";
    this.#find("[data-chances]").replaceChildren();
  }

  async #simulate() {
    const { tool } = this;
    for (const name of ["names", "kind", "runs", "seed"]) clearErrors(this.#find(`[name=${name}]`));
    this.#simulated = signature(tool.state, SIMULATED);
    const last = await this.#runs.simulate.start("brackets.searches.simulate", { state: tool.state }, ({ html }) =>
      redraw(this.#find("[data-chances]"), html),
    );
    if (!last) return;
    // After Stop, the runs that were made are the ones that give these figures again.
    const runs = last.stopped ? last.done.toLocaleString("en") : tool.state.runs;
    if (last.stopped || !tool.state.simulated) tool.save({ ...tool.state, runs, simulated: true });
    writeFields(this.root, { runs });
    this.#simulated = signature(tool.state, SIMULATED);
    announce(last.summary);
  }
}
