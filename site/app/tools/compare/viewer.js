// Steps through one sample event of a format.

import { element, on, redraw } from "../../kit/dom.js";
import { clearErrors, showError } from "../../kit/messages.js";
import { call } from "../../python.js";

// Further than any event goes.
const THE_END = 2_000_000;

/** A new event is shown finished if the last one was, and otherwise from its start. */
const afresh = ({ step, length }) => (step > 0 && step === length ? THE_END : 0);

export class Viewer {
  #run = 0;
  /** Python's last word on the event. */
  #view;
  /** Moves wait their turn, as each starts from where the one before it ended. */
  #moves = Promise.resolve();
  #form;

  /**
   * @param {HTMLElement} card
   * @param {import("../../kit/tool.js").Tool} tool
   * @param {(form: object) => string} questionOf gives the same text for forms with the same events
   */
  constructor(card, tool, questionOf) {
    Object.assign(this, { card, tool, questionOf });
    this.#form = JSON.parse(card.dataset.form);
    this.slider = card.querySelector("[type=range]");
    this.picker = card.querySelector("select");
    on(card, "click", "[data-move]", (button) => this.#move(button.dataset.move));
    this.picker.addEventListener("change", () => this.#pick(this.picker.value));
    this.slider.addEventListener("input", () => this.#slide());
  }

  /** Start afresh if this form has other events than the last. @param {object} form */
  follow(form) {
    const same = this.questionOf(form) === this.questionOf(this.#form) && form.watch === this.#form.watch;
    this.#form = form;
    if (same) return;
    this.#run = 0;
    this.#queue(() => 0);
  }

  /** Bring a format into view. @param {string} key */
  watch(key) {
    this.#pick(key);
    this.card.querySelector("h2").focus({ preventScroll: true });
    this.card.scrollIntoView();
  }

  #pick(watch) {
    this.tool.save({ ...this.tool.state, watch });
    this.#form = { ...this.#form, watch };
    this.#queue(afresh);
  }

  #move(how) {
    if (how === "another") this.#run += 1;
    const steps = {
      next: ({ step }) => step + 1,
      back: ({ step }) => Math.max(step - 1, 0),
      leap: ({ leap }) => leap,
      end: ({ step, length }) => (step === length ? 0 : THE_END),
      another: afresh,
    };
    this.#queue(steps[how]);
  }

  /** A drag makes more events than can be drawn, so only its latest place counts. */
  #slide() {
    const wanted = (this.wanted = Number(this.slider.value));
    this.#queue(() => (this.wanted === wanted ? wanted : null));
  }

  /** @param {(view: object) => number | null} stepAfter */
  #queue(stepAfter) {
    const ask = (step) => call("compare.sample", { form: this.#form, run: this.#run, step });
    this.#moves = this.#moves.then(async () => {
      try {
        this.#view ??= await ask(0);
        const step = stepAfter(this.#view);
        if (step !== null && !this.tool.signal.aborted) this.#draw(await ask(step));
      } catch (error) {
        // A fault in the form is shown beside its field.
        if (!error.key?.length) showError(this.picker, error);
      }
    });
  }

  #draw(view) {
    this.#view = view;
    const find = (selector) => this.card.querySelector(selector);
    clearErrors(this.card);
    redraw(find("[data-board]"), view.html);
    find("[data-commentary]").textContent = view.commentary;
    find("[data-move=leap]").textContent = view.leap_label;
    // Unlike `disabled`, this leaves the focus where it is when the last game is reached.
    const isOver = view.step === view.length;
    for (const how of ["next", "leap"]) find(`[data-move=${how}]`).ariaDisabled = isOver;
    find("[data-move=end]").textContent = isOver ? "To the start" : "To the end";
    find("[data-move=back]").ariaDisabled = view.step === 0;
    this.slider.max = view.length;
    if (document.activeElement !== this.slider || this.wanted === view.step) this.slider.value = view.step;
    if (view.formats.join() !== this.formats) {
      this.formats = view.formats.join();
      this.picker.replaceChildren(...view.formats.map(([value, text]) => element("option", { value }, text)));
    }
    this.picker.value = view.watch;
    const board = find(".ck-compare-bracket")?.parentElement;
    const latest = board?.querySelector(".ck-compare-latest");
    if (board) board.scrollLeft = latest ? latest.closest("ol").parentElement.offsetLeft - 40 : 0;
  }
}
