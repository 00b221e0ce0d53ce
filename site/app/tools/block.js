// A fenced `conkers` block. Python starts only when the reader asks for it.

import { redraw } from "../kit/dom.js";
import { announce, clearErrors, showError } from "../kit/messages.js";
import { Run } from "../kit/run.js";

/**
 * @param {HTMLElement} root The block.
 * @returns {() => void} Stops its run.
 */
export function mount(root) {
  const leaving = new AbortController();
  const run = new Run(root.querySelector("[data-run]"), leaving.signal);
  const report = root.querySelector("[data-report]");
  const scenario = root.querySelector("textarea");
  const echo = root.querySelector("[data-echo]");
  const makeLive = root.querySelector("[data-make-live]");

  async function simulate() {
    clearErrors(root);
    try {
      const last = await run.start("block.run", { text: scenario.value }, ({ html }) => {
        redraw(report, html);
        report.classList.remove("ck-stale");
        echo.textContent = report.querySelector(".ck-answer").textContent;
      });
      if (last) announce(echo.textContent);
    } catch (error) {
      if (root.dataset.python !== "failed") showError(scenario, error);
    }
  }

  makeLive.onclick = () => {
    root.querySelector("[data-editor]").hidden = false;
    run.button.focus({ preventScroll: true });
    makeLive.remove();
    simulate();
  };
  run.button.onclick = simulate;
  scenario.oninput = () => {
    run.cancel();
    report.classList.add("ck-stale");
    echo.textContent = "";
  };
  return () => leaving.abort();
}
