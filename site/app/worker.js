// The one worker that runs Python. python.js is the page's side of it.

import { StartError, download, downloadNow, unpack } from "./downloads.js";
import * as pool from "./pool.js";
import release from "./release.js";

const HOME = "/conkers";
const IDLE_MS = 150;

const address = (path) => new URL(path, import.meta.url);

let lastSignOfLife = 0;
/** Keep the page's watchdog from giving up on a slow download. */
function showLife() {
  if (performance.now() - lastSignOfLife < 1000) return;
  lastSignOfLife = performance.now();
  postMessage({ kind: "alive" });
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
 * Start Pyodide on files that we fetch. Left to fetch them itself, it hangs if one is missing.
 * @param {Promise<Response>} wasm Its interpreter.
 * @param {Promise<Uint8Array<ArrayBuffer>>} library The part of the standard library that it starts on.
 * @returns {Promise<object>} Pyodide.
 */
async function startPyodide(wasm, library) {
  const indexURL = address(release.pyodide).href;
  const scripts = Promise.all([
    import(`${indexURL}pyodide.mjs`),
    import(`${indexURL}pyodide.asm.mjs`),
  ]).catch(() => {
    throw new StartError(
      "its program could not be loaded",
      "Check your connection, then try again. If that does not help, update your browser.",
    );
  });
  const [[{ loadPyodide }, { default: createPyodideModule }], interpreter] = await Promise.all([
    scripts,
    wasm.then(asWasm),
  ]);
  const stdLibURL = `${indexURL}library.zip`;
  const ownFetch = self.fetch;
  self.fetch = async (url) => (String(url) === stdLibURL ? new Response(await library) : interpreter);
  try {
    const lockFileContents = release.lock;
    return await loadPyodide({ indexURL, stdLibURL, lockFileContents, createPyodideModule });
  } finally {
    self.fetch = ownFetch;
  }
}

/**
 * @param {object} pyodide Whose file system to write to.
 * @param {[string, Uint8Array][]} files Each one's path and bytes.
 */
function save(pyodide, files) {
  const folders = files.map(([path]) => `${HOME}/${path}`.replace(/\/[^/]*$/, ""));
  for (const folder of new Set(folders)) pyodide.FS.mkdirTree(folder);
  for (const [path, bytes] of files) pyodide.FS.writeFile(`${HOME}/${path}`, bytes, { canOwn: true });
}

/**
 * @param {object} pyodide Whose file system to look in.
 * @param {string} name An archive that an import needs.
 * @returns {string | undefined} Where it now is, unless it could not be had.
 */
function archiveNow(pyodide, name) {
  if (!pyodide.FS.analyzePath(`${HOME}/${name}.zip`).exists) {
    const bytes = downloadNow(address(release.archives[name]));
    if (!bytes) return undefined;
    save(pyodide, [[`${name}.zip`, bytes]]);
  }
  return `${HOME}/${name}.zip`;
}

/** @returns {Promise<[string, Uint8Array][]>} What all but the first conker game runs faster for. */
async function fetchAhead() {
  const [later, bytecode] = await Promise.all([
    download(address(release.archives.later), "PK").body.then((chunks) => new Blob(chunks).arrayBuffer()),
    download(address(release.parcels.later), "x").body.then(unpack),
  ]);
  return [["later.zip", new Uint8Array(later)], ...bytecode];
}

/** @returns {Promise<{begin: Function, stop: Function}>} Python's `Dispatcher`, ready for the first. */
async function startPython() {
  const wasm = download(address(`${release.pyodide}pyodide.asm.wasm`), "\0asm", showLife);
  const library = download(address(release.parcels.library), "x", showLife);
  const parcel = download(address(release.parcels.start), "x", showLife);
  const arrived = Promise.all([wasm.body, library.body, parcel.body]);
  // The connection would lie idle while Python starts. Without these it is slower, but works.
  const ahead = arrived.then(fetchAhead).catch(() => null);

  const zip = library.body.then(unpack).then(([[, bytes]]) => bytes);
  const [pyodide, files] = await Promise.all([
    startPyodide(wasm.response, zip),
    parcel.body.then(unpack),
    zip,
    arrived,
  ]);
  save(pyodide, files);
  pyodide.pyimport("sys").path.extend([HOME, `${HOME}/site`]);
  pyodide.registerJsModule("conkers_pool", { ...pool });
  const onDemand = pyodide.pyimport("conkers_site.live.on_demand");
  onDemand.install((name) => archiveNow(pyodide, name));
  ahead.then(async (more) => {
    if (!more) return;
    save(pyodide, more);
    await pauseInCalls();
    pool.startWorkers();
    while (onDemand.import_ahead()) await pauseInCalls();
  });
  const send = (number, kind, json) => postMessage({ number, kind, json });
  return pyodide.pyimport("conkers_site.live.dispatch").Dispatcher(send);
}

let lastCall = 0;

/** Wait until the visitor seems to be looking, not clicking. */
async function pauseInCalls() {
  do await new Promise((resolve) => setTimeout(resolve, IDLE_MS));
  while (performance.now() - lastCall < IDLE_MS);
}

/** @param {Error & {fix?: string}} error Why this worker is of no more use. */
function giveUp(error) {
  postMessage({ kind: "failed", cause: error.message, fix: error.fix });
}

const started = startPython();
started.then(() => postMessage({ kind: "ready" }), giveUp);

onmessage = async ({ data: { number, name, payload } }) => {
  try {
    const calls = await started;
    if (name) calls.begin(number, name, payload);
    else calls.stop(number);
    lastCall = performance.now();
  } catch (error) {
    giveUp(error); // Python answers for its own errors, so the interpreter itself is gone.
  }
};

self.addEventListener("unhandledrejection", ({ reason }) => {
  if (reason?.pyodide_fatal_error) giveUp(reason);
});
