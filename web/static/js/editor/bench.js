/** The editor's other half, where a bot is tried: what happened, the match, and the log. */
/** @import { Trial } from "../league/types.js" */
/** @import { Site } from "../types.js" */
/** @import { Bot, LogLine, PracticeOutcome, PracticeRequest } from "./types.js" */

import { explain, fetchNotes } from "../api.js";
import { openReplay } from "../screens/replay.js";
import { Room } from "../screens/room.js";
import { el } from "../ui/dom.js";
import { LivePlay } from "./live-play.js";
import { crashedLine, LogPanel } from "./log.js";
import { Practice } from "./practice.js";
import { startRuntime } from "./runtimes.js";

/**
 * @typedef {object} CodeLines
 * @property {(line: number) => void} goTo
 * @property {(line: number | undefined) => void} markError
 */

export class Bench {
  #summary = el("div", { className: "summary", role: "status" });
  #screen = el("div", "screen");
  /** Aborted when the next try begins. */
  #attempt = new AbortController();
  /** @type {Practice | undefined} While it plays. */
  #practice;
  #closeReplay = () => {};
  #site;
  #code;

  /** @param {Site} site @param {CodeLines} code */
  constructor(site, code) {
    this.#site = site;
    this.#code = code;
    this.log = new LogPanel(code.goTo);
    const traits = { className: "bench", ariaLabel: "What happened" };
    this.element = el("section", traits, this.#summary, this.#screen, this.log.element);
  }

  /** Ends what is being tried, and shows `words` in its place. @param {...(Node | string)} words */
  rest(...words) {
    this.close();
    this.#attempt = new AbortController();
    this.#summary.replaceChildren();
    this.#screen.classList.remove("no-winner");
    this.#screen.replaceChildren(el("div", "stage resting stack", ...words));
    return this.#attempt.signal;
  }

  /** Shows `words` above the match. @param {...(Node | string)} words */
  sumUp(...words) {
    this.#summary.replaceChildren(...words);
  }

  /** @param {string} text */
  complain(text) {
    this.log.add({ text, isProblem: true });
    this.#code.markError(crashedLine(text));
  }

  /** Ends a practice as it stands, so that its replay is shown. Returns whether one was playing. */
  stopPractice() {
    const practice = this.#practice;
    this.#practice = undefined;
    practice?.stop();
    return practice !== undefined;
  }

  close() {
    this.#attempt.abort();
    this.#practice = undefined;
    this.#closeReplay();
  }

  /**
   * Plays as fast as the bot answers. There is no outcome if it could not, or was given up.
   * @param {Bot} bot @param {PracticeRequest} request
   */
  async practise(bot, request) {
    const { signal, showStatus } = this.#begin("Starting…");
    const practice = (this.#practice = new Practice(showStatus));
    try {
      const outcome = await practice.play(bot, request, signal);
      return signal.aborted ? undefined : outcome;
    } catch (error) {
      if (!signal.aborted) this.#fail(explain(error));
    } finally {
      if (this.#practice === practice) this.#practice = undefined;
    }
  }

  /** Replays one match of a practice, with its log. @param {PracticeOutcome} outcome @param {number} match */
  showPractice({ matches, lines, crash }, match) {
    // A warning is given only once, so it belongs to every match.
    const own = lines.filter((line) => line.match === match || line.isProblem);
    const { recording, result } = matches[match];
    this.#replay(recording, {}, crash ? [...own, crash] : own);
    // A drill's try and a match that was stopped have no winner to announce.
    this.#screen.classList.toggle("no-winner", ["turn_limit", "stopped"].includes(result.reason));
    if (crash) this.#code.markError(crashedLine(crash.text));
  }

  /** Plays a live match. @param {Bot} bot @param {{ room: string, variant: string, fill: string }} place */
  async playLive(bot, place) {
    const { signal, showStatus } = this.#begin("Starting…");
    try {
      const runtime = await startRuntime(bot, signal, showStatus);
      if (signal.aborted) return;
      showStatus("Taking seats…");
      const where = { ...place, game: bot.game };
      const live = new LivePlay(runtime, where, {
        seated: ({ room: watch, key }) => {
          const room = new Room(this.#site, { watch, key: key ?? "" }, this.#screen);
          signal.addEventListener("abort", () => room.close());
        },
        log: (line) => signal.aborted || this.log.add(line),
        done: (problem) => problem && this.#fail(problem),
      });
      // The bot cannot outlive the page, so its room is given up at once.
      addEventListener("pagehide", () => live.close(), { signal });
      signal.addEventListener("abort", () => live.close());
    } catch (error) {
      if (!signal.aborted) this.#fail(explain(error));
    }
  }

  /** Has the server run the bot for a whole match, and replays it. @param {() => Promise<Trial>} play */
  async playInLeague(play) {
    const { signal } = this.#begin("Building your bot, and playing the match…");
    try {
      const { recording, result, forfeit, rivals_forfeit } = await play();
      const notes = await fetchNotes(recording);
      if (signal.aborted) return;
      const lines = notes.flatMap(({ turn, seat, log }) =>
        log === null ? [] : [{ turn, seat, text: log, isProblem: log.startsWith("warning: ") }],
      );
      const byForfeit = { winner: forfeit ? 1 : 0, forfeit: "By forfeit; the log says why" };
      const ruling = forfeit || rivals_forfeit ? byForfeit : {};
      this.#replay(recording, ruling, lines);
      if (forfeit ?? rivals_forfeit) this.complain(`Forfeit: ${forfeit ?? rivals_forfeit}`);
      else this.log.add({ text: `The match ends ${result.score.join("–")}, your score first.` });
    } catch (error) {
      if (!signal.aborted) this.#fail(explain(error));
    }
  }

  /** @param {string} recording @param {object} ruling @param {LogLine[]} lines */
  #replay(recording, ruling, lines) {
    this.#closeReplay();
    const params = { replay: recording };
    const replay = openReplay(this.#site, params, Promise.resolve(ruling), this.#screen);
    this.#closeReplay = () => {
      replay.close();
      this.#closeReplay = () => {};
    };
    this.log.clear();
    // Problems come last, where no chatter hides them.
    for (const line of lines.toSorted((a, b) => Number(!!a.isProblem) - Number(!!b.isProblem)))
      this.log.add({ ...line, seek: () => replay.seekTurn(line.turn ?? 0) });
  }

  /** @param {string} text */
  #begin(text) {
    this.log.clear();
    this.#code.markError(undefined);
    const status = el("p", "", text);
    const signal = this.rest(status);
    this.element.scrollIntoView({ block: "nearest" });
    return { signal, showStatus: (/** @type {string} */ now) => void (status.textContent = now) };
  }

  /** @param {string} problem */
  #fail(problem) {
    this.complain(problem);
    this.rest(el("p", "faint", "There is no match to show."));
    this.sumUp(el("h2", "alarm", "That did not work"), el("p", "", "The log says why."));
  }
}
