// A Rumble bot. Lengths are in mm and angles in mrad. Tracks run from -1000 to 1000.

/**
 * @typedef {{ x: number, y: number, vx: number, vy: number, heading: number }} Pose
 * @typedef {Pose & { seat: number, team: number, inverted: boolean, out: boolean }} Robot
 *
 * @typedef {object} Observation The fields that most bots need. The manual has them all.
 * @property {number} you
 * @property {number} team
 * @property {{ kind: "declare" | "fight" }} phase
 * @property {Robot[]} robots
 * @property {number} turn
 * @property {number} nonce
 *
 * @typedef {object} Action
 * @property {object} [build]
 * @property {{ left: number, right: number }} [drive]
 * @property {boolean} [weapon]
 * @property {boolean} [srimech]
 */

const BUILD = {
  chassis: "box",
  length: 1000,
  width: 800,
  weapon: { kind: "lifter", tier: 1 },
  armor: { front: 4, left: 4, right: 4, back: 4, top: 3 },
  drive: 3,
  srimech: true,
};

/**
 * Called on each turn. It declares its build, then wanders and fires at what is near.
 * @param {Observation} seen
 * @returns {Action}
 */
export function bl_act(seen) {
  if (seen.phase.kind === "declare") {
    return { build: BUILD };
  }
  const me = seen.robots[seen.you];
  // The nonce is random, but the same seed repeats it.
  const veer = (seen.nonce % 2001) - 1000;

  const isEnemyNear = seen.robots.some(
    (robot) => robot.team !== me.team && Math.hypot(robot.x - me.x, robot.y - me.y) < 1500,
  );
  /** @type {Action} */
  const action = { weapon: isEnemyNear, srimech: me.inverted };
  // A drive stands until it is replaced.
  if (seen.nonce % 10 === 0) {
    action.drive = { left: 250 - veer * 0.75, right: 250 + veer * 0.75 };
  }
  return action;
}
