/** Gamepads, in the browsers' standard layout. */
/** @import { Point } from "../types.js" */
/** @import { Hands } from "./hands.js" */

import { DEAD_ZONE } from "./stick.js";

const POLL_GAP_MS = 20;
/** The four buttons on the right are the game's first four actions. */
const FACE_NAMES = ["A", "B", "X", "Y"];
const [LEFT_TRIGGER, RIGHT_TRIGGER, START] = [6, 7, 9];
const [PAD_UP, PAD_DOWN, PAD_LEFT, PAD_RIGHT] = [12, 13, 14, 15];
const KICKS = new Map([
  [RIGHT_TRIGGER, "RightClick"],
  [LEFT_TRIGGER, "Shift+RightClick"],
]);

/** @param {Point} push */
function isPushed({ x, y }) {
  return Math.hypot(x, y) >= DEAD_ZONE;
}

/** The left stick, or the arrow pad. @param {Gamepad} pad @returns {Point} */
function steeringOf({ axes: [x = 0, y = 0], buttons }) {
  const value = (/** @type {number} */ index) => Number(buttons[index]?.pressed ?? false);
  const arrows = { x: value(PAD_RIGHT) - value(PAD_LEFT), y: value(PAD_DOWN) - value(PAD_UP) };
  return isPushed(arrows) ? arrows : { x, y };
}

/** @param {Hands} hands */
function helpOf(hands) {
  const actions = hands.actions.slice(0, FACE_NAMES.length);
  const parts = [
    "left stick moves",
    ...actions.map(({ meaning }, index) => `${FACE_NAMES[index]} ${meaning}`),
    ...(hands.has("RightClick") ? ["right stick aims", "RT kicks"] : []),
    ...(hands.has("Shift+RightClick") ? ["LT chips"] : []),
  ];
  return `Gamepad: ${parts.join(", ")}`;
}

/**
 * @param {Hands} hands @param {() => void} getReady
 * @param {(help: string) => void} showHelp Called when the first gamepad is found.
 * @param {AbortSignal} signal Ends the listening.
 */
export function followGamepads(hands, getReady, showHelp, signal) {
  /** @type {boolean[]} */
  let werePressed = [];
  let [wasSteering, wasAiming, hasShownHelp] = [false, false, false];

  /** @param {number} index @param {boolean} isPressed @param {Point | undefined} target */
  function changeButton(index, isPressed, target) {
    const name = index < FACE_NAMES.length ? hands.actions[index]?.keys[0][0] : undefined;
    if (name) return isPressed ? hands.press(name) : hands.release(name);
    const kick = KICKS.get(index);
    if (isPressed && kick && target) hands.pressAt(kick, target);
    if (isPressed && index === START && !hands.isActive) getReady();
  }

  function poll() {
    // Firefox has gamepads only on HTTPS and localhost.
    const pads = navigator.getGamepads?.().filter((pad) => pad !== null) ?? [];
    const pad = pads.sort((first, second) => second.timestamp - first.timestamp).at(0);
    if (pad && !hasShownHelp) showHelp(helpOf(hands));
    hasShownHelp ||= pad !== undefined;

    // A stick at rest says nothing, so that a finger or a key can steer.
    const steering = pad ? steeringOf(pad) : { x: 0, y: 0 };
    if (isPushed(steering) || wasSteering) hands.stick.move(steering);
    wasSteering = isPushed(steering);

    const aim = { x: pad?.axes[2] ?? 0, y: pad?.axes[3] ?? 0 };
    const isAiming = isPushed(aim) && hands.has("RightClick");
    const target = hands.kickTarget([aim, steering].find(isPushed));
    if (isAiming || wasAiming) hands.showAim(isAiming ? target : undefined);
    wasAiming = isAiming;

    const arePressed = pad?.buttons.map(({ pressed }) => pressed) ?? werePressed.map(() => false);
    arePressed.forEach((isPressed, index) => {
      if (isPressed !== (werePressed[index] ?? false)) changeButton(index, isPressed, target);
    });
    werePressed = arePressed;
  }

  const timer = setInterval(poll, POLL_GAP_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}
