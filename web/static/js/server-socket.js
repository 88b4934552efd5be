/** The WebSocket to the server. It connects again by itself. */
/** @import { ServerMessage } from "./types.js" */

import { enterPassword } from "./secrets.js";
import { session } from "./store.js";
import { endTrouble, showTrouble } from "./ui/dom.js";

const LOST = "Lost the server. Trying again…";
const RETRY_MS = 1000;
const BEAT_MS = 1000;
const SILENCE_MS = 6000;

export class ServerSocket {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {object | undefined} The message that is sent again once a cookie comes. */
  #asked;
  #cookie = "";
  #heardAt = 0;
  #beatAt = 0;
  #isClosed = false;
  #awaitsPassword = false;
  #timer;
  #listener;

  /**
   * `beat` is called each second while the link is up.
   * @param {{ open(): void, beat(): void, message(message: ServerMessage): void }} listener
   */
  constructor(listener) {
    this.#listener = listener;
    this.#timer = setInterval(() => this.#beat(), BEAT_MS);
    this.#connect();
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Sends a message that needs the server's cookie and password. @param {object} message */
  ask(message) {
    this.#asked = message;
    this.send({ ...message, cookie: this.#cookie, password: session.get("password") });
  }

  close() {
    this.#isClosed = true;
    clearInterval(this.#timer);
    this.#socket?.close();
  }

  #connect() {
    if (this.#isClosed) return;
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    this.#socket = socket;
    this.#heardAt = performance.now();
    socket.onopen = () => {
      endTrouble(LOST);
      this.#listener.open();
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lose();
  }

  #lose() {
    if (this.#isClosed || !this.#socket) return;
    // A dead network may take minutes to close the socket, so we do not wait for that.
    this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
    showTrouble(LOST);
    setTimeout(() => this.#connect(), RETRY_MS);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#heardAt = performance.now();
    if (message.type === "challenge" && this.#asked) {
      this.#cookie = message.cookie;
      this.ask(this.#asked);
    } else if (message.type === "error" && message.code === "bad_password") {
      void this.#askWithPassword(message.message);
    } else if (!this.#isClosed) {
      this.#listener.message(message);
    }
    // A hidden tab's timers nearly stop, but its messages still come.
    if (this.#heardAt > this.#beatAt + 1.5 * BEAT_MS) this.#beat();
  }

  /** @param {string} problem */
  async #askWithPassword(problem) {
    this.#awaitsPassword = true;
    await enterPassword(problem);
    this.#awaitsPassword = false;
    if (this.#asked) this.ask(this.#asked);
  }

  #beat() {
    const now = performance.now();
    const wasAwake = now < this.#beatAt + 3 * BEAT_MS;
    this.#beatAt = now;
    if (!wasAwake || this.#awaitsPassword) this.#heardAt = now;
    if (now > this.#heardAt + SILENCE_MS) this.#lose();
    else if (this.#socket?.readyState === WebSocket.OPEN) this.#listener.beat();
  }
}
