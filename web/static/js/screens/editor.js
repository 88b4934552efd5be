/** The editor: a bot's code beside the match that it plays. */
/** @import { CodeBox } from "../editor/code.js" */
/** @import { Offer, Params, Screen, Site, Starter } from "../types.js" */

import { explain, fetchStarter } from "../api.js";
import { Bench } from "../editor/bench.js";
import { openCodeBox } from "../editor/code.js";
import { describeFields } from "../editor/fields.js";
import { gameNamed } from "../games/index.js";
import { fetchOwnEntrant, submitEntry } from "../league/api.js";
import { routeTo } from "../route.js";
import { draftKey, saved, session } from "../store.js";
import { houseBotChoice, languageChoice } from "../ui/choices.js";
import { button, choice, el, field, linkButton, showScreen, showTrouble } from "../ui/dom.js";

const ENTERED = "It plays in the next cup, unless you submit another.";
const SET_ASIDE = "It is stored, but it replaces no version that plays. The log says why.";

/** @type {Screen} */
export function showEditor(site, params) {
  const editor = new Editor(site, params);
  editor.open().catch((error) => showTrouble(explain(error)));
  return () => editor.close();
}

class Editor {
  /** @type {CodeBox | undefined} */
  #code;
  /** @type {Starter | undefined} Of the game and language whose code is in the box. */
  #starter;
  #entrant = "";
  #closing = new AbortController();
  #codePane = el("section", "code-pane");
  #fileName = el("b", "grow");
  #fields = el("section", { className: "fields", ariaLabel: "Fields", hidden: true });
  #fieldsButton = button("Fields", () => this.#toggleFields());
  #variant = el("select", "");
  #opponent = el("select", "");
  #room = el("input", { type: "text", placeholder: "a new one", maxLength: 24, size: 9 });
  #tryButton = button("Try", () => this.#try(), "primary");
  #stopButton = button("Stop", () => this.#rest());
  #submitButton = button("Submit", () => void this.#submit(), "primary");
  #who = el("span", "faint");
  /** The league that this editor writes for, if an entrant has come to do so. */
  #league;
  #game;
  #language;
  #bench;
  #site;

