/** What the league's pages share: the masthead, keeping up to date, and small parts. */
/** @import { Site } from "../types.js" */
/** @import { Row } from "./types.js" */

import { explain } from "../api.js";
import { gameNamed } from "../games/index.js";
import { routeTo } from "../route.js";
import { el, showScreen, showTrouble } from "../ui/dom.js";

/** In deviations. The true rating lies within it 95 times in 100. */
export const MARGIN_OF_ERROR = 2;
const REFRESH_MS = 3000;

/** Returns its heading. @param {Site} site @param {string} title @param {Node[]} actions @param {...Node} content */
export function showLeaguePage(site, title, actions, ...content) {
  const { league } = site;
  const about = league
    ? `${gameNamed(league.game).title} ${league.variant}, rules ${league.rules}`
    : "";
  const home = el("a", { href: "#", ariaLabel: "Lobby" }, el("img", { src: "icon.svg", alt: "" }));
  const heading = el("h1", "", title);
  const brand = el("div", "grow", heading, el("p", "faint", about));
  const header = el("header", "masthead row", home, brand, ...actions);
  showScreen(el("main", "page league stack", header, ...content));
  return heading;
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

/** @param {Row} row */
export function rating({ played, rating, deviation }) {
  if (played === 0) return el("span", "faint", "new");
  const margin = el("span", "faint", ` ±${Math.round(MARGIN_OF_ERROR * deviation)}`);
  return el("span", "", el("b", "", String(Math.round(rating))), margin);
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
  const cells = headings.map((heading) => el("th", { scope: "col" }, heading));
  const parts = [el("thead", "", el("tr", "", ...cells)), el("tbody", "", ...rows)];
  return el("div", "scrolls", el("table", className, ...parts));
}

/** @param {(Node | string | number)[]} cells */
export function tableRow(cells, className = "") {
  const content = cells.map((cell) => (typeof cell === "number" ? String(cell) : cell));
  return el("tr", className, ...content.map((cell) => el("td", "", cell)));
}
