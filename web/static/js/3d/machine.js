/** A fighting robot, made from its build and facing +x. */
/** @import { Build, Facet, Figure, Gait } from "../types.js" */

import { teamColour } from "../games/common.js";
import { DARK, STEEL, block, drum, joint, paint, put } from "./shapes.js";
import * as THREE from "./three.js";

/** @typedef {{ length: number, width: number, height: number }} Size In metres. */

const [SOUND_PLATE, BATTERED_PLATE] = [new THREE.Color("#e9eef7"), new THREE.Color("#4a2c22")];

/** How much of its length a hull's slope takes. @param {Build} build @param {Size} size */
function slopeLength(build, { length, height }) {
  if (!build.chassis.endsWith("wedge")) return 0;
  return Math.min(0.6 * length, height / Math.tan((build.wedge_angle ?? 400) / 1000));
}

/** @param {THREE.Object3D} body @param {Build} build @param {Size} size @param {string} colour */
function addHull(body, build, size, colour) {
  const { length, width, height } = size;
  const slope = slopeLength(build, size);
  if (build.chassis === "round") {
    put(body, drum((length + width) / 4, height), paint(colour), [0, 0, 0]);
  } else {
    const corners = [
      [-length / 2, -height / 2],
      [length / 2, -height / 2],
      [length / 2 - slope, height / 2],
      [-length / 2, height / 2],
    ];
    const profile = new THREE.Shape(corners.map(([x, z]) => new THREE.Vector2(x, z)));
    const shape = new THREE.ExtrudeGeometry(profile, {
      depth: 0.8 * width,
      bevelEnabled: false,
    }).rotateX(Math.PI / 2);
    put(body, shape, paint(colour), [0, 0.4 * width, 0]);
  }
  const trackLength = build.chassis === "round" ? 0.5 * length : 0.9 * (length - slope);
  for (const side of [-1, 1])
    block(body, [trackLength, 0.12 * width, 0.9 * height], DARK, [
      -slope / 2,
      0.45 * side * width,
      -0.1 * height,
    ]);
}

/** A plate for each facet, thicker for more points. @param {THREE.Object3D} body @param {Build} build @param {Size} size */
function addArmor(body, build, size) {
  const { length, width, height } = size;
  const slope = slopeLength(build, size);
  const span = build.chassis === "round" ? 0.35 : 0.65;
  const thick = (/** @type {Facet} */ facet) => 0.015 + 0.007 * build.armor[facet];
  const front = block(
    body,
    [thick("front"), span * width, 0.8 * Math.hypot(slope, height)],
    STEEL,
    [(length - slope) / 2, 0, 0],
  );
  front.rotation.y = -Math.atan2(slope, height);
  const flank = (/** @type {Facet} */ facet, /** @type {number} */ side) =>
    block(body, [span * (length - slope), thick(facet), 0.45 * height], STEEL, [
      -slope / 2,
      0.52 * side * width,
      0,
    ]);
  /** @type {[Facet, typeof front][]} */
  const plates = [
    ["front", front],
    ["left", flank("left", 1)],
    ["right", flank("right", -1)],
    ["back", block(body, [thick("back"), span * width, 0.7 * height], STEEL, [-length / 2, 0, 0])],
    [
      "top",
      block(body, [0.25 * length, 0.4 * width, thick("top")], STEEL, [
        -0.25 * length,
        0,
        height / 2,
      ]),
    ],
  ];
  return plates;
}

/**
 * Each adds its weapon, and returns what moves it.
 * @type {Record<string, (body: THREE.Object3D, size: Size, bulk: number) => (swing: number, spin: number) => void>}
 */
