/** Where a person designs a Rumble robot. The server weighs it, so the page needs no copy of the rules. */
/** @import { Box, Build, Params, Scene, Screen } from "../types.js" */

import { explain, weigh } from "../api.js";
import { inWords } from "../games/common.js";
import { unscathed } from "../games/rumble.js";
import { draftBuild, fightingBuild, houseDesigns } from "../garage/builds.js";
import { keepDraftBuild, keepFightingBuild } from "../garage/builds.js";
import { controlsFor } from "../garage/controls.js";
import { weightParts } from "../garage/weight.js";
import { isPermanent, RoomSession } from "../room/session.js";
import { newRoomName, parseRoute, routeTo } from "../route.js";
import { isOn } from "../store.js";
import { button, el, linkButton, showScreen, showWhenChanged } from "../ui/dom.js";
import { Stage } from "../ui/stage.js";

/** @type {Box} */
const FLOOR = {
  kind: "box",
  half: { x: 1.7, y: 1.7 },
  margin: 0.1,
  halfRail: 0,
  railHeight: 0,
  centre: 1.1,
};

/** It turns, and works its weapon. @param {Build} build @returns {Scene} */
function onShow(build) {
  const seconds = performance.now() / 1000;
  const swing = Math.max(0, 4 * Math.sin(2.5 * seconds) - 3);
  return {
    field: FLOOR,
    figures: [{ ...unscathed(build), heading: seconds / 2 - 1, swing, charge: 0.05 }],
  };
}

/**
 * Holds the person's seat, so that the room waits while they build. Returns what ends that.
 * @param {Params} seat @param {HTMLElement} news Says what goes on in the room.
 */
function holdSeat(seat, news) {
  const buildAtStart = JSON.stringify(fightingBuild());
  let isMatchOn = false;
  const session = new RoomSession(seat, (message) => {
    if (message.type !== "lobby" && message.type !== "roster") return;
    isMatchOn = message.type === "roster";
    const others = message.seats.filter(
      (other) => other.occupant === "person" && other.seat !== session.welcome?.seat,
    );
    const names = new Intl.ListFormat("en").format(others.map(({ name }) => name));
    const waiting = names && `The room waits for you. Also here: ${names}.`;
    const text = isMatchOn
      ? "A fight is on in this room. A new robot is for the next one."
      : waiting;
    showWhenChanged(news, text, () => [text]);
  });
  return () => {
    // A fight that is on has the old robot, so the seat is given up and taken anew.
    const hasOldRobot = isMatchOn && JSON.stringify(fightingBuild()) !== buildAtStart;
    if (parseRoute().play === seat.play && !hasOldRobot) session.disconnect();
    else session.leave();
  };
}

/** @type {Screen} */
export function showGarage(site, { garage, ...wish }) {
  const seat = { play: garage || newRoomName(), game: "rumble", ...wish };
  let build = draftBuild();
  const stage = new Stage(() => onShow(build));
  stage.canvas.ariaLabel = "Your robot";
  void stage.set3d(isOn("solid") && site.has_3d);
  const controls = el("div", "stack");
  const weight = el("div", { className: "stack", role: "status" });
  const news = el("p", { className: "faint grow", role: "status" });
  const json = el("textarea", { readOnly: true, ariaLabel: "The build as JSON" });
  const download = el("a", { className: "button", download: "build.json" }, "Export JSON");
  const fight = button("Fight", () => void startFight(), "primary grow");

  /** Resolves to whether the build, as it is then, is legal. */
  async function reweigh() {
    keepDraftBuild(build);
    const text = JSON.stringify(build, (_, value) => value ?? undefined, 2);
    json.value = text;
    download.href = `data:application/json,${encodeURIComponent(text)}`;
    const { parts, isLegal } = await weigh(build).then(
      (weighing) => ({ parts: weightParts(weighing), isLegal: weighing.valid }),
      (error) => ({ parts: failureParts(error), isLegal: false }),
    );
    // An answer to an older build may come late.
    if (json.value !== text) return false;
    weight.replaceChildren(...parts);
    fight.disabled = !isLegal;
    return isLegal;
  }
  /** @param {unknown} error */
  function failureParts(error) {
    const again = el("div", "row", button("Weigh again", reweigh));
    return [el("h2", "alarm", "Not weighed"), el("p", "alarm", explain(error)), again];
  }
  // The last change may not have been weighed yet.
  async function startFight() {
    if (!(await reweigh()) || !fight.isConnected) return;
    keepFightingBuild(build);
    location.hash = routeTo(seat);
  }
  /** @param {Build} design */
  function startFrom(design) {
    build = structuredClone(design);
    controls.replaceChildren(...controlsFor(build));
    void reweigh();
  }

  controls.oninput = reweigh;
  startFrom(build);
  const presets = houseDesigns().map(({ name, build: design }) =>
    button(inWords(name), () => startFrom(design)),
  );
  const presetRow = el("div", "row", el("span", "faint", "Start from"), ...presets);
  const scales = el("section", "scales card stack", weight, el("div", "row", fight, download));
  showScreen(
    el(
      "main",
      "garage page stack",
      el("header", "masthead row", linkButton("‹ Lobby", "#"), el("h1", "", "Garage"), news),
      el(
        "div",
        "columns",
        el("div", "showroom stack", stage.element, scales),
        el("section", "card stack", presetRow, controls, json),
      ),
    ),
  );
  const releaseSeat = isPermanent(site, seat.play) ? undefined : holdSeat(seat, news);
  return () => {
    releaseSeat?.();
    stage.close();
  };
}
