/** Controls for fingers: a stick, buttons, and a drag on the field that kicks. */
/** @import { Binding } from "../types.js" */
/** @import { Stage } from "../ui/stage.js" */
/** @import { Hands } from "./hands.js" */

import { inWords } from "../games/common.js";
import { el, field, styled } from "../ui/dom.js";
import { holdButton } from "./hold-button.js";

/** A finger that moves less than this has tapped. */
const TAP_RANGE_PX = 16;

/**
 * Calls `move` and then `end` for one finger, whatever other fingers do.
 * @param {PointerEvent} start @param {(event: PointerEvent) => void} move @param {(event: PointerEvent) => void} end
 */
function follow(start, move, end) {
  const following = new AbortController();
  const listen = (/** @type {PointerEvent} */ event) => {
    if (event.pointerId !== start.pointerId) return;
    if (event.type === "pointermove") return move(event);
    following.abort();
    end(event);
  };
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"]))
    addEventListener(type, listen, { signal: following.signal });
}

export class TouchPad {
  element = el("div", "touch-pad");
  #dragChips = false;
  #hands;
  #stage;

  /** @param {Hands} hands @param {Stage} stage */
  constructor(hands, stage) {
    this.#hands = hands;
    this.#stage = stage;
    const buttons = hands.actions.map(({ meaning, keys: [[name]] }) =>
      holdButton(inWords(meaning), name, hands),
    );
    const scales = hands.bindings.filter(({ keys }) => keys.length > 1 && /^\d$/.test(keys[0][0]));
    const hints = [
      ...(hands.has("Click") ? ["Tap to go there."] : []),
      ...(hands.has("RightClick") ? ["Drag to kick there."] : []),
    ];
    const others = [
      ...scales.map((binding) => this.#slider(binding)),
      ...(hands.has("Shift+RightClick") ? [this.#chipSwitch()] : []),
    ];
    this.element.append(
      el("div", "stack", el("p", "faint", hints.join(" ")), this.#stick()),
      el("div", "touch-buttons", ...others, ...buttons),
    );
  }

  /** A tap goes to a place, and a drag kicks to where it ends. @param {PointerEvent} start */
  followFinger(start) {
    const [hands, stage] = [this.#hands, this.#stage];
    const isKick = (/** @type {PointerEvent} */ { clientX, clientY }) =>
      hands.has("RightClick") &&
      Math.hypot(clientX - start.clientX, clientY - start.clientY) > TAP_RANGE_PX;
    follow(
      start,
      (event) => (stage.marks.aim = isKick(event) ? stage.groundAt(event) : undefined),
      (event) => {
        stage.marks.aim = undefined;
        const point = stage.groundAt(event);
        const kick = this.#dragChips ? "Shift+RightClick" : "RightClick";
        if (point && event.type === "pointerup")
          hands.pressAt(isKick(event) ? kick : "Click", point);
      },
    );
  }

  #stick() {
    const knob = el("div", "knob");
    const base = el("div", { className: "stick", role: "img", ariaLabel: "Stick" }, knob);
    const move = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const { left, top, width } = base.getBoundingClientRect();
      const radius = width / 2;
      const [right, down] = [clientX - left - radius, clientY - top - radius];
      const fullPush = Math.max(0.7 * radius, Math.hypot(right, down));
      const push = { x: right / fullPush, y: down / fullPush };
      styled(knob, { translate: `${0.6 * radius * push.x}px ${0.6 * radius * push.y}px` });
      this.#hands.stick.move(push);
    };
    base.onpointerdown = (start) => {
      start.preventDefault();
      move(start);
      follow(start, move, () => {
        styled(knob, { translate: "" });
        this.#hands.stick.release();
      });
    };
    return base;
  }

  /** For a row of number keys. @param {Binding} binding */
  #slider({ meaning, keys }) {
    const input = el("input", {
      type: "range",
      min: "0",
      max: String(keys.length - 1),
      value: "0",
    });
    input.oninput = () => {
      const [name] = keys[input.valueAsNumber];
      this.#hands.press(name);
      this.#hands.release(name);
    };
    return field(inWords(meaning), input);
  }

  #chipSwitch() {
    const element = el(
      "button",
      { type: "button", tabIndex: -1, ariaPressed: "false" },
      "Drag chips",
    );
    // A browser sends no click while another finger is down, or just after a swipe.
    element.onpointerdown = () => {
      this.#dragChips = !this.#dragChips;
      element.ariaPressed = String(this.#dragChips);
    };
    return element;
  }
}
