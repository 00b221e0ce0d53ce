// The one worker that runs Python. python.js is the page's side of it.

import { StartError, download, downloadNow, unpack } from "./downloads.js";
import * as pool from "./pool.js";
import release from "./release.js";

const HOME = "/conkers";
const IDLE_MS = 250;

const address = (path) => new URL(path, import.meta.url);

let lastSignOfLife = 0;
/** Keep the page's watchdog from giving up on a slow download. */
function showLife() {
  if (performance.now() - lastSignOfLife < 1000) return;
  lastSignOfLife = performance.now();
  postMessage({ kind: "alive" });
}

/**
 * Start Pyodide on files that we fetch. Left to fetch them itself, it hangs if one is missing.
 * @param {Record<string, Promise<Response>>} responses The files, by address.
 * @returns {Promise<object>} Pyodide.
 */
async function startPyodide(responses) {
  const indexURL = address(release.pyodide).href;
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${indexURL}pyodide.mjs`),
    import(`${indexURL}pyodide.asm.mjs`),
  ]).catch(() => {
    throw new StartError(
      "its program could not be loaded",
      "Check your connection, then try again. If that does not help, update your browser.",
    );
  });
  const ownFetch = self.fetch;
  self.fetch = (url, options) => responses[url] ?? ownFetch(url, options);
  try {
    const stdLibURL = address(release.archives.start).href;
    const lockFileContents = release.lock;
    return await loadPyodide({ indexURL, stdLibURL, lockFileContents, createPyodideModule });
  } finally {
    self.fetch = ownFetch;
  }
}

/**
 * Mend the type of a WebAssembly file, which some hosts get wrong and browsers insist on.
 * @param {Response} response As it came. Browsers keep the compiled code only of an untouched one.
 * @returns {Response} One that will compile.
 */
function asWasm(response) {
  if (response.headers.get("Content-Type") === "application/wasm") return response;
  return new Response(response.body, { headers: { "Content-Type": "application/wasm" } });
}

/**
 * Start Python, with our own code in place and the other archives to be had on demand.
 * @returns {Promise<object>} Pyodide.
 */
async function startPython() {
  const wasmUrl = address(`${release.pyodide}pyodide.asm.wasm`);
  const startUrl = address(release.archives.start);
  const wasm = download(wasmUrl, "\0asm", showLife);
  const library = download(startUrl, "PK", showLife);
  const parcel = download(address(release.parcel), "x", showLife);
  const arrived = Promise.all([wasm.body, library.body, parcel.body]);

  // The connection is idle while Python starts, so the archive that is wanted next comes free.
  const saved = new Map();
  const fetchedAhead = arrived
    .then(() => download(address(release.archives.later), "PK", () => {}).body)
    .then(async (blob) => saved.set("later", new Uint8Array(await blob.arrayBuffer())));
  fetchedAhead.then(importAheadWhenIdle, () => {});

  const [pyodide, files] = await Promise.all([
    startPyodide({ [wasmUrl]: wasm.response.then(asWasm), [startUrl]: library.response }),
    parcel.body.then(unpack),
    arrived,
  ]);
  for (const [path, bytes] of files) {
    pyodide.FS.mkdirTree(`${HOME}/${path}`.replace(/\/[^/]*$/, ""));
    pyodide.FS.writeFile(`${HOME}/${path}`, bytes, { canOwn: true });
  }
  pyodide.pyimport("sys").path.extend([HOME, `${HOME}/site`]);
  pyodide.registerJsModule("conkers_pool", { ...pool });
  pyodide.pyimport("conkers_site.live.on_demand").install((name) => {
    const path = `/lib/${name}.zip`;
    if (pyodide.FS.analyzePath(path).exists) return path;
    const bytes = saved.get(name) ?? downloadNow(address(release.archives[name]));
    if (!bytes) return undefined;
    pyodide.FS.writeFile(path, bytes, { canOwn: true });
    return path;
  });
  return pyodide;
}

let idleTimer;
let mayImportAhead = false;

/**
 * Load what the first long run will need, a piece at a time, in the pauses between clicks.
 * @param {unknown} [allowed] Given once the archive that holds it has come.
 */
function importAheadWhenIdle(allowed) {
  mayImportAhead ||= Boolean(allowed);
  clearTimeout(idleTimer);
  if (!mayImportAhead) return;
  started.then(({ pyodide }) => {
    clearTimeout(idleTimer);
    idleTimer = setTimeout(() => {
      pool.muster();
      mayImportAhead = false;
      importAheadWhenIdle(pyodide.pyimport("conkers_site.live.on_demand").import_ahead());
    }, IDLE_MS);
  }, () => {});
}

/**
 * Tell the page that this worker is of no more use.
 * @param {Error} error Why.
 */
function giveUp(error) {
  postMessage({ kind: "failed", cause: error.message, fix: error.fix });
}

const started = startPython().then((pyodide) => {
  const send = (number, kind, json) => postMessage({ number, kind, json });
  const calls = pyodide.pyimport("conkers_site.live.dispatch").Calls(send);
  postMessage({ kind: "ready" });
  return { pyodide, calls };
});
started.catch(giveUp);

onmessage = ({ data: { number, name, payload } }) =>
  started.then(
    ({ calls }) => {
      try {
        if (name) calls.begin(number, name, payload);
        else calls.stop(number);
        importAheadWhenIdle();
      } catch (error) {
        giveUp(error); // Python answers for its own errors, so the interpreter itself has died.
      }
    },
    () => {},
  );

self.addEventListener("unhandledrejection", ({ reason }) => {
  if (reason?.pyodide_fatal_error) giveUp(reason);
});
