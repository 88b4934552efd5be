/** The turns that cost a team most: a card for each, and the coach's paths on the field. */
/** @import { Note, Shape } from "../types.js" */
/** @import { Moment } from "./types.js" */

import { inWords, teamColour } from "../games/common.js";
import { button, el, styled } from "../ui/dom.js";

const [PLAYER_PATH_COLOUR, BALL_PATH_COLOUR] = ["#ff5ce1", "#ffffff"];
/** The notes that hold the paths belong to no real seat. */
const NO_SEAT = -1;

/** @param {Moment} moment @param {string} unit @param {() => void} show */
export function momentCard(moment, unit, show) {
  const { turn, kind, cost, why, team, drill } = moment;
  const actions = el("div", "row", button(`Show turn ${turn}`, show));
  if (drill) {
    const href = `data:application/json,${encodeURIComponent(JSON.stringify(drill, null, 2))}`;
    const download = `${moment.recording}-team-${team}-turn-${turn}.json`;
    actions.append(el("a", { className: "button", href, download }, "Save as a drill"));
  }
  const title = el("b", "", `${inWords(kind)}: about ${cost.toFixed(cost < 10 ? 1 : 0)} ${unit}`);
  const card = el("article", "moment", title, el("p", "", why.replaceAll("`", "")), actions);
  return styled(card, { borderColor: teamColour(team) });
}

/** A drawing for each turn of the moment. @param {Moment} moment @returns {Note[]} */
export function pathNotes({ turn, turns, paths, seat }) {
  const shown = paths.filter((path) => seat === null || path.seat === null || path.seat === seat);
  /** @type {Shape[]} */
  const debug = shown.flatMap(({ seat: owner, places }) => {
    const color = owner === null ? BALL_PATH_COLOUR : PLAYER_PATH_COLOUR;
    // The last shape has no `to`, and is a dot.
    return places.map((at, step) => ({
      at,
      to: places[step + 1] ?? null,
      r: null,
      text: null,
      color,
    }));
  });
  return Array.from({ length: turns + 1 }, (_, step) => ({
    turn: turn + step,
    seat: NO_SEAT,
    log: null,
    debug,
  }));
}
