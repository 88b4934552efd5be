/** The editor's other half, where a bot is tried: the match, and the log under it. */
/** @import { Files, Site } from "../types.js" */

import { explain, fetchNotes } from "../api.js";
import { tryEntry } from "../league/api.js";
import { openReplay } from "../screens/replay.js";
import { Room } from "../screens/room.js";
import { playerName, randomHex } from "../store.js";
import { el } from "../ui/dom.js";
import { BotWorkers } from "./bot-workers.js";
import { LogPanel } from "./log.js";

const FORFEITED = { winner: 1, forfeit: "By forfeit; the log says why" };

export class Bench {
  #screen = el("div", "screen");
  /** Aborted when the next try begins. */
  #attempt = new AbortController();
  #site;

  /** @param {Site} site @param {(line: number) => void} goTo Shows a line of the code. */
  constructor(site, goTo) {
    this.#site = site;
    this.log = new LogPanel(goTo);
    this.element = el("section", "bench", this.#screen, this.log.element);
  }

  /** Ends what is being tried, and shows `words` in its place. @param {...(Node | string)} words */
  rest(...words) {
    this.close();
    this.#attempt = new AbortController();
    this.#screen.replaceChildren(el("div", "stage resting stack", ...words));
    return this.#attempt.signal;
  }

  /** @param {string} text */
  complain(text) {
    this.log.add({ text, isProblem: true });
  }

  close() {
    this.#attempt.abort();
  }

  /**
   * Plays a live match. With no `room` it is in a new one, and starts as soon as it can.
   * @param {string} code @param {{ room: string, game: string, variant: string, fill: string }} place
   */
  playInBrowser(code, place) {
    const signal = this.#begin("Taking seats…");
    const name = place.room || `${playerName().slice(0, 8)}-${randomHex(2)}`;
    /** @type {Room | undefined} */
    let room;
    const botWorkers = new BotWorkers(
      code,
      { ...place, room: name },
      {
        seated: ({ room: watch, key }) => {
          if (!place.room) botWorkers.ready();
          room = new Room(this.#site, { watch, key: key ?? "" }, this.#screen);
        },
        log: (line) => this.log.add(line),
        done: (problem) => {
          if (problem) this.#fail(problem);
        },
      },
    );
    // The bot cannot outlive the page, so its room is given up at once.
    addEventListener("pagehide", () => botWorkers.close(), { signal });
    signal.onabort = () => {
      botWorkers.close();
      room?.close();
    };
  }

  /** Has the server play the whole match, and replays it. @param {Files} files @param {string} opponent */
  async playInLeague(files, opponent) {
    const signal = this.#begin("Building your bot, and playing the match…");
    try {
      const { recording, result, forfeit } = await tryEntry(files, opponent);
      const notes = await fetchNotes(recording);
      if (signal.aborted) return;
      const ruling = Promise.resolve(forfeit ? FORFEITED : {});
      const replay = openReplay(this.#site, { replay: recording }, ruling, this.#screen);
      signal.onabort = replay.close;
      const lines = notes.flatMap(({ turn, seat, log }) =>
        log === null ? [] : [{ turn, seat, text: log, isProblem: log.startsWith("warning: ") }],
      );
      // Warnings come last, where no chatter hides them.
      lines.sort((first, second) => Number(first.isProblem) - Number(second.isProblem));
      for (const line of lines) this.log.add({ ...line, seek: () => replay.seekTurn(line.turn) });
      if (forfeit) this.complain(`Forfeit: ${forfeit}`);
      else this.log.add({ text: `The match ends ${result.score.join("–")}, your score first.` });
    } catch (error) {
      if (!signal.aborted) this.#fail(explain(error));
    }
  }

  /** @param {string} text */
  #begin(text) {
    this.log.clear();
    return this.rest(el("p", { role: "status" }, text));
  }

  /** @param {string} problem */
  #fail(problem) {
    this.complain(problem);
    this.rest(el("h2", "alarm", "That did not work"), el("p", "", "The log says why."));
  }
}
