// Fetches the files that Python starts from, and says plainly when one cannot be had.

/** A failure to start, with what the visitor can do about it. */
export class StartError extends Error {
  /**
   * @param {string} cause What went wrong.
   * @param {string} fix What to try.
   */
  constructor(cause, fix) {
    super(cause);
    this.fix = fix;
  }
}

/**
 * A file's bytes as they came. A Blob would send them to another process and back, which is slow.
 * @typedef {Uint8Array<ArrayBuffer>[]} Chunks
 */

const fileName = (url) => String(url).split("/").pop();

const lost = (url) =>
  new StartError(
    `the file ${fileName(url)} could not be downloaded`,
    "Check your connection and any content blocker, then try again.",
  );

const wronglyServed = (url, how) =>
  new StartError(
    `the file ${fileName(url)} is ${how}`,
    "Reload the page. If that does not help, tell whoever runs this site.",
  );

/**
 * Download a file. The response is handed over early, so that it can be compiled as it arrives.
 * @param {URL} url Its address.
 * @param {string} opening The bytes that it must begin with: some hosts send a page for any file.
 * @param {() => void} [onProgress] Called whenever some more of it has come.
 * @returns {{response: Promise<Response>, body: Promise<Chunks>}} The file, unread and whole.
 */
export function download(url, opening, onProgress = () => {}) {
  const response = fetch(url).then(
    (answer) => {
      if (!answer.ok) throw wronglyServed(url, `missing from the site (error ${answer.status})`);
      return answer;
    },
    () => Promise.reject(lost(url)),
  );
  const body = response.then(async (answer) => {
    const reader = answer.clone().body.getReader();
    const chunks = [];
    for (;;) {
      const { done, value } = await reader.read().catch(() => Promise.reject(lost(url)));
      if (done) break;
      chunks.push(value);
      onProgress();
    }
    const first = chunks.slice(0, opening.length).flatMap((chunk) => [...chunk.subarray(0, opening.length)]);
    if (!String.fromCharCode(...first).startsWith(opening)) throw wronglyServed(url, "damaged");
    return chunks;
  });
  return { response, body };
}

/**
 * Download a file while Python waits, as it must in the middle of an import.
 * @param {URL} url Its address.
 * @returns {Uint8Array | null} Its bytes, or null if they could not be had.
 */
export function downloadNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 ? new Uint8Array(request.response) : null;
}

/**
 * Read a parcel of Python files, as publishing/archives.py packs it.
 * @param {Chunks} parcel Zlib data: a line of JSON giving each file's length, then the files.
 * @returns {Promise<[string, Uint8Array<ArrayBuffer>][]>} Each file's path and bytes.
 */
export async function unpack(parcel) {
  const packed = new ReadableStream({
    start(stream) {
      for (const chunk of parcel) stream.enqueue(chunk);
      stream.close();
    },
  });
  const stream = packed.pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let end = bytes.indexOf(10) + 1;
  const lengths = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return Object.entries(lengths).map(([path, length]) => [
    path,
    bytes.subarray(end, (end += length)),
  ]);
}
