// The speed report's race. Python starts only when the reader asks for it.

import { redraw } from "../kit/dom.js";
import { announce, clearErrors, showError } from "../kit/messages.js";
import { Run } from "../kit/run.js";
import { CallError } from "../python.js";

/**
 * @param {object} sheets The players of each event.
 * @returns {Promise<object>} Plain JavaScript's lap of each.
 */
function runPlainJavaScript(sheets) {
  const worker = new Worker(new URL("../race/worker.js", import.meta.url), { type: "module" });
  const fault = { cause: "the race could not start", fix: "Check your connection, then try again." };
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => reject(new CallError(fault));
    worker.postMessage(sheets);
  }).finally(() => worker.terminate());
}

/**
 * @param {HTMLElement} root The tool.
 * @returns {() => void} Stops the race.
 */
export function mount(root) {
  const leaving = new AbortController();
  const run = new Run(root.querySelector("[data-run]"), leaving.signal);
  const result = root.querySelector("[data-result]");
  const status = root.querySelector("[data-status]");
  let racing = false;

  /** @returns {Promise<boolean>} Whether it reached the end. One runs at a time, to be fair. */
  async function race() {
    status.textContent = "Starting Python…";
    const ready = await run.start("race.prepare", {}, () => {});
    if (!ready || ready.stopped) return false;
    status.textContent = "Plain JavaScript is running…";
    const laps = await runPlainJavaScript(ready.sheets);
    if (leaving.signal.aborted) return false;
    status.textContent = "Python is running, plain and then compiled…";
    const last = await run.start("race.run", laps, ({ html }) => {
      redraw(result, html);
      result.classList.remove("ck-stale");
    });
    return Boolean(last) && !last.stopped;
  }

  run.button.onclick = async () => {
    if (racing) return;
    racing = true;
    clearErrors(root);
    result.classList.add("ck-stale");
    let finished = false;
    try {
      finished = await race();
    } catch (error) {
      if (root.dataset.python !== "failed") showError(run.button, error);
    }
    racing = false;
    status.textContent = finished ? "Finished. Speeds vary a little from race to race." : "Stopped.";
    announce(finished ? result.querySelector(".ck-answer").textContent : "The race was stopped.");
  };
  return () => leaving.abort();
}
