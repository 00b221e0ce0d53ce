import { watchPython } from "../python.js";
import { dismiss, notice } from "./messages.js";

/**
 * Keep `data-python` on a tool up to date, and explain a Python that could not start.
 * @param {HTMLElement} root
 * @returns {() => void} stops watching
 */
export function showPythonState(root) {
  return watchPython(({ state, cause, fix }) => {
    root.dataset.python = state;
    if (state !== "failed") return dismiss(root, "python");
    const why = cause ? `: ${cause.replace(/\.$/, "")}` : "";
    const advice = fix || "Reload the page, or try an up-to-date Chrome, Edge or Firefox.";
    notice(root, "python", `Python could not start${why}. ${advice}`, {
      bad: true,
      actions: { Reload: () => location.reload() },
    }).scrollIntoView({ block: "nearest" });
  });
}
