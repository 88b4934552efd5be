/** The panel with what a bot printed, and what went wrong. */
/** @import { LogLine } from "../types.js" */

import { button, el } from "../ui/dom.js";

const MAX_LINES = 2000;
const MAX_LINE_CHARACTERS = 8000;
/** How compilers and tracebacks name a line of the edited file. */
const PLACE = /(\b[Bb]ot\.(?:py|js|java|cpp|c|rs)(?::|", line )\d+)/;

export class LogPanel {
  element = el("div", { className: "log", role: "log", ariaLabel: "Your bot's log", tabIndex: 0 });
  /** @type {LogLine[]} */
  #unshown = [];
  #goTo;

  /** @param {(line: number) => void} goTo Shows a line of the code. */
  constructor(goTo) {
    this.#goTo = goTo;
  }

  clear() {
    this.#unshown = [];
    this.element.replaceChildren();
  }

  /** Lines are shown in batches, since each showing lays the page out. @param {LogLine} line */
  add(line) {
    if (this.#unshown.push(line) === 1) setTimeout(() => this.#show(), 50);
  }

  #show() {
    const { element } = this;
    const isAtEnd = element.scrollTop + element.clientHeight >= element.scrollHeight - 8;
    const lines = this.#unshown.splice(0).slice(-MAX_LINES);
    element.append(...lines.map((line) => this.#draw(line)));
    while (element.childElementCount > MAX_LINES) element.firstChild?.remove();
    if (isAtEnd) element.scrollTop = element.scrollHeight;
  }

  /** @param {LogLine} line */
  #draw({ turn, seat, text, isProblem, seek }) {
    const moment = seek ? button(String(turn), seek, "inline") : String(turn);
    const label = turn === undefined ? [] : [moment, ` · seat ${seat}: `];
    // Splitting at a group puts each place at an odd index.
    const parts = text
      .slice(0, MAX_LINE_CHARACTERS)
      .split(PLACE)
      .map((part, index) =>
        index % 2 ? button(part, () => this.#goTo(Number(part.match(/\d+$/))), "inline") : part,
      );
    return el("p", isProblem ? "alarm" : "", el("span", "faint", ...label), ...parts);
  }
}
