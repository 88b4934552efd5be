/** The 3D view. */
/** @import { Ball, Box, Figure, Gait, Pitch, Point, View } from "../types.js" */

import { extentOf } from "../2d/ground.js";
import { mix } from "../motion.js";
import { buildHumanoid } from "./humanoid.js";
import { buildMachine } from "./machine.js";
import { DARK, discard, joint, paint, put } from "./shapes.js";
import * as THREE from "./three.js";
import { buildField } from "./field.js";

const FIELD_OF_VIEW_DEG = 32;
const [TILT_RAD, UPRIGHT_TILT_RAD] = [0.68, 1.05];
/** The camera shows at least this share of the field, however close together the action is. */
const CLOSEST_SHARE = { pitch: 0.72, box: 0.42 };
const EASING_PER_S = 1.6;

/** @typedef {{ key: string, root: THREE.Group, pose(figure: Figure, gait: Gait): void }} Model */

/** @param {THREE.Object3D} world */
function buildBall(world) {
  const ball = put(
    world,
    new THREE.SphereGeometry(1, 20, 14),
    new THREE.MeshLambertMaterial({ emissive: "#555555" }),
    [0, 0, 0],
  );
  for (let patch = 0; patch < 6; patch++) {
    const place = [0, 1, 2].map((axis) => (axis === patch % 3 ? 0.62 : 0) * (patch < 3 ? 1 : -1));
    put(ball, new THREE.SphereGeometry(0.46, 8, 6), paint(DARK), place);
  }
  return ball;
}

/** @param {THREE.Object3D} mesh @param {Ball | undefined} ball */
function rollBall(mesh, ball) {
  mesh.visible = ball !== undefined;
  if (!ball) return;
  const axis = new THREE.Vector3(mesh.position.y - ball.y, ball.x - mesh.position.x, 0);
  const turn = axis.length() / ball.radius;
  if (turn > 0) mesh.rotateOnWorldAxis(axis.normalize(), Math.min(turn, 0.5));
  mesh.position.set(ball.x, ball.y, ball.z + ball.radius);
  mesh.scale.setScalar(ball.radius);
}

/** The rectangle that holds `focus` with room around it. @param {Pitch | Box} field @param {Point[]} focus */
function framing(field, focus) {
  const extent = extentOf(field);
  const [x, y] = /** @type {const} */ (["x", "y"]).map((axis) => {
    const places = focus.length ? focus.map((point) => point[axis]) : [-extent[axis], extent[axis]];
    const [least, most] = [Math.min(...places), Math.max(...places)];
    const wanted = Math.max(
      (most - least) / 2 + 0.22 * extent[axis],
      CLOSEST_SHARE[field.kind] * extent[axis],
    );
    const half = Math.min(extent[axis], wanted);
    const room = extent[axis] - half;
    return { middle: Math.max(-room, Math.min(room, (least + most) / 2)), half };
  });
  return [x.middle, y.middle, x.half, y.half];
}

/** It throws where the browser has no WebGL. @param {HTMLCanvasElement} canvas @param {Pitch | Box} field @returns {View} */
export function view3d(canvas, field) {
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
  renderer.shadowMap.enabled = true;
  renderer.shadowMap.type = THREE.PCFSoftShadowMap;
  const world = new THREE.Scene();
  const camera = new THREE.PerspectiveCamera(
    FIELD_OF_VIEW_DEG,
    1,
    field.half.x / 10,
    field.half.x * 30,
  );
  camera.up.set(0, 0, 1);
  buildField(world, field);
  const ball = buildBall(world);
  /** @type {Map<number, Model>} */
  const models = new Map();
  /** @type {number[] | undefined} */
  let shot;
  let [drawnAt, width, height] = [0, 0, 0];

  /** @param {Figure} figure */
  function modelOf(figure) {
    const key = JSON.stringify([figure.team, figure.height, figure.machine?.build]);
    let model = models.get(figure.seat);
    if (model?.key !== key) {
      if (model) discard(model.root);
      const root = joint(world, [0, 0, 0]);
      model = {
        key,
        root,
        pose: figure.machine
          ? buildMachine(root, figure, figure.machine.build)
          : buildHumanoid(root, figure),
      };
      models.set(figure.seat, model);
    }
    return model;
  }

  /** @param {Point[]} focus */
  function aimCamera(focus) {
    const share = Math.min(1, (EASING_PER_S * (performance.now() - drawnAt)) / 1000);
    drawnAt = performance.now();
    shot = framing(field, focus).map((wanted, index) =>
      mix(shot?.[index] ?? wanted, wanted, share),
    );
    const [x, y, halfX, halfY] = shot;
    const isUpright = camera.aspect < 0.87 && field.kind === "pitch";
    const [across, deep, tilt] = isUpright
      ? [halfY, halfX, UPRIGHT_TILT_RAD]
      : [halfX, halfY, TILT_RAD];
    const slope = Math.tan((FIELD_OF_VIEW_DEG * Math.PI) / 360);
    // The near edge is the first to leave the picture.
    const range =
      deep * Math.cos(tilt) + Math.max(across / camera.aspect, deep * Math.sin(tilt)) / slope;
    const back = range * Math.cos(tilt);
    camera.position.set(isUpright ? x - back : x, isUpright ? y : y - back, range * Math.sin(tilt));
    camera.lookAt(x, y, 0);
  }

  return {
    draw(scene, gaits, focus) {
      if (width !== canvas.clientWidth || height !== canvas.clientHeight) {
        [width, height] = [canvas.clientWidth, canvas.clientHeight];
        renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
        renderer.setSize(width, height, false);
        camera.aspect = width / Math.max(1, height);
        camera.updateProjectionMatrix();
      }
      for (const model of models.values()) model.root.visible = false;
      for (const figure of scene.figures) {
        const [{ root, pose }, gait] = [modelOf(figure), gaits.get(figure.seat)];
        root.visible = true;
        root.position.set(figure.x, figure.y, figure.z);
        root.rotation.z = figure.heading;
        if (gait) pose(figure, gait);
      }
      rollBall(ball, scene.ball);
      aimCamera(focus);
      renderer.render(world, camera);
    },
    toPixels(x, y, z) {
      const seen = new THREE.Vector3(x, y, z).project(camera);
      return { x: ((1 + seen.x) * width) / 2, y: ((1 - seen.y) * height) / 2 };
    },
    toGround(pixel) {
      const way = new THREE.Vector3((2 * pixel.x) / width - 1, 1 - (2 * pixel.y) / height, 0.5)
        .unproject(camera)
        .sub(camera.position);
      return way.multiplyScalar(camera.position.z / Math.max(-way.z, 1e-6)).add(camera.position);
    },
    close() {
      discard(world);
      renderer.dispose();
      renderer.forceContextLoss();
    },
  };
}
