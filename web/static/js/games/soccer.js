/** Soccer's frames and events. */
/** @import { Call, Figure, Game, Pitch } from "../types.js" */

import { AT_REST, goalCall, minutesAndSeconds } from "./common.js";

/**
 * @typedef {{ seat: number, team: number, number: number, x: number, y: number, heading: number,
 *   mode: string, mode_ticks: number, head: { pitch: number, yaw: number } }} Robot
 * @typedef {{
 *   pitch: { width: number, height: number, goal_lo: number, goal_hi: number, goal_height: number, ball_r: number },
 *   caps: { tick_ms: number, robot_r: number, robot_h: number, getup_ticks: number },
 *   ball: { x: number, y: number, z: number }, robots: Robot[],
 *   score: number[], half: number, turn: number, phase: { kind: string },
 * }} Frame
 */

/** @type {Record<string, Call>} */
const CALLS = {
  kick: { sound: "kick" },
  touch: { sound: "tap" },
  whiff: { sound: "whoosh" },
  fall: { sound: "thud" },
  post: { text: "Off the post!", sound: "clang" },
  bar: { text: "Off the bar!", sound: "clang" },
  touchline: { text: "Out at the side", sound: "whistle" },
  corner: { text: "Corner", sound: "whistle" },
  goal_kick: { text: "Goal kick", sound: "whistle" },
  drop_ball: { text: "The ball was stuck, and is dropped", sound: "whistle" },
  half_time: { banner: "Half time", sound: "whistle" },
  full_time: { sound: "whistle" },
};

/** The areas are for the eye: no rule uses them. @param {Frame} frame @returns {Pitch} */
function pitchOf({ pitch }) {
  const [length, halfWidth] = [pitch.width / 1000, (pitch.goal_hi - pitch.goal_lo) / 2000];
  return {
    kind: "pitch",
    half: { x: length / 2, y: pitch.height / 2000 },
    margin: 0.95,
    line: 0.05,
    goal: { halfWidth, height: pitch.goal_height / 1000, depth: 0.6 },
    areas: [
      { halfWidth: halfWidth + 0.2, depth: 1 },
      { halfWidth: halfWidth + length / 8, depth: length / 4.5 },
    ],
    circle: length / 12,
    penaltyMark: length / 6,
    corner: 0,
  };
}

/** @param {Robot} robot @param {Frame} frame @returns {Figure} */
function figureOf(robot, { pitch, caps }) {
  const rising = robot.mode === "getting_up" ? robot.mode_ticks / caps.getup_ticks : 0;
  const swing = robot.mode_ticks === 2 ? -1 : 1;
  return {
    ...AT_REST,
    seat: robot.seat,
    team: robot.team,
    label: String(robot.number),
    status: "",
    x: (robot.x - pitch.width / 2) / 1000,
    y: (robot.y - pitch.height / 2) / 1000,
    heading: robot.heading / 1000,
    radius: caps.robot_r / 1000,
    height: caps.robot_h / 1000,
    swing: robot.mode === "kicking" ? swing : 0,
    down: robot.mode === "fallen" ? 1 : rising,
    headYaw: robot.head.yaw / 1000,
    headPitch: robot.head.pitch / 1000,
  };
}

/** @type {Game} */
export const soccer = {
  title: "Soccer",
  blurb: "Humanoid robots walk, kick, chip and fall over. Two minutes a match.",

  scene(/** @type {Frame} */ frame) {
    const { ball, pitch } = frame;
    const [x, y] = [(ball.x - pitch.width / 2) / 1000, (ball.y - pitch.height / 2) / 1000];
    return {
      venue: pitchOf(frame),
      figures: frame.robots.map((robot) => figureOf(robot, frame)),
      // A little larger than life, to be seen from the back of a room.
      ball: { x, y, z: (ball.z - pitch.ball_r) / 1000, radius: (1.35 * pitch.ball_r) / 1000 },
    };
  },

  status(/** @type {Frame} */ frame) {
    const half = frame.half === 1 ? "1st half" : "2nd half";
    const period = frame.phase.kind === "kickoff" ? "Kick-off" : half;
    return {
      turn: frame.turn,
      score: frame.score,
      clock: minutesAndSeconds(frame.turn, frame.caps.tick_ms),
      period,
    };
  },

  units: (/** @type {Frame} */ { pitch }) => ({
    perMetre: 1000,
    middle: { x: pitch.width / 2, y: pitch.height / 2 },
  }),

  call(event, _frame, roster) {
    return event.kind === "goal"
      ? goalCall(roster, event.team ?? 0)
      : CALLS[String(event.restart ?? event.kind)];
  },
};
