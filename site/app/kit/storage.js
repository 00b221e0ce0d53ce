// One tool's place in the browser's storage: its work, and the copies that were set aside.

/** @typedef {{name: string, reason: string, text: string}} Copy */

export class Slot {
  /** @param {string} tool */
  constructor(tool) {
    // Sites on GitHub Pages share an origin, and each tool has a page of its own.
    this.key = `conkers:${location.pathname.replace(/index\.html$/, "")}:${tool}`;
  }

  /** @returns {string | null} null also where storage is blocked, which `write` then reports */
  read(key = this.key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  }

  /**
   * @param {string} text
   * @returns {"full" | "blocked" | null} what went wrong
   */
  write(text, key = this.key) {
    try {
      localStorage.setItem(key, text);
      return null;
    } catch (error) {
      return error.name === "QuotaExceededError" ? "full" : "blocked";
    }
  }

  /** Keep a copy of what is about to be overwritten. Each has its own key, so tabs cannot race. */
  setAside(reason, text) {
    if (this.copies().some((copy) => copy.text === text)) return null;
    return this.write(text, `${this.key}:${reason}:${Date.now()}`);
  }

  /** @returns {Copy[]} oldest first */
  copies() {
    try {
      return Object.keys(localStorage)
        .filter((name) => name.startsWith(`${this.key}:`))
        .map((name) => ({ name, reason: name.split(":").at(-2), text: this.read(name) }))
        .sort((a, b) => a.name.split(":").at(-1) - b.name.split(":").at(-1));
    } catch {
      return [];
    }
  }

  /** @param {Copy} copy */
  discard(copy) {
    localStorage.removeItem(copy.name);
  }
}
