// Starts the service worker, once its downloads can no longer hold up the first game.

import { watchPython } from "./python.js";

/** Browsers refuse in some private windows. The site then simply needs its connection. */
function register() {
  navigator.serviceWorker?.register(new URL("../../../sw.js", import.meta.url)).catch(() => {});
}

if (document.querySelector("script[data-starts-python]")) {
  watchPython(({ state }) => state === "ready" && setTimeout(register, 500));
} else {
  register();
}
