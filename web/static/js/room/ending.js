/** The end of a match, as its own record. A reload shows it again. */
/** @import { Result } from "../types.js" */

import { session } from "../store.js";

/**
 * @typedef {object} Ending
 * @property {string} room
 * @property {Result} result
 * @property {unknown} frame The last one.
 * @property {string[]} teams Their names.
 * @property {number | null} ownTeam
 */

/** @param {Ending | undefined} ending */
export function keepEnding(ending) {
  session.set("ending", JSON.stringify(ending ?? null));
}

/** @param {string} room @returns {Ending | undefined} */
export function keptEnding(room) {
  const ending = JSON.parse(session.get("ending") ?? "null");
  return ending?.room === room ? ending : undefined;
}
