/** The editor's bot in a live room. It takes a whole side, over the WebSocket. */
/** @import { Observed, ServerMessage, Welcome } from "../types.js" */
/** @import { Clone, LogLine, Runtime } from "./types.js" */

import { ServerSocket } from "../server-socket.js";
import { playerName, randomHex, session } from "../store.js";
import { distinctProblems } from "./log.js";

/** A longer message would close the socket. */
const MAX_ACTION_BYTES = 8000;

/**
 * @typedef {object} LiveListener
 * @property {(welcome: Welcome) => void} seated
 * @property {(line: LogLine) => void} log
 * @property {(problem?: string) => void} done The match has ended, or the bot cannot go on.
 *
 * @typedef {object} LiveSeat
 * @property {Promise<Clone>} clone
 * @property {Observed} [newest]
 * @property {Observed} [asked] What its clone was last given.
 * @property {boolean} [isThinking]
 */

export class LivePlay {
  /** @type {Map<number, LiveSeat>} */
  #seats = new Map();
  #token = "";
  #isClosed = false;
  #isNewProblem = distinctProblems();
  /** @type {ServerSocket} */
  #connection;
  #runtime;
  #listener;

  /**
   * @param {Runtime} runtime
   * @param {{ room: string, game: string, variant: string, fill: string }} place
   * @param {LiveListener} listener
   */
  constructor(runtime, place, listener) {
    this.#runtime = runtime;
    this.#listener = listener;
    const who = { name: playerName(), id: randomHex(16), password: session.get("password") };
    const join = { type: "join", v: 1, role: "player", seats: "all", ...who, ...place };
    this.#connection = new ServerSocket({
      open: () => this.#connection.ask(join),
      beat: () => this.#send("ping"),
      message: (message) => this.#receive(message),
    });
  }

  close() {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#send("bye");
    this.#connection.close();
  }

  /** @param {string} [problem] */
  #finish(problem) {
    if (this.#isClosed) return;
    this.close();
    this.#listener.done(problem);
  }

  /** @param {string} type @param {object} [fields] */
  #send(type, fields) {
    if (this.#token) this.#connection.send({ type, token: this.#token, ...fields });
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    switch (message.type) {
      case "welcome":
        return this.#sit(message);
      case "obs":
        return this.#see(message).catch((error) => this.#finish(error.message));
      case "warning":
        return this.#listener.log({ text: message.message, isProblem: true });
      case "end":
        return this.#finish();
      case "error":
        return this.#finish(message.message);
    }
  }

  /** @param {Welcome} welcome */
  #sit(welcome) {
    // After a short loss of the link, the same seats come back.
    if (welcome.token === this.#token) return;
    if (this.#token) return this.#finish("The server has lost this match.");
    this.#token = welcome.token;
    for (const seat of welcome.seats) {
      const clone = this.#runtime.startClone((text, isProblem) => {
        if (isProblem && !this.#isNewProblem(text)) return;
        const turn = this.#seats.get(seat)?.asked?.obs.turn ?? 0;
        this.#listener.log({ turn, seat, text, isProblem });
      });
      clone.catch((error) => this.#finish(error.message));
      this.#seats.set(seat, { clone });
    }
    this.#listener.seated(welcome);
  }

  /** A clone that is thinking is given only the newest observation, when it is free. @param {Observed} observed */
  async #see(observed) {
    const seat = this.#seats.get(observed.seat);
    if (!seat || observed.tick <= (seat.newest?.tick ?? -1)) return;
    seat.newest = observed;
    if (seat.isThinking) return;
    seat.isThinking = true;
    const clone = await seat.clone;
    while (seat.asked !== seat.newest && !this.#isClosed) {
      const asked = (seat.asked = seat.newest);
      const json = await clone.answer(JSON.stringify(asked.obs));
      this.#send("act", { tick: asked.tick, seat: asked.seat, action: readAction(json) });
    }
    seat.isThinking = false;
  }
}

/** @param {string} json */
function readAction(json) {
  if (new TextEncoder().encode(json).length > MAX_ACTION_BYTES)
    throw new Error(`An action may have at most ${MAX_ACTION_BYTES} bytes of JSON.`);
  // Python writes these bare, which is no JSON. As text, they get the server's warning.
  return JSON.parse(
    json.replace(/("(?:[^"\\]|\\.)*")|NaN|-?Infinity/g, (all, text) => text ?? `"${all}"`),
  );
}
