/** Shows the screen that the address names. */
/** @import { Screen, Site } from "./types.js" */

import { learnAddress } from "./address.js";
import { explain, fetchSite } from "./api.js";
import { learnGames } from "./games/index.js";
import { parseRoute, routeTo } from "./route.js";
import { showBot } from "./screens/bot.js";
import { showCup } from "./screens/cup.js";
import { closePasswordDialog } from "./screens/password.js";
import { showEditor } from "./screens/editor.js";
import { showGarage } from "./screens/garage.js";
import { showLeague } from "./screens/league.js";
import { showJoin } from "./screens/join.js";
import { showMatches } from "./screens/matches.js";
import { showLobby } from "./screens/lobby.js";
import { showMarks } from "./screens/marks.js";
import { showReplay } from "./screens/replay.js";
import { showRoom } from "./screens/room.js";
import { checkSecrets, isAdmin, takeSecrets } from "./secrets.js";
import { button, el, showScreen, showTrouble } from "./ui/dom.js";

/** @type {Record<string, Screen>} */
const SCREENS = {
  play: showRoom,
  watch: showRoom,
  garage: showGarage,
  replay: showReplay,
  editor: showEditor,
  league: showLeague,
  join: showJoin,
  matches: showMatches,
  cup: showCup,
  bot: showBot,
  marks: showMarks,
};

/** @type {(() => void) | undefined} */
let closeScreen;
let routesBegun = 0;

/** @param {Site} site */
async function route(site) {
  const ownNumber = ++routesBegun;
  const params = parseRoute();
  // An invitation is `#token=…` alone, since a shell would cut it at an `&`.
  if (Object.keys(params).join() === "token") params.league = "";
  // Secrets go out of the address bar, where a projector would show them.
  if (takeSecrets(params)) history.replaceState(null, "", routeTo(params));
  closeScreen?.();
  closeScreen = undefined;
  closePasswordDialog();
  showTrouble("");
  // If the server does not answer, the screen's own requests will say so.
  // A join link needs no password.
  const needsPassword = site.needs_password && !("join" in params);
  if (needsPassword || isAdmin()) await checkSecrets().catch(() => undefined);
  if (ownNumber !== routesBegun) return;
  const [, show] = Object.entries(SCREENS).find(([name]) => name in params) ?? ["", showLobby];
  closeScreen = show(site, params);
}

async function start() {
  try {
    const site = await fetchSite();
    learnGames(site.catalogue);
    learnAddress(site);
    addEventListener("hashchange", () => route(site));
    void route(site);
  } catch (error) {
    const heading = el("h1", "", "The page could not start");
    const again = el("div", "row", button("Try again", start, "primary"));
    showScreen(
      el("main", "page stack", heading, el("p", { role: "alert" }, explain(error)), again),
    );
  }
}

await start();
