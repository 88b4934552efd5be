/** Runs a Python bot. One worker holds all clones, and is kept, since Python takes seconds to start. */
/** @import { Bot, Print, Runtime } from "../types.js" */

import { fetchPassQuery } from "../api.js";
import { WorkerLink } from "../worker-link.js";
import { ANSWER_LIMIT_MS, LOAD_LIMIT_MS, tooSlow } from "../worker-rules.js";

const START_LIMIT_MS = 180_000;
/** The worker stops slow code itself, and names the line. After this much longer, we end it. */
const GRACE_MS = 3000;
const NOT_LOADED = "Python could not be loaded. Check your connection, and try again.";

/** @type {{ link: WorkerLink, ready: Promise<unknown> } | undefined} */
let python;
let clonesStarted = 0;

/** Starts Python, unless it is running. */
export async function loadPython() {
  if (!python || python.link.ending) {
    const link = new WorkerLink(new URL("worker.js", import.meta.url));
    const call = { limitMs: START_LIMIT_MS, ifTooSlow: NOT_LOADED, print: () => undefined };
    const ready = link.call({ message: { kind: "start" }, ...call }).catch((error) => {
      link.end(`${NOT_LOADED}\n${error.message}`);
      throw link.ending;
    });
    python = { link, ready };
  }
  const { link, ready } = python;
  await ready;
  return link;
}

/** @param {WorkerLink} link @param {object} message @param {number} limitMs @param {Print} print */
function call(link, message, limitMs, print) {
  const limits = { limitMs: limitMs + GRACE_MS, ifTooSlow: tooSlow(limitMs) };
  return link.call({ message: { ...message, limitMs }, ...limits, print });
}

/** Drops the clones of the bot that ran before. @param {Bot} bot @returns {Promise<Runtime>} */
export async function startPython({ game, code, files }) {
  const simulateUrl = new URL(`api/simulate${await fetchPassQuery()}`, location.href).href;
  const message = { kind: "begin", game, code, main: files["botliga_main.py"], simulateUrl };
  const begin = async () => {
    const link = await loadPython();
    await call(link, message, LOAD_LIMIT_MS, () => undefined);
    return link;
  };
  await loadPython();
  // The bot before may still be running, and may take the worker with it.
  const link = await begin().catch(begin);
  return {
    async startClone(print) {
      const clone = ++clonesStarted;
      await call(link, { kind: "load", clone }, LOAD_LIMIT_MS, print);
      return {
        answer: (seen) => call(link, { kind: "answer", clone, seen }, ANSWER_LIMIT_MS, print),
      };
    },
  };
}
