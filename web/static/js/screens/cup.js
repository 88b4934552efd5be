/** One cup: its knockout, and its round robin or Swiss table, a page at a time. */
/** @import { CupPage } from "../league/types.js" */
/** @import { Screen } from "../types.js" */

import { fetchCup } from "../league/api.js";
import { bracket, scoreLink } from "../league/matches.js";
import { botLink, card, follow, showLeaguePage, table, tableRow, when } from "../league/page.js";
import { routeTo } from "../route.js";
import { choice, el, field, linkButton, showWhenChanged } from "../ui/dom.js";

const LEGEND =
  "Each score leads to its replay, with the row's bot on the left. F is a forfeit, and W its win.";

/** Each pair meets once on each side, so each match has a cell. @param {CupPage} page */
function crossTable({ rows, columns, matches, names }) {
  const bySides = new Map(
    matches
      .filter((played) => !played.is_knockout)
      .map((played) => [String(played.sides.map((side) => side.entrant)), played]),
  );
  const lines = rows.entrants.map((row, index) => {
    const { entrant, points, won_by_forfeit, forfeited, scored, conceded } = row;
    const cells = columns.entrants.map((other) => {
      const played = bySides.get(String([entrant, other.entrant]));
      return played ? scoreLink(played, 0, names) : "";
    });
    return tableRow([
      rows.first_place + index,
      botLink(entrant, names[entrant]),
      el("b", "", String(points)),
      `${won_by_forfeit}:${forfeited}`,
      `${scored}:${conceded}`,
      ...cells,
    ]);
  });
  const places = columns.entrants.map(({ entrant }, index) =>
    el("span", { title: names[entrant] }, String(columns.first_place + index)),
  );
  const forfeits = el("span", { title: "Won and lost by forfeit" }, "W:F");
  return table(["#", "Bot", "Points", forfeits, "Score", ...places], lines, "ranking cross");
}

/** @param {CupPage} page */
function swissTable({ cup, rows, names }) {
  const lines = rows.entrants.map(({ entrant, points, won, drawn, lost }, index) => {
    const href = routeTo({ matches: "", entrant: names[entrant], cup: String(cup.number) });
    const [bot, total] = [botLink(entrant, names[entrant]), el("b", "", String(points))];
    return tableRow([
      rows.first_place + index,
      bot,
      total,
      won,
      drawn,
      lost,
      el("a", { href }, "Matches"),
    ]);
  });
  return table(["#", "Bot", "Points", "Won", "Drawn", "Lost", ""], lines, "ranking");
}

/** A menu for the table's rows and one for its columns, if they do not fit. @param {CupPage} page */
function pageMenus({ cup, rows, columns, entrant_count, page_size }) {
  if (entrant_count <= page_size) return [];
  const pageCount = Math.ceil(entrant_count / page_size);
  const numbers = Array.from({ length: pageCount }, (_, index) => String(index + 1));
  const placesOf = (/** @type {string} */ number) => {
    const last = Number(number) * page_size;
    return `${last - page_size + 1} to ${Math.min(last, entrant_count)}`;
  };
  const [rowMenu, columnMenu] = [rows, columns].map((shown) =>
    choice(numbers, String(shown.number), placesOf),
  );
  rowMenu.onchange = columnMenu.onchange = () => {
    const pages = { rows: rowMenu.value, columns: columnMenu.value };
    location.hash = routeTo({ cup: String(cup.number), ...pages });
  };
  const against = cup.system === "swiss" ? [] : [field("Against places", columnMenu)];
  return [el("div", "row", field("Places", rowMenu), ...against)];
}

/** @param {string | undefined} text */
function pageNumber(text) {
  return /^\d{1,6}$/.test(text ?? "") ? Number(text) : 1;
}

/** @type {Screen} */
export function showCup(site, params) {
  const [knockout, about, menus, results] = Array.from({ length: 4 }, () => el("div", "stack"));
  const { stop } = follow(
    () => fetchCup(Number(params.cup), pageNumber(params.rows), pageNumber(params.columns)),
    (page) => {
      const { started_at, finished_at } = page.cup;
      const text = `${when(started_at)} · ${page.match_count} matches${finished_at ? "" : " so far"}`;
      showWhenChanged(knockout, text, () => [bracket(page)]);
      showWhenChanged(about, text, () => [el("p", "faint", text)]);
      showWhenChanged(menus, page.entrant_count, () => pageMenus(page));
      showWhenChanged(results, text, () =>
        page.cup.system === "swiss"
          ? [swissTable(page)]
          : [crossTable(page), el("p", "faint", LEGEND)],
      );
      if (finished_at) stop();
    },
  );
  showLeaguePage(
    site,
    `Cup ${Number(params.cup)}`,
    [linkButton("‹ League", "#league")],
    card("Knockout", knockout),
    card("Before the knockout", about, menus, results),
  );
  return stop;
}
