/** A league's matches as links to their replays, and a cup's knockout. */
/** @import { CupPage, Found, Names, Played, Player, Round, Tie } from "./types.js" */

import { inWords } from "../games/common.js";
import { routeTo } from "../route.js";
import { el, linkButton } from "../ui/dom.js";
import { botLink, table, tableRow, when } from "./page.js";

const ROUND_NAMES = ["Final", "Semi-finals", "Quarter-finals"];

/** @param {Played} played @param {number} side */
export function verdictFor({ winner, sides }, side) {
  if (winner === side) return "won";
  return winner === null && !sides[side].forfeit ? "drawn" : "lost";
}

/** @param {Player} player @param {Names} names */
export function nameOf({ entrant, house_bot }, names) {
  return entrant === undefined ? `${house_bot} (house)` : names[entrant];
}

/** @param {Player} player @param {Names} names */
export function playerLink(player, names) {
  const { entrant, version } = player;
  if (entrant === undefined) return el("span", "", nameOf(player, names));
  return el("span", "", botLink(entrant, names[entrant]), el("span", "faint", ` v${version}`));
}

/** @param {Played} played @param {Names} names */
export function forfeitsIn({ sides }, names) {
  return sides.flatMap((side) => (side.forfeit ? [`${nameOf(side, names)} ${side.forfeit}`] : []));
}

/** An entrant's side, or else the first. @param {Played} played @param {number | undefined} entrant */
export function sideOf({ sides }, entrant) {
  return Math.max(
    0,
    sides.findIndex((side) => entrant !== undefined && side.entrant === entrant),
  );
}

/** The score, with that of `side` first. @param {Played} played @param {number} side @param {Names} names */
export function scoreLink(played, side, names) {
  const { sides, replay } = played;
  const forfeits = forfeitsIn(played, names);
  const marks = [sides[side], ...sides.toSpliced(side, 1)].map(({ forfeit, score }) =>
    forfeits.length ? (forfeit ? "F" : "W") : score,
  );
  const [who, score] = [sides.map((it) => nameOf(it, names)), sides.map((it) => it.score)];
  const title = [`${who.join(" v ")}, ${score.join("–")}`, ...forfeits].join("; ");
  if (!replay) {
    return el(
      "span",
      { className: "score unrecorded", title: `${title}; no replay` },
      marks.join("–"),
    );
  }
  const className = `score ${verdictFor(played, side)}`;
  return el("a", { className, title, href: routeTo({ replay }) }, marks.join("–"));
}

/** Each match as `entrant` sees it, or else as its first side does. @param {Found} found @param {number} [entrant] */
export function matchTable({ matches, names }, entrant) {
  const rows = matches.map((played) => {
    const side = sideOf(played, entrant);
    const rivals = played.sides.toSpliced(side, 1).map((rival) => playerLink(rival, names));
    const cup = String(played.cup);
    const kind = played.cup
      ? el("a", { href: routeTo({ cup }) }, `Cup ${cup}`)
      : inWords(played.kind);
    const remarks = [played.is_knockout ? "knockout" : [], forfeitsIn(played, names)].flat();
    return tableRow([
      scoreLink(played, side, names),
      playerLink(played.sides[side], names),
      el("span", "", ...rivals.flatMap((rival) => [", ", rival]).slice(1)),
      [inWords(verdictFor(played, side)), ...remarks].join(" · "),
      kind,
      el("span", "faint", when(played.played_at)),
    ]);
  });
  return table(["Replay", "Bot", "Against", "Result", "For", "When"], rows, "roll");
}

/** @param {Tie} tie @param {CupPage} page */
function tieBox(tie, { matches, names }) {
  const sides = tie.sides.map((id, side) =>
    el(
      "div",
      `tie-side${tie.winner === id ? " through" : ""}`,
      botLink(id, names[id]),
      el("b", { title: "Matches won" }, String(tie.wins[side])),
    ),
  );
  const legs = matches.filter((played) => tie.matches.includes(played.number ?? 0));
  const remarks = {
    wins: "",
    forfeits: "By fewer forfeits",
    score: `${tie.score.join("–")} on aggregate`,
    place: "By place in the table",
  };
  return el(
    "div",
    "tie",
    ...sides,
    el(
      "div",
      "legs",
      ...legs.map((played) => scoreLink(played, sideOf(played, tie.sides[0]), names)),
    ),
    el("p", "faint", tie.decided_by ? remarks[tie.decided_by] : "Still being played"),
  );
}

/** A tie, an entrant with no opponent, or nothing. @param {Round} round @param {number} slot @param {CupPage} page */
function slotBox({ ties, byes }, slot, page) {
  const tie = ties.find((tie) => tie.slot === slot);
  if (tie) return tieBox(tie, page);
  const entrant = byes.find((bye) => bye.slot === slot)?.entrant;
  if (entrant === undefined) return el("div", "tie faint", "Nobody");
  const side = el("div", "tie-side through", botLink(entrant, page.names[entrant]));
  return el("div", "tie", side, el("p", "faint", "No opponent"));
}

/** The final of a game with more than two sides. @param {CupPage} page */
function finalHeat({ cup, final_heat, matches, names }) {
  const rows = final_heat.map(({ entrant, points }, index) => {
    const title = entrant === cup.champion ? "Champion" : "";
    return tableRow([
      index + 1,
      botLink(entrant, names[entrant]),
      points,
      el("b", "through", title),
    ]);
  });
  const replays = new Set(matches.flatMap(({ replay }) => replay ?? []));
  const links = [...replays].map((replay, index) =>
    linkButton(`Match ${index + 1}`, routeTo({ replay })),
  );
  return el(
    "div",
    "stack",
    table(["#", "Bot", "Points", ""], rows, "ranking"),
    el("div", "row", ...links),
  );
}

/** @param {CupPage} page */
export function bracket(page) {
  const { cup, rounds } = page;
  if (page.final_heat.length) return finalHeat(page);
  if (rounds.length === 0) return el("p", "faint", "The knockout follows the other rounds.");
  if (cup.finished_at && cup.champion === null) return el("p", "faint", "Every entry was barred.");
  /** @param {string} title @param {HTMLElement[]} boxes */
  const column = (title, boxes) => {
    const slots = boxes.map((box) => el("div", "slot", box));
    return el("div", "round", el("h3", "faint", title), ...slots);
  };
  const columns = rounds.map((round) =>
    column(
      ROUND_NAMES[Math.log2(round.slots)] ?? `Last ${2 * round.slots}`,
      Array.from({ length: round.slots }, (_, slot) => slotBox(round, slot, page)),
    ),
  );
  if (cup.champion !== null) {
    const champion = el("div", "tie champion", botLink(cup.champion, page.names[cup.champion]));
    columns.push(column("Champion", [champion]));
  }
  return el("div", { className: "scrolls", tabIndex: 0 }, el("div", "bracket", ...columns));
}
