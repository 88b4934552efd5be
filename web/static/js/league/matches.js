/** A league's matches as links to their replays, and a cup's knockout. */
/** @import { CupPage, Names, Played, Tie } from "./types.js" */

import { routeTo } from "../route.js";
import { el } from "../ui/dom.js";
import { botLink } from "./page.js";

const ROUND_NAMES = ["Final", "Semi-finals", "Quarter-finals"];

/** @param {Played} played @param {number} side */
export function verdictFor({ winner, forfeits }, side) {
  if (winner === side) return "won";
  return winner === null && !forfeits[side] ? "drawn" : "lost";
}

/** @param {Played} played @param {Names} names */
export function forfeitsIn({ forfeits, sides }, names) {
  return forfeits.flatMap((fault, side) => (fault ? [`${names[sides[side]]} ${fault}`] : []));
}

/** The score as `entrant` sees it. @param {Played} played @param {number} entrant @param {Names} names */
export function scoreLink(played, entrant, names) {
  const side = played.sides.indexOf(entrant);
  const forfeits = forfeitsIn(played, names);
  const mark = (/** @type {number} */ of) =>
    forfeits.length ? (played.forfeits[of] ? "F" : "W") : played.score[of];
  const sides = played.sides.map((id) => names[id]).join(" v ");
  const title = [`${sides}, ${played.score.join("–")}`, ...forfeits].join("; ");
  const traits = { className: `score ${verdictFor(played, side)}`, title };
  const text = `${mark(side)}–${mark(1 - side)}`;
  if (!played.has_recording) return el("span", traits, text);
  const href = routeTo({ replay: `league-${played.cup}-${played.number}` });
  return el("a", { ...traits, href }, text);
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
  const legs = matches.filter((played) => tie.matches.includes(played.number));
  const remarks = {
    wins: "",
    score: `${tie.score.join("–")} on aggregate`,
    place: "By place in the round robin",
  };
  return el(
    "div",
    "tie",
    ...sides,
    el("div", "legs", ...legs.map((played) => scoreLink(played, tie.sides[0], names))),
    el("p", "faint", tie.decided_by ? remarks[tie.decided_by] : "Still being played"),
  );
}

/** @param {CupPage} page */
export function bracket(page) {
  const { cup, rounds } = page.bracket;
  if (rounds.length === 0) return el("p", "faint", "The knockout follows the round robin.");
  /** @param {string} title @param {HTMLElement[]} boxes */
  const column = (title, boxes) => {
    const slots = boxes.map((box) => el("div", "slot", box));
    return el("div", "round", el("h3", "faint", title), ...slots);
  };
  const columns = rounds.map((ties) =>
    column(
      ROUND_NAMES[Math.log2(ties.length)] ?? `Last ${2 * ties.length}`,
      ties.map((tie) => tieBox(tie, page)),
    ),
  );
  if (cup.champion !== null) {
    const champion = el("div", "tie champion", botLink(cup.champion, page.names[cup.champion]));
    columns.push(column("Champion", [champion]));
  }
  return el("div", "scrolls", el("div", "bracket", ...columns));
}
