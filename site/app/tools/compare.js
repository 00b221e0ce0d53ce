// The page that compares formats: its form, its saved work and its answer.

import { on, readFields, redraw, writeFields } from "../kit/dom.js";
import { download, onFiles } from "../kit/files.js";
import { announce, clearErrors, showError } from "../kit/messages.js";
import { Run } from "../kit/run.js";
import { openScenario } from "../kit/share.js";
import { Tool } from "../kit/tool.js";
import { call } from "../python.js";
import { Viewer } from "./compare/viewer.js";

const MOST_REMEMBERED = 12;
const EARLIER = "The figures below are for the earlier settings.";

/** Finished answers, which outlast a visit to another page. @type {Map<string, object>} */
const answers = new Map();

/** The part of a form that the figures depend on. @param {object} form @returns {string} */
function questionOf(form) {
  const { who, size, spread, players, scale, scenario, games, draws, runs, seed } = form;
  const field = { drawn: [size, spread, draws], listed: [players, scale, draws], given: scenario };
  return JSON.stringify([who, field[who], games, runs, seed]);
}

/** @param {HTMLElement} root @returns {() => void} */
export function mount(root) {
  const find = (selector) => root.querySelector(selector);
  const [card, box, caution] = ["[data-question]", "[data-answer]", "[data-caution]"].map(find);
  const fresh = () => JSON.parse(find("[data-sample]").dataset.form);
  answers.set(questionOf(fresh()), { html: box.innerHTML, summaries: JSON.parse(box.dataset.summaries) });
  let asked = questionOf(fresh());
  let summaries = answers.get(asked).summaries;

  const tool = new Tool(root, {
    name: "compare",
    version: 1,
    fresh,
    opensAnyKind: true,
    isValid: ({ who, scenario }) => ["drawn", "listed"].includes(who) || (who === "given" && scenario),
    show: (form) => {
      writeFields(root, form);
      arrange();
      asked = "";
      return compare({ quietly: true });
    },
    toScenario: (form) => call("compare.share", { form }),
    fromScenario: async (shared) => (await call("compare.open_shared", shared)).form,
    showError: (error) => Boolean(fieldFor(error)) && (refuse(error), true),
  });
  const run = new Run(find("[data-run]"), tool.signal);
  const viewer = new Viewer(find("[data-sample]"), tool, questionOf);

  /** Show only the fields that bear on the chosen kind of players. */
  function arrange() {
    const { who, scale, scenario } = tool.state;
    for (const part of card.querySelectorAll("[data-who]")) part.hidden = !part.dataset.who.includes(who);
    find("[data-draws]").hidden ||= who === "listed" && scale === "chess";
    find("[name=who][value=given]").closest("label").hidden = !scenario;
  }

  /** Say that the figures on show are not the whole answer to the form. @param {string} text */
  function warn(text, { stale = true } = {}) {
    caution.hidden = !text;
    caution.textContent = text;
    box.classList.toggle("ck-stale", Boolean(text) && stale);
  }

  function fieldFor(error) {
    const fields = [...card.querySelectorAll("input[type=text], select, textarea")];
    return fields.find((field) => field.name === error.key?.[0] && !field.closest("[hidden]"));
  }

  function refuse(error) {
    const field = fieldFor(error);
    field?.closest("details")?.setAttribute("open", "");
    showError(field ?? run.button, error);
    warn(EARLIER);
  }

  function draw(update, form) {
    const { aim, watch } = tool.state;
    redraw(box, update.html);
    writeFields(box, { aim });
    summaries = update.summaries;
    warn("");
    viewer.follow({ ...form, watch });
  }

  async function compare({ quietly = false } = {}) {
    const form = tool.state;
    const question = questionOf(form);
    if (question === asked && run.running) return;
    asked = question;
    run.cancel();
    clearErrors(card);
    if (form.who === "listed" && !form.players.trim() && quietly) {
      return warn(`List your players above. ${EARLIER}`);
    }
    let last = answers.get(question);
    if (last) {
      draw(last, form);
    } else {
      last = await work(form);
      if (last && !last.stopped) answers.set(question, last);
      if (answers.size > MOST_REMEMBERED) answers.delete(answers.keys().next().value);
    }
    if (last && !(quietly && question === questionOf(fresh()))) sayAnswer(last.stopped);
  }

  async function work(form) {
    const question = questionOf(form);
    // Once Python is up the first figures come at once, and a notice would only flicker.
    warn(root.dataset.python === "ready" ? "" : `Getting ready. ${EARLIER}`);
    box.classList.add("ck-stale");
    try {
      const last = await run.start("compare.run", { form }, (update) => draw(update, form));
      if (last?.stopped) warn("Stopped. These figures rest on the runs so far.", { stale: false });
      else if (!last && asked === question && !run.running && !answers.has(question)) warn(`Stopped. ${EARLIER}`);
      return last;
    } catch (error) {
      refuse(error);
      return null;
    }
  }

  function sayAnswer(stopped = false) {
    announce(`${stopped ? "Stopped. " : ""}${summaries[tool.state.aim] ?? ""}`);
  }

  const keep = () => tool.save({ ...tool.state, ...readFields(card) });
  on(card, "input", "[name]", keep);
  on(card, "change", "[name]", () => {
    keep();
    arrange();
    // Leaving a field that Enter has just sent must not undo a Stop.
    if (questionOf(tool.state) !== asked) compare({ quietly: true });
  });
  on(card, "keydown", "input[type=text]", (_, event) => event.key === "Enter" && compare());
  run.button.addEventListener("click", () => compare());
  on(root, "change", "[name=aim]", ({ value }) => {
    tool.save({ ...tool.state, aim: value });
    sayAnswer();
  });
  on(root, "click", "[data-reset]", () => tool.replace(fresh(), "The form is as it was at first."));
  on(box, "click", "[data-csv]", (button) => download("formats.csv", button.dataset.csv));
  on(box, "click", "[data-watch]", (button) => viewer.watch(button.dataset.watch));

  const openFiles = async (files) => {
    if (files.some(({ name }) => /\.toml$/i.test(name))) return openScenario(tool, files);
    const { text } = await call("compare.read_players", files[0]);
    tool.replace({ ...tool.state, who: "listed", players: text }, `Opened ${files[0].name}.`);
  };
  onFiles(find("[data-drop=players]"), openFiles, card);
  // A failure here is the next real call's to report.
  tool.ready.then(() => run.running || call("compare.warm_up", {}, { signal: tool.signal })).catch(() => {});
  return tool.close;
}
