/** Turns keys, clicks and the buttons on the screen into intents, by the game's own table. */
/** @import { Binding, Intent } from "../types.js" */

import { el, isForThePage } from "./dom.js";

/** @type {Record<string, string>} */
const ARROWS = { ArrowLeft: "←", ArrowUp: "↑", ArrowDown: "↓", ArrowRight: "→" };
const BLINK_MS = 150;

export class Keys {
  element = el("div", "keys row");
  /** @type {Map<string, { intent: Intent, cap: HTMLElement }>} */
  #byName = new Map();
  /** @type {Set<string>} */
  #held = new Set();
  #send;

  /** @param {Binding[]} bindings @param {(intent: Intent) => void} send @param {AbortSignal} signal Ends the listening. */
  constructor(bindings, send, signal) {
    this.#send = send;
    this.element.append(...bindings.map((binding) => this.#help(binding)));
    addEventListener("keydown", (event) => this.#keyDown(event), { signal });
    addEventListener("keyup", (event) => this.#release(this.#nameOf(event)), { signal });
    // The release of a key in another window is never reported.
    addEventListener("blur", () => this.#held.forEach((name) => this.#release(name)), { signal });
  }

  /** Returns whether the click means anything. @param {MouseEvent} event @param {object} place In the frame's units. */
  click(event, place) {
    const name = this.#withShift(event.button === 2 ? "RightClick" : "Click", event);
    return this.#press(name, place);
  }

  /** Each key cap is also a button, for touch screens. @param {Binding} binding */
  #help({ shown, meaning, keys }) {
    const arrows = Object.keys(ARROWS).filter((arrow) => keys.some(([name]) => name === arrow));
    const caps = new Map(
      (arrows.length ? arrows : [keys[keys.length - 1][0]]).map((name) => {
        const cap = el("button", { type: "button", tabIndex: -1 }, ARROWS[name] ?? shown);
        cap.onpointerdown = (event) => {
          event.preventDefault();
          if (!name.endsWith("Click")) this.#press(name);
        };
        cap.onpointerup = cap.onpointerleave = () => this.#release(name);
        return [name, cap];
      }),
    );
    for (const [name, intent] of keys) {
      const twin = keys.find(
        ([other, meant]) =>
          caps.has(other) &&
          (name.endsWith(other) || JSON.stringify(meant) === JSON.stringify(intent)),
      );
      this.#byName.set(name, { intent, cap: caps.get(twin?.[0] ?? "") ?? [...caps.values()][0] });
    }
    return el("span", "", ...caps.values(), meaning);
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const name = this.#nameOf(event);
    if (isForThePage(event) || !this.#byName.has(name)) return;
    event.preventDefault();
    if (!this.#held.has(name)) this.#press(name);
  }

  /** @param {string} name @param {object} [place] */
  #press(name, place) {
    const key = this.#byName.get(name);
    if (!key) return false;
    key.cap.classList.add("down");
    if (key.intent.kind === "hold") {
      this.#held.add(name);
      this.#send({ ...key.intent, touch: "down" });
    } else {
      setTimeout(() => key.cap.classList.remove("down"), BLINK_MS);
      this.#send({ ...key.intent, ...place });
    }
    return true;
  }

  /** @param {string} name */
  #release(name) {
    const key = this.#byName.get(name);
    if (!key || !this.#held.delete(name)) return;
    key.cap.classList.remove("down");
    this.#send({ ...key.intent, touch: "up" });
  }

  /** @param {KeyboardEvent} event */
  #nameOf(event) {
    return this.#withShift(event.key.length === 1 ? event.key.toLowerCase() : event.key, event);
  }

  /** @param {string} name @param {{ shiftKey: boolean }} event */
  #withShift(name, { shiftKey }) {
    return shiftKey && this.#byName.has(`Shift+${name}`) ? `Shift+${name}` : name;
  }
}
