/** A league's matches as links to their replays, and a cup's knockout. */
/** @import { CupPage, Names, Played, Round, Tie } from "./types.js" */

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
  if (!played.has_recording) return el("span", { ...traits, className: "score walkover" }, text);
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
    forfeits: "By fewer forfeits",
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

/** A tie, an entrant with no opponent, or nothing. @param {Round} round @param {number} slot @param {CupPage} page */
function slotBox({ ties, byes }, slot, page) {
  const tie = ties.find((tie) => tie.slot === slot);
  if (tie) return tieBox(tie, page);
  const entrant = byes.find((bye) => bye.slot === slot)?.entrant;
  if (entrant === undefined) return el("div", "tie faint", "Nobody");
  const side = el("div", "tie-side through", botLink(entrant, page.names[entrant]));
  return el("div", "tie", side, el("p", "faint", "No opponent"));
}

/** @param {CupPage} page */
export function bracket(page) {
  const { cup, rounds } = page;
  if (rounds.length === 0) return el("p", "faint", "The knockout follows the round robin.");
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
  return el("div", "scrolls", el("div", "bracket", ...columns));
}
