/** The editor: a bot's code beside the match that it plays. With `lesson`, it is the course. */
/** @import { Params, Screen, Site } from "../types.js" */
/** @import { Work } from "../editor/types.js" */

import { explain, fetchStarter } from "../api.js";
import { Course } from "../course/course.js";
import { fetchWork } from "../editor/api.js";
import { Bench } from "../editor/bench.js";
import { CodePane } from "../editor/code-pane.js";
import { browserLanguages, warmUp } from "../editor/runtimes.js";
import { Submitter } from "../editor/submit.js";
import { TryChoices } from "../editor/try-choices.js";
import { gameNamed } from "../games/index.js";
import { routeTo } from "../route.js";
import { playerName, saved, session } from "../store.js";
import { languageName } from "../ui/choices.js";
import { button, choice, el, field, linkButton, showScreen } from "../ui/dom.js";

/** @type {Screen} */
export function showEditor(site, params) {
  const closing = new AbortController();
  const open = async () => {
    showNotice(el("p", { role: "status" }, "Opening the editor…"));
    try {
      // Until it is known whose editor this is, it shows no code.
      const work = site.league && session.get("token") ? await fetchWork() : undefined;
      if (closing.signal.aborted) return;
      if (work === null) return showNotice(...signedOut());
      await new Editor(site, params, work, closing.signal).open();
    } catch (error) {
      if (closing.signal.aborted) return;
      const again = button("Try again", () => void open(), "primary");
      showNotice(el("p", { role: "alert" }, explain(error)), again);
    }
  };
  void open();
  return () => closing.abort();
}

/** @param {...Node} content */
function showNotice(...content) {
  const card = el("section", "card stack", el("h1", "", "The editor"), ...content);
  showScreen(el("main", "editor-notice stack", card, linkButton("‹ Lobby", "#")));
}

function signedOut() {
  const text = "Your link to the league no longer works. Ask the organiser for a new one.";
  return [el("p", { role: "alert" }, text), linkButton("Go to the league", "#league", "primary")];
}

class Editor {
  #tryButton = button("Try", () => void this.#try(), "primary");
  #stopButton = button("Stop", () => this.#bench.stopPractice() || this.#rest());
  #submitButton = button("Submit", () => void this.#submit(), "primary");
  #otherMode = linkButton("", "#");
  /** The server does one thing at a time for an entrant. */
  #isServerBusy = false;
  #isLoading = true;
  /** @type {Course | undefined} */
  #course;
  /** The league that this editor writes for, if an entrant has come to do so. */
  #league;
  #choices;
  #submitter;
  #game;
  #language;
  #pane;
  #bench;
  #site;
  #work;
  #signal;

