// The charts under the table. They need Jinja2, which loads only after the first game is shown.

import { call } from "../../python.js";
import { redraw } from "../../kit/dom.js";
import { announce, clearErrors, showError } from "../../kit/messages.js";
import { Run } from "../../kit/run.js";

const MILLION = 1_000_000;
// The chart waits for a pause in the clicking, so that it never holds up a game.
const PAUSE_MS = 150;

export class Charts {
  #timer;
  #drawings = 0;

  /** @param {object} table the Table of ../table.js */
  constructor(table) {
    this.table = table;
    this.scores = table.find("[data-scores]");
    this.champions = table.find("[data-champions]");
    this.emptyScores = this.scores.innerHTML;
    this.run = new Run(table.find("[data-run]"), table.tool.signal);
    this.run.button.addEventListener("click", () => this.#simulate(MILLION));
  }

  /** How many seasons are charted for the form as it now stands. */
  get runsOnShow() {
    const { odds, form } = this.table.state;
    // How many games a click plays makes no difference to a season.
    const rules = ({ settings, ...rest }) =>
      JSON.stringify([rest, { ...settings, per_click: settings.per_click === "all" }]);
    return odds && rules(odds.form) === rules(form) ? odds.runs : 0;
  }

  /** Draw the charts of a state that has just been put in place, and perhaps finish its odds. */
  async showAll({ resume }) {
    const { odds } = this.table.state;
    this.run.cancel();
    this.champions.replaceChildren();
    this.formChanged();
    this.showScores();
    if (odds?.figures) {
      const { html } = await call("table.drawings.champions", odds.figures).catch(() => ({
        html: "",
      }));
      if (this.table.state.odds === odds) redraw(this.champions, html);
      this.formChanged();
    } else if (resume && this.runsOnShow) {
      this.#simulate(odds.runs);
    }
  }

  formChanged() {
    const isStale = Boolean(this.table.state.odds) && !this.runsOnShow;
    this.champions.classList.toggle("ck-stale", isStale);
    this.table.find("[data-out-of-date]").hidden = !isStale || !this.champions.hasChildNodes();
  }

  showScores() {
    const { table } = this;
    const drawing = ++this.#drawings;
    clearTimeout(this.#timer);
    if (!table.state.season) return redraw(this.scores, this.emptyScores);
    this.#timer = setTimeout(async () => {
      if (table.tool.signal.aborted || table.root.dataset.python === "failed") return;
      // A form that is refused has its message already, and the last good chart stays.
      const answer = await call("table.drawings.scores", table.payload()).catch(() => null);
      if (answer && drawing === this.#drawings) redraw(this.scores, answer.html);
    }, PAUSE_MS);
  }

  /** @param {number} runs */
  async #simulate(runs) {
    const { table, run } = this;
    await table.tool.ready;
    const [{ form, seed }, before] = [table.payload(), table.state.odds];
    clearErrors(run.button);
    table.keep({ odds: { form, runs, figures: null } });
    const asked = table.state.odds;
    try {
      const last = await run.start("table.drawings.simulate", { form, seed, runs }, ({ html }) => {
        redraw(this.champions, html);
        this.formChanged();
      });
      if (table.state.odds !== asked || table.tool.signal.aborted) return;
      table.keep({ odds: last ? { form, runs: last.done, figures: last.odds } : settled(before) });
      if (!last) return;
      redraw(this.champions, last.html);
      announce(last.stopped ? `Stopped. ${last.answer}` : last.answer);
    } catch (error) {
      if (table.state.odds === asked) table.keep({ odds: settled(before) });
      if (table.root.dataset.python !== "failed" && !table.showByCause(error))
        showError(run.button, error);
    }
    this.formChanged();
  }
}

/** Odds without figures would be played again at the next visit. */
function settled(odds) {
  return odds?.figures ? odds : null;
}
