/** The menus that say what Try plays, and where. */
/** @import { Site } from "../types.js" */
/** @import { Bench } from "./bench.js" */
/** @import { Bot } from "./types.js" */

import { gameNamed } from "../games/index.js";
import { challengeWithDraft, tryEntry } from "../league/api.js";
import { houseBotChoice } from "../ui/choices.js";
import { choice, el, field } from "../ui/dom.js";
import { browserLanguages } from "./runtimes.js";
import { commandFor, matchSummary } from "./summary.js";

/** @type {Record<string, string>} */
const PLACES = { browser: "This browser", server: "The server" };

export class TryChoices {
  #variant = el("select", "");
  #opponent = el("select", "");
  #place = choice(Object.keys(PLACES), "browser", (place) => PLACES[place]);
  #seed = el("input", { type: "text", inputMode: "numeric", placeholder: "random", size: 6 });
  #room = el("input", { type: "text", placeholder: "none", maxLength: 24, size: 9 });
  #rivals = el("optgroup", { label: "Challenge an entrant" });
  #placeField = field("Runs in", this.#place);
  #seedField = field("Seed", this.#seed);
  #game = "";
  #canRunInBrowser = false;
  #site;
  #league;

  /** @param {Site} site @param {Site["league"]} league The one whose settings are played, if any. */
  constructor(site, league) {
    this.#site = site;
    this.#league = league;
    this.#seed.title = "The same seed gives the same match";
    this.#room.title = "Name a room to play live, and to meet other people's bots";
    this.#place.onchange = this.#opponent.onchange = () => this.#hideUnused();
    this.fields = [
      field("Variant", this.#variant),
      field("Opponent", this.#opponent),
      league ? this.#placeField : field("Room", this.#room),
      this.#seedField,
    ];
    this.fields[0].hidden = league !== null;
    this.fields[1].classList.add("wide");
  }

  /** @param {string} game @param {string} language @param {string[]} rivals */
  offer(game, language, rivals) {
    this.#canRunInBrowser = browserLanguages(this.#site).includes(language);
    this.#place.options[0].disabled = !this.#canRunInBrowser;
    this.#place.value = this.#canRunInBrowser ? "browser" : "server";
    this.#hideUnused();
    const offer = this.#league
      ? { ...this.#league, variants: [] }
      : this.#site.games.find(({ name }) => name === game);
    if (!offer || game === this.#game) return;
    this.#game = game;
    const variants = [...new Set([...offer.variants, offer.variant])];
    this.#variant.replaceChildren(...choice(variants, "").options);
    this.#opponent.replaceChildren(...houseBotChoice(offer.house_bots, game).options);
    this.#rivals.replaceChildren(...choice(rivals.toSorted(), "").options);
    if (this.#league && rivals.length > 0) this.#opponent.append(this.#rivals);
    [this.#variant.value, this.#opponent.value] = [offer.variant, gameNamed(game).default_opponent];
  }

  canTry() {
    return this.#canRunInBrowser || this.#league !== null;
  }

  isOnServer() {
    return this.#league !== null && (this.#place.value === "server" || this.#isChallenge());
  }

  /** @param {Bench} bench @param {Bot} bot @param {string} name */
  async play(bench, bot, name) {
    const [variant, opponent] = [this.#variant.value, this.#opponent.value];
    const playOnServer = this.#isChallenge() ? challengeWithDraft : tryEntry;
    if (this.isOnServer()) return bench.playInLeague(() => playOnServer(bot.files, opponent));
    const [room, seedText] = [this.#room.value.trim(), this.#seed.value.trim()];
    if (room) return bench.playLive(bot, { room, variant, fill: opponent });
    if (!/^\d{0,15}$/.test(seedText)) {
      bench.rest(el("p", "faint", "Leave Seed empty for a new match each time."));
      return bench.sumUp(el("h2", "alarm", "A seed is a whole number of up to 15 digits"));
    }
    const seed = seedText ? Number(seedText) : undefined;
    const is_for_league = this.#league !== null;
    const outcome = await bench.practise(bot, { name, variant, opponent, seed, is_for_league });
    if (!outcome) return;
    bench.showPractice(outcome, 0);
    const again = el("summary", "", `Seed ${outcome.matches[0].result.seed}`);
    const advice = "Type this seed above to play the same match again. Or press Download, and run:";
    const command = el("code", "", commandFor(bot, outcome, opponent));
    const details = el("details", "faint", again, el("p", "", advice), command);
    bench.sumUp(...matchSummary(outcome, opponent), details);
  }

  /** Another entrant's code never leaves the server, so a challenge is played there. */
  #isChallenge() {
    return this.#opponent.selectedOptions[0]?.parentElement === this.#rivals;
  }

  #hideUnused() {
    this.#placeField.hidden = this.#isChallenge();
    this.#seedField.hidden = this.isOnServer();
  }
}
