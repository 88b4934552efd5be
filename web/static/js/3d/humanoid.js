/** A player, one unit tall and facing +x. */
/** @import { Figure, Gait } from "../types.js" */

import { hasDarkKit, teamColour } from "../games/common.js";
import { DARK, block, joint, paint, put } from "./shapes.js";
import * as THREE from "./three.js";

const [LIGHT_SHELL, DARK_SHELL] = ["#f1f4f9", "#232c40"];
const HIP_HEIGHT = 0.46;

/** @param {THREE.Object3D} body @param {number} side @param {string} colour @param {string} shell */
function addLeg(body, side, colour, shell) {
  const hip = joint(body, [0, 0.13 * side, 0]);
  block(hip, [0.14, 0.13, 0.22], colour, [0, 0, -0.1]);
  const knee = joint(hip, [0, 0, -0.21]);
  block(knee, [0.11, 0.1, 0.2], shell, [0, 0, -0.1]);
  block(knee, [0.24, 0.13, 0.07], DARK, [0.045, 0, -0.215]);
  return { hip, knee };
}

/** @param {THREE.Object3D} body @param {number} side @param {string} colour @param {string} shell */
function addArm(body, side, colour, shell) {
  const shoulder = joint(body, [0, 0.245 * side, 0.27]);
  put(shoulder, new THREE.SphereGeometry(0.07, 12, 8), paint(colour), [0, 0, 0]);
  block(shoulder, [0.08, 0.08, 0.28], shell, [0, 0, -0.16]);
  return shoulder;
}

/** Returns what poses it. @param {THREE.Group} root @param {Figure} figure */
export function buildHumanoid(root, { team, height }) {
  const colour = teamColour(team);
  const shell = hasDarkKit(team) ? DARK_SHELL : LIGHT_SHELL;
  root.scale.setScalar(height);
  const body = joint(root, [0, 0, HIP_HEIGHT]);
  block(body, [0.24, 0.38, 0.3], colour, [0, 0, 0.18]);
  block(body, [0.2, 0.32, 0.08], DARK, [0, 0, 0.01]);
  const head = joint(body, [0, 0, 0.44]);
  head.rotation.order = "ZYX";
  put(head, new THREE.SphereGeometry(0.125, 16, 12), paint(shell), [0, 0, 0]);
  block(head, [0.1, 0.18, 0.07], hasDarkKit(team) ? colour : DARK, [0.085, 0, 0.01]);
  const sides = [1, -1].map((side) => ({
    side,
    ...addLeg(body, side, colour, shell),
    arm: addArm(body, side, colour, shell),
  }));

  return (
    /** @type {Figure} */ { swing, down, headYaw, headPitch },
    /** @type {Gait} */ { stride, pace },
  ) => {
    // Halfway up, he is on his knees.
    const crouch = Math.sin(Math.PI * down);
    body.rotation.y = (down * Math.PI) / 2 + 0.12 * pace - 0.15 * swing;
    body.position.z =
      HIP_HEIGHT - 0.33 * down - 0.05 * crouch - 0.025 * pace * Math.abs(Math.sin(stride));
    head.rotation.set(0, headPitch, headYaw);
    for (const { side, hip, knee, arm } of sides) {
      const step = 0.65 * pace * side * Math.sin(stride);
      const kick = side < 0 ? swing : 0;
      hip.rotation.y = step - 1.15 * kick - 1.3 * crouch;
      knee.rotation.y =
        pace * Math.max(0, side * Math.cos(stride + Math.PI)) + Math.max(0, -kick) + 1.6 * crouch;
      arm.rotation.y = -step + 0.7 * side * swing - 1.4 * crouch - 2.4 * down * down;
    }
  };
}
