/** Asks for the server's password, before a screen that would be refused without it. */

import { session } from "../store.js";
import { el, field, showScreen } from "../ui/dom.js";

/** @param {() => void} goOn */
export function askForPassword(goOn) {
  const password = el("input", { type: "password", required: true });
  const form = el(
    "form",
    "card stack",
    el("h2", "", "This server needs a password"),
    field("Password", password),
    el("button", { type: "submit", className: "primary" }, "Go on"),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    session.set("password", password.value);
    goOn();
  };
  showScreen(el("main", "page stack", form));
  password.focus();
}
