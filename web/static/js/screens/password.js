/** Asks for the server's password. It is a dialog, so the screen under it keeps its work. */

import { inWords } from "../games/common.js";
import { el, field } from "../ui/dom.js";

/** The server's words when no password was given. The heading says that already. */
const NONE_GIVEN = "this server needs a password";

/** @type {{ dialog: HTMLDialogElement, answer: Promise<string | undefined> } | undefined} */
let shown;

/**
 * Resolves to what was typed, or to nothing after `closePasswordDialog`. Callers share one dialog.
 * @param {string} problem Why the server has refused.
 */
export function askForPassword(problem) {
  if (shown) return shown.answer;
  const password = el("input", { type: "password", required: true, autofocus: true });
  const form = el(
    "form",
    "stack",
    el("h1", "", "This server needs a password"),
    el(
      "p",
      { className: "alarm", role: "alert", hidden: problem === NONE_GIVEN },
      inWords(problem),
    ),
    field("Password", password),
    el("p", "faint", "Ask the person who runs the server. You can also paste an invitation here."),
    el("button", { type: "submit", className: "primary" }, "Go on"),
  );
  const dialog = el("dialog", { className: "card", ariaLabel: "Server access" }, form);
  /** @type {Promise<string | undefined>} */
  const answer = new Promise((resolve) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      resolve(password.value);
      closePasswordDialog();
    };
    // Escape closes a dialog, but nothing works without the password.
    dialog.onclose = () => (dialog.isConnected ? dialog.showModal() : resolve(undefined));
  });
  shown = { dialog, answer };
  document.body.append(dialog);
  dialog.showModal();
  return answer;
}

export function closePasswordDialog() {
  shown?.dialog.close();
  shown?.dialog.remove();
  shown = undefined;
}
