// Brings each page's tools to life, and puts them away when instant navigation leaves the page.

import { downloadChart } from "./kit/files.js";
import { notice } from "./kit/messages.js";
import { showPythonState } from "./kit/python-state.js";

/**
 * The clean-up of each tool on the page.
 * @type {Map<HTMLElement, Promise<() => void>>}
 */
const mounted = new Map();

/** @param {HTMLElement} root */
async function mount(root) {
  let unmount;
  try {
    const tool = await import(`./tools/${root.dataset.tool}.js`);
    unmount = await tool.mount(root);
  } catch (error) {
    console.error(error);
    const text = "Part of this page did not load. Check your connection, then reload.";
    notice(root, "script", text, { bad: true, actions: { Reload: () => location.reload() } });
  }
  const unwatch = showPythonState(root);
  root.dataset.mounted = "";
  replayEarlyInput(root);
  return () => {
    unwatch();
    unmount?.();
  };
}

/** @param {HTMLElement} root */
function replayEarlyInput(root) {
  const early = window.conkersEarly ?? [];
  window.conkersEarly = early.filter(
    ({ control }) => control.isConnected && !root.contains(control),
  );
  for (const { type, control, value, checked } of early) {
    if (!root.contains(control)) continue;
    if (type === "click") {
      control.click();
      continue;
    }
    if (control.type !== "file") Object.assign(control, { value, checked });
    control.dispatchEvent(new Event("input", { bubbles: true }));
    control.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

function turnPage() {
  for (const [root, unmount] of mounted) {
    if (root.isConnected) continue;
    mounted.delete(root);
    unmount.then((run) => run());
  }
  for (const root of document.querySelectorAll("[data-tool]")) {
    if (!mounted.has(root)) mounted.set(root, mount(root));
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-download-chart]");
  if (button) downloadChart(button.closest("figure"));
});

// Material announces each page it shows. Other themes load every page afresh.
if (window.document$) window.document$.subscribe(turnPage);
else turnPage();
