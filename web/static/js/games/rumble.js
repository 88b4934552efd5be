/** Robot Rumble's frames and events. */
/** @import { Box, Build, Facet, Figure, GameArt, Machine } from "../types.js" */

import { AT_REST, inWords, minutesAndSeconds } from "./common.js";

/**
 * @typedef {{
 *   seat: number, team: number, spec: Build | null, x: number, y: number, z: number, heading: number,
 *   inverted: boolean, out: boolean, exit: string | null, holding: number | null, wedged_by: number | null,
 *   armor: Record<Facet, number>, weapon_hp: number, left_drive_hp: number, right_drive_hp: number,
 *   weapon_energy: number, gas: number, windup_ticks: number, reload_ticks: number, righting_ticks: number,
 *   air_ticks: number, immobile_ticks: number, pinned_ticks: number, lever_ticks: number,
 *   break_ticks: number, strain: number,
 * }} Robot
 * @typedef {{
 *   tick_ms: number, armor_hp: number, count_out_ticks: number, self_right_ticks: number, flip_air_ticks: number,
 *   lever_ticks: number, centre_radius: number, flipper_reload_ticks: number, hammer_reload_ticks: number,
 *   weapon_hp: number[], drive_hp: number[], horizontal_energy: number[], vertical_energy: number[],
 *   stall_strain: number,
 * }} Caps
 * @typedef {{
 *   arena: { width: number, height: number, rail_lo: number, rail_hi: number, rail_height: number },
 *   caps: Caps, robots: Robot[], score: number[], turn: number, max_turns: number,
 * }} Frame
 */

/** @type {Facet[]} */
export const FACETS = ["front", "left", "right", "back", "top"];
const HULL_HEIGHT_M = 0.3;
/** A flipper or a hammer is shown swung through for this long after it fires. */
const FOLLOW_THROUGH_TICKS = 4;
const NOTABLE_DAMAGE = 60;

/** @param {(facet: Facet) => number} share */
function byFacet(share) {
  return /** @type {Record<Facet, number>} */ (
    Object.fromEntries(FACETS.map((facet) => [facet, share(facet)]))
  );
}

/** The figure of a robot with no damage. @param {Build} build @returns {Figure & { machine: Machine }} */
export function unscathed(build) {
  const machine = {
    build,
    armor: byFacet((facet) => Math.sign(build.armor[facet])),
    health: 1,
    isOut: false,
  };
  const radius = Math.max(build.length, build.width) / 2000;
  return {
    ...AT_REST,
    seat: 0,
    team: 0,
    label: "",
    status: "",
    radius,
    height: HULL_HEIGHT_M,
    machine,
  };
}

/** @param {Robot} robot @param {Build} build @param {Caps} caps @returns {Machine} */
function machineOf(robot, build, caps) {
  const fullArmor = (/** @type {Facet} */ facet) => build.armor[facet] * caps.armor_hp;
  let full = caps.weapon_hp[build.weapon.tier - 1] + 2 * caps.drive_hp[build.drive - 1];
  let left = robot.weapon_hp + robot.left_drive_hp + robot.right_drive_hp;
  for (const facet of FACETS) {
    full += fullArmor(facet);
    left += robot.armor[facet];
  }
  const armor = byFacet((facet) => robot.armor[facet] / Math.max(1, fullArmor(facet)));
  return { build, armor, health: left / full, isOut: robot.out };
}

/** @param {Robot} robot @param {Build} build @param {Caps} caps */
function swingOf(robot, build, caps) {
  const reloadTicks = { flipper: caps.flipper_reload_ticks, hammer: caps.hammer_reload_ticks }[
    build.weapon.kind
  ];
  if (robot.windup_ticks > 0) return -1;
  const hasJustFired =
    reloadTicks !== undefined && robot.reload_ticks > reloadTicks - FOLLOW_THROUGH_TICKS;
  return hasJustFired || robot.holding !== null ? 1 : 0;
}

/** @param {Robot} robot @param {Caps} caps */
function rollOf(robot, caps) {
  if (robot.righting_ticks > 0) return (Math.PI * robot.righting_ticks) / caps.self_right_ticks;
  return (
    Math.PI * (Number(robot.inverted) + Math.min(1, robot.air_ticks / caps.flip_air_ticks) ** 2)
  );
}

