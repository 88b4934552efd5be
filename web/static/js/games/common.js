/** What the games' descriptions share. */
/** @import { Call, Point, Pose, Roster, Units } from "../types.js" */

/** Amber, sky blue, pink and white, which colour-blind viewers can tell apart. */
const TEAM_COLOURS = ["#ffb52e", "#4db8ff", "#f57fb8", "#e8edf5"];
const TEAM_SHAPES = /** @type {const} */ (["circle", "square", "triangle", "diamond"]);

/** @type {Pose} */
export const AT_REST = {
  x: 0,
  y: 0,
  z: 0,
  heading: 0,
  swing: 0,
  down: 0,
  roll: 0,
  headYaw: 0,
  headPitch: 0,
  charge: 0,
};

/** @param {number} team */
export function teamColour(team) {
  return TEAM_COLOURS[team % TEAM_COLOURS.length];
}

/** Every other team wears dark, so that two sides differ even in grey. @param {number} team */
export function hasDarkKit(team) {
  return team % 2 === 1;
}

/** The shape of a team's badge, on the field and in the page. @param {number} team */
export function teamShape(team) {
  return TEAM_SHAPES[team % TEAM_SHAPES.length];
}

/** The name that its owner gave a team, or else those of its players. @param {Roster} roster @param {number} team */
export function teamName(roster, team) {
  const given = roster.teams[team] ?? "";
  const seats = roster.seats.filter((seat) => seat.team === team && seat.name);
  const guests = seats.filter((seat) => seat.occupant !== "house");
  const isAway = (/** @type {string} */ name) =>
    guests.every((seat) => seat.name !== name || seat.away);
  const names = [...new Set((guests.length ? guests : seats).map((seat) => seat.name))].map(
    (name) => (guests.length && isAway(name) ? `${name} (away)` : name),
  );
  return /^(left|right|team \d|)$/.test(given) && names.length ? names.join(" + ") : given;
}

/** @param {number} turns @param {number} tickMs */
export function minutesAndSeconds(turns, tickMs) {
  const seconds = Math.floor((turns * tickMs) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {string} name Such as `goal_kick`. */
export function inWords(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** @param {Roster} roster @param {number} team @returns {Call} */
export function goalCall(roster, team) {
  return { banner: "GOAL!", text: `Goal for ${teamName(roster, team)}`, team, sound: "cheer" };
}

/** From a scene's metres to a frame's units. @param {Units} units @param {Point} point */
export function toPlace({ perMetre, middle }, { x, y }) {
  return { x: Math.round(perMetre * x + middle.x), y: Math.round(perMetre * y + middle.y) };
}

/** From a frame's units to a scene's metres. @param {Units} units @param {number[]} place */
export function toPoint({ perMetre, middle }, [x, y]) {
  return { x: (x - middle.x) / perMetre, y: (y - middle.y) / perMetre };
}
