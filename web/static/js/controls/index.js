/** All the ways in which a person plays: keys, the mouse, touch and a gamepad. */
/** @import { Binding, Intent, Point } from "../types.js" */
/** @import { Stage } from "../ui/stage.js" */

import { el } from "../ui/dom.js";
import { followGamepads } from "./gamepad.js";
import { Hands } from "./hands.js";
import { KeyHelp } from "./keys.js";
import { TouchPad } from "./touch.js";

/**
 * @typedef {object} ControlsListener
 * @property {(intent: Intent) => void} intend
 * @property {(point: Point) => Point} placeOf From a scene's metres to the frame's units.
 * @property {() => void} getReady
 */

export class Controls {
  element = el("div", { className: "controls", hidden: true });
  #hands;
  #touchPad;
  #stage;

  /** @param {Binding[]} bindings @param {Stage} stage @param {AbortSignal} signal Ends the listening. @param {ControlsListener} listener */
  constructor(bindings, stage, signal, listener) {
    this.#stage = stage;
    this.#hands = new Hands(bindings, stage, signal, listener);
    this.#touchPad = new TouchPad(this.#hands, stage);
    const keyHelp = new KeyHelp(this.#hands, signal);
    this.element.append(keyHelp.element, this.#touchPad.element);
    this.element.classList.toggle("by-touch", matchMedia("(pointer: coarse)").matches);
    followGamepads(this.#hands, listener.getReady, (help) => keyHelp.addLine(help), signal);
  }

  /** Between matches the keys belong to the page. @param {boolean} isActive */
  setActive(isActive) {
    this.element.hidden = !isActive;
    this.#hands.setActive(isActive);
  }

  /** For a press on the field. @param {PointerEvent} event */
  point(event) {
    if (event.pointerType !== "mouse") {
      this.element.classList.add("by-touch");
      return this.#touchPad.followFinger(event);
    }
    const point = this.#stage.groundAt(event);
    // Shift and the left button also chip, since Firefox keeps Shift and the right one for its menu.
    const wantsChip = event.shiftKey && this.#hands.has("Shift+RightClick");
    const plainName = event.button === 2 ? "RightClick" : "Click";
    if (point) this.#hands.pressAt(wantsChip ? "Shift+RightClick" : plainName, point);
  }
}
