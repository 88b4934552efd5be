/** The games that the page can show. */
/** @import { Game, GameName } from "../types.js" */

import { classic } from "./classic.js";
import { rumble } from "./rumble.js";
import { soccer } from "./soccer.js";

/** @type {Record<GameName, Game>} */
export const GAMES = { soccer, rumble, classic };
