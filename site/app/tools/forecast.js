// The forecast page. Python checks every change and draws every part; this passes them to and fro.

import { on, redraw } from "../kit/dom.js";
import { download, fileName, onFiles } from "../kit/files.js";
import { isTable } from "../kit/links.js";
import { announce, clearErrors, dismiss, notice, showError } from "../kit/messages.js";
import { openScenario } from "../kit/share.js";
import { Tool } from "../kit/tool.js";
import { call } from "../python.js";
import { Figures } from "./forecast/figures.js";
import { wireCrosstable } from "./forecast/games.js";

/**
 * Ask Python for a change of state. Resolves to whether it was made.
 * @typedef {(cause: HTMLElement, action: string, payload?: object) => Promise<boolean>} Change
 */

/** @param {HTMLElement} root @returns {() => void} */
export function mount(root) {
  const opening = root.querySelector("[data-fresh]").dataset.fresh;
  const tool = new Tool(root, {
    name: "forecast",
    version: 1,
    fresh: () => JSON.parse(opening),
    isValid: ({ scenario }) => isTable(scenario),
    show: (state) => figures.show(state),
    toScenario: async ({ scenario, band }) => ({
      scenario: { ...scenario, ...(figures.runsShown && { runs: figures.runsShown }) },
      view: { band },
    }),
    fromScenario: async (shared) => (await call("forecast.opening.shared", shared)).state,
  });
  const figures = new Figures(root, tool);

  // Each change builds on the last, so they wait their turn.
  let turn = Promise.resolve();
  const apply = (action, payload) => {
    // Python may still be starting, and a file that is dropped must not seem to be ignored.
    const isOpening = action.startsWith("opening.");
    if (isOpening) notice(root, "opening", "Opening…", { toast: true });
    const applied = turn.then(async () => {
      await tool.ready;
      const answer = await call(`forecast.${action}`, { state: tool.state, ...payload });
      if (answer.message) tool.replace(answer.state, answer.message);
      else if (answer.state) {
        tool.save(answer.state);
        figures.show(answer.state);
      }
      return answer;
    });
    turn = applied.catch(() => {});
    if (isOpening) turn.then(() => dismiss(root, "opening"));
    return applied;
  };
  /** @type {Change} */
  const change = async (cause, action, payload = {}) => {
    clearErrors(root);
    try {
      return Boolean(await apply(action, payload));
    } catch (error) {
      showError(cause, error);
      return false;
    }
  };

  const open = async (files) => {
    if ((await apply("opening.load", { files })).isScenario) await openScenario(tool, files);
  };
  onFiles(root.querySelector("[data-drop=event]"), open, root);
  wireOpening(root, change);
  wireSettings(root, change);
  wireModel(root, tool, change);
  wireCrosstable(root, change);
  on(root, "click", "[data-csv]", ({ dataset }) => {
    download(fileName(`${tool.state.scenario.title ?? "forecast"} table`, "csv"), dataset.csv);
  });
  return tool.close;
}

/** @param {HTMLElement} root @param {Change} change */
function wireOpening(root, change) {
  const fold = (control) => {
    const details = control.closest("details");
    details.open = false;
    details.querySelector("summary").focus();
  };
  on(root, "click", "[data-example]", async (button) => {
    if (await change(button, "opening.example", { name: button.dataset.example })) fold(button);
  });
  on(root, "submit", "[data-paste]", async (form, event) => {
    event.preventDefault();
    const box = form.querySelector("textarea");
    if (await change(box, "opening.load", { text: box.value })) fold(form);
  });
}

/** @param {HTMLElement} root @param {Change} change */
function wireSettings(root, change) {
  const set = (cause, name, value) => change(cause, "settings.change", { name, value });
  on(root, "change", "[data-event] [name]", (field) => {
    if (field.form) return;
    if (field.name !== "band") {
      return void set(field, field.name, field.type === "checkbox" ? field.checked : field.value);
    }
    root.querySelector("[data-band]").hidden = field.value !== "other";
    if (field.value !== "other") set(field, "band", field.value.split("-"));
  });
  for (const [selector, name] of [["[data-band]", "band"], ["[data-deduct]", "deduction"]]) {
    on(root, "submit", selector, (form, event) => {
      event.preventDefault();
      const fields = [...form.querySelectorAll("[name]")];
      set(fields[1], name, fields.map((field) => field.value));
    });
  }
  on(root, "click", "[data-restore]", (button) => set(button, "deduction", [button.dataset.restore, "0"]));
  on(root, "click", "[data-show-settings]", () => {
    const settings = root.querySelector("[data-settings]");
    settings.open = true;
    settings.querySelector("select").focus();
  });
}

/** @param {HTMLElement} root @param {Tool} tool @param {Change} change */
function wireModel(root, tool, change) {
  on(root, "click", "[data-show-model]", () => root.querySelector("[data-part=model] button").focus());
  on(root, "click", "[data-estimate]", (button) => change(button, "fitting.estimate_ratings"));
  on(root, "click", "[data-use-fit]", (button) => {
    change(button, "fitting.use_fit", { values: JSON.parse(button.dataset.useFit) });
  });
  on(root, "click", "[data-try-fit]", async (button) => {
    const [box, state] = [root.querySelector("[data-part=fit]"), tool.state];
    clearErrors(root);
    box.textContent = "Fitting…";
    box.hidden = false;
    try {
      const { html } = await call("forecast.fitting.try_fit", { state });
      if (state !== tool.state) return;
      redraw(box, html);
      announce(box.querySelector("[data-fit-verdict]").textContent);
    } catch (error) {
      box.hidden = true;
      showError(button, error);
    }
  });
}
