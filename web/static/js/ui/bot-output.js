/** Bots' log lines and drawings, kept by turn and shown beside the turn that made them. */
/** @import { Note, Shape } from "../types.js" */

import { el, showWhenChanged } from "./dom.js";

/** The panel has the lines of the turn on the screen, after those of this many turns before it. */
const EARLIER_TURNS = 20;
const MAX_LINES = 40;

export class BotOutput {
  element = el("div", { className: "bot-output", hidden: true, ariaLabel: "Bots' logs" });
  /** @type {Map<number, Note[]>} */
  #byTurn = new Map();
  /** @type {Map<number, Shape[]>} Each seat's drawing. */
  #drawings = new Map();

  /** @param {Note} note */
  add(note) {
    const notes = this.#byTurn.get(note.turn) ?? [];
    notes.push(note);
    this.#byTurn.set(note.turn, notes);
  }

  /** A live match never goes back, and the next one starts again at turn 0. @param {number} turn */
  keepOnlyAround(turn) {
    for (const kept of this.#byTurn.keys()) {
      if (kept < turn - EARLIER_TURNS || kept > turn) this.#byTurn.delete(kept);
    }
  }

  /**
   * Shows the log up to `turn`, and returns the shapes to draw.
   * @param {number} turn @param {number} lateTurns How long a drawing stands in for one that has yet to come.
   */
  show(turn, lateTurns) {
    const turns = Array.from(
      { length: EARLIER_TURNS + 1 },
      (_, index) => turn - EARLIER_TURNS + index,
    );
    const notes = turns.flatMap((at) => this.#byTurn.get(at) ?? []);
    const lines = notes.filter((note) => note.log !== null).slice(-MAX_LINES);
    this.element.hidden = lines.length === 0;
    showWhenChanged(this.element, [turn, lines.length], () =>
      lines.map((note) =>
        el("p", note.turn === turn ? "" : "faint", `${note.turn} · seat ${note.seat}: ${note.log}`),
      ),
    );
    this.#drawings.clear();
    for (const note of notes) {
      if (note.log === null && note.turn >= turn - lateTurns)
        this.#drawings.set(note.seat, note.debug);
    }
    return [...this.#drawings.values()].flat();
  }
}
