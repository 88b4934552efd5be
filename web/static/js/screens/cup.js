/** One cup: its knockout, and every match of its round robin. */
/** @import { CupPage } from "../league/types.js" */
/** @import { Screen } from "../types.js" */

import { fetchCup } from "../league/api.js";
import { bracket, scoreLink } from "../league/matches.js";
import { botLink, card, follow, showLeaguePage, table, tableRow, when } from "../league/page.js";
import { el, linkButton, showWhenChanged } from "../ui/dom.js";

const LEGEND =
  "Each score leads to its replay, with the row's bot on the left. F is a forfeit, and W its win.";

/** Each pair meets once on each side, so each match has a cell. @param {CupPage} page */
function crossTable({ bracket: { group }, matches, names }) {
  const bySides = new Map(
    matches.filter((played) => !played.is_knockout).map((played) => [String(played.sides), played]),
  );
  const rows = group.map(({ entrant, points, scored, conceded }, index) => {
    const cells = group.map((other) => {
      const played = bySides.get(String([entrant, other.entrant]));
      return played ? scoreLink(played, entrant, names) : "";
    });
    const totals = [el("b", "", String(points)), `${scored}:${conceded}`];
    return tableRow([index + 1, botLink(entrant, names[entrant]), ...totals, ...cells]);
  });
  const places = group.map(({ entrant }, index) =>
    el("span", { title: names[entrant] }, String(index + 1)),
  );
  return table(["#", "Bot", "Points", "Score", ...places], rows, "ranking cross");
}

/** @type {Screen} */
export function showCup(site, params) {
  const content = el("div", "stack");
  const { stop } = follow(
    () => fetchCup(Number(params.cup)),
    (page) => {
      const { started_at, finished_at } = page.bracket.cup;
      const about = `${when(started_at)} · ${page.matches.length} matches${finished_at ? "" : " so far"}`;
      showWhenChanged(content, about, () => [
        card("Knockout", bracket(page)),
        card("Round robin", el("p", "faint", about), crossTable(page), el("p", "faint", LEGEND)),
      ]);
      if (finished_at) stop();
    },
  );
  showLeaguePage(site, `Cup ${Number(params.cup)}`, [linkButton("‹ League", "#league")], content);
  return stop;
}
