/** Classic's frames and events. */
/** @import { Figure, GameArt, Pitch } from "../types.js" */

import { AT_REST, goalCall, inWords, minutesAndSeconds, teamName } from "./common.js";

/**
 * @typedef {{ seat: number, team: number, number: number, x: number, y: number, dir: number, offside: boolean }} Player
 * @typedef {{
 *   field: Record<string, number>, ball: { x: number, y: number }, players: Player[], score: number[],
 *   turn: number, period: string, mode: string, tick_ms: number, turns_of_play: number, turns_left_in_period: number,
 *   rules?: number, offender: number,
 * }} Frame
 */

/** Players and the ball are drawn larger than life, or they would be too small to see. */
const [PLAYER_RADIUS_M, PLAYER_HEIGHT_M, BALL_RADIUS_M] = [1.6, 4.4, 0.7];

/** @param {Frame} frame @returns {Pitch} */
function pitchOf({ field }) {
  return {
    kind: "pitch",
    half: { x: field.length / 200, y: field.width / 200 },
    margin: 6,
    line: 0.3,
    goal: { halfWidth: field.goal_width / 200, height: 4, depth: field.goal_depth / 100 },
    areas: [
      { halfWidth: field.goal_area_width / 200, depth: field.goal_area_depth / 100 },
      { halfWidth: field.penalty_area_width / 200, depth: field.penalty_area_depth / 100 },
    ],
    circle: field.circle_r / 100,
    penaltyMark: field.penalty_mark / 100,
    corner: field.corner_r / 100,
  };
}

/** @param {Player} player @returns {Figure} */
function figureOf(player) {
  return {
    ...AT_REST,
    seat: player.seat,
    team: player.team,
    label: String(player.number),
    status: player.offside ? "offside" : "",
    x: player.x / 100,
    y: player.y / 100,
    heading: (player.dir * Math.PI) / 180,
    radius: PLAYER_RADIUS_M,
    height: PLAYER_HEIGHT_M,
  };
}

/** @type {GameArt} */
export const classic = {
  scene(/** @type {Frame} */ frame) {
    const ball = { x: frame.ball.x / 100, y: frame.ball.y / 100, z: 0, radius: BALL_RADIUS_M };
    return { field: pitchOf(frame), figures: frame.players.map(figureOf), ball };
  },

  status(/** @type {Frame} */ frame) {
    const isWaiting = frame.period === "before_game" || frame.period === "interval";
    const turns = isWaiting ? frame.turns_left_in_period : frame.turns_of_play;
    const period = frame.mode === "play" || frame.mode === "free" ? frame.period : frame.mode;
    return {
      turn: frame.turn,
      score: frame.score,
      clock: minutesAndSeconds(turns, frame.tick_ms),
      period: inWords(period),
      isWarmUp: isWaiting,
    };
  },

  units: () => ({ perMetre: 100, middle: { x: 0, y: 0 } }),

  call(event, /** @type {Frame} */ frame, roster) {
    const team = event.team ?? 0;
    switch (event.kind) {
      case "kick":
        return { sound: "kick" };
      case "catch":
        return { text: "Caught by the goalkeeper", sound: "tap" };
      case "goal":
        return goalCall(roster, team);
      case "offside":
        return { text: "Offside" };
      case "restart": {
        const isForHolding =
          event.mode === "free_kick" && frame.offender < 0 && (frame.rules ?? 1) > 1;
        const reason = isForHolding ? ": the ball was held for too long" : "";
        return {
          text: `${inWords(String(event.mode))} for ${teamName(roster, team)}${reason}`,
          team,
          sound: "whistle",
        };
      }
      case "restart_lapsed":
        return { text: "Nobody took it, so play goes on" };
      case "period":
        return event.period === "over"
          ? { sound: "whistle" }
          : { banner: inWords(String(event.period)), sound: "whistle" };
      case "say":
        return {
          text: `${roster.seats[event.seat ?? 0]?.name ?? ""}: ${String(event.text)}`,
          isChat: true,
        };
      default:
        return undefined;
    }
  },
};
