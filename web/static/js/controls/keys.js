/** The keyboard, and the line under the field that shows its keys. Each cap is also a button. */
/** @import { Binding } from "../types.js" */
/** @import { Hands } from "./hands.js" */

import { el, isForThePage } from "../ui/dom.js";
import { holdButton } from "./hold-button.js";

/** @type {Record<string, string>} */
const ARROWS = { ArrowLeft: "←", ArrowUp: "↑", ArrowDown: "↓", ArrowRight: "→" };

export class KeyHelp {
  element = el("div", "keys row");
  /** @type {Map<string, HTMLElement>} */
  #caps = new Map();
  #hands;

  /** @param {Hands} hands @param {AbortSignal} signal Ends the listening. */
  constructor(hands, signal) {
    this.#hands = hands;
    this.element.append(...hands.bindings.flatMap((binding) => this.#help(binding)));
    hands.onKey = (name, isDown) => {
      this.#caps.get(name.replace("Shift+", ""))?.classList.toggle("down", isDown);
    };
    addEventListener("keydown", (event) => this.#keyDown(event), { signal });
    addEventListener("keyup", (event) => this.#keyUp(event), { signal });
  }

  /** @param {string} text */
  addLine(text) {
    this.element.append(el("span", "", text));
  }

  /** @param {Binding} binding */
  #help({ shown, meaning, keys }) {
    const names = keys.map(([name]) => name);
    if (names[0].endsWith("Click")) {
      const chip = el("span", "", el("kbd", "", "Shift-click"), "chip there");
      const click = el("span", "", el("kbd", "", shown), meaning);
      return names.includes("Shift+RightClick") ? [click, chip] : [click];
    }
    const arrows = Object.keys(ARROWS).filter((arrow) => names.includes(arrow));
    const caps = (arrows.length ? arrows : names).map((name) => {
      const cap = holdButton(ARROWS[name] ?? (names.length > 1 ? name : shown), name, this.#hands);
      this.#caps.set(name, cap);
      return cap;
    });
    return [el("span", "", ...caps, meaning)];
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const plain = plainName(event);
    const name = event.shiftKey && this.#hands.has(`Shift+${plain}`) ? `Shift+${plain}` : plain;
    if (isForThePage(event) || !this.#hands.isActive || !this.#hands.has(name)) return;
    event.preventDefault();
    this.#hands.press(name);
  }

  /** Shift may have gone up first. @param {KeyboardEvent} event */
  #keyUp(event) {
    for (const prefix of ["", "Shift+"]) this.#hands.release(prefix + plainName(event));
  }
}

/** A browser's autofill sends events that have no key. @param {KeyboardEvent} event */
function plainName({ key = "" }) {
  return key.length === 1 ? key.toLowerCase() : key;
}
