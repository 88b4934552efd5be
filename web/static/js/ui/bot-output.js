/** Bots' log lines, in a panel beside the field, and their drawings by turn. */
/** @import { Note, Shape } from "../types.js" */

import { el } from "./dom.js";

const MAX_LINES = 1000;
/** Lines are shown in batches, since each showing lays the page out. */
const BATCH_MS = 200;
/** Live, a turn's drawing comes a little after its frame, and an earlier one stands in for it. */
const LIVE_LATE_TURNS = 3;

export class BotOutput {
  /** A live log shows every line that has come. A replay's ends at the turn on the screen. */
  isLive = false;
  /** @type {Map<number, string>} The number that each seat's player wears. */
  numbers = new Map();
  #earlier = el("p", { className: "faint", hidden: true });
  #list = el("div", "");
  #scroller = el("div", { className: "lines", tabIndex: 0 }, this.#earlier, this.#list);
  element = el(
    "details",
    { className: "bot-output", hidden: true, open: true },
    el("summary", "", "Bots' logs"),
    this.#scroller,
  );
  /** @type {Note[]} */
  #lines = [];
  /** How many lines have gone from the start of `#lines`. */
  #dropped = 0;
  /** How many lines there are up to the last one in the panel. */
  #shownEnd = 0;
  #isSorted = true;
  #turn = -1;
  #isBatchDue = false;
  /** @type {Map<number, Note[]>} */
  #drawingsByTurn = new Map();

  /** @param {Note} note */
  add(note) {
    if (note.log === null) {
      this.#drawingsByTurn.set(note.turn, [...(this.#drawingsByTurn.get(note.turn) ?? []), note]);
      return;
    }
    this.#lines.push(note);
    this.#isSorted = false;
    if (this.isLive && this.#lines.length > 2 * MAX_LINES)
      this.#dropped += this.#lines.splice(0, MAX_LINES).length;
    if (this.isLive) this.#showLinesSoon();
  }

  /** Shows the log up to `turn`, and returns the shapes to draw. @param {number} turn */
  show(turn) {
    if (!this.isLive && turn !== this.#turn) this.#showLinesSoon();
    this.#turn = turn;
    const firstTurn = this.isLive ? turn - LIVE_LATE_TURNS : turn;
    /** @type {Map<number, Shape[]>} */
    const bySeat = new Map();
    for (let at = firstTurn; at <= turn; at++) {
      for (const note of this.#drawingsByTurn.get(at) ?? []) bySeat.set(note.seat, note.debug);
    }
    // A live match never goes back, and the next one starts again at turn 0.
    for (const kept of this.isLive ? this.#drawingsByTurn.keys() : []) {
      if (kept < firstTurn || kept > turn) this.#drawingsByTurn.delete(kept);
    }
    return [...bySeat.values()].flat();
  }

  #showLinesSoon() {
    this.element.hidden = this.#lines.length === 0;
    if (!this.#isBatchDue) setTimeout(() => this.#showLines(), BATCH_MS);
    this.#isBatchDue = true;
  }

  #showLines() {
    this.#isBatchDue = false;
    const end = this.#dropped + (this.isLive ? this.#lines.length : this.#countUpTo(this.#turn));
    if (end === this.#shownEnd) return;
    const scroller = this.#scroller;
    const isAtEnd = scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - 8;
    // Lines that are there already stay, so that they can be read and selected.
    const isContinued = end > this.#shownEnd && end - this.#shownEnd < MAX_LINES;
    if (!isContinued) this.#list.replaceChildren();
    const start = isContinued ? this.#shownEnd : Math.max(0, end - MAX_LINES);
    const added = this.#lines.slice(start - this.#dropped, end - this.#dropped);
    this.#list.append(...added.map((note) => this.#draw(note)));
    while (this.#list.childElementCount > MAX_LINES) this.#list.firstChild?.remove();
    this.#shownEnd = end;
    this.#earlier.hidden = end <= MAX_LINES;
    this.#earlier.textContent = `${end - MAX_LINES} earlier lines are not shown.`;
    if (isAtEnd || !isContinued) scroller.scrollTop = scroller.scrollHeight;
  }

  /** @param {number} turn */
  #countUpTo(turn) {
    if (!this.#isSorted) this.#lines.sort((first, second) => first.turn - second.turn);
    this.#isSorted = true;
    return this.#lines.findLastIndex((note) => note.turn <= turn) + 1;
  }

  /** @param {Note} note */
  #draw({ turn, seat, log }) {
    const number = this.numbers.get(seat);
    const label = `${turn} · seat ${seat}${number ? ` (no. ${number})` : ""}: `;
    return el(
      "p",
      log?.startsWith("warning: ") ? "alarm" : "",
      el("span", "faint", label),
      log ?? "",
    );
  }
}
