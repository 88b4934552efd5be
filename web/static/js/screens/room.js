/** A live room, for a viewer or for a person who plays. */
/** @import { Intent, Params, Point, Result, Roster, Screen } from "../types.js" */
/** @import { ServerMessage, Site, Welcome } from "../types.js" */

import { inWords, toPlace } from "../games/common.js";
import { gameNamed } from "../games/index.js";
import { ServerSocket } from "../server-socket.js";
import { LiveMotion } from "../motion.js";
import { routeTo, routeToSeat } from "../route.js";
import { privateKey } from "../secrets.js";
import { playerName, seatId, session } from "../store.js";
import { botCommand, resultCard, seatsCard } from "../ui/cards.js";
import { Coach } from "../ui/coach.js";
import { button, el, endTrouble, linkButton, showTrouble, showWhenChanged } from "../ui/dom.js";
import { Keys } from "../ui/keys.js";
import { MatchView } from "../ui/match-view.js";
import { savedBuild } from "./garage.js";

const SHUT_DOWN = "The server has shut down. Waiting for it to come back…";
/** After these errors, joining again helps. */
const PASSING_ERRORS = ["unknown_session", "idle", "shutdown"];

/** @type {Screen} */
export function showRoom(site, params) {
  const room = new Room(site, params);
  return () => room.close();
}

export class Room {
  /** @type {Welcome | undefined} */
  #welcome;
  /** @type {Roster} */
  #roster = { teams: [], seats: [] };
  /** @type {unknown} */
  #frame;
  /** @type {Result | undefined} */
  #result;
  /** @type {Keys | undefined} */
  #keys;
  #endedMatch = 0;
  #isInLobby = true;
  #seq = 0;
  #motion = new LiveMotion();
  #closing = new AbortController();
  #countdown = el("p", "faint");
  #keysSlot = el("div", "");
  #coach = session.get("admin")
    ? new Coach((command) => this.#sendCounted("coach", { secret: session.get("admin"), command }))
    : undefined;
  #showsOneMatch;
  #site;
  #params;
  #matchView;
  /** @type {ServerSocket} */
  #connection;

  /**
   * @param {Site} site @param {Params} params
   * @param {HTMLElement} [pane] Part of another screen, where it shows one match and its result.
   */
  constructor(site, params, pane) {
    this.#showsOneMatch = pane !== undefined;
    this.#site = site;
    this.#params = params;
    this.#matchView = new MatchView(site, () => this.#motion.scene(), pane);
    this.#matchView.footer.classList.add("whole-page");
    this.#matchView.footer.append(
      this.#keysSlot,
      el("div", "row", ...(this.#coach ? [this.#coach.element] : []), this.#chatBox()),
    );
    this.#matchView.lateTurns = 3;
    const { canvas } = this.#matchView.stage;
    canvas.onpointerdown = (event) => this.#point(event);
    canvas.oncontextmenu = (event) => event.preventDefault();
    this.#connection = new ServerSocket({
      open: () => this.#join(),
      beat: () => this.#send("ping"),
      message: (message) => this.#receive(message),
    });
  }

  close() {
    this.#leave();
    this.#closing.abort();
    this.#matchView.close();
  }

