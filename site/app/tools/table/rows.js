// The members' rows: their names and strengths, which the visitor edits, and Python's cells.

import { element, on } from "../../kit/dom.js";
import { announce, clearErrors, inputError, showError } from "../../kit/messages.js";

// As in live/table/form.py and simcore/limits.py, so that the page never offers what they refuse.
const MOST_ROWS = 200;
const LONGEST_NAME = 200;

/** @typedef {{name: string, strength: string}} Member */

export class Rows {
  /** @type {Member[]} */
  #members = [];

  /**
   * @param {HTMLElement} body
   * @param {(members: Member[], done: boolean) => void} onEdit
   */
  constructor(body, onEdit) {
    Object.assign(this, { body, onEdit, pattern: body.rows[0].cloneNode(true) });
    for (const type of ["input", "change"]) {
      on(body, type, "[data-strength]", (input) => {
        this.#edit(rowOf(input), { strength: input.value }, type === "change");
      });
    }
    on(body, "click", "[data-rename]", (button) => this.#rename(button));
    on(body, "keydown", "[data-strength]", (input, event) => {
      const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
      const next = step && this.#lines[rowOf(input) + step]?.querySelector("[data-strength]");
      if (!next) return;
      event.preventDefault();
      next.focus();
      next.select();
    });
  }

  get #lines() {
    return [...this.body.querySelectorAll("tr[data-row]")];
  }

  /** @param {Member[]} members */
  drawMembers(members) {
    this.#members = members;
    const lines = this.#lines;
    for (const line of lines.slice(members.length)) line.remove();
    members.forEach(({ name, strength }, row) => {
      const line = lines[row] ?? this.body.appendChild(this.pattern.cloneNode(true));
      const [button, input] = line.querySelectorAll("[data-rename], [data-strength]");
      line.dataset.row = row;
      if (button.textContent !== name) button.textContent = name;
      if (input.value !== strength) input.value = strength;
      input.setAttribute("aria-label", `Strength of ${name}`);
    });
  }

  /** @param {{cells: string[][], leaders: number[], gone: number[]}} view */
  drawCells({ cells, leaders, gone }) {
    this.#lines.forEach((line, row) => {
      const texts = cells[row] ?? [];
      [...line.cells].slice(2).forEach((cell, column) => (cell.textContent = texts[column] ?? ""));
      line.dataset.result = texts[1] || (texts[0] ? "drawn" : "");
      line.classList.toggle("ck-conkers-leading", leaders.includes(row));
      line.classList.toggle("ck-conkers-gone", gone.includes(row));
    });
  }

  /** Add a row named as a spreadsheet names its columns, and go to its strength. */
  add() {
    const members = this.#members;
    if (members.length >= MOST_ROWS) {
      const error = inputError(`the table holds up to ${MOST_ROWS} members`, "Reuse a row.");
      return this.showError(members.length - 1, error);
    }
    let number = members.length;
    while (members.some(({ name }) => name === letters(number))) number += 1;
    this.onEdit([...members, { name: letters(number), strength: "" }], true);
    this.#lines.at(-1).querySelector("[data-strength]").focus();
    announce(`Added ${letters(number)}, who plays once given a strength.`);
  }

  /** The message gets a line of its own under the row, so that the row's cells stay bare. */
  showError(row, error, reveal = true, control = "[data-strength]") {
    this.clearErrors();
    const line = this.#lines[row];
    const cell = element("td", { colSpan: line.cells.length });
    line.after(element("tr", { className: "ck-conkers-error" }, cell));
    showError(line.querySelector(control), error, cell, reveal);
  }

  clearErrors() {
    clearErrors(this.body);
    for (const line of this.body.querySelectorAll(".ck-conkers-error")) line.remove();
  }

  #edit(row, change, done) {
    this.onEdit(this.#members.with(row, { ...this.#members[row], ...change }), done);
  }

  /** @param {HTMLButtonElement} button */
  #rename(button) {
    const [row, old] = [rowOf(button), button.textContent];
    const input = element("input", { className: "ck-input", value: old, maxLength: LONGEST_NAME });
    input.setAttribute("aria-label", `Name of ${old}`);
    const close = (refocus) => {
      input.onblur = null;
      button.hidden = false;
      if (refocus) button.focus();
      input.remove();
    };
    const accept = (refocus) => {
      const name = input.value.trim().replace(/\s+/g, " ") || old;
      close(refocus);
      if (name === old || !this.#members[row]) return;
      if (!this.#members.some((member) => member.name === name))
        return this.#edit(row, { name }, true);
      const error = inputError(`"${name}" is already a member`, "Give each a name of their own.");
      this.showError(row, error, refocus, "[data-rename]");
    };
    input.onblur = () => accept(false);
    input.onkeydown = (event) => {
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      if (event.key === "Enter") accept(true);
      else close(true);
    };
    button.after(input);
    input.focus();
    input.select();
    button.hidden = true;
  }
}

/** @param {HTMLElement} control */
function rowOf(control) {
  return Number(control.closest("tr").dataset.row);
}

/**
 * A, B, … Z, AA, AB, …
 * @param {number} number from 0
 */
function letters(number) {
  const last = String.fromCharCode(65 + (number % 26));
  return number < 26 ? last : letters(Math.floor(number / 26) - 1) + last;
}
