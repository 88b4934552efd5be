/** A text to pass on, with a button that copies it. */

import { button, el, field } from "./dom.js";

const CONFIRMATION_MS = 2000;

/** @param {string} label @param {string} text */
export function copyField(label, text) {
  const input = el("input", { type: "text", readOnly: true, value: text });
  input.onfocus = () => input.select();
  const copy = button("Copy", () => {
    input.focus();
    // `navigator.clipboard` needs HTTPS, which a classroom's server seldom has.
    if (!document.execCommand("copy")) return;
    copy.textContent = "Copied";
    setTimeout(() => (copy.textContent = "Copy"), CONFIRMATION_MS);
  });
  return el("div", "row bottom", field(label, input), copy);
}
