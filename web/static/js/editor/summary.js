/** What the editor says about a Try that has ended. */
/** @import { Bot, PracticeLine, PracticeOutcome } from "./types.js" */

import { el } from "../ui/dom.js";
import { crashedLine } from "./log.js";

/** @param {PracticeLine} crash */
export function crashSummary({ text, turn }) {
  const line = crashedLine(text);
  const where = line ? `line ${line}` : `turn ${turn}`;
  return [el("h2", "alarm", `Your bot stopped on ${where}`), el("p", "", "The log says why.")];
}

/** @param {PracticeOutcome} outcome @param {string} opponent */
export function matchSummary({ matches: [{ result, is_over }], crash }, opponent) {
  if (crash) return crashSummary(crash);
  const score = result.score.join("–");
  if (!is_over) return [el("h2", "", `Stopped after ${result.turns} turns, at ${score}`)];
  const verb = result.winner === null ? "drew with" : result.winner === 0 ? "beat" : "lost to";
  return [el("h2", "", `Your bot ${verb} ${opponent}, ${score}`)];
}

/** The command that plays the same match with the downloaded folder. @param {Bot} bot @param {PracticeOutcome} outcome @param {string} opponent */
export function commandFor({ game, language }, { matches, flags }, opponent) {
  const opponents = matches[0].result.score.slice(1).map(() => opponent);
  return ["botliga match", game, `${game}-${language}.zip`, ...opponents, ...flags].join(" ");
}
