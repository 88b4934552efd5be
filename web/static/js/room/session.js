/** A viewer's or a person's session in a room. It joins again whenever that helps. */
/** @import { Params, ServerMessage, Site, Welcome } from "../types.js" */

import { gameNamed } from "../games/index.js";
import { fightingBuild } from "../garage/builds.js";
import { privateKey } from "../secrets.js";
import { ServerSocket } from "../server-socket.js";
import { playerName, randomHex, saved } from "../store.js";
import { endTrouble, showTrouble } from "../ui/dom.js";
import { claimSeat, forgetSeat, keepSeat, leaveRoom, newSeat } from "./seat.js";

const SHUT_DOWN = "The server has shut down. Waiting for it to come back…";
/** After these errors, joining again helps at once. */
const PASSING_ERRORS = ["unknown_session", "idle"];
/** After these, a place may come free, or the room may open. */
const WAITING_ERRORS = ["no_such_room", "room_full", "viewer_full", "server_full"];

/** Whether it is a game's own room, which counts down and does not wait. @param {Site} site @param {string} room */
export function isPermanent(site, room) {
  return site.games.some(({ name }) => name === room.toLowerCase());
}

export class RoomSession {
  /** @type {Welcome | undefined} */
  welcome;
  #seq = 0;
  #isWaitingForPlace = false;
  #isReplaced = false;
  #viewerId = randomHex(16);
  /** A viewer has none. */
  #seat;
  #params;
  #listener;
  #socket;

  /**
   * @param {Params} params With `play` or `watch`.
   * @param {(message: ServerMessage) => void} listener Gets the errors that a person should see.
   */
  constructor(params, listener) {
    this.#params = params;
    this.#listener = listener;
    this.#seat = params.play === undefined ? undefined : claimSeat(params.play);
    this.#socket = this.#connect();
  }

  get name() {
    return this.#seat?.name ?? playerName();
  }

  /** Whether it goes on asking to join. */
  get isWaitingForPlace() {
    return this.#isWaitingForPlace;
  }

  /** @param {string} type @param {object} [fields] */
  send(type, fields) {
    if (this.welcome) this.#socket.send({ type, token: this.welcome.token, ...fields });
  }

  /** For intents and a coach's commands, which are numbered. @param {string} type @param {object} fields */
  sendCounted(type, fields) {
    this.send(type, { seq: ++this.#seq, ...fields });
  }

  /** @param {string} name */
  rename(name) {
    saved.set("name", name);
    if (this.#seat) this.#seat = keepSeat({ ...this.#seat, name: playerName() });
    this.#join();
  }

  /** With no `team`, any seat will do. @param {number | undefined} team */
  changeTeam(team) {
    this.#params = { ...this.#params, team: String(team ?? "") };
    this.#join();
  }

  /** After another tab has taken the seat. @param {boolean} wantsAnotherSeat */
  joinAgain(wantsAnotherSeat) {
    if (this.#seat && wantsAnotherSeat) this.#seat = keepSeat(newSeat(this.#seat.room));
    this.#isReplaced = false;
    this.#socket = this.#connect();
  }

  /** Gives up the seat. */
  leave() {
    this.send("bye");
    if (this.#seat && !this.#isReplaced) forgetSeat(this.#seat);
    if (this.#seat) leaveRoom();
    this.disconnect();
  }

  /** Keeps the seat, for another screen of the same room. */
  disconnect() {
    this.#socket.close();
  }

  /** @returns {ServerSocket} */
  #connect() {
    return new ServerSocket({
      open: () => this.#join(),
      beat: () => (this.#isWaitingForPlace ? this.#join() : this.send("ping")),
      message: (message) => this.#receive(message),
    });
  }

  #join() {
    const { play, watch, game, variant, team, fill, key = privateKey() } = this.#params;
    const join = { type: "join", v: 1, name: this.name, key };
    if (!this.#seat)
      return this.#socket.ask({ ...join, id: this.#viewerId, role: "viewer", room: watch });
    const build = this.#chosenBuild();
    this.#socket.ask({
      ...join,
      id: this.#seat.id,
      role: "player",
      person: true,
      wait: true,
      room: play,
      game,
      variant,
      fill,
      intent: build && { kind: "build", build },
      team: /^\d$/.test(team) ? Number(team) : undefined,
    });
  }

  /** From the garage, or else the design that was picked in the lobby. */
  #chosenBuild() {
    const { hasGarage, designs } = gameNamed(this.#params.game ?? "");
    if (hasGarage) return fightingBuild();
    return designs.find((design) => design.name === this.#params.build)?.build;
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "welcome") {
      [this.welcome, this.#isWaitingForPlace] = [message, false];
      endTrouble(SHUT_DOWN);
    } else if (message.type === "error") {
      if (message.code === "shutdown") return showTrouble(SHUT_DOWN);
      if (PASSING_ERRORS.includes(message.code)) return this.#join();
      // A refused change of side leaves the seat as it was.
      if (message.code === "room_full" && this.#params.team) return this.changeTeam(undefined);
      this.#isWaitingForPlace = WAITING_ERRORS.includes(message.code);
      this.#isReplaced = message.code === "replaced";
      if (!this.#isWaitingForPlace) this.disconnect();
    }
    this.#listener(message);
  }
}
