/** Shows the screen that the address names. */
/** @import { Screen, Site } from "./types.js" */

import { fetchSite } from "./api.js";
import { learnGames } from "./games/index.js";
import { parseRoute, routeTo } from "./route.js";
import { showBot } from "./screens/bot.js";
import { showCup } from "./screens/cup.js";
import { askForPassword } from "./screens/password.js";
import { showEditor } from "./screens/editor.js";
import { showGarage } from "./screens/garage.js";
import { showLeague } from "./screens/league.js";
import { showLobby } from "./screens/lobby.js";
import { showReplay } from "./screens/replay.js";
import { showRoom } from "./screens/room.js";
import { session } from "./store.js";
import { showTrouble } from "./ui/dom.js";

/** @type {Record<string, Screen>} */
const SCREENS = {
  play: showRoom,
  watch: showRoom,
  garage: showGarage,
  replay: showReplay,
  editor: showEditor,
  league: showLeague,
  cup: showCup,
  bot: showBot,
};

/** @type {(() => void) | undefined} */
let closeScreen;

/** @param {Site} site */
function route(site) {
  const params = parseRoute();
  // An invitation is `#token=…` alone, since a shell would cut it at an `&`.
  if (Object.keys(params).join() === "token") params.league = "";
  for (const secret of ["admin", "key", "token"].filter((name) => name in params)) {
    // Out of the address bar, where a projector would show it.
    session.set(secret, params[secret]);
    delete params[secret];
    history.replaceState(null, "", routeTo(params));
  }
  closeScreen?.();
  showTrouble("");
  const [, show] = Object.entries(SCREENS).find(([name]) => name in params) ?? ["", showLobby];
  const hasSecret = ["password", "admin", "token"].some((secret) => session.get(secret));
  // The lobby and the league's page have fields of their own for secrets.
  if (site.needs_password && !hasSecret && show !== showLobby && show !== showLeague) {
    closeScreen = undefined;
    askForPassword(() => route(site));
  } else {
    closeScreen = show(site, params);
  }
}

try {
  const site = await fetchSite();
  learnGames(site.catalogue);
  addEventListener("hashchange", () => route(site));
  route(site);
} catch (error) {
  showTrouble(`The page could not start: ${String(error)}`);
}
