/** The menus that several screens have. */
/** @import { Site } from "../types.js" */

import { inWords } from "../games/common.js";
import { gameNamed } from "../games/index.js";
import { choice } from "./dom.js";

/** @type {Record<string, string>} */
const STRENGTHS = {
  idle: "Practice",
  random: "Easiest",
  rookie: "Easy",
  greedy: "Medium",
  club: "Hard",
  pro: "Harder",
  master: "Hardest",
};
/** @type {Record<string, string>} */
const LANGUAGES = { cpp: "C++", javascript: "JavaScript" };

/** @param {string[]} names @param {string} game */
export function houseBotChoice(names, game) {
  return choice(names, gameNamed(game).default_opponent, (name) =>
    name in STRENGTHS ? `${STRENGTHS[name]} (${name})` : inWords(name),
  );
}

/** @param {string} name */
export function languageName(name) {
  return LANGUAGES[name] ?? inWords(name);
}

/** @param {Site} site @param {string} chosen */
export function languageChoice(site, chosen) {
  return choice(site.languages, chosen, languageName);
}
