/** The panel with what a bot printed, and what went wrong. */
/** @import { LogLine } from "./types.js" */

import { button, el } from "../ui/dom.js";

/** A long log shows this many lines of its beginning and of its end, and more on request. */
const LINES_AT_A_TIME = 500;
const MAX_DISTINCT_PROBLEMS = 50;
/** How compilers and tracebacks name a line of the edited file. */
const PLACE = /(\b[Bb]ot\.(?:py|js|java|cpp|c|rs)(?::|", line )\d+)/;

/** Returns what tells whether a problem is still worth showing. Each is shown once. */
export function distinctProblems() {
  const shown = new Set();
  return (/** @type {string} */ text) =>
    shown.size < MAX_DISTINCT_PROBLEMS && !shown.has(text) && Boolean(shown.add(text));
}

/** The line of the code where a crash happened. Python names it last, and the others first. @param {string} report */
export function crashedLine(report) {
  const places = report.match(new RegExp(PLACE, "g")) ?? [];
  const place = places.at(places[0]?.includes(".py") ? -1 : 0);
  return place ? lineOf(place) : undefined;
}

/** @param {string} place */
function lineOf(place) {
  return Number(place.match(/\d+$/));
}

export class LogPanel {
  element = el("div", { className: "log", role: "log", ariaLabel: "Your bot's log", tabIndex: 0 });
  /** @type {LogLine[]} */
  #lines = [];
  /** @type {WeakMap<LogLine, HTMLElement>} */
  #drawn = new WeakMap();
  #firstLinesShown = LINES_AT_A_TIME;
  #isShowDue = false;
  #goTo;

  /** @param {(line: number) => void} goTo Shows a line of the code. */
  constructor(goTo) {
    this.#goTo = goTo;
    // A screen reader would otherwise read out thousands of lines.
    this.element.ariaLive = "off";
  }

  clear() {
    this.#lines = [];
    this.#firstLinesShown = LINES_AT_A_TIME;
    this.element.replaceChildren();
  }

  /** Lines are shown in batches, since each showing lays the page out. @param {LogLine} line */
  add(line) {
    this.#lines.push(line);
    if (!this.#isShowDue) setTimeout(() => this.#show(), 50);
    this.#isShowDue = true;
  }

  #show() {
    this.#isShowDue = false;
    const { element } = this;
    const { scrollTop } = element;
    const isAtEnd = scrollTop + element.clientHeight >= element.scrollHeight - 8;
    const [lines, first] = [this.#lines, this.#firstLinesShown];
    const leftOut = Math.max(0, lines.length - first - LINES_AT_A_TIME);
    const draw = (/** @type {LogLine} */ line) => this.#drawn.get(line) ?? this.#draw(line);
    element.replaceChildren(
      ...lines.slice(0, first).map(draw),
      ...(leftOut ? [this.#gap(leftOut)] : []),
      ...lines.slice(first + leftOut).map(draw),
    );
    element.scrollTop = isAtEnd ? element.scrollHeight : scrollTop;
  }

  /** @param {number} leftOut */
  #gap(leftOut) {
    const showMore = () => {
      this.#firstLinesShown += LINES_AT_A_TIME;
      this.#show();
      this.element.focus();
    };
    const more = button("Show more", showMore, "inline");
    return el("p", "gap", `${leftOut} lines are left out here. `, more);
  }

  /** @param {LogLine} line */
  #draw(line) {
    const { turn, seat, text, isProblem, seek } = line;
    const moment = seek ? button(String(turn), seek, "inline") : String(turn);
    const label = turn === undefined ? [] : [moment, ` · seat ${seat}: `];
    // Splitting at a group puts each place at an odd index.
    const parts = text
      .split(PLACE)
      .map((part, index) =>
        index % 2 ? button(part, () => this.#goTo(lineOf(part)), "inline") : part,
      );
    const drawn = el("p", isProblem ? "alarm" : "", el("span", "faint", ...label), ...parts);
    this.#drawn.set(line, drawn);
    return drawn;
  }
}
