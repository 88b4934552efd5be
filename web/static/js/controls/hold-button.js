/** A button on the screen that is a key: it is down for as long as it is pressed. */
/** @import { Hands } from "./hands.js" */

import { el } from "../ui/dom.js";

/** @param {string} text @param {string} name The key's. @param {Hands} hands */
export function holdButton(text, name, hands) {
  const element = el("button", { type: "button", tabIndex: -1 }, text);
  element.onpointerdown = (event) => {
    event.preventDefault();
    hands.press(name);
  };
  element.onpointerup =
    element.onpointerleave =
    element.onpointercancel =
      () => hands.release(name);
  element.oncontextmenu = (event) => event.preventDefault();
  return element;
}
