/** The frames and events of every plug-in: plain shapes, and lines of text. */
/** @import { Figure, GameArt, PlainShape, Units } from "../types.js" */

import { AT_REST, minutesAndSeconds, teamColour, teamName, toPoint } from "./common.js";

/**
 * @typedef {{ kind: "disc", centre: number[], radius: number }
 *   | { kind: "rectangle", centre: number[], width: number, height: number }
 *   | { kind: "path", points: number[][], thickness: number }} Form
 * @typedef {{ form: Form, colour: string | { team: number }, label: string, seat: number | null }} Shape
 * @typedef {{ turn: number, tick_ms: number, score: number[],
 *   scene: { width: number, height: number, caption: string, shapes: Shape[] } }} Frame
 */

/** The page draws in metres, so every field is given this length. */
const LONGER_SIDE_M = 10;
/** @type {Record<string, string>} */
const COLOURS = {
  white: "#ffffff",
  grey: "#7d8aa0",
  red: "#ff6b5e",
  green: "#5fd38a",
  blue: "#6b8cff",
};

/** @param {Frame} frame @returns {Units} */
function unitsOf({ scene: { width, height } }) {
  return {
    perMetre: Math.max(1, width, height) / LONGER_SIDE_M,
    middle: { x: Math.max(1, width) / 2, y: Math.max(1, height) / 2 },
  };
}

/** @param {Shape} shape @param {Units} units @returns {PlainShape} */
function inMetres({ form, colour, label, seat }, units) {
  const sizes =
    form.kind === "rectangle"
      ? [form.width, form.height]
      : Array(2).fill(form.kind === "disc" ? 2 * form.radius : form.thickness);
  const [width, height] = sizes.map((size) => Math.max(0, size) / units.perMetre);
  const places = form.kind === "path" ? form.points : [form.centre];
  return {
    kind: form.kind,
    points: places.map((place) => toPoint(units, place)),
    width,
    height,
    colour: typeof colour === "string" ? COLOURS[colour] : teamColour(colour.team),
    label,
    seat,
  };
}

/** A seat's shape as a figure, which moves smoothly and can be pointed out. @param {PlainShape} shape @returns {Figure[]} */
function figuresOf({ seat, points, width, height }) {
  const middle = points.at(-1);
  if (seat === null || !middle) return [];
  const radius = Math.max(width, height) / 2;
  return [{ ...AT_REST, ...middle, seat, team: 0, label: "", status: "", radius, height: 1 }];
}

/** @type {GameArt} */
export const plugin = {
  is2dOnly: true,

  scene(/** @type {Frame} */ frame) {
    const units = unitsOf(frame);
    const shapes = frame.scene.shapes.map((shape) => inMetres(shape, units));
    const half = { x: units.middle.x / units.perMetre, y: units.middle.y / units.perMetre };
    return {
      field: { kind: "plain", half, margin: 0.15 },
      figures: shapes.flatMap(figuresOf),
      shapes,
    };
  },

  status: (/** @type {Frame} */ { turn, tick_ms, score, scene }) => ({
    turn,
    score,
    clock: minutesAndSeconds(turn, tick_ms),
    period: scene.caption,
  }),

  units: (/** @type {Frame} */ frame) => unitsOf(frame),

  call(event, _frame, roster) {
    const team = event.team ?? undefined;
    const name = team === undefined ? "" : teamName(roster, team);
    const text = String(event.text).replaceAll("{team}", () => name);
    return { text, team, sound: event.highlight ? "whistle" : undefined };
  },
};