  /** @param {Site} site @param {Params} params */
  constructor(site, params) {
    this.#site = site;
    this.#league = params.editor === "league" && session.get("token") ? site.league : null;
    const games = this.#league ? [this.#league.game] : site.games.map((offer) => offer.name);
    this.#game = choice(games, params.game, (name) => gameNamed(name).title);
    const usual = this.#league ? (saved.get("language") ?? "python") : "javascript";
    this.#language = languageChoice(site, params.language ?? usual);
    this.#game.onchange = this.#language.onchange = () => {
      this.#load().catch((error) => showTrouble(explain(error)));
    };
    this.#bench = new Bench(site, (line) => this.#code?.goTo(line));
    this.#tryButton.title = "Ctrl-Enter";
    this.#tryButton.disabled = this.#submitButton.disabled = true;
    showScreen(el("main", "editor", this.#toolbar(), this.#codePane, this.#bench.element));
  }

  async open() {
    const { signal } = this.#closing;
    const fileBar = [
      this.#fileName,
      this.#fieldsButton,
      button("Start again", () => this.#startAgain()),
      button("Download", () => this.#download()),
    ];
    this.#codePane.append(el("div", "bar row", ...fileBar));
    const code = await openCodeBox(this.#codePane, this.#site.has_code_editor, () => this.#keep());
    if (signal.aborted) return code.close();
    this.#code = code;
    this.#codePane.append(this.#fields);
    addEventListener("keydown", (event) => this.#press(event), { signal, capture: true });
    if (this.#league) {
      this.#entrant = (await fetchOwnEntrant()).name;
      this.#who.textContent = `Entering as ${this.#entrant}`;
    }
    await this.#load();
  }

  close() {
    this.#closing.abort();
    this.#bench.close();
    this.#code?.close();
  }

  #toolbar() {
    const choices = [
      field("Game", this.#game),
      field("Variant", this.#variant),
      field("Language", this.#language),
      field("Opponent", this.#opponent),
    ];
    const [back, ...rest] = this.#league
      ? [linkButton("‹ League", "#league"), this.#who, this.#tryButton, this.#submitButton]
      : [linkButton("‹ Lobby", "#"), this.#stopButton, this.#tryButton];
    if (!this.#league) choices.push(field("Room", this.#room));
    const actions = el("div", "row actions", ...rest);
    return el("header", "bar row bottom", back, ...choices, actions);
  }

  /** Shows the draft of the chosen game and language, or else their starter. */
  async #load() {
    const [game, language] = [this.#game.value, this.#language.value];
    const starter = await fetchStarter(game, language);
    const isStale = game !== this.#game.value || language !== this.#language.value;
    if (isStale || this.#closing.signal.aborted) return;
    if (game !== this.#starter?.game) this.#offer(game);
    this.#starter = starter;
    this.#fields.replaceChildren(...describeFields(starter.schemas));
    this.#fileName.textContent = starter.bot_file;
    const draft =
      saved.get(draftKey(game, language, this.#entrant)) ?? saved.get(draftKey(game, language));
    this.#code?.show(draft ?? starter.files[starter.bot_file], language);
    if (this.#league) saved.set("language", language);
    const editor = this.#league ? "league" : "";
    history.replaceState(null, "", routeTo({ editor, game, language }));
    this.#tryButton.disabled = !this.#league && language !== "javascript";
    this.#submitButton.disabled = false;
    this.#bench.log.clear();
    this.#rest();
  }

  /** @param {string} game */
  #offer(game) {
    /** @type {Pick<Offer, "variant" | "variants" | "house_bots"> | undefined} */
    const offer = this.#league
      ? { ...this.#league, variants: [this.#league.variant] }
      : this.#site.games.find(({ name }) => name === game);
    if (!offer) return;
    const variants = [...new Set([...offer.variants, offer.variant])];
    this.#variant.replaceChildren(...choice(variants, "").options);
    this.#opponent.replaceChildren(...houseBotChoice(offer.house_bots, game).options);
    [this.#variant.value, this.#opponent.value] = [offer.variant, gameNamed(game).default_opponent];
  }

  #rest() {
    const say = (/** @type {string} */ headline, /** @type {string} */ text) =>
      this.#bench.rest(el("h2", "", headline), el("p", "faint", text));
    if (this.#league)
      return say("Edit, try, submit", "Try plays a house bot. Submit enters the next cup.");
    if (this.#language.value === "javascript")
      return say("Edit bl_act, and press Try", "Your bot runs in this browser.");
    return say(
      "Only JavaScript runs in the browser",
      `Download this file into a starter from the lobby${
        this.#site.league ? ", or open your invitation to the league to try it here" : ""
      }.`,
    );
  }

  #keep() {
    if (this.#starter && this.#code)
      saved.set(
        draftKey(this.#starter.game, this.#starter.language, this.#entrant),
        this.#code.text(),
      );
  }

  #files() {
    if (!this.#starter || !this.#code) return {};
    return { ...this.#starter.files, [this.#starter.bot_file]: this.#code.text() };
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!(event.ctrlKey || event.metaKey) || !["Enter", "s"].includes(event.key)) return;
    // Every change is saved already, and the browser would offer to save the page.
    event.preventDefault();
    if (event.key === "Enter") this.#tryButton.click();
  }

  async #try() {
    const [game, variant, fill] = [this.#game.value, this.#variant.value, this.#opponent.value];
    if (!this.#league) {
      const place = { room: this.#room.value.trim(), game, variant, fill };
      return this.#bench.playInBrowser(this.#code?.text() ?? "", place);
    }
    await this.#whileBusy(() => this.#bench.playInLeague(this.#files(), fill));
  }

  async #submit() {
    this.#bench.log.clear();
    const signal = this.#bench.rest(el("p", { role: "status" }, "Building your bot…"));
    await this.#whileBusy(async () => {
      try {
        const { id, version, warning, is_set_aside } = await submitEntry(this.#files());
        if (signal.aborted) return;
        const [headline, advice] = is_set_aside
          ? [el("h2", "alarm", `Version ${version} cannot play`), SET_ASIDE]
          : [el("h2", "", `Version ${version} is entered`), ENTERED];
        const page = linkButton("Your bot's page", routeTo({ bot: String(id) }));
        this.#bench.rest(headline, el("p", "faint", advice), page);
        if (warning) this.#bench.complain(explain(warning));
      } catch (error) {
        this.#bench.rest(el("h2", "alarm", "Not entered"), el("p", "", "The log says why."));
        this.#bench.complain(explain(error));
      }
    });
  }

  /** The server does one thing at a time for an entrant. @param {() => Promise<void>} work */
  async #whileBusy(work) {
    const controls = [this.#tryButton, this.#submitButton, this.#language];
    controls.forEach((control) => (control.disabled = true));
    await work();
    controls.forEach((control) => (control.disabled = false));
  }

  #toggleFields() {
    this.#fields.hidden = !this.#fields.hidden;
    this.#fieldsButton.ariaExpanded = String(!this.#fields.hidden);
  }

  #startAgain() {
    if (this.#starter && confirm("Replace your code with the starter? Undo brings it back."))
      this.#code?.replace(this.#starter.files[this.#starter.bot_file]);
  }

  #download() {
    if (!this.#starter || !this.#code) return;
    const href = URL.createObjectURL(new Blob([this.#code.text()]));
    el("a", { href, download: this.#starter.bot_file }).click();
    URL.revokeObjectURL(href);
  }
}
