/** Soccer's frames and events. */
/** @import { Call, Figure, GameArt, Pitch, Ring, Vision } from "../types.js" */

import { AT_REST, goalCall, minutesAndSeconds, teamName } from "./common.js";

/**
 * @typedef {{ seat: number, team: number, number: number, x: number, y: number, heading: number,
 *   mode: string, mode_ticks: number, head: { pitch: number, yaw: number } }} Robot
 * @typedef {{
 *   pitch: { width: number, height: number, goal_lo: number, goal_hi: number, goal_height: number, ball_r: number },
 *   caps: { tick_ms: number, robot_r: number, robot_h: number, getup_ticks: number },
 *   ball: { x: number, y: number, z: number }, robots: Robot[],
 *   score: number[], half: number, turn: number, phase: { kind: string },
 *   laws?: { keep_away_r: number, indirect_r: number, goal_area_r: number },
 *   restart?: { kind: string, team: number, ticks: number } | null,
 *   indirect?: { team: number, x: number, y: number } | null,
 *   vision?: { caps: { view_arc: number, feel_r: number }, sights: number[][][] } | null,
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
  save: { text: "Saved!", sound: "thud" },
  half_time: { banner: "Half time", sound: "whistle" },
  full_time: { sound: "whistle" },
};

/** @type {Record<string, string>} */
const RESTARTS = {
  kickoff: "Kick-off",
  touchline: "Out at the side",
  corner: "Corner",
  goal_kick: "Goal kick",
  free_kick: "Free kick",
  drop_ball: "The ball was stuck",
};

/** @type {Record<string, string>} */
const NO_GOAL_REASONS = {
  from_restart: "after a restart, play the ball again outside the circle",
  after_foul: "the team had just fouled",
};

/** Only the round goal area is part of a law. Rules 1 has none. @param {Frame} frame @returns {Pitch} */
function pitchOf({ pitch, laws }) {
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
    goalArea: (laws?.goal_area_r ?? 0) / 1000,
  };
}

/**
 * The circle that opponents stay out of, and the one from inside which no goal counts.
 * @param {Frame} frame @returns {Ring[]}
 */
function ringsOf({ pitch, ball, laws, restart, indirect }) {
  /** @param {{ x: number, y: number }} centre @param {number} radius @param {number} team @param {boolean} isDashed */
  const ring = ({ x, y }, radius, team, isDashed) => ({
    x: (x - pitch.width / 2) / 1000,
    y: (y - pitch.height / 2) / 1000,
    radius: radius / 1000,
    team,
    isDashed,
  });
  const rings = [];
  if (laws && restart) rings.push(ring(ball, laws.keep_away_r, restart.team, false));
  if (laws && indirect) rings.push(ring(indirect, laws.indirect_r, indirect.team, true));
  return rings;
}

/** @param {Frame} frame @returns {Vision | undefined} */
function visionOf({ vision, pitch, caps, robots }) {
  if (!vision) return undefined;
  /** The ball comes after the robots. @param {number[]} sighting @param {number} index */
  const belief = ([x, y, age], index) => ({
    x: (x - pitch.width / 2) / 1000,
    y: (y - pitch.height / 2) / 1000,
    label: String(robots.at(index)?.number ?? ""),
    team: robots.at(index)?.team,
    radius: (index < robots.length ? caps.robot_r : 2 * pitch.ball_r) / 1000,
    ageS: (age * caps.tick_ms) / 1000,
  });
  return {
    viewArc: vision.caps.view_arc / 1000,
    feelRadius: vision.caps.feel_r / 1000,
    beliefs: vision.sights.map((sight) => sight.map(belief)),
  };
}

/** @param {Frame} frame */
function periodOf({ phase, restart, half, caps }) {
  if (phase.kind === "kickoff") return RESTARTS.kickoff;
  if (!restart) return half === 1 ? "1st half" : "2nd half";
  return `${RESTARTS[restart.kind]} · ${Math.ceil((restart.ticks * caps.tick_ms) / 1000)} s`;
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

/** @type {GameArt} */
export const soccer = {
  scene(/** @type {Frame} */ frame) {
    const { ball, pitch } = frame;
    const [x, y] = [(ball.x - pitch.width / 2) / 1000, (ball.y - pitch.height / 2) / 1000];
    return {
      field: pitchOf(frame),
      figures: frame.robots.map((robot) => figureOf(robot, frame)),
      rings: ringsOf(frame),
      vision: visionOf(frame),
      // A little larger than life, to be seen from the back of a room.
      ball: { x, y, z: (ball.z - pitch.ball_r) / 1000, radius: (1.35 * pitch.ball_r) / 1000 },
    };
  },

  status(/** @type {Frame} */ frame) {
    return {
      turn: frame.turn,
      score: frame.score,
      clock: minutesAndSeconds(frame.turn, frame.caps.tick_ms),
      period: periodOf(frame),
    };
  },

  units: (/** @type {Frame} */ { pitch }) => ({
    perMetre: 1000,
    middle: { x: pitch.width / 2, y: pitch.height / 2 },
  }),

  call(event, /** @type {Frame} */ frame, roster) {
    switch (event.kind) {
      case "goal":
        return goalCall(roster, event.team ?? 0);
      case "no_goal":
        return { banner: "No goal", text: `No goal: ${NO_GOAL_REASONS[String(event.why)]}` };
      case "foul": {
        const { team } = frame.robots[event.seat ?? 0];
        const text = `Foul by ${teamName(roster, team)}: a free kick if it touches the ball`;
        return { text, team, sound: "whistle" };
      }
      case "restart": {
        const team = frame.restart?.team;
        const owner = team === undefined ? "" : `: the ball goes to ${teamName(roster, team)}`;
        return { text: RESTARTS[String(event.restart)] + owner, team, sound: "whistle" };
      }
      default:
        return CALLS[event.kind];
    }
  },
};
