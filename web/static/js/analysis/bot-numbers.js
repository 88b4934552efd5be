/** The numbers that bots sent in `debug`, as the lines of charts. */
/** @import { Note } from "../types.js" */
/** @import { Series } from "./types.js" */

export const MAX_CHARTS = 12;
const SEAT_COLOURS = ["#ffb52e", "#7fd6a0", "#f57fb8", "#e8edf5", "#4db8ff", "#b69cff", "#ff7a6b"];

/** Each chart by its name, with a line for each seat. @param {Note[]} notes @returns {[string, Series[]][]} */
export function botCharts(notes) {
  /** @type {Map<string, Map<number, number[][]>>} */
  const charts = new Map();
  for (const { turn, seat, numbers } of notes) {
    for (const { chart, value } of numbers ?? []) {
      /** @type {Map<number, number[][]>} */
      const seats = charts.get(chart) ?? new Map();
      const points = seats.get(seat) ?? [];
      points.push([turn, value]);
      charts.set(chart, seats.set(seat, points));
    }
  }
  return [...charts].map(([name, seats]) => [
    name,
    [...seats]
      .sort(([left], [right]) => left - right)
      .map(([seat, points]) => ({
        name: `Seat ${seat}`,
        colour: SEAT_COLOURS[seat % SEAT_COLOURS.length],
        points: points.sort(([left], [right]) => left - right),
      })),
  ]);
}
