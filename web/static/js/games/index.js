/** The games that the page can show. */
/** @import { CatalogueEntry, Game, GameArt } from "../types.js" */

import { classic } from "./classic.js";
import { inWords } from "./common.js";
import { plugin } from "./plugin.js";
import { rumble } from "./rumble.js";
import { soccer } from "./soccer.js";

/** @type {Map<string, GameArt>} The games that have art of their own. */
const OWN_ART = new Map(Object.entries({ soccer, rumble, classic }));

/** @type {CatalogueEntry[]} */
let catalogue = [];

/** Keeps what the server says of its games. @param {CatalogueEntry[]} entries */
export function learnGames(entries) {
  catalogue = entries;
}

/** Any game can be shown, even a plug-in that only a recording names. @param {string} name @returns {Game} */
export function gameNamed(name) {
  const entry = catalogue.find((known) => known.name === name) ?? {
    name,
    title: inWords(name),
    about: "",
    default_opponent: "idle",
    takes_chat: false,
    house_bots: [],
    has_starters: false,
    designs: [],
  };
  return { ...entry, ...(OWN_ART.get(name) ?? plugin) };
}
