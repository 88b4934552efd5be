/** Who played for each team, from a match's own record. */
/** @import { Result, Roster, Seat } from "../types.js" */

import { gameNamed } from "./index.js";

/**
 * A roster of recorded seats, in which house bots are known by their names.
 * @param {string} game @param {string[]} teams @param {Seat[]} seats @returns {Roster}
 */
export function rosterOfSeats(game, teams, seats) {
  const { house_bots } = gameNamed(game);
  const occupantOf = (/** @type {string} */ name) =>
    house_bots.includes(name) ? "house" : "program";
  return { teams, seats: seats.map((seat) => ({ ...seat, occupant: occupantOf(seat.name) })) };
}

/**
 * For naming the teams: those who played at least half of the match, or else whoever played most.
 * @param {Result} result @param {string[]} teams
 */
export function rosterOfResult(result, teams) {
  const seats = result.score.flatMap((_, team) => {
    const drivers = driversOf(result, team);
    const main = drivers.filter(({ share }, rank) => share >= 0.5 || rank === 0);
    return main.map(({ name }) => ({ seat: -1, team, name }));
  });
  return rosterOfSeats(result.game, teams, seats);
}

/** Such as `greedy (95%) + ada (5%)`. @param {Result} result @param {number} team */
export function driversText(result, team) {
  const labels = driversOf(result, team).map(({ name, share }) => {
    const percent = Math.min(99, Math.max(1, Math.round(100 * share)));
    return share < 1 ? `${name} (${percent}%)` : name;
  });
  return labels.join(" + ") || "nobody";
}

/** The longest first, each with its share of the turns. @param {Result} result @param {number} team */
function driversOf({ drivers = [], seats, turns }, team) {
  const listed = drivers.filter((driver) => driver.team === team);
  if (listed.length > 0)
    return listed.map(({ name, turns: own }) => ({ name, share: own / turns }));
  const names = seats.filter((seat) => seat.team === team && seat.name).map((seat) => seat.name);
  return [...new Set(names)].map((name) => ({ name, share: 1 }));
}
