/** Turns presses into intents, by the game's own table of keys. Every device presses keys by their names. */
/** @import { Binding, Point } from "../types.js" */
/** @import { Stage } from "../ui/stage.js" */
/** @import { ControlsListener } from "./index.js" */

import { Stick } from "./stick.js";

export class Hands {
  isActive = false;
  /** @type {(name: string, isDown: boolean) => void} Shows that a key went down or up. */
  onKey = () => {};
  /** @type {Set<string>} */
  #down = new Set();
  #intents;
  #stage;
  #listener;

  /** @param {Binding[]} bindings @param {Stage} stage @param {AbortSignal} signal @param {ControlsListener} listener */
  constructor(bindings, stage, signal, listener) {
    this.bindings = bindings;
    this.#intents = new Map(bindings.flatMap((binding) => binding.keys));
    this.#stage = stage;
    this.#listener = listener;
    this.stick = new Stick(this, stage, signal);
    // A release in another window is never reported.
    addEventListener("blur", () => this.#releaseAll(), { signal });
  }

  /** The bindings of one key each, such as shoot, in the order of the table. */
  get actions() {
    return this.bindings.filter(({ keys }) => keys.length === 1 && !keys[0][0].endsWith("Click"));
  }

  /** @param {string} name */
  has(name) {
    return this.#intents.has(name);
  }

  /** @param {boolean} isActive */
  setActive(isActive) {
    if (this.isActive && !isActive) this.#releaseAll();
    this.isActive = isActive;
  }

  /** @param {string} name */
  press(name) {
    const intent = this.#intents.get(name);
    const isHeld = intent?.kind === "hold";
    if (!intent || !this.isActive || (isHeld && this.#down.has(name))) return;
    this.#down.add(name);
    this.onKey(name, true);
    if (!isHeld) this.stick.giveWay();
    this.#listener.intend(isHeld ? { ...intent, touch: "down" } : intent);
  }

  /** @param {string} name */
  release(name) {
    const intent = this.#intents.get(name);
    if (!intent || !this.#down.delete(name)) return;
    this.onKey(name, false);
    if (intent.kind === "hold") this.#listener.intend({ ...intent, touch: "up" });
  }

  /** A click's intent, with a mark on the field. @param {string} name @param {Point} point */
  pressAt(name, point) {
    if (!this.has(name) || !this.isActive) return;
    this.stick.giveWay();
    this.#stage.marks.flash("click", point);
    this.sendAt(name, point);
  }

  /** @param {string} name @param {Point} point */
  sendAt(name, point) {
    const intent = this.#intents.get(name);
    if (intent && this.isActive)
      this.#listener.intend({ ...intent, ...this.#listener.placeOf(point) });
  }

  /** Where a stick aims the ball. A full push is half the field. @param {Point | undefined} push */
  kickTarget(push) {
    return push && this.#stage.groundToward(null, push, 1);
  }

  /** @param {Point | undefined} point */
  showAim(point) {
    this.#stage.marks.aim = point;
  }

  /** Ends a walk to a place. */
  stop() {
    if (!this.isActive) return;
    const hasForce = [...this.#intents.values()].some(({ kind }) => kind === "set_force");
    if (hasForce) return this.#listener.intend({ kind: "set_force", force: 0 });
    for (const touch of ["down", "up"])
      this.#listener.intend({ kind: "hold", control: "forward", touch });
  }

  #releaseAll() {
    this.stick.release();
    this.#down.forEach((name) => this.release(name));
  }
}