/** @param {Robot} robot @param {Build} build @param {Caps} caps */
function statusOf(robot, build, caps) {
  const seconds = (/** @type {number} */ ticks) => Math.ceil((ticks * caps.tick_ms) / 1000);
  if (robot.exit) return inWords(robot.exit);
  if (robot.immobile_ticks > 0)
    return `Out in ${seconds(caps.count_out_ticks - robot.immobile_ticks)}`;
  if (robot.lever_ticks > 0)
    return `Over the rail in ${seconds(caps.lever_ticks - robot.lever_ticks)}`;
  if (robot.break_ticks > 0) return `Stalled ${seconds(robot.break_ticks)} s`;
  if (2 * robot.strain >= caps.stall_strain) return "Motors straining";
  if (robot.pinned_ticks > 10) return `Pinned ${seconds(robot.pinned_ticks)} s`;
  if (robot.weapon_hp === 0) return "No weapon";
  return build.weapon.kind === "flipper" && robot.gas === 0 ? "No gas" : "";
}

/** A robot's figure. On turn 0 it has no build to draw. @param {Robot} robot @param {Frame} frame @returns {Figure[]} */
function figuresOf(robot, { arena, caps, robots }) {
  const build = robot.spec;
  if (!build) return [];
  const fullEnergy =
    build.weapon.kind === "vertical_spinner" ? caps.vertical_energy : caps.horizontal_energy;
  const isLifted = robots.some(
    (other) => other.holding === robot.seat && other.spec?.weapon.kind === "lifter",
  );
  return [
    {
      ...unscathed(build),
      seat: robot.seat,
      team: robot.team,
      label: String(robot.seat + 1),
      status: statusOf(robot, build, caps),
      x: (robot.x - arena.width / 2) / 1000,
      y: (robot.y - arena.height / 2) / 1000,
      z: robot.z / 1000 + (isLifted ? 0.2 : 0) + (robot.wedged_by === null ? 0 : 0.08),
      heading: robot.heading / 1000,
      roll: rollOf(robot, caps),
      swing: swingOf(robot, build, caps),
      charge: robot.weapon_energy / fullEnergy[build.weapon.tier - 1],
      machine: machineOf(robot, build, caps),
    },
  ];
}

/** @type {GameArt} */
export const rumble = {
  hasGarage: true,

  scene(/** @type {Frame} */ frame) {
    const { arena, caps } = frame;
    /** @type {Box} */
    const field = {
      kind: "box",
      half: { x: arena.width / 2000, y: arena.height / 2000 },
      margin: 1.4,
      halfRail: (arena.rail_hi - arena.rail_lo) / 2000,
      railHeight: arena.rail_height / 1000,
      centre: caps.centre_radius / 1000,
    };
    return { field, figures: frame.robots.flatMap((robot) => figuresOf(robot, frame)) };
  },

  status(/** @type {Frame} */ frame) {
    const clock = minutesAndSeconds(frame.max_turns - frame.turn, frame.caps.tick_ms);
    return { turn: frame.turn, score: frame.score, clock, period: "Judges' points" };
  },

  units: (/** @type {Frame} */ { arena }) => ({
    perMetre: 1000,
    middle: { x: arena.width / 2, y: arena.height / 2 },
  }),

  call(event, /** @type {Frame} */ { arena }, roster) {
    const nameOf = (/** @type {unknown} */ seat) =>
      `${roster.seats[Number(seat)]?.name ?? "robot"} (${Number(seat) + 1})`;
    const name = nameOf(event.seat);
    switch (event.kind) {
      case "hit": {
        const spark = {
          x: (Number(event.x) - arena.width / 2) / 1000,
          y: (Number(event.y) - arena.height / 2) / 1000,
        };
        const isNotable = event.cause === "weapon" && Number(event.damage) >= NOTABLE_DAMAGE;
        const text = isNotable
          ? `${nameOf(event.by)} hits ${name} for ${Number(event.damage)}`
          : undefined;
        return { text, spark, sound: event.cause === "weapon" ? "clang" : "thud" };
      }
      case "fire":
        return { sound: "whoosh" };
      case "land":
        return { text: event.inverted ? `${name} lands on its back!` : undefined, sound: "thud" };
      case "latch":
        return { text: `${name} has hold of ${nameOf(event.target)}`, sound: "tap" };
      case "break":
        return { text: `The referee frees ${name}`, sound: "whistle" };
      case "destroyed":
        return { text: `${name} loses its ${inWords(String(event.part)).toLowerCase()}!` };
      case "stock_build":
        return { text: `${name} has no legal build, and gets the stock box` };
      case "out":
        return {
          banner: "K.O.!",
          text: `${name} is out: ${inWords(String(event.how)).toLowerCase()}`,
          sound: "cheer",
        };
      default:
        return undefined;
    }
  },
};
