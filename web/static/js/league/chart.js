/** Ratings from cup to cup, as lines. */
/** @import { RatingHistory } from "./types.js" */

import { el, svg } from "../ui/dom.js";
import { MARGIN_OF_ERROR } from "./page.js";

const [MOST_WIDTH, HEIGHT] = [1100, 300];
const MARGIN = { left: 44, right: 120, top: 12, bottom: 26 };
/** The first lines are coloured and named. The rest are grey, and named when pointed at. */
const COLOURS = ["#ffb52e", "#4db8ff", "#f57fb8", "#7fd6a0", "#e8edf5"];
const GREY = "#4a5d85";
const LABEL_HEIGHT = 14;
const MAX_LABEL_CHARACTERS = 12;
const MAX_TICKS = 7;

/** Round whole numbers from `low` to `high`. @param {number} low @param {number} high */
function ticks(low, high) {
  const least = Math.max(1, (high - low) / MAX_TICKS);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = [1, 2, 5].map((times) => times * power).find((size) => size >= least) ?? 10 * power;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, n) => (first + n) * step);
}

/** Maps the range of `values` to pixels. @param {number[]} values @param {number} from @param {number} to */
function scale(values, from, to) {
  const low = values.reduce((least, value) => Math.min(least, value));
  const high = values.reduce((most, value) => Math.max(most, value));
  const share = (/** @type {number} */ value) => (high > low ? (value - low) / (high - low) : 0.5);
  return {
    high,
    ticks: ticks(low, high),
    at: (/** @type {number} */ value) => from + share(value) * (to - from),
  };
}

/** @param {string} name */
function shortened(name) {
  const characters = [...name];
  if (characters.length <= MAX_LABEL_CHARACTERS) return name;
  return `${characters.slice(0, MAX_LABEL_CHARACTERS - 1).join("")}…`;
}

/** A lone line also has the band of its uncertainty. @param {RatingHistory[]} histories Best first. */
export function ratingChart(histories) {
  const lines = histories.filter(({ points }) => points.length > 0);
  if (lines.length === 0) return el("p", "faint", "Ratings appear after the first cup.");
  const points = lines.flatMap((line) => line.points);
  const spread = lines.length === 1 ? [-1, 1] : [0];
  const ratings = points.flatMap((point) =>
    spread.map((side) => point.rating + side * MARGIN_OF_ERROR * point.deviation),
  );
  const width = Math.min(MOST_WIDTH, innerWidth);
  const [left, right] = [MARGIN.left, width - MARGIN.right];
  const cups = points.map((point) => point.cup);
  const x = scale(cups, left, right);
  const y = scale(ratings, HEIGHT - MARGIN.bottom, MARGIN.top);
  /** @param {RatingHistory} line */
  const corners = (line, side = 0) =>
    line.points.map(
      (at) => `${x.at(at.cup)},${y.at(at.rating + side * MARGIN_OF_ERROR * at.deviation)}`,
    );

  const axes = [
    ...y.ticks.flatMap((rating) => [
      svg("line", { x1: left, x2: right, y1: y.at(rating), y2: y.at(rating) }),
      svg("text", { x: left - 6, y: y.at(rating) + 4, "text-anchor": "end" }, String(rating)),
    ]),
    ...x.ticks
      .filter((_, index) => width === MOST_WIDTH || index % 2 === 0)
      .map((cup) => {
        const place = { x: x.at(cup), y: HEIGHT - 6, "text-anchor": "middle" };
        return svg("text", place, `Cup ${cup}`);
      }),
  ];
  const bands =
    lines.length === 1 ? [[...corners(lines[0], 1), ...corners(lines[0], -1).reverse()]] : [];
  let labelY = -Infinity;
  const drawn = lines.map((line, index) => {
    const last = line.points[line.points.length - 1];
    const parts = [
      svg("title", {}, `${line.name}: ${Math.round(last.rating)}`),
      svg("polyline", { points: corners(line).join(" ") }),
      svg("circle", { cx: x.at(last.cup), cy: y.at(last.rating), r: 3 }),
    ];
    if (index < COLOURS.length) {
      labelY = Math.max(y.at(last.rating) + 4, labelY + LABEL_HEIGHT);
      parts.push(svg("text", { x: x.at(x.high) + 10, y: labelY }, shortened(line.name)));
    }
    return svg("g", { class: "series", color: COLOURS[index] ?? GREY }, ...parts);
  });
  const chart = svg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${width} ${HEIGHT}`,
      role: "img",
      "aria-label": "Ratings by cup",
    },
    ...axes,
    ...bands.map((band) => svg("polygon", { points: band.join(" "), fill: COLOURS[0] })),
    ...drawn.reverse(),
  );
  return chart;
}
