/** A text to pass on, with a button that copies it. */

import { button, el, field } from "./dom.js";

const CONFIRMATION_MS = 2000;

/** @param {HTMLInputElement | HTMLTextAreaElement} box */
export function copyButton(box) {
  const element = button("Copy", () => {
    box.select();
    // `navigator.clipboard` needs HTTPS, which a classroom's server seldom has.
    const isCopied = document.execCommand("copy");
    element.textContent = isCopied ? "Copied" : "Press Ctrl+C";
    setTimeout(() => (element.textContent = "Copy"), CONFIRMATION_MS);
  });
  return element;
}

/** @param {string} label @param {string} text */
export function copyField(label, text) {
  const input = el("input", { type: "text", readOnly: true, value: text });
  input.onfocus = () => input.select();
  return el("div", "row bottom", field(label, input), copyButton(input));
}
