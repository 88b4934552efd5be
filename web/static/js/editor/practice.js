/** Plays a match or a lesson's tries as fast as the bot answers. The server applies the rules. */
/** @import { Bot, Clone, FromPractice, PracticeLine, PracticeOutcome } from "./types.js" */
/** @import { PracticeRequest, Runtime, Seen } from "./types.js" */

import { explain } from "../api.js";
import { fetchPassQuery } from "./api.js";
import { distinctProblems } from "./log.js";
import { startRuntime } from "./runtimes.js";

/** The server takes no longer line from a program. */
const MAX_ACTION_CHARACTERS = 64 * 1024;
const STATUS_GAP_MS = 200;
const CONNECTION_LOST = "The connection to the server was lost. Your code is safe; try again.";

export class Practice {
  /** @type {PracticeLine[]} */
  #lines = [];
  /** @type {PracticeLine | undefined} */
  #crash;
  /** @type {Map<string, { clone: Promise<Clone>, place: Seen }>} By match and seat. */
  #players = new Map();
  #stopping = new AbortController();
  #stopped = new Promise((done) => this.#stopping.signal.addEventListener("abort", done));
  #statusShownAt = 0;
  #isNewProblem = distinctProblems();
  #showStatus;

  /** @param {(text: string) => void} showStatus */
  constructor(showStatus) {
    this.#showStatus = showStatus;
  }

  /** Ends the matches as they stand. */
  stop() {
    this.#stopping.abort();
  }

  /**
   * The server keeps the recordings until `signal` aborts.
   * @param {Bot} bot @param {PracticeRequest} request @param {AbortSignal} signal
   * @returns {Promise<PracticeOutcome>}
   */
  async play(bot, request, signal) {
    signal.addEventListener("abort", () => this.stop());
    try {
      const runtime = await startRuntime(bot, this.#stopping.signal, this.#showStatus);
      const address = new URL(`ws/practice${await fetchPassQuery()}`, location.href);
      signal.throwIfAborted();
      const socket = new WebSocket(address.href.replace(/^http/, "ws"));
      signal.addEventListener("abort", () => socket.close());
      socket.onopen = () => socket.send(JSON.stringify({ game: bot.game, ...request }));
      return await this.#follow(socket, runtime);
    } finally {
      this.stop();
    }
  }

  /** @param {WebSocket} socket @param {Runtime} runtime @returns {Promise<PracticeOutcome>} */
  #follow(socket, runtime) {
    return new Promise((done, fail) => {
      socket.onclose = () => fail(new Error(CONNECTION_LOST));
      socket.onmessage = async ({ data }) => {
        /** @type {FromPractice} */
        const message = JSON.parse(data);
        if (message.type === "error") return fail(new Error(message.text));
        this.#lines.push(...message.warnings.map((line) => ({ ...line, isProblem: true })));
        if (message.type === "end") {
          const { outcomes: matches, flags } = message;
          return done({ matches, flags, lines: this.#lines, crash: this.#crash });
        }
        const answers = await this.#answerAll(message.seen, runtime);
        if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(answers));
      };
    });
  }

  /** It is `null` if the bot has crashed or is stopped. @param {Seen[]} seen @param {Runtime} runtime */
  async #answerAll(seen, runtime) {
    if (this.#stopping.signal.aborted) return null;
    if (performance.now() > this.#statusShownAt + STATUS_GAP_MS) {
      this.#statusShownAt = performance.now();
      this.#showStatus(`Playing turn ${seen[0].turn}…`);
    }
    const answers = Promise.all(seen.map((own) => this.#answer(own, runtime)));
    return Promise.race([answers, this.#stopped.then(() => null)]).catch(() => null);
  }

  /** @param {Seen} seen @param {Runtime} runtime */
  async #answer(seen, runtime) {
    try {
      const player = this.#playerFor(seen, runtime);
      player.place = seen;
      return (await (await player.clone).answer(seen.text)).slice(0, MAX_ACTION_CHARACTERS);
    } catch (error) {
      const text = error instanceof Error ? error.message : explain(error);
      if (!this.#stopping.signal.aborted) this.#crash ??= { ...seen, text, isProblem: true };
      throw error;
    }
  }

  /** @param {Seen} seen @param {Runtime} runtime */
  #playerFor(seen, runtime) {
    const key = `${seen.match} ${seen.seat}`;
    const player = this.#players.get(key) ?? {
      place: seen,
      clone: runtime.startClone((text, isProblem) => {
        if (isProblem && !this.#isNewProblem(text)) return;
        this.#lines.push({ ...player.place, text, isProblem });
      }),
    };
    this.#players.set(key, player);
    return player;
  }
}
