/** Runs a JavaScript bot, with a worker for each clone. */
/** @import { Bot, Print, Runtime, SimulateReply } from "../types.js" */

import { explain, simulate } from "../../api.js";
import { WorkerLink } from "../worker-link.js";
import { ANSWER_LIMIT_MS, LOAD_LIMIT_MS, tooSlow } from "../worker-rules.js";

/** @param {Bot} bot @param {AbortSignal} signal @returns {Runtime} */
export function startJavaScript(bot, signal) {
  return { startClone: (print) => startClone(bot, signal, print) };
}

/** @param {Bot} bot @param {AbortSignal} signal @param {Print} print */
async function startClone({ game, code }, signal, print) {
  signal.throwIfAborted();
  const link = new WorkerLink(new URL("worker.js", import.meta.url));
  signal.addEventListener("abort", () => link.end("Your bot was stopped."));
  const within = (/** @type {number} */ limitMs) => ({
    limitMs,
    ifTooSlow: tooSlow(limitMs),
    print,
  });
  await link.call({ message: { code }, ...within(LOAD_LIMIT_MS) });
  return {
    answer: (/** @type {string} */ seen) =>
      link.call({
        message: { seen },
        simulate: (json) => simulateFrom(game, seen, json, print),
        ...within(ANSWER_LIMIT_MS),
      }),
  };
}

/**
 * The page asks the server, since this worker may reach no server.
 * @param {string} game @param {string} seen @param {string} rollouts @param {Print} print
 * @returns {Promise<SimulateReply>}
 */
async function simulateFrom(game, seen, rollouts, print) {
  try {
    const { reply, warnings } = await simulate(game, JSON.parse(seen), JSON.parse(rollouts));
    warnings.forEach((warning) => print(warning, true));
    return reply;
  } catch (error) {
    return { simulated: null, error: explain(error) };
  }
}
