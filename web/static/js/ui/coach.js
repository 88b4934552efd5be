/** A coach's buttons, and the dragging of the ball and the players. */
/** @import { Point, Roster } from "../types.js" */
/** @import { Stage } from "./stage.js" */

import { isAdmin } from "../secrets.js";
import { button, el, showWhenChanged } from "./dom.js";

const FAST_FORWARD = 4;
const DRAG_GAP_MS = 40;

export class Coach {
  element = el("div", { className: "row", hidden: true });
  #serversSpeed;
  #send;

  /** @param {number} serversSpeed @param {(command: object) => void} send */
  constructor(serversSpeed, send) {
    this.#serversSpeed = serversSpeed;
    this.#send = send;
  }

  /** @param {Roster} roster */
  show({ paused, speed }) {
    const isNormalSpeed = speed === this.#serversSpeed;
    this.element.hidden = !isAdmin();
    showWhenChanged(this.element, [paused, isNormalSpeed], () => [
      el("b", "", "Coach"),
      button(paused ? "Resume" : "Pause", () => this.#send({ kind: paused ? "resume" : "pause" })),
      button("Step", () => this.#send({ kind: "step" })),
      button(isNormalSpeed ? "Fast-forward" : "Normal speed", () =>
        this.#send({ kind: "speed", times: isNormalSpeed ? FAST_FORWARD : 1 }),
      ),
      button("Next period", () => this.#send({ kind: "next_period" })),
      el("span", "faint", "Drag the ball or a player"),
    ]);
  }

  /**
   * Starts a drag if the pointer is on something, and returns whether it did.
   * @param {PointerEvent} start @param {Stage} stage @param {(point: Point) => Point} toPlace
   */
  drag(start, stage, toPlace) {
    const seat = stage.thingAt(start);
    if (seat === undefined) return false;
    const dragging = new AbortController();
    let movedAt = 0;
    const move = (/** @type {PointerEvent} */ event) => {
      const point = stage.groundAt(event);
      if (point) this.#send({ kind: "place", seat, ...toPlace(point) });
      movedAt = event.timeStamp;
    };
    const { signal } = dragging;
    addEventListener(
      "pointermove",
      (event) => event.timeStamp > movedAt + DRAG_GAP_MS && move(event),
      { signal },
    );
    addEventListener("pointerup", (event) => movedAt > 0 && move(event), { signal });
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => dragging.abort(), { signal });
    return true;
  }
}