const WEAPONS = {
  horizontal_spinner(body, { length, width, height }, bulk) {
    const hub = joint(body, [length / 2 + 0.12 - 0.5 * width, 0, height / 2 + 0.06]);
    put(hub, drum(0.07, 0.14), paint(DARK), [0, 0, 0]);
    block(hub, [width, 0.13 * bulk, 0.05], STEEL, [0, 0, 0]);
    for (const end of [-1, 1])
      block(hub, [0.09, 0.17 * bulk, 0.12], "#e8533f", [(end * width) / 2, 0, -0.02]);
    return (_, spin) => void (hub.rotation.z = spin);
  },
  vertical_spinner(body, { length, height }, bulk) {
    const radius = 0.24 * bulk;
    const hub = joint(body, [length / 2 + 0.12 - radius, 0, radius - height / 2 + 0.03]);
    put(
      hub,
      new THREE.CylinderGeometry(0.85 * radius, 0.85 * radius, 0.09, 20),
      paint(STEEL),
      [0, 0, 0],
    );
    block(hub, [2.1 * radius, 0.12, 0.08], "#e8533f", [0, 0, 0]);
    return (_, spin) => void (hub.rotation.y = -spin);
  },
  flipper(body, { length, width, height }) {
    const hinge = joint(body, [-0.05 * length, 0, height / 2 + 0.07]);
    const reach = 0.55 * length + 0.17;
    block(hinge, [Math.hypot(reach, height), 0.4 * width, 0.04], "#e8533f", [
      Math.hypot(reach, height) / 2,
      0,
      0,
    ]);
    return (swing) => void (hinge.rotation.y = Math.atan2(height, reach) - 1.5 * swing);
  },
  hammer(body, { length, height }, bulk) {
    const pivot = joint(body, [0, 0, height / 2 + 0.08]);
    const reach = length / 2 + 0.35;
    block(body, [0.18, 0.2, 0.18], DARK, [0, 0, height / 2 + 0.04]);
    block(pivot, [reach, 0.05, 0.05], STEEL, [reach / 2, 0, 0]);
    block(pivot, [0.15 * bulk, 0.15 * bulk, 0.28 * bulk], "#e8533f", [reach, 0, 0]);
    return (swing) => void (pivot.rotation.y = -2.2 + (swing > 0 ? 2.2 : 0.6) * swing);
  },
  grabber(body, { length, width }, bulk) {
    const jaws = [-1, 1].map((side) => {
      const hinge = joint(body, [length / 2 - 0.1, 0.3 * side * width, 0.03]);
      block(hinge, [0.34, 0.07, 0.14 * bulk], "#e8533f", [0.17, 0, 0]);
      block(hinge, [0.06, 0.16, 0.14 * bulk], STEEL, [0.32, -0.07 * side, 0]);
      return { side, hinge };
    });
    return (swing) =>
      jaws.forEach(({ side, hinge }) => void (hinge.rotation.z = side * (0.5 - 0.7 * swing)));
  },
  lifter(body, { length, width, height }, bulk) {
    const hinge = joint(body, [length / 2 - 0.2, 0, 0.06 - height / 2]);
    for (const side of [-1, 1])
      block(hinge, [0.5, 0.09 * bulk, 0.04], "#e8533f", [0.25, 0.2 * side * width, 0]);
    return (swing) => void (hinge.rotation.y = -0.6 * swing);
  },
};

/** Returns what poses it. @param {THREE.Group} root @param {Figure} figure @param {Build} build */
export function buildMachine(root, figure, build) {
  const height = figure.height * (build.chassis === "low_wedge" ? 0.6 : 1);
  const size = { length: build.length / 1000, width: build.width / 1000, height };
  const body = joint(root, [0, 0, 0]);
  addHull(body, build, size, teamColour(figure.team));
  const plates = addArmor(body, build, size);
  const moveWeapon = WEAPONS[build.weapon.kind](body, size, 0.8 + 0.1 * build.weapon.tier);

  return (/** @type {Figure} */ { roll, swing, machine }, /** @type {Gait} */ { spin }) => {
    body.rotation.x = roll;
    body.position.z = 0.56 * height + (Math.abs(Math.sin(roll)) * size.width) / 2.5;
    moveWeapon(swing, spin);
    for (const [facet, plate] of plates) {
      const share = machine?.armor[facet] ?? 0;
      plate.visible = share > 0;
      plate.material.color.lerpColors(BATTERED_PLATE, SOUND_PLATE, share * share);
    }
  };
}
