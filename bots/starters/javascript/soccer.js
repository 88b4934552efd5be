// A Soccer bot. Lengths are in mm, speeds in mm/s and angles in mrad.

/**
 * @typedef {{ x: number, y: number, vx: number, vy: number }} Body
 * @typedef {Body & { seat: number, team: number, heading: number, mode: string }} Robot
 *
 * @typedef {object} Observation The fields that most bots need. The manual has them all.
 * @property {number} you
 * @property {number} team
 * @property {number} team_index
 * @property {number} attacking_goal_x
 * @property {number} own_goal_x
 * @property {number} width
 * @property {number} height
 * @property {Record<string, number>} caps
 * @property {Robot[]} robots
 * @property {Body & { z: number, vz: number }} ball
 * @property {boolean} may_score
 * @property {{ kind: string, team: number, ticks: number } | null} restart
 * @property {number} turn
 * @property {number} nonce
 *
 * @typedef {object} Action
 * @property {{ vx?: number, vy?: number, wz?: number }} [cmd_vel]
 * @property {{ yaw?: number, power?: number, loft?: number }} [shoot]
 * @property {boolean} [get_up]
 */

/**
 * Called on each turn, for one robot. It wanders, and kicks a ball that is near.
 * @param {Observation} seen
 * @returns {Action}
 */
export function bl_act(seen) {
  const { ball, caps } = seen;
  const me = seen.robots[seen.you];
  // The nonce is random, but the same seed repeats it.
  const veer = (seen.nonce % 2001) - 1000;

  /** @type {Action} */
  const action = { get_up: me.mode === "fallen" };
  // A walk stands until it is replaced.
  if (seen.nonce % 10 === 0) {
    action.cmd_vel = { vx: caps.max_fwd, vy: 0, wz: veer * 1.5 };
  }
  if (Math.hypot(ball.x - me.x, ball.y - me.y) < caps.kick_range) {
    // A goal straight from a restart does not count, so it then kicks gently.
    action.shoot = { yaw: veer, power: seen.may_score ? 1000 : 600, loft: 0 };
  }
  return action;
}
