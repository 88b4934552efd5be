/** Why a version has its rating: its change, its rivals, its forfeits, and replays to watch. */
/** @import { Change, Names, OwnMatch, Reasons, Rival } from "./types.js" */

import { routeTo } from "../route.js";
import { el, linkButton, styled } from "../ui/dom.js";
import { versionRating } from "./ladder.js";
import { nameOf, playerLink, scoreLink } from "./matches.js";
import { card, table, tableRow, tallyInWords } from "./page.js";

/** @type {Record<string, string>} */
const HIGHLIGHTS = {
  best_win: "Its best win",
  worst_loss: "Its loss to the weakest rival",
  heaviest_loss: "Its heaviest loss",
  closest: "Its closest match",
  widest_win: "Its widest win",
  newest: "Its newest match",
};

/** @param {number} points */
const signed = (points) => `${points < 0 ? "−" : "+"}${Math.abs(Math.round(points))}`;

/** @param {number} version @param {Change} change */
function changeInWords(version, { from_version, points, interval, trend, record }) {
  const old = `version ${from_version}`;
  const size = `about ${Math.abs(Math.round(points))} points`;
  const verdicts = {
    better: `Version ${version} is better than ${old}, by ${size}.`,
    worse: `Version ${version} is worse than ${old}, by ${size}.`,
    unclear: `Version ${version} is not clearly better or worse than ${old}: ${signed(points)} points.`,
  };
  const range = `The true change is probably between ${interval.map(signed).join(" and ")}.`;
  const hasMet = record.won + record.drawn + record.lost > 0;
  return [
    el("p", `trend ${trend}`, verdicts[trend]),
    el("p", "faint", hasMet ? `${range} Against ${old} it ${tallyInWords(record)}.` : range),
  ];
}

/** @param {Reasons} reasons @param {Names} names */
export function ratingCard({ version, rating, change, replays }, names) {
  const title = `Version ${version} on the ladder`;
  if (!rating) return card(title, el("p", "faint", "It has played no ladder match yet."));
  const watch = replays.map((own) =>
    el(
      "div",
      "entry row",
      el(
        "div",
        "grow",
        el("b", "", HIGHLIGHTS[own.why]),
        el("p", "faint", againstWhom(own, names)),
      ),
      scoreLink(own.played, own.side, names),
    ),
  );
  return card(
    title,
    el("p", "", "Its rating is ", versionRating(rating), `. It ${tallyInWords(rating)}.`),
    ...(change ? changeInWords(version, change) : []),
    ...(watch.length ? [el("h3", "faint", "Worth watching"), ...watch] : []),
  );
}

/** @param {OwnMatch} own @param {Names} names */
function againstWhom({ played, side }, names) {
  const rivals = played.sides.toSpliced(side, 1).map((rival) => nameOf(rival, names));
  return `Against ${rivals.join(", ")}`;
}

/** @param {Rival} rival */
function shareBar({ won, drawn, lost }) {
  const parts = Object.entries({ won, drawn, lost }).map(([name, count]) =>
    styled(el("div", name), { flex: String(count) }),
  );
  return el("div", "shares", ...parts);
}

/** One for house bots, and one for entrants. @param {Reasons} reasons @param {Names} names @param {string} entrant */
export function rivalCards({ rivals, version }, names, entrant) {
  const row = (/** @type {Rival} */ rival) => {
    const opponent = rival.house_bot ?? nameOf(rival, names);
    const href = routeTo({ matches: "", entrant, version: String(version), opponent });
    const record = el(
      "a",
      { href, title: "List these matches" },
      [rival.won, rival.drawn, rival.lost].join("–"),
    );
    return tableRow([playerLink(rival, names), Math.round(rival.rating), shareBar(rival), record]);
  };
  const groups = {
    "Against house bots": rivals.filter((rival) => rival.house_bot),
    "Against rivals": rivals.filter((rival) => !rival.house_bot),
  };
  const headings = ["Bot", "Rating", "", el("abbr", { title: "Won, drawn and lost" }, "W–D–L")];
  return Object.entries(groups)
    .filter(([, group]) => group.length)
    .map(([title, group]) =>
      card(title, el("div", "long", table(headings, group.map(row), "roll"))),
    );
}

/** @param {Reasons} reasons @param {Names} names */
export function forfeitCards({ version, forfeits, forfeit_count }, names) {
  if (forfeit_count === 0) return [];
  const parts = forfeits.flatMap((own, index) => {
    const { played, side, report } = own;
    const what = el("p", "grow", `${againstWhom(own, names)}, it ${played.sides[side].forfeit}.`);
    const watch = played.replay ? [linkButton("Watch", routeTo({ replay: played.replay }))] : [];
    const isNew = report && report !== forfeits[index - 1]?.report;
    return [
      el("div", "row", what, ...watch),
      ...(isNew ? [el("pre", { className: "alarm", tabIndex: 0 }, report)] : []),
    ];
  });
  const count = `Version ${version} has lost ${forfeit_count} of its matches by its own fault.`;
  return [card("Forfeits", el("p", "faint", count), ...parts)];
}
