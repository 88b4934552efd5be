/** The ladder as a table, with each rating's interval as a bar. */
/** @import { Ladder, LadderRating, LadderRow } from "./types.js" */

import { el, styled } from "../ui/dom.js";
import { botLink, table, tableRow, withMargin } from "./page.js";

const MARGIN_IN_DEVIATIONS = 1.96;

/** @param {LadderRow} row */
export function rowRating({ played, rating, interval }) {
  return played ? withMargin(rating, interval[1] - rating) : el("span", "faint", "waiting");
}

/** @param {LadderRating} rated */
export function versionRating({ rating, deviation }) {
  return withMargin(rating, MARGIN_IN_DEVIATIONS * deviation);
}

/** Returns what draws an interval, on a scale that holds all of `ends`. @param {number[]} ends */
function barDrawer(ends) {
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const percent = (/** @type {number} */ points) => `${(100 * points) / (most - least || 1)}%`;
  return (/** @type {number[]} */ [low, high]) => {
    const place = { marginLeft: percent(low - least), width: percent(high - low) };
    return el("div", "interval", styled(el("div", ""), place));
  };
}

/** The house bots that stand among the page's rows. @param {Ladder} ladder @param {LadderRow[]} rated */
function anchorsAmong({ anchors, page }, rated) {
  const top = page.number === 1 ? Infinity : (rated[0]?.rating ?? -Infinity);
  const bottom = page.number === page.page_count ? -Infinity : (rated.at(-1)?.rating ?? Infinity);
  return anchors.filter(({ rating }) => rating <= top && rating >= bottom);
}

/** @param {Ladder} ladder @param {boolean} showsAnchors */
export function ladderTable(ladder, showsAnchors) {
  const { page, own } = ladder;
  const isOwnElsewhere = own && page.rows.every(({ entrant }) => entrant !== own.entrant);
  const entrants = [...page.rows, ...(isOwnElsewhere ? [own] : [])];
  const anchors = showsAnchors
    ? anchorsAmong(
        ladder,
        page.rows.filter((row) => row.played),
      )
    : [];
  const intervals = entrants.filter((row) => row.played).flatMap((row) => row.interval);
  const bar = barDrawer([...intervals, ...anchors.map(({ rating }) => rating)]);

  const entrantLines = entrants.map((row) => {
    const { entrant, rank, name, version, played, won, drawn, lost } = row;
    const bot = el("span", "", botLink(entrant, name), el("span", "faint", ` v${version}`));
    const cells = [rank, bot, rowRating(row), played ? bar(row.interval) : "", won, drawn, lost];
    const line = tableRow(cells, entrant === own?.entrant ? "own" : "");
    return { line, rating: played ? row.rating : -Number.MAX_VALUE };
  });
  const anchorLines = anchors.map(({ name, rating }) => {
    const cells = ["", `${name} (house)`, rating, bar([rating, rating]), "", "", ""];
    return { line: tableRow(cells, "faint"), rating };
  });
  const lines = [...entrantLines, ...anchorLines].sort((one, other) => other.rating - one.rating);
  const headings = ["#", "Bot", "Rating", "95% interval", "Won", "Drawn", "Lost"];
  return table(
    headings,
    lines.map(({ line }) => line),
    "ranking ladder",
  );
}
