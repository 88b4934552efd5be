/** Where a person designs a Rumble robot. The server weighs it, so the page needs no copy of the rules. */
/** @import { Box, Build, Scene, Screen, Site, Weighing } from "../types.js" */

import { explain, weigh } from "../api.js";
import { inWords } from "../games/common.js";
import { FACETS, unscathed } from "../games/rumble.js";
import { gameNamed } from "../games/index.js";
import { routeTo } from "../route.js";
import { isOn, saved } from "../store.js";
import {
  button,
  choice,
  el,
  field,
  linkButton,
  showScreen,
  showTrouble,
  styled,
} from "../ui/dom.js";
import { Stage } from "../ui/stage.js";

const MASS_LIMIT_KG = 250;
const CHASSIS = ["box", "round", "wedge", "low_wedge"];
const WEAPONS = [
  "horizontal_spinner",
  "vertical_spinner",
  "flipper",
  "hammer",
  "grabber",
  "lifter",
];
const PART_COLOURS = ["#9fb0cc", "#e8edf5", "#ff7a6b", "#4db8ff", "#ffb52e", "#f57fb8"];
/** @type {Box} */
const FLOOR = {
  kind: "box",
  half: { x: 1.7, y: 1.7 },
  margin: 0.1,
  halfRail: 0,
  railHeight: 0,
  centre: 1.1,
};

function houseDesigns() {
  return /** @type {{ name: string, build: Build }[]} */ (gameNamed("rumble").designs);
}

/** The robot that this person last took into a fight. @returns {Build} */
export function savedBuild() {
  return JSON.parse(saved.get("build") ?? JSON.stringify(houseDesigns()[1].build));
}

/** It turns, and works its weapon. @param {Build} build @returns {Scene} */
function onShow(build) {
  const seconds = performance.now() / 1000;
  const swing = Math.max(0, 4 * Math.sin(2.5 * seconds) - 3);
  return {
    field: FLOOR,
    figures: [{ ...unscathed(build), heading: seconds / 2 - 1, swing, charge: 0.05 }],
  };
}

/** @param {string} label @param {number[]} range Least, most and step. @param {number} value @param {(value: number) => void} set */
function slider(label, [min, max, step], value, set) {
  const caption = el("span", "", `${label}: ${value}`);
  const input = el("input", {
    type: "range",
    min: String(min),
    max: String(max),
    step: String(step),
    ariaLabel: label,
  });
  input.value = String(value);
  input.oninput = () => {
    caption.textContent = `${label}: ${input.value}`;
    set(input.valueAsNumber);
  };
  return field(caption, input);
}

/** @param {Build} build @param {() => void} redraw For a change that brings other controls. */
function controlsFor(build, redraw) {
  const [chassis, weapon] = [
    choice(CHASSIS, build.chassis, inWords),
    choice(WEAPONS, build.weapon.kind, inWords),
  ];
  chassis.oninput = () => {
    build.chassis = chassis.value;
    build.wedge_angle = chassis.value.endsWith("wedge") ? 400 : undefined;
    redraw();
  };
  weapon.oninput = () => (build.weapon.kind = weapon.value);
  const srimech = el("input", { type: "checkbox", checked: build.srimech });
  srimech.oninput = () => (build.srimech = srimech.checked);
  const angles = build.chassis === "wedge" ? [300, 900, 10] : [250, 600, 10];
  const angle = build.wedge_angle
    ? [slider("Wedge angle", angles, build.wedge_angle, (value) => (build.wedge_angle = value))]
    : [];
  const sizes = /** @type {const} */ (["length", "width"]).map((side) =>
    slider(inWords(side), [600, 1400, 50], build[side], (value) => (build[side] = value)),
  );
  return [
    el("div", "row", field("Chassis", chassis), ...angle),
    el("div", "row", ...sizes),
    el(
      "div",
      "row",
      field("Weapon", weapon),
      slider("Weapon tier", [1, 4, 1], build.weapon.tier, (value) => (build.weapon.tier = value)),
    ),
    el(
      "div",
      "row",
      slider("Drive tier", [1, 5, 1], build.drive, (value) => (build.drive = value)),
      el("label", "grow", srimech, " Self-righting"),
    ),
    el(
      "div",
      "row",
      ...FACETS.map((facet) =>
        slider(
          `${inWords(facet)} armor`,
          [0, 10, 1],
          build.armor[facet],
          (value) => (build.armor[facet] = value),
        ),
      ),
    ),
  ];
}

/** @param {Weighing} weighing */
function budgetOf({ mass, parts, errors, valid }) {
  const bar = Object.entries(parts).map(([part, kg], index) => {
    const width = `${(100 * kg) / Math.max(mass, MASS_LIMIT_KG)}%`;
    return styled(
      el("span", { title: `${part}: ${kg} kg` }, kg > 30 ? `${part} ${kg}` : String(kg)),
      { width, background: PART_COLOURS[index] },
    );
  });
  const total = el("h2", valid ? "" : "alarm", `${mass} of ${MASS_LIMIT_KG} kg`);
  return [total, el("div", "budget", ...bar), ...errors.map((error) => el("p", "alarm", error))];
}

/** @type {Screen} */
export function showGarage(site, { garage: room, ...seat }) {
  let build = savedBuild();
  const stage = new Stage(() => onShow(build));
  void stage.set3d(isOn("solid") && site.has_3d);
  const [controls, budget] = [
    el("div", "stack"),
    el("div", { className: "stack", role: "status" }),
  ];
  const json = el("textarea", { readOnly: true, ariaLabel: "The build as JSON" });
  const download = el("a", { className: "button", download: "build.json" }, "Export JSON");
  const fight = button(
    "Fight",
    () => {
      saved.set("build", JSON.stringify(build));
      location.hash = routeTo({ play: room, ...seat });
    },
    "primary grow",
  );

  async function reweigh() {
    const text = JSON.stringify(build, (_, value) => value ?? undefined, 2);
    json.value = text;
    download.href = `data:application/json,${encodeURIComponent(text)}`;
    const weighing = await weigh(build).catch((error) => showTrouble(explain(error)));
    // An answer to an older build may come late.
    if (!weighing || json.value !== text) return;
    budget.replaceChildren(...budgetOf(weighing));
    fight.disabled = !weighing.valid;
  }
  function redraw() {
    controls.replaceChildren(...controlsFor(build, redraw));
    void reweigh();
  }
  controls.oninput = reweigh;
  const presets = houseDesigns().map((design) =>
    button(inWords(design.name), () => {
      build = structuredClone(design.build);
      redraw();
    }),
  );

  redraw();
  showScreen(
    el(
      "main",
      "garage page stack",
      el("header", "masthead row", linkButton("‹ Lobby", "#"), el("h1", "", "Garage")),
      el("div", "row", el("span", "faint", "Start from"), ...presets),
      el(
        "div",
        "columns",
        el(
          "div",
          "stack",
          stage.element,
          el("section", "card stack", budget, el("div", "row", fight, download)),
        ),
        el("section", "card stack", controls, json),
      ),
    ),
  );
  return () => stage.close();
}
