/** The ground and what stands on it: goals and stands, or the walls of the box. */
/** @import { Box, Pitch } from "../types.js" */

import { extentOf, paintGround } from "../2d/ground.js";
import { teamColour } from "../games/common.js";
import { block, joint, paint, put } from "./shapes.js";
import * as THREE from "./three.js";

const [STAND_ROWS, FANS_A_ROW] = [5, 64];
const WALL_HEIGHT_M = 1.3;

/** @param {THREE.Scene} world @param {Pitch | Box} field */
export function buildField(world, field) {
  const extent = extentOf(field);
  const map = new THREE.CanvasTexture(paintGround(field));
  map.colorSpace = THREE.SRGBColorSpace;
  map.anisotropy = 4;
  const ground = put(
    world,
    new THREE.PlaneGeometry(2 * extent.x, 2 * extent.y),
    new THREE.MeshLambertMaterial({ map }),
    [0, 0, 0],
  );
  [ground.castShadow, ground.receiveShadow] = [false, true];
  addLights(world, Math.hypot(extent.x, extent.y));

  // A box with no rails is the garage's floor.
  if (field.kind === "box" && field.halfRail === 0) return;
  for (const team of [0, 1]) {
    const half = joint(world, [0, 0, 0]);
    half.rotation.z = Math.PI * (1 - team);
    if (field.kind === "pitch") addGoal(half, field, teamColour(team));
    else addWalls(half, field);
  }
  addStand(joint(world, [0, extent.y, 0]), extent.x);
}

/** @param {THREE.Scene} world @param {number} reach */
function addLights(world, reach) {
  const sky = new THREE.HemisphereLight("#ffffff", "#5c6b85", 1.7);
  sky.position.set(0, 0, 1);
  const sun = new THREE.DirectionalLight("#fff4e0", 1.9);
  sun.position.set(-0.35 * reach, -0.45 * reach, 1.4 * reach);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  Object.assign(sun.shadow.camera, {
    left: -reach,
    right: reach,
    top: reach,
    bottom: -reach,
    far: 3 * reach,
  });
  world.add(sky, sun);
}

/** The goal toward +x. @param {THREE.Object3D} half @param {Pitch} pitch @param {string} colour */
function addGoal(half, { goal, half: { x }, line }, colour) {
  const tube = 1.8 * line;
  for (const side of [-1, 1])
    block(half, [tube, tube, goal.height], "#ffffff", [
      x,
      side * (goal.halfWidth + tube / 2),
      goal.height / 2,
    ]);
  block(half, [tube, 2 * (goal.halfWidth + tube), tube], "#ffffff", [x, 0, goal.height + tube / 2]);
  const cloth = new THREE.MeshBasicMaterial({
    color: colour,
    transparent: true,
    opacity: 0.22,
    depthWrite: false,
  });
  const shape = new THREE.BoxGeometry(goal.depth, 2 * goal.halfWidth, goal.height);
  const net = put(half, shape, cloth, [x + goal.depth / 2, 0, goal.height / 2]);
  net.castShadow = false;
  net.add(
    new THREE.LineSegments(
      new THREE.EdgesGeometry(shape),
      new THREE.LineBasicMaterial({ color: colour }),
    ),
  );
}

/** The wall toward +x with its rail, and the wall toward +y. @param {THREE.Object3D} half @param {Box} box */
function addWalls(half, { half: { x, y }, halfRail, railHeight }) {
  const thickness = 0.25;
  const wall = (/** @type {number[]} */ [alongX, alongY], /** @type {number[]} */ place) => {
    block(half, [alongX, alongY, railHeight], "#69778f", [...place, railHeight / 2]);
    const glass = new THREE.MeshBasicMaterial({
      color: "#9fd2ff",
      transparent: true,
      opacity: 0.09,
      depthWrite: false,
    });
    put(half, new THREE.BoxGeometry(alongX, alongY, WALL_HEIGHT_M), glass, [
      ...place,
      WALL_HEIGHT_M / 2,
    ]).castShadow = false;
  };
  wall([2 * (x + thickness), thickness], [0, y + thickness / 2]);
  for (const side of [-1, 1])
    wall([thickness, y - halfRail], [x + thickness / 2, (side * (y + halfRail)) / 2]);
  block(half, [0.12, 2 * halfRail, 0.1], "#e8533f", [x + thickness / 2, 0, railHeight - 0.05]);
}

/** A crowd along the far side. @param {THREE.Object3D} stand @param {number} halfLength */
function addStand(stand, halfLength) {
  const seat = (2 * halfLength) / FANS_A_ROW;
  const fans = new THREE.InstancedMesh(
    new THREE.CapsuleGeometry(0.33 * seat, 0.5 * seat, 2, 6).rotateX(Math.PI / 2),
    paint("#ffffff"),
    STAND_ROWS * FANS_A_ROW,
  );
  block(stand, [2 * halfLength, 0.3 * seat, 1.4 * seat], "#22304b", [0, 0, 0.7 * seat]);
  for (let row = 0; row < STAND_ROWS; row++) {
    const [y, top] = [(1.2 + 1.5 * row) * seat, (1 + 0.9 * row) * seat];
    block(stand, [2 * halfLength, 1.5 * seat, top], "#151f33", [0, y, top / 2]).castShadow = false;
    for (let place = 0; place < FANS_A_ROW; place++) {
      const index = row * FANS_A_ROW + place;
      const x = (place + 0.3 + 0.4 * Math.random()) * seat - halfLength;
      const shirt = new THREE.Color(Math.random() < 0.6 ? teamColour(Number(x > 0)) : "#8e9bb3");
      fans.setMatrixAt(index, new THREE.Matrix4().makeTranslation(x, y, top + 0.5 * seat));
      fans.setColorAt(index, shirt.multiplyScalar(0.15 + 0.4 * Math.random()));
    }
  }
  stand.add(fans);
}
