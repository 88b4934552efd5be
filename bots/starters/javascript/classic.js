// A Classic bot. Lengths are in cm from the centre spot, and directions in degrees from +x.

/**
 * @typedef {{ x: number, y: number, vx: number, vy: number }} Body
 * @typedef {Body & { seat: number, team: number, dir: number, offside: boolean }} Player
 *
 * @typedef {object} Observation The fields that most bots need. The manual has them all.
 * @property {number} you
 * @property {number} team
 * @property {number} team_index
 * @property {number} attacking_goal_x
 * @property {number} own_goal_x
 * @property {{ maxdash: number, maxkick: number, control_range: number }} caps
 * @property {Player[]} players
 * @property {Body & { controller: number }} ball
 * @property {string} mode
 * @property {number} turn
 * @property {number} nonce
 *
 * @typedef {object} Action
 * @property {{ dir: number, force: number }} [drive]
 * @property {{ dir: number, force: number }} [kick]
 * @property {boolean} [catch]
 * @property {string} [say]
 */

/**
 * Called on each turn, for one player. He wanders, and kicks a ball that he controls.
 * @param {Observation} seen
 * @returns {Action}
 */
export function bl_act(seen) {
  const me = seen.players[seen.you];
  // The nonce is random, but the same seed repeats it.
  const veer = (seen.nonce % 2001) - 1000;

  /** @type {Action} */
  const action = { drive: { dir: me.dir + veer / 40, force: seen.caps.maxdash } };
  if (seen.ball.controller === seen.you) {
    action.kick = { dir: veer / 5, force: seen.caps.maxkick };
  }
  return action;
}
