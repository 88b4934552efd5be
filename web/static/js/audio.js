/** Sounds and music, which the browser synthesises. */
/** @import { Sound } from "./types.js" */

import { isOn } from "./store.js";

/** Semitones from A, a chord to a bar. */
const CHORDS = [
  [0, 3, 7],
  [-4, 0, 3],
  [3, 7, 10],
  [-2, 2, 5],
];
const STEP_S = 0.125;
const LOOK_AHEAD_S = 0.4;
/** One sound is not repeated faster than this, as in a fast-forward. */
const REPEAT_GAP_S = 0.06;

/** @type {AudioContext | undefined} */
let context;
/** @type {AudioBuffer | undefined} */
let hiss;
/** @type {Map<Sound, number>} */
const playedAt = new Map();

// Browsers allow sound only after the user has done something. A finger counts when it lifts.
for (const type of ["pointerdown", "pointerup", "touchend", "keydown"]) {
  addEventListener(type, () => void (context ??= new AudioContext()).resume());
}

/** @param {AudioContext} audio @param {number} at @param {number} lengthS @param {number} volume */
function fading(audio, at, lengthS, volume) {
  const node = audio.createGain();
  node.gain.setValueAtTime(0.001, at);
  node.gain.linearRampToValueAtTime(volume, at + lengthS / 12);
  node.gain.exponentialRampToValueAtTime(0.001, at + lengthS);
  node.connect(audio.destination);
  return node;
}

/**
 * @param {OscillatorType} shape @param {number} fromHz @param {number} toHz
 * @param {number} lengthS @param {number} volume @param {number} [at]
 */
function tone(shape, fromHz, toHz, lengthS, volume, at = context?.currentTime ?? 0) {
  if (!context) return;
  const source = new OscillatorNode(context, { type: shape });
  source.frequency.setValueAtTime(fromHz, at);
  source.frequency.exponentialRampToValueAtTime(toHz, at + lengthS);
  source.connect(fading(context, at, lengthS, volume));
  source.start(at);
  source.stop(at + lengthS);
}

/** @param {number} aroundHz @param {number} lengthS @param {number} volume @param {number} [at] */
function noise(aroundHz, lengthS, volume, at = context?.currentTime ?? 0) {
  if (!context) return;
  if (!hiss) {
    hiss = context.createBuffer(1, context.sampleRate, context.sampleRate);
    hiss.copyToChannel(
      Float32Array.from({ length: hiss.length }, () => 2 * Math.random() - 1),
      0,
    );
  }
  const source = new AudioBufferSourceNode(context, { buffer: hiss, loop: true });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency: aroundHz });
  source.connect(filter).connect(fading(context, at, lengthS, volume));
  source.start(at);
  source.stop(at + lengthS);
}

/** @type {Record<Sound, () => void>} */
const SOUNDS = {
  kick: () => tone("sine", 190, 55, 0.13, 0.6),
  tap: () => tone("sine", 260, 120, 0.06, 0.2),
  thud: () => noise(140, 0.3, 0.9),
  whoosh: () => noise(1600, 0.22, 0.2),
  cheer: () => noise(900, 3, 0.5),
  whistle: () => [2750, 2810].forEach((hz) => tone("sine", hz, hz - 60, 0.45, 0.06)),
  clang() {
    for (const hz of [310, 787, 1433]) tone("square", hz, hz * 0.9, 0.3, 0.04);
    noise(3500, 0.12, 0.35);
  },
};

/** @param {Sound} sound */
export function play(sound) {
  if (
    !context ||
    !isOn("sound") ||
    context.currentTime < (playedAt.get(sound) ?? -1) + REPEAT_GAP_S
  )
    return;
  playedAt.set(sound, context.currentTime);
  SOUNDS[sound]();
}

/** @param {number} step */
function playStep(step) {
  const at = step * STEP_S;
  const chord = CHORDS[Math.floor(step / 16) % CHORDS.length];
  const [bassHz, tuneHz] = [110 * 2 ** (chord[0] / 12), 440 * 2 ** (chord[step % 3] / 12)];
  if (step % 4 === 0) tone("sine", 130, 45, 0.15, 0.22, at);
  if (step % 4 === 2) noise(8000, 0.05, 0.06, at);
  if (step % 2 === 0) tone("triangle", bassHz, bassHz, 0.22, 0.1, at);
  if (step % 8 !== 7) tone("triangle", tuneHz, tuneHz, 0.16, 0.035, at);
}

/** Plays whenever its switch is on. Returns what stops it. */
export function startMusic() {
  let step = 0;
  const timer = setInterval(() => {
    if (!context || !isOn("music")) return;
    step = Math.max(step, Math.ceil(context.currentTime / STEP_S));
    while (step * STEP_S < context.currentTime + LOOK_AHEAD_S) playStep(step++);
  }, 100);
  return () => clearInterval(timer);
}
