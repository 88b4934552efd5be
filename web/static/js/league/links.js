/** The entrants' links that the organiser has made. This tab keeps them, since the server cannot show them again. */

import { session } from "../store.js";
import { copyButton } from "../ui/copy-field.js";
import { button, el, field } from "../ui/dom.js";
import { download, fullLink } from "./page.js";

const KEY = "links";

/** Each name with its token. @returns {Map<string, string>} */
function keptLinks() {
  return new Map(JSON.parse(session.get(KEY) || "[]"));
}

export class Links {
  #box = el("textarea", { rows: 4, readOnly: true, wrap: "off" });
  element = el(
    "div",
    "stack",
    field("Their links, which only this tab keeps", this.#box),
    el(
      "div",
      "row",
      copyButton(this.#box),
      button("Download", () => download("links.txt", new Blob([this.#box.value]))),
      button("Forget", () => confirm("Forget these links? They still work.") && this.forgetAll()),
    ),
  );

  constructor() {
    this.#keep(keptLinks());
  }

  /** It takes the place of that name's older link. With no token, the link is only removed. @param {string} name @param {string} [token] */
  set(name, token) {
    const links = keptLinks();
    links.delete(name);
    this.#keep(token ? links.set(name, token) : links);
    this.#box.scrollTop = this.#box.scrollHeight;
  }

  forgetAll() {
    this.#keep(new Map());
  }

  /** @param {Map<string, string>} links */
  #keep(links) {
    session.set(KEY, JSON.stringify([...links]));
    // The link comes first, so that no spreadsheet takes a pasted line for a formula.
    this.#box.value = [...links]
      .map(([name, token]) => `${fullLink({ token })}  ${name}\n`)
      .join("");
    this.element.hidden = links.size === 0;
  }
}
