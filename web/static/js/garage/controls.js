/** The menus and sliders that change a build. */
/** @import { Build } from "../types.js" */

import { inWords } from "../games/common.js";
import { FACETS } from "../games/rumble.js";
import { choice, el, field } from "../ui/dom.js";

const CHASSIS = ["box", "round", "wedge", "low_wedge"];
const WEAPONS = [
  "horizontal_spinner",
  "vertical_spinner",
  "flipper",
  "hammer",
  "grabber",
  "lifter",
];

/** @typedef {{ min: number, max: number, step: number, unit: (value: number) => string }} Scale */

/** @type {Scale} */
const SIDE = { min: 600, max: 1400, step: 50, unit: (mm) => `${mm} mm` };
/** @type {Scale} */
const ARMOR = { min: 0, max: 10, step: 1, unit: (n) => (n === 1 ? "1 point" : `${n} points`) };

/** @param {number} max @returns {Scale} */
function tiers(max) {
  return { min: 1, max, step: 1, unit: (tier) => `${tier} of ${max}` };
}

/** @param {string} chassis @returns {Scale} */
function angles(chassis) {
  const [min, max] = chassis === "wedge" ? [300, 900] : [250, 600];
  const unit = (/** @type {number} */ mrad) =>
    `${mrad} mrad (${Math.round((0.18 * mrad) / Math.PI)}°)`;
  return { min, max, step: 10, unit };
}

/** @param {string} label @param {Scale} scale @param {number} value @param {(value: number) => void} set */
function slider(label, { min, max, step, unit }, value, set) {
  const caption = el("span", "");
  const range = { min: String(min), max: String(max), step: String(step), value: String(value) };
  const input = el("input", { type: "range", ariaLabel: label, ...range });
  const describe = () => {
    input.ariaValueText = unit(input.valueAsNumber);
    caption.textContent = `${label}: ${input.ariaValueText}`;
  };
  input.oninput = () => {
    describe();
    set(input.valueAsNumber);
  };
  describe();
  return field(caption, input);
}

/** They change `build` in place. @param {Build} build */
export function controlsFor(build) {
  const chassis = choice(CHASSIS, build.chassis, inWords);
  const chassisRow = el("div", "row", field("Chassis", chassis));
  const showAngle = () => {
    chassisRow.children[1]?.remove();
    if (!build.wedge_angle) return;
    const set = (/** @type {number} */ mrad) => (build.wedge_angle = mrad);
    chassisRow.append(slider("Wedge angle", angles(build.chassis), build.wedge_angle, set));
  };
  chassis.oninput = () => {
    build.chassis = chassis.value;
    build.wedge_angle = chassis.value.endsWith("wedge") ? 400 : undefined;
    showAngle();
  };
  showAngle();

  const weapon = choice(WEAPONS, build.weapon.kind, inWords);
  weapon.oninput = () => (build.weapon.kind = weapon.value);
  const srimech = el("input", { type: "checkbox", checked: build.srimech });
  srimech.oninput = () => (build.srimech = srimech.checked);
  const sizes = /** @type {const} */ (["length", "width"]).map((side) =>
    slider(inWords(side), SIDE, build[side], (mm) => (build[side] = mm)),
  );
  const armor = FACETS.map((facet) =>
    slider(`${inWords(facet)} armor`, ARMOR, build.armor[facet], (n) => (build.armor[facet] = n)),
  );
  const weaponTier = slider("Weapon tier", tiers(4), build.weapon.tier, (tier) => {
    build.weapon.tier = tier;
  });
  const driveTier = slider("Drive tier", tiers(5), build.drive, (tier) => (build.drive = tier));
  return [
    chassisRow,
    el("div", "row", ...sizes),
    el("div", "row", field("Weapon", weapon), weaponTier),
    el("div", "row", driveTier, el("label", "grow", srimech, " Self-righting")),
    el("div", "row", ...armor),
  ];
}