  #leave() {
    this.#send("bye");
    this.#connection.close();
  }

  #join() {
    const { play, watch, game, variant, team, fill } = this.#params;
    const who = {
      type: "join",
      v: 1,
      name: playerName(),
      id: seatId(),
      key: this.#params.key ?? privateKey(),
    };
    if (play === undefined) return this.#connection.ask({ ...who, role: "viewer", room: watch });
    const build = this.#chosenBuild();
    this.#connection.ask({
      ...who,
      role: "player",
      person: true,
      room: play,
      game,
      variant,
      fill,
      intent: build && { kind: "build", build },
      team: team ? Number(team) : undefined,
    });
  }

  /** From the garage, or else the design that was picked in the lobby. */
  #chosenBuild() {
    const { hasGarage, designs } = gameNamed(this.#params.game ?? "");
    if (hasGarage) return savedBuild();
    return designs.find((design) => design.name === this.#params.build)?.build;
  }

  /** @param {string} type @param {object} [fields] */
  #send(type, fields) {
    if (this.#welcome) this.#connection.send({ type, token: this.#welcome.token, ...fields });
  }

  /** @param {string} type @param {object} fields */
  #sendCounted(type, fields) {
    this.#send(type, { seq: ++this.#seq, ...fields });
  }

  /** @param {Intent} intent */
  #intend(intent) {
    this.#sendCounted("intent", { intent });
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    switch (message.type) {
      case "welcome":
        return this.#enter(message);
      case "lobby":
      case "roster":
        [this.#roster, this.#isInLobby] = [message, message.type === "lobby"];
        this.#coach?.show(message);
        this.#showFrameAgain();
        return this.#showPanels();
      case "frame": {
        if (!this.#welcome) return;
        const game = gameNamed(this.#welcome.game);
        [this.#frame, this.#result, this.#isInLobby] = [message.state, undefined, false];
        this.#motion.push(
          game.scene(message.state),
          this.#welcome.tick_ms / (this.#roster.speed ?? 1),
        );
        this.#matchView.botOutput.keepOnlyAround(game.status(message.state).turn);
        this.#matchView.showFrame(game, message.state, this.#roster, message.events);
        return this.#showPanels();
      }
      case "end":
        if (message.match === this.#endedMatch) return;
        [this.#endedMatch, this.#result, this.#isInLobby] = [message.match, message.result, true];
        if (this.#showsOneMatch) this.#leave();
        return this.#showPanels();
      case "note":
        this.#matchView.botOutput.add(message);
        return this.#showFrameAgain();
      case "chat":
        return this.#matchView.showChat(message);
      case "warning":
        return this.#matchView.announce({ text: inWords(message.message) });
      case "error":
        return this.#handleError(message.code, message.message);
    }
  }

  #showFrameAgain() {
    if (this.#welcome && this.#frame)
      this.#matchView.showFrame(gameNamed(this.#welcome.game), this.#frame, this.#roster, []);
  }

  /** @param {Welcome} welcome */
  #enter(welcome) {
    if (welcome.token !== this.#welcome?.token) this.#endedMatch = 0;
    this.#welcome = welcome;
    this.#matchView.stage.marks.ownSeat = welcome.seat;
    endTrouble(SHUT_DOWN);
    if (welcome.seat === null) return;
    if (this.#params.ready) this.#send("ready");
    const bindings = this.#site.games.find((offer) => offer.name === welcome.game)?.bindings ?? [];
    this.#keys ??= new Keys(bindings, (intent) => this.#intend(intent), this.#closing.signal);
    this.#keysSlot.replaceChildren(this.#keys.element);
  }

  /** @param {string} code @param {string} text */
  #handleError(code, text) {
    if (code === "shutdown") return showTrouble(SHUT_DOWN);
    if (PASSING_ERRORS.includes(code)) return this.#join();
    this.#connection.close();
    if (this.#result) return this.#matchView.announce({ text: inWords(text) });
    this.#matchView.showCard(text, () => [
      el("p", { role: "alert" }, inWords(text)),
      linkButton("Back to the lobby", "#", "primary"),
    ]);
  }

  #showPanels() {
    if (!this.#welcome) return;
    const { room, game, variant, seat } = this.#welcome;
    const [roster, result] = [this.#roster, this.#result];
    const joiner = (/** @type {number} */ team) => {
      const isFree = roster.seats.some(
        (other) =>
          other.team === team && (other.occupant === "house" || other.occupant === "nobody"),
      );
      const isOwn = seat !== null && roster.seats[seat]?.team === team;
      const wish = {
        game,
        variant,
        team: String(team),
        ...(this.#params.fill && { fill: this.#params.fill }),
      };
      return isFree && !isOwn
        ? [linkButton(`Join ${roster.teams[team]}`, routeToSeat(room, wish))]
        : [];
    };
    const remark = roster.exhibition ? " · exhibition, until somebody joins" : "";
    this.#matchView.title.textContent = `${room} · ${gameNamed(game).title} ${variant}${remark}`;
    showWhenChanged(this.#matchView.actions, roster.seats, () =>
      seat === null ? roster.teams.flatMap((_, team) => joiner(team)) : [],
    );

    if (!this.#isInLobby) return this.#matchView.showCard(null);
    this.#matchView.showCard([roster.seats, result], () => [
      ...(result
        ? resultCard(result, roster)
        : [el("h2", "", room), seatsCard(roster, seat, joiner), botCommand(room)]),
      this.#countdown,
      ...this.#lobbyButtons(this.#welcome?.seat ?? null),
    ]);
    this.#countdown.textContent =
      typeof roster.countdown === "number" ? `The match starts in ${roster.countdown} s` : "";
  }

  /** @param {number | null} seat */
  #lobbyButtons(seat) {
    if (seat === null) return [];
    const ready = button(
      this.#result ? "Play again" : "Ready",
      () => {
        ready.disabled = true;
        this.#send("ready");
      },
      "primary",
    );
    const { play, ...wish } = this.#params;
    const garage = gameNamed(wish.game ?? "").hasGarage
      ? [linkButton("Garage", routeTo({ garage: play, ...wish }))]
      : [];
    return [el("div", "row", ready, ...garage, linkButton("Leave", "#"))];
  }

  /** @param {PointerEvent} event */
  #point(event) {
    const { stage } = this.#matchView;
    const point = stage.groundAt(event);
    if (!this.#welcome || !this.#frame || !point) return;
    const game = gameNamed(this.#welcome.game);
    const placeOf = (/** @type {Point} */ spot) => toPlace(game.units(this.#frame), spot);
    // A coach who is also playing drags only in a pause.
    const mayDrag = !this.#keys || this.#roster.paused;
    if (mayDrag && this.#coach?.drag(event, stage, placeOf)) return;
    if (this.#keys?.click(event, placeOf(point))) stage.marks.flash("click", point);
  }

  #chatBox() {
    const box = el("input", {
      type: "text",
      className: "grow",
      placeholder: "Say something",
      ariaLabel: "Chat",
      maxLength: 200,
    });
    box.onkeydown = ({ key }) => {
      if (key !== "Enter" && key !== "Escape") return;
      const text = key === "Enter" ? box.value.trim() : "";
      // In some games a player's words are part of the game, and bound by its limits.
      const isInGame =
        gameNamed(this.#welcome?.game ?? "").takes_chat && this.#keys && !this.#isInLobby;
      if (text && isInGame) this.#intend({ kind: "say", text });
      else if (text) this.#send("say", { text });
      box.value = "";
      box.blur();
    };
    return box;
  }
}
