/** A stick, on a screen or a gamepad. The player goes the way that it points on the screen. */
/** @import { Point } from "../types.js" */
/** @import { Stage } from "../ui/stage.js" */
/** @import { Hands } from "./hands.js" */

/** A stick that is pushed less than this share of its way is at rest. */
export const DEAD_ZONE = 0.25;
const SEND_GAP_MS = 100;
/** How far ahead a full push sends the player, as a share of half the field's length. */
const REACH_SHARE = 0.6;
/** After a kick or a charge is asked for, a stick that stays where it is does not cancel it for so long. */
const GIVE_WAY_MS = 2500;
const GIVE_WAY_MOVE = 0.7;
/** A game with no places to go to is steered by these, each with its way on the screen. */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Stick {
  /** @type {Point | undefined} Right and down, at most 1 long. */
  #push;
  /** @type {{ push: Point, until: number } | undefined} */
  #givingWay;
  #hands;
  #stage;

  /** @param {Hands} hands @param {Stage} stage @param {AbortSignal} signal */
  constructor(hands, stage, signal) {
    this.#hands = hands;
    this.#stage = stage;
    const timer = setInterval(() => this.#steer(), SEND_GAP_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** @param {Point} push */
  move(push) {
    if (Math.hypot(push.x, push.y) < DEAD_ZONE) return this.release();
    const wasAtRest = !this.#push;
    this.#push = push;
    if (wasAtRest) this.#steer();
  }

  release() {
    if (!this.#push) return;
    if (!this.#hands.has("Click")) Object.keys(ARROWS).forEach((name) => this.#hands.release(name));
    else if (!this.#givingWay) this.#hands.stop();
    this.#push = this.#givingWay = undefined;
  }

  /** Lets the player finish something else, until the stick is moved on purpose. */
  giveWay() {
    this.#givingWay = this.#push && { push: this.#push, until: performance.now() + GIVE_WAY_MS };
  }

  #steer() {
    const push = this.#push;
    if (!push) return;
    if (!this.#hands.has("Click")) return this.#pressArrows(push);
    if (this.#givingWay) {
      const { push: before, until } = this.#givingWay;
      const moved = Math.hypot(push.x - before.x, push.y - before.y);
      if (moved < GIVE_WAY_MOVE && performance.now() < until) return;
      this.#givingWay = undefined;
    }
    const point = this.#stage.groundToward(this.#stage.marks.ownSeat, push, REACH_SHARE);
    if (point) this.#hands.sendAt("Click", point);
  }

  /** @param {Point} push */
  #pressArrows({ x, y }) {
    for (const [name, [right, down]] of Object.entries(ARROWS)) {
      if (x * right + y * down > Math.hypot(x, y) / 2) this.#hands.press(name);
      else this.#hands.release(name);
    }
  }
}
