/** A lesson's title, and what happened in a try. */
/** @import { Lesson, MatchOutcome } from "../editor/types.js" */

import { inWords } from "../games/common.js";

/** @type {Record<string, string>} The events that fail a try. */
const FAILURES = {
  no_goal: "The ball went in, but the goal did not count.",
  goal: "The other team scored.",
  restart: "The referee stopped play. Did the ball leave the field?",
  out: "Your robot is out.",
  stock_build: "Your bot declared no legal build.",
};

/** @param {Pick<Lesson, "name" | "boss">} lesson */
export function titleOf({ name, boss }) {
  return boss ? `Boss: ${boss}` : inWords(name.replaceAll("-", " "));
}

/** @param {Lesson} lesson @param {MatchOutcome} match */
export function whatHappened({ boss }, { result, verdict, is_over, last_events }) {
  if (!is_over) return `It was stopped after ${result.turns} turns.`;
  if (boss) {
    const verb = result.winner === null ? "drew" : verdict ? "won" : "lost";
    return `You ${verb} ${result.score.join("–")}.`;
  }
  if (verdict) return `It passed after ${result.turns} turns.`;
  if (verdict === null) return `The time ran out after ${result.turns} turns.`;
  const cause = Object.keys(FAILURES).find((kind) => last_events.some((it) => it.kind === kind));
  return cause ? FAILURES[cause] : `It failed after ${result.turns} turns.`;
}
