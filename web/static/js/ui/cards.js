/** The cards that lie over the field between matches. */
/** @import { Result } from "../types.js" */

import { serverAddress } from "../address.js";
import { inWords, teamColour, teamName, teamShape } from "../games/common.js";
import { driversText, rosterOfResult } from "../games/names.js";
import { el, styled } from "./dom.js";

/** @param {string} name @param {number[]} counts */
export function statistic(name, counts) {
  const total = counts.reduce((sum, count) => sum + count, 0);
  const shown = (/** @type {number} */ count) =>
    name === "possession" ? `${Math.round((100 * count) / (total || 1))}%` : String(count);
  const figures = counts.map((count, team) => el("b", "", teamLabel(team, shown(count))));
  figures.splice(Math.ceil(counts.length / 2), 0, el("span", "faint", inWords(name)));
  const shares = counts.map((count, team) =>
    styled(el("span", ""), { flex: String(count), background: teamColour(team) }),
  );
  return el("div", "", el("div", "figures", ...figures), el("div", "share", ...shares));
}

/** A text in its team's colour, after the team's badge. @param {number} team @param {string} text */
export function teamLabel(team, text) {
  return styled(el("span", `badge ${teamShape(team)}`, text), { color: teamColour(team) });
}

/**
 * It names only those who played the match, by the result's own record.
 * @param {Result} result @param {string[]} teams The teams' names. @param {number | null} [ownTeam]
 */
export function resultCard(result, teams, ownTeam = null) {
  const { winner, score, reason, stats, forfeit } = result;
  const verdict =
    winner === null
      ? forfeit
        ? "Both lose"
        : "A draw"
      : teamLabel(winner, `${teamName(rosterOfResult(result, teams), winner)} wins`);
  const ownOutcome =
    ownTeam === null || winner === null ? "" : ` · You ${winner === ownTeam ? "win" : "lose"}`;
  const sides = score.map((_, team) =>
    el("p", "", teamLabel(team, driversText(result, team)), team === ownTeam ? " (you)" : ""),
  );
  const note = el("p", "faint", "A share says how much of the match somebody played.");
  return [
    el("p", "faint", (forfeit ?? inWords(reason)) + ownOutcome),
    el("h2", "", verdict),
    el("p", "final", score.join(" – ")),
    el("div", "teams", ...sides),
    ...(result.drivers?.length ? [note] : []),
    ...Object.entries(stats).map(([name, counts]) => statistic(name, counts)),
  ];
}

/** The command that puts a bot in a room. @param {string} [room] */
export function botCommand(room) {
  // A room's name is another user's text, which must stay one word in a shell.
  const word = room && (/^[\w.-]+$/.test(room) ? room : `'${room.replaceAll("'", "'\\''")}'`);
  return el(
    "code",
    "",
    `botliga bot my_bot.py --server ${serverAddress()}${word ? ` --room=${word}` : ""}`,
  );
}
