/** Smooth motion between frames. */
/** @import { Figure, Gait, Point, Scene } from "./types.js" */

/** Something that moves by more than this share of the field in one frame was put there. */
const JUMP_SHARE = 0.2;
const SPIN_RAD_PER_S = 28;
const EASED = /** @type {const} */ ([
  "x",
  "y",
  "z",
  "swing",
  "down",
  "headYaw",
  "headPitch",
  "charge",
]);

/** @param {number} from @param {number} to @param {number} share */
export function mix(from, to, share) {
  return from + (to - from) * share;
}

/** @param {Point} from @param {Point} to */
export function distance(from, to) {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

/** @param {number} from @param {number} to @param {number} share */
function mixAngles(from, to, share) {
  return from + Math.atan2(Math.sin(to - from), Math.cos(to - from)) * share;
}

/** @param {Scene} from @param {Scene} to @param {number} share @returns {Scene} */
export function blend(from, to, share) {
  const jump = JUMP_SHARE * to.field.half.x;
  const figures = to.figures.map((figure) => {
    const before = from.figures.find((other) => other.seat === figure.seat);
    if (!before || distance(before, figure) > jump) return figure;
    const eased = { ...figure };
    for (const part of EASED) eased[part] = mix(before[part], figure[part], share);
    eased.heading = mixAngles(before.heading, figure.heading, share);
    eased.roll = mixAngles(before.roll, figure.roll, share);
    return eased;
  });
  if (!from.ball || !to.ball || distance(from.ball, to.ball) > jump) return { ...to, figures };
  const ball = { ...to.ball };
  for (const axis of /** @type {const} */ (["x", "y", "z"]))
    ball[axis] = mix(from.ball[axis], ball[axis], share);
  return { ...to, figures, ball };
}

/** Eases toward each frame as it arrives, from wherever the picture is. */
export class LiveMotion {
  /** @type {Scene | undefined} */
  #from;
  /** @type {Scene | undefined} */
  #to;
  #startedAt = 0;
  #durationMs = 1;

  /** @param {Scene} scene @param {number} gapMs Until the next frame is due. */
  push(scene, gapMs) {
    this.#from = this.scene() ?? scene;
    this.#to = scene;
    this.#startedAt = performance.now();
    // A little longer than the gap, so that a late frame does not make the picture halt.
    this.#durationMs = 1.2 * gapMs;
  }

  scene() {
    const share = Math.min(1, (performance.now() - this.#startedAt) / this.#durationMs);
    return this.#from && this.#to && blend(this.#from, this.#to, share);
  }
}

/**
 * Moves the animations on: legs by the distance covered, and spinners by the time.
 * @param {Map<number, Gait>} gaits @param {Figure[]} figures @param {number} elapsedS
 */
export function advanceGaits(gaits, figures, elapsedS) {
  for (const figure of figures) {
    const gait = gaits.get(figure.seat) ?? { stride: 0, pace: 0, spin: 0, last: figure };
    const heights = Math.min(distance(gait.last, figure) / figure.height, 0.3);
    gait.stride += 9 * heights;
    gait.pace = mix(gait.pace, Math.min(1, heights / elapsedS), Math.min(1, 10 * elapsedS));
    gait.spin += SPIN_RAD_PER_S * Math.sqrt(figure.charge) * elapsedS;
    gait.last = figure;
    gaits.set(figure.seat, gait);
  }
}