  /** @param {Site} site @param {Params} params @param {Work | undefined} work @param {AbortSignal} signal */
  constructor(site, params, work, signal) {
    this.#site = site;
    this.#work = work;
    this.#signal = signal;
    this.#league = params.editor === "league" && work ? site.league : null;
    const isCourse = "lesson" in params;
    const offered = this.#league ? [this.#league.game] : site.games.map((offer) => offer.name);
    const games = offered.filter((game) => gameNamed(game).has_starters);
    if (games.length === 0) throw new Error("this server has no game with a starter to edit");
    const usualGame = work ? (site.league?.game ?? "") : "";
    this.#game = choice(games, params.game ?? usualGame, (name) => gameNamed(name).title);
    const languages = isCourse ? browserLanguages(site) : site.languages;
    const lastUsed = work?.drafts[0]?.language ?? work?.newest?.language ?? saved.get("language");
    const usual = lastUsed ?? (isCourse || work ? "python" : "javascript");
    this.#language = choice(languages, params.language ?? usual, languageName);
    this.#game.onchange = this.#language.onchange = () => void this.#reload();

    this.#tryButton.title = "Ctrl-Enter";
    this.#pane = new CodePane([this.#stopButton, this.#tryButton, this.#submitButton]);
    this.#bench = new Bench(site, {
      goTo: (line) => this.#pane.box?.goTo(line),
      markError: (line) => this.#pane.box?.markError(line),
    });
    this.#choices = new TryChoices(site, this.#league);
    this.#submitter = new Submitter(work?.name ?? "", this.#bench, this.#pane, signal);
    if (isCourse) {
      this.#course = new Course(this.#bench, params.lesson, () => this.#showAddress(), signal);
      this.#tryButton.textContent = "Run";
    }
  }

  async open() {
    const parts = [this.#course?.element ?? [], this.#pane.element, this.#bench.element].flat();
    showScreen(el("main", this.#course ? "editor course" : "editor", this.#toolbar(), ...parts));
    this.#enableControls();
    await this.#pane.open(this.#site);
    if (this.#signal.aborted) return this.#pane.close();
    this.#signal.addEventListener("abort", () => [this.#bench, this.#pane].map((it) => it.close()));
    const listening = { signal: this.#signal, capture: true };
    addEventListener("keydown", (event) => this.#press(event), listening);
    await this.#load(this.#work);
    if (this.#isForLeague()) await this.#whileServerIsBusy(() => this.#submitter.resume());
  }

  #toolbar() {
    const back = this.#league ? linkButton("‹ League", "#league") : linkButton("‹ Lobby", "#");
    const who = this.#work ? [el("span", "faint", `Entering as ${this.#work.name}`)] : [];
    this.#otherMode.textContent = this.#course ? "Free play" : "Lessons";
    return el(
      "header",
      "bar row bottom",
      el("h1", "unseen", this.#course ? "The course" : "The editor"),
      back,
      field("Game", this.#game),
      field("Language", this.#language),
      ...(this.#course ? [] : this.#choices.fields),
      el("div", "row links", ...who, this.#otherMode),
    );
  }

  /** Whether the code is for the league's game, and its author is an entrant. */
  #isForLeague() {
    return this.#work !== undefined && this.#game.value === this.#site.league?.game;
  }

  async #reload() {
    this.#isLoading = true;
    this.#enableControls();
    try {
      await this.#load(this.#work && ((await fetchWork()) ?? this.#work));
    } catch (error) {
      const again = button("Try again", () => void this.#reload(), "primary");
      this.#bench.rest(el("p", { role: "alert" }, explain(error)), again);
    }
  }

  /** Shows the author's code for the chosen game and language. @param {Work | undefined} work */
  async #load(work) {
    const [game, language] = [this.#game.value, this.#language.value];
    const [starter, material] = await Promise.all([
      fetchStarter(game, language),
      this.#course && Course.fetchMaterial(game),
    ]);
    const isStale = game !== this.#game.value || language !== this.#language.value;
    if (isStale || this.#signal.aborted) return;
    const [entrant, kept] = [work?.name ?? "", this.#isForLeague() ? work : undefined];
    if (material) this.#course?.show(material, { game, language, entrant }, kept);
    const firstCode = this.#course?.firstCode() ?? starter.files[starter.bot_file];
    this.#pane.show(starter, firstCode, entrant, kept);
    this.#choices.offer(game, language, work?.rivals ?? []);
    if (browserLanguages(this.#site).includes(language)) warmUp(language);
    saved.set("language", language);
    this.#isLoading = false;
    this.#enableControls();
    this.#showAddress();
    this.#bench.log.clear();
    this.#rest();
  }

  #showAddress() {
    const [game, language] = [this.#game.value, this.#language.value];
    const free = { editor: this.#league ? "league" : "", game, language };
    const lesson = { ...free, lesson: this.#course?.lessonName() ?? "" };
    history.replaceState(null, "", routeTo(this.#course ? lesson : free));
    this.#otherMode.href = routeTo(this.#course ? free : lesson);
  }

  #enableControls() {
    const isBusy = this.#isLoading || this.#isServerBusy;
    const focused = document.activeElement;
    this.#tryButton.disabled = isBusy || !this.#choices.canTry();
    this.#submitButton.disabled = isBusy;
    this.#submitButton.hidden = !this.#isForLeague();
    this.#game.disabled = this.#language.disabled = this.#isServerBusy;
    // A control that is switched off would drop the keyboard's place.
    if (focused?.matches(":disabled")) this.#stopButton.focus();
  }

  #rest() {
    const say = (/** @type {string} */ headline, /** @type {string} */ text) =>
      this.#bench.rest(el("h2", "", headline), el("p", "faint", text));
    if (this.#course) return this.#course.rest();
    if (this.#league)
      return say("Edit, try, submit", "Try plays a house bot. Submit enters your bot.");
    if (this.#choices.canTry())
      return say(
        "Edit bl_act, and press Try",
        "Your bot runs in this browser. Fields shows what it sees, and how it can print and draw.",
      );
    const languages = browserLanguages(this.#site).map(languageName).join(" and ");
    const orLeague = this.#site.league ? ", or open your link to the league to try it here" : "";
    return say(`The browser runs only ${languages}`, `Press Download to get this bot${orLeague}.`);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!(event.ctrlKey || event.metaKey) || !["Enter", "s"].includes(event.key)) return;
    // Every change is saved already, and the browser would offer to save the page.
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Enter") this.#tryButton.click();
  }

  async #try() {
    const [bot, name] = [this.#pane.bot(), this.#work?.name ?? playerName()];
    if (!bot) return;
    if (this.#course) return this.#course.run(bot, name);
    const play = () => this.#choices.play(this.#bench, bot, name);
    await (this.#choices.isOnServer() ? this.#whileServerIsBusy(play) : play());
  }

  async #submit() {
    const bot = this.#pane.bot();
    if (bot) await this.#whileServerIsBusy(() => this.#submitter.submit(bot));
  }

  /** @param {() => Promise<unknown>} work */
  async #whileServerIsBusy(work) {
    this.#isServerBusy = true;
    this.#enableControls();
    await work();
    this.#isServerBusy = false;
    this.#enableControls();
  }
}
