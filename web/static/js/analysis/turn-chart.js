/** Numbers over the turns of a match, as lines. A click goes to that turn. */
/** @import { Series } from "./types.js" */

import { el, styled, svg } from "../ui/dom.js";

const [WIDTH, HEIGHT] = [1000, 100];
const NUMBER = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });

export class TurnChart {
  #cursor = el("div", "cursor");
  #lines;
  #turns;

  /**
   * @param {string} title @param {Series[]} series @param {number[]} turns The first and the last.
   * @param {(turn: number) => void} seekTurn
   */
  constructor(title, series, turns, seekTurn) {
    this.#turns = turns;
    this.#lines = series.map((line) => ({
      ...line,
      label: styled(el("span", ""), { color: line.colour }),
    }));
    const values = series.flatMap(({ points }) => points.map(([, value]) => value));
    const low = values.reduce((least, value) => Math.min(least, value), 0);
    const high = values.reduce((most, value) => Math.max(most, value), 0);
    const y = (/** @type {number} */ value) => (HEIGHT * (high - value)) / (high - low || 1);
    const lines = series.map(({ colour, points }) => {
      const corners = points.map(([turn, value]) => `${WIDTH * this.#share(turn)},${y(value)}`);
      // The first point is repeated, so that a lone one shows as a dot.
      return svg("polyline", { points: [corners[0], ...corners].join(" "), stroke: colour });
    });
    const picture = svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none" },
      svg("line", { x1: 0, x2: WIDTH, y1: y(0), y2: y(0) }),
      ...lines,
    );
    const limits = [high, low].map((value) => el("small", "", NUMBER.format(value)));
    const traits = { className: "plot", role: "img", ariaLabel: title };
    const plot = el("div", traits, picture, this.#cursor, ...limits);
    plot.onclick = (event) => {
      const { left, width } = plot.getBoundingClientRect();
      seekTurn(Math.round(turns[0] + ((event.clientX - left) / width) * (turns[1] - turns[0])));
    };
    const legend = el("div", "row faint", ...this.#lines.map(({ label }) => label));
    this.element = el("section", "", el("h2", "", title), plot, legend);
  }

  /** Moves the cursor, and shows each line's latest value. @param {number} turn */
  showTurn(turn) {
    this.#cursor.style.left = `${100 * this.#share(turn)}%`;
    for (const { name, points, label } of this.#lines) {
      const point = points.findLast(([at]) => at <= turn);
      label.textContent = `${name}: ${point ? NUMBER.format(point[1]) : "none yet"}`;
    }
  }

  /** @param {number} turn */
  #share(turn) {
    const [first, last] = this.#turns;
    return (turn - first) / (last - first || 1);
  }
}
