/** What the league's pages share: the masthead, keeping up to date, and small parts. */
/** @import { Params, Site } from "../types.js" */
/** @import { Overview, Tally } from "./types.js" */

import { publicLink } from "../address.js";
import { explain } from "../api.js";
import { gameNamed } from "../games/index.js";
import { routeTo } from "../route.js";
import { copyField } from "../ui/copy-field.js";
import { button, el, showScreen, showTrouble } from "../ui/dom.js";

/** In deviations. The true rating lies within it 95 times in 100. */
export const MARGIN_OF_ERROR = 2;
const REFRESH_MS = 3000;

/** @param {Overview["league"]} league */
export function rulesInWords({ game, variant, rules }) {
  return `${gameNamed(game).title} ${variant}, rules ${rules}`;
}

/** Returns its heading, and the line below it. @param {Site} site @param {string} title @param {Node[]} actions @param {...Node} content */
export function showLeaguePage(site, title, actions, ...content) {
  const about = el("p", "faint", site.league ? rulesInWords(site.league) : "");
  const home = el("a", { href: "#", ariaLabel: "Lobby" }, el("img", { src: "icon.svg", alt: "" }));
  const heading = el("h1", "", title);
  const brand = el("div", "grow", heading, about);
  const header = el("header", "masthead row", home, brand, ...actions);
  showScreen(el("main", "page league stack", header, ...content));
  return { heading, about };
}

/**
 * Shows what `ask` gives, now and every few seconds while the tab is seen.
 * @template T @param {() => Promise<T>} ask @param {(answer: T) => void} show
 */
export function follow(ask, show) {
  let [newest, isWaiting, hasFailed] = [0, false, false];
  const refresh = async () => {
    const own = ++newest;
    isWaiting = true;
    try {
      const answer = await ask();
      if (own !== newest) return;
      show(answer);
      if (hasFailed) showTrouble("");
      hasFailed = false;
    } catch (error) {
      if (own !== newest) return;
      showTrouble(explain(error));
      hasFailed = true;
    }
    isWaiting = false;
  };
  const timer = setInterval(() => document.hidden || isWaiting || refresh(), REFRESH_MS);
  void refresh();
  const stop = () => {
    newest += 1;
    clearInterval(timer);
  };
  return { refresh, stop };
}

/** @param {string} title @param {...(Node | string)} content */
export function card(title, ...content) {
  return el(
    "section",
    { className: "card stack", ariaLabel: title },
    el("h2", "", title),
    ...content,
  );
}

/** Shows why `work` failed, if it does. @param {() => Promise<unknown>} work */
export async function attempt(work) {
  showTrouble("");
  await work().catch((error) => showTrouble(explain(error)));
}

/**
 * A button that cannot be pressed again while its work goes on.
 * @param {string} text @param {() => Promise<unknown>} work
 */
export function actionButton(text, work, className = "") {
  const press = async () => {
    element.disabled = true;
    await attempt(work);
    element.disabled = false;
  };
  const element = button(text, () => void press(), className);
  return element;
}

/** Enter in any of its fields submits it. @param {() => unknown} submit @param {...Node} content */
export function form(submit, ...content) {
  const element = el("form", "row bottom", ...content);
  element.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return element;
}

/** @param {string} text */
export function submitButton(text, className = "") {
  return el("button", { type: "submit", className }, text);
}

/** A link that others can open. @param {Params} params */
export function fullLink(params) {
  return String(publicLink(routeTo(params)));
}

/** Saves a file on the user's computer. @param {string} name @param {Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A link to read and copy. @param {string} label @param {Params} params */
export function linkField(label, params) {
  return copyField(label, fullLink(params));
}

/** @param {number} points @param {number} margin */
export function withMargin(points, margin) {
  const doubt = el("span", "faint", ` ±${Math.round(margin)}`);
  return el("span", "", el("b", "", String(Math.round(points))), doubt);
}

/** A rating from cups. @param {{ played: number, rating: number, deviation: number }} row */
export function rating({ played, rating, deviation }) {
  return played ? withMargin(rating, MARGIN_OF_ERROR * deviation) : el("span", "faint", "new");
}

/** @param {Tally} tally */
export function tallyInWords({ won, drawn, lost }) {
  return `won ${won}, drew ${drawn} and lost ${lost}`;
}

/** @param {number} id @param {string} name */
export function botLink(id, name) {
  return el("a", { href: routeTo({ bot: String(id) }), className: "name", title: name }, name);
}

/** In the reader's own time zone. @param {number} unixS */
export function when(unixS) {
  return new Date(unixS * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** It scrolls sideways on a small screen. @param {(Node | string)[]} headings @param {HTMLElement[]} rows */
export function table(headings, rows, className = "") {
  const cells = headings.map((heading) =>
    heading ? el("th", { scope: "col" }, heading) : el("td", ""),
  );
  const parts = [el("thead", "", el("tr", "", ...cells)), el("tbody", "", ...rows)];
  return el("div", { className: "scrolls", tabIndex: 0 }, el("table", className, ...parts));
}

/** @param {(Node | string | number)[]} cells */
export function tableRow(cells, className = "") {
  const content = cells.map((cell) => (typeof cell === "number" ? String(cell) : cell));
  return el("tr", className, ...content.map((cell) => el("td", "", cell)));
}
