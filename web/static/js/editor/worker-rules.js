/** What the JavaScript and the Python worker have in common. The page reads the limits too. */
/** @import { FromWorker } from "./types.js" */

/** As long as a program has for its first answer. */
export const LOAD_LIMIT_MS = 10_000;
export const ANSWER_LIMIT_MS = 5000;
const MAX_LOG_CHARACTERS = 256 * 1024;
const MAX_LINE_CHARACTERS = 8000;
/** What a line costs besides its text, so that empty ones count too. */
const LINE_COST = 20;

/** @param {number} limitMs */
export function tooSlow(limitMs) {
  return `Your bot has given no answer for ${limitMs / 1000} s. Is it in an endless loop?`;
}

/** Sends a message from a worker to the page. @param {FromWorker} message */
export function tell(message) {
  postMessage(message);
}

/** Returns what sends one clone's lines to the page, until its log is full. */
export function newLog() {
  let printed = 0;
  return (/** @type {string} */ line) => {
    if (printed > MAX_LOG_CHARACTERS) return;
    const text = line.slice(0, MAX_LINE_CHARACTERS);
    printed += text.length + LINE_COST;
    if (printed <= MAX_LOG_CHARACTERS)
      return tell({ kind: "log", text, isProblem: text.startsWith("warning: ") });
    tell({ kind: "log", text: "The log is full; the rest is dropped.", isProblem: true });
  };
}
