/** A JavaScript bot in this browser: it takes a side over the WebSocket, with a worker a seat. */
/** @import { FromWorker, LogLine, Observed, ServerMessage, Welcome } from "../types.js" */

import { explain, simulate } from "../api.js";
import { ServerSocket } from "../server-socket.js";
import { playerName, randomHex, session } from "../store.js";

/** As long as a program has for its first answer. */
const PATIENCE_MS = 10_000;
/** A longer message would close the socket. */
const MAX_ACTION_BYTES = 8000;
/** The most warnings about one seat's simulations that are shown. */
const MAX_WARNINGS = 20;

/**
 * @typedef {object} WorkersListener
 * @property {(welcome: Welcome) => void} seated
 * @property {(line: LogLine) => void} log
 * @property {(problem?: string) => void} done The match has ended, or the bot cannot go on.
 */

/** One seat's worker. While it thinks it is sent nothing new. */
class SeatWorker {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Observed | undefined} */
  #asked;
  /** @type {Observed | undefined} The newest observation, if it has yet to be asked. */
  #waiting;
  #newestTick = -1;
  /** The requests are answered one at a time, in order. */
  #simulations = Promise.resolve();
  /** @type {Set<string>} Each is shown once. */
  #warnings = new Set();
  #isClosed = false;
  /** @type {number | undefined} Runs while the worker is loading or thinking. */
  #timer;
  #botWorkers;
  #seat;

  /** @param {BotWorkers} botWorkers @param {number} seat @param {string} code */
  constructor(botWorkers, seat, code) {
    this.#botWorkers = botWorkers;
    this.#seat = seat;
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () => botWorkers.finish("This browser could not start a worker.");
    this.#give({ code });
  }

  /** @param {Observed} observed */
  see(observed) {
    if (observed.tick <= this.#newestTick) return;
    [this.#newestTick, this.#waiting] = [observed.tick, observed];
    if (this.#timer === undefined) this.#askNext();
  }

  close() {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }

  /** @param {object} work */
  #give(work) {
    const problem = `Your bot has given no answer for ${PATIENCE_MS / 1000} s. Is it in an endless loop?`;
    this.#timer = setTimeout(() => this.#botWorkers.finish(problem), PATIENCE_MS);
    this.#worker.postMessage(work);
  }

  #askNext() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#waiting) return;
    [this.#asked, this.#waiting] = [this.#waiting, undefined];
    this.#give({ seen: this.#asked.obs });
  }

  /** @param {string} json The rollouts. */
  async #simulate(json) {
    if (this.#isClosed) return;
    const { game, listener } = this.#botWorkers;
    const { reply, warnings } = await simulate(
      game,
      this.#asked?.obs ?? {},
      JSON.parse(json),
    ).catch((error) => ({ reply: { simulated: null, error: explain(error) }, warnings: [] }));
    for (const text of warnings.filter((text) => !this.#warnings.has(text))) {
      if (this.#warnings.size >= MAX_WARNINGS) break;
      this.#warnings.add(text);
      listener.log({ text, isProblem: true });
    }
    this.#worker.postMessage({ reply });
  }

  /** @param {FromWorker} message */
  #hear(message) {
    if (message.kind === "crash") return this.#botWorkers.finish(message.text);
    if (message.kind === "simulate") {
      this.#simulations = this.#simulations.then(() => this.#simulate(message.json));
      return;
    }
    if (message.kind === "log") {
      const turn = this.#asked?.obs.turn ?? 0;
      return this.#botWorkers.listener.log({ turn, seat: this.#seat, text: message.text });
    }
    if (message.kind === "action" && this.#asked) this.#botWorkers.act(this.#asked, message.json);
    this.#askNext();
  }
}

export class BotWorkers {
  /** @type {Map<number, SeatWorker>} */
  #workers = new Map();
  #token = "";
  /** @type {ServerSocket} */
  #connection;
  #code;

  /**
   * @param {string} code
   * @param {{ room: string, game: string, variant: string, fill: string }} place
   * @param {WorkersListener} listener
   */
  constructor(code, place, listener) {
    this.#code = code;
    this.listener = listener;
    this.game = place.game;
    const who = { name: playerName(), id: randomHex(16), password: session.get("password") };
    const join = { type: "join", v: 1, role: "player", seats: "all", ...who, ...place };
    this.#connection = new ServerSocket({
      open: () => this.#connection.ask(join),
      beat: () => this.#send("ping"),
      message: (message) => this.#receive(message),
    });
  }

  /** @param {Observed} observed @param {string} json */
  act({ tick, seat }, json) {
    if (new TextEncoder().encode(json).length > MAX_ACTION_BYTES)
      return this.finish(`An action may have at most ${MAX_ACTION_BYTES} bytes of JSON.`);
    this.#send("act", { tick, seat, action: JSON.parse(json) });
  }

  /** @param {string} [problem] */
  finish(problem) {
    this.close();
    this.listener.done(problem);
  }

  close() {
    this.#send("bye");
    this.#connection.close();
    this.#workers.forEach((worker) => worker.close());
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
        return this.#workers.get(message.seat)?.see(message);
      case "warning":
        return this.listener.log({ text: message.message, isProblem: true });
      case "end":
        return this.finish();
      case "error":
        return this.finish(message.message);
    }
  }

  /** @param {Welcome} welcome */
  #sit(welcome) {
    // After a short loss of the link, the same seats come back.
    if (welcome.token === this.#token) return;
    if (this.#token) return this.finish("The server has lost this match.");
    this.#token = welcome.token;
    for (const seat of welcome.seats)
      this.#workers.set(seat, new SeatWorker(this, seat, this.#code));
    this.listener.seated(welcome);
  }

  /** Tells the room that it need wait for nobody else. */
  ready() {
    this.#send("ready");
  }
}
