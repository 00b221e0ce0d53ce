// Where a visitor's own code runs: a second Python, in a worker, in a frame that has no origin.
//
// With no origin it has no storage and no way into the page, and the frame's policy allows it no
// address. The code may take over all that is inside, so what comes back is only ever data.

import { download, unpack } from "../downloads.js";
import { element } from "../kit/dom.js";
import { inputError } from "../kit/messages.js";
import release from "../release.js";

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; worker-src blob:";
const START_MS = 90_000;
const LONGEST_ANSWER = 2_000_000;
// Figures come eight times a second at most. Far more than that would freeze the page.
const [FREE_ANSWERS, MS_PER_ANSWER] = [20, 40];

/** @typedef {Awaited<ReturnType<typeof fetchSupplies>>} Supplies */

async function fetchSupplies() {
  const chunks = (path, opening) => download(new URL(`../${path}`, import.meta.url), opening).body;
  const get = async (path, opening = "") => new Blob(await chunks(path, opening));
  const parcel = (name) => chunks(release.parcels[name], "x").then(unpack);
  const archive = async (name) => [[`${name}.zip`, new Uint8Array(await (await get(release.archives[name], "PK")).arrayBuffer())]];
  const [frame, worker, pool, runner, loader, program, wasm, library, files] = await Promise.all([
    get("sandbox/frame.js", "//").then((blob) => blob.text()),
    get("sandbox/worker.js", "//"),
    get("pool.js", "//"),
    get("runner.js", "//"),
    get(`${release.pyodide}pyodide.mjs`),
    get(`${release.pyodide}pyodide.asm.mjs`),
    get(`${release.pyodide}pyodide.asm.wasm`, "\0asm"),
    parcel("library").then(([[, zip]]) => zip),
    Promise.all([parcel("start"), parcel("later"), archive("later"), archive("rest")]),
  ]);
  return { frame, worker, pool, runner, loader, program, wasm, library, lock: release.lock, files: files.flat() };
}

/** A refusal from inside, cut down to text and a line's number. @param {any} fields */
function refusal(fields) {
  const text = (value) => (typeof value === "string" ? value.slice(0, 1000) : "");
  const error = inputError(text(fields?.cause) || "the code was refused", text(fields?.fix));
  return Object.assign(error, { file: text(fields?.file), line: Number.isInteger(fields?.line) ? fields.line : null });
}

const broken = () => inputError("Python stopped while it ran the code", "Your code is kept. Look for anything very large, then run it again.");
const unstarted = () => inputError("the place where your code runs could not start", "Close other tabs to free some memory, then try again.");

export class Sandbox {
  /** @type {Promise<Supplies> | null} */
  #supplies = null;
  /** @type {{frame: HTMLIFrameElement, port: MessagePort, isReady: boolean, watchdog: number} | null} */
  #inside = null;
  /** @type {{hear: (kind: string, answer: any) => void, fail: (error: Error) => void} | null} */
  #call = null;

  /** @param {HTMLElement} root where the frame goes */
  constructor(root) {
    this.root = root;
  }

  /** Start Python, unless it has been started. */
  start() {
    if (this.#inside) return;
    const frame = element("iframe", { hidden: true, title: "Where your code runs" });
    frame.sandbox.add("allow-scripts");
    const { port1: port, port2 } = new MessageChannel();
    const inside = (this.#inside = { frame, port, isReady: false, watchdog: 0 });
    port.onmessage = ({ data }) => inside === this.#inside && this.#receive(data);
    (this.#supplies ??= fetchSupplies()).then(
      (supplies) => {
        if (inside !== this.#inside) return;
        inside.watchdog = setTimeout(() => this.discard(unstarted()), START_MS);
        // A frame without an origin gets nothing from the offline copy, so its page is given whole.
        frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${supplies.frame}</script>`;
        frame.addEventListener("load", () => frame.contentWindow.postMessage(supplies, "*", [port2]), { once: true });
        this.root.append(frame);
      },
      (error) => {
        this.#supplies = null;
        this.discard(inputError(error.message, error.fix));
      },
    );
  }

  /**
   * Throw Python away, whatever it is doing. The next call starts another.
   * @param {Error} [error] for a call under way
   */
  discard(error = broken()) {
    clearTimeout(this.#inside?.watchdog);
    this.#inside?.port.close();
    this.#inside?.frame.remove();
    this.#inside = null;
    this.#call?.fail(error);
  }

  /**
   * As python.js's `call`, one at a time. Code may never listen, so a call is stopped by `discard`.
   * @param {string} name
   * @param {object} payload
   * @param {{onUpdate?: (update: object) => void, signal?: AbortSignal}} [options]
   * @returns {Promise<object | null>}
   */
  call = (name, payload, { onUpdate, signal } = {}) =>
    new Promise((resolve, reject) => {
      if (this.#call) this.discard();
      const began = performance.now();
      let [latest, answers] = [null, 0];
      const settle = (how, value) => {
        this.#call = null;
        signal?.removeEventListener("abort", stop);
        how(value);
      };
      const stop = () => {
        settle(resolve, latest);
        this.discard();
      };
      const hear = (kind, answer) => {
        if (++answers > FREE_ANSWERS + (performance.now() - began) / MS_PER_ANSWER) this.discard();
        else if (kind === "done") settle(resolve, answer ?? latest);
        else if (kind === "refused") settle(reject, refusal(answer));
        else if (kind !== "update" || typeof answer !== "object" || answer === null) this.discard();
        else {
          latest = answer;
          onUpdate?.(answer);
        }
      };
      signal?.addEventListener("abort", stop);
      this.#call = { hear, fail: (error) => settle(reject, error) };
      this.start();
      this.#inside.port.postMessage({ name, payload: JSON.stringify(payload) });
    });

  /** Whatever breaks the protocol ends the sandbox. @param {any} message */
  #receive(message) {
    const inside = this.#inside;
    const { kind, json } = message ?? {};
    // No visitor's code has run before this word, so it can be believed.
    if (!inside.isReady) {
      clearTimeout(inside.watchdog);
      inside.isReady = kind === "ready";
      if (inside.isReady) return;
      console.error(json);
      return this.discard(unstarted());
    }
    if (!this.#call || typeof json !== "string" || json.length > LONGEST_ANSWER) return this.discard();
    try {
      if (kind === "fault") console.error(JSON.parse(json));
      this.#call.hear(kind, JSON.parse(json));
    } catch {
      this.discard();
    }
  }
}
