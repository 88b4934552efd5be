/** The cards that lie over the field between matches. */
/** @import { Result, Roster } from "../types.js" */

import { serverAddress } from "../address.js";
import { inWords, teamColour, teamName } from "../games/common.js";
import { el, styled } from "./dom.js";

/** @param {string} name @param {number[]} counts */
export function statistic(name, counts) {
  const total = counts.reduce((sum, count) => sum + count, 0);
  const shown = (/** @type {number} */ count) =>
    name === "possession" ? `${Math.round((100 * count) / (total || 1))}%` : String(count);
  const figures = counts.map((count, team) =>
    styled(el("b", "", shown(count)), { color: teamColour(team) }),
  );
  figures.splice(Math.ceil(counts.length / 2), 0, el("span", "faint", inWords(name)));
  const shares = counts.map((count, team) =>
    styled(el("span", ""), { flex: String(count), background: teamColour(team) }),
  );
  return el("div", "", el("div", "figures", ...figures), el("div", "share", ...shares));
}

/** @param {Result} result @param {Roster} roster */
export function resultCard({ winner, score, reason, stats, forfeit }, roster) {
  const headline =
    winner === null
      ? el("h2", "", forfeit ? "Both lose" : "A draw")
      : styled(el("h2", "", `${teamName(roster, winner)} wins`), { color: teamColour(winner) });
  const statistics = Object.entries(stats).map(([name, counts]) => statistic(name, counts));
  return [
    el("p", "faint", forfeit ?? inWords(reason)),
    headline,
    el("p", "final", score.join(" – ")),
    ...statistics,
  ];
}

/** @param {Roster} roster @param {number | null} ownSeat @param {(team: number) => Node[]} joiner What lets one join a team. */
export function seatsCard(roster, ownSeat, joiner) {
  const columns = roster.teams.map((name, team) => {
    const seats = roster.seats
      .filter((seat) => seat.team === team)
      .map((seat) => {
        const isPlayer = seat.occupant === "person" || seat.occupant === "program";
        const notes = `${seat.seat === ownSeat ? " (you)" : ""}${isPlayer && seat.ready ? " ✓" : ""}`;
        return el("p", isPlayer ? "" : "faint", (seat.name || "free") + notes);
      });
    return el(
      "div",
      "stack",
      styled(el("h3", "", inWords(name)), { color: teamColour(team) }),
      ...seats,
      ...joiner(team),
    );
  });
  return el("div", "teams", ...columns);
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
