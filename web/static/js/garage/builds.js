/** The robots that the browser remembers: the one in the garage, and the one that fights. */
/** @import { Build } from "../types.js" */

import { gameNamed } from "../games/index.js";
import { saved, session } from "../store.js";

export function houseDesigns() {
  return /** @type {{ name: string, build: Build }[]} */ (gameNamed("rumble").designs);
}

/** The robot that this person last took into a fight. Each tab keeps its own. @returns {Build} */
export function fightingBuild() {
  return read("build") ?? structuredClone(houseDesigns()[1].build);
}

/** @param {Build} build A legal one. */
export function keepFightingBuild(build) {
  write("build", build);
}

/** The robot as it was left in the garage, legal or not. */
export function draftBuild() {
  return read("garage") ?? fightingBuild();
}

/** @param {Build} build */
export function keepDraftBuild(build) {
  write("garage", build);
}

/** @param {string} key @returns {Build | null} */
function read(key) {
  return JSON.parse(session.get(key) ?? saved.get(key) ?? "null");
}

/** @param {string} key @param {Build} build */
function write(key, build) {
  for (const store of [session, saved]) store.set(key, JSON.stringify(build));
}
