/** A live room, for a viewer or for a person who plays. */
/** @import { Ending } from "../room/ending.js" */
/** @import { GameEvent, Intent, Params, Point, Result, Roster, Screen } from "../types.js" */
/** @import { ServerMessage, Site, Welcome } from "../types.js" */

import { Controls } from "../controls/index.js";
import { inWords, toPlace } from "../games/common.js";
import { gameNamed } from "../games/index.js";
import { rosterOfResult } from "../games/names.js";
import { LiveMotion } from "../motion.js";
import { ChatBox } from "../room/chat-box.js";
import { keepEnding, keptEnding } from "../room/ending.js";
import { ownReplayButton } from "../room/own-replay.js";
import { refusalCard } from "../room/refusal-card.js";
import { isPermanent, RoomSession } from "../room/session.js";
import { hasFreeSeat, WaitingRoom } from "../room/waiting-room.js";
import { parseRoute, routeTo } from "../route.js";
import { checkSecrets, isAdmin, privateKey } from "../secrets.js";
import { resultCard } from "../ui/cards.js";
import { Coach } from "../ui/coach.js";
import { button, el, showWhenChanged } from "../ui/dom.js";
import { MatchView } from "../ui/match-view.js";

const SITTING_OUT = "This fight began without your robot. You are in the next one.";

/** @type {Screen} */
export function showRoom(site, params) {
  const room = new Room(site, params);
  return () => room.close();
}

export class Room {
  /** @type {Roster} */
  #roster = { teams: [], seats: [] };
  /** @type {unknown} */
  #frame;
  /** @type {Ending | undefined} */
  #ending;
  /** @type {Controls | undefined} */
  #controls;
  #token = "";
  #endedMatch = 0;
  #isInLobby = true;
  /** How many rosters in a row have said that a house bot plays this person's seat. */
  #rostersAway = 0;
  #isReady;
  #motion = new LiveMotion();
  #closing = new AbortController();
  #chatBox = new ChatBox({
    sayInRoom: (text) => this.#session.send("say", { text }),
    sayOnField: (text) => this.#intend({ kind: "say", text }),
    explain: (text) => this.#matchView.announce({ text }),
  });
  #showsOneMatch;
  #site;
  #params;
  #matchView;
  #coach;
  #waitingRoom;
  /** @type {RoomSession} */
  #session;

  /**
   * @param {Site} site @param {Params} params
   * @param {HTMLElement} [pane] Part of another screen, where it shows one match and its result.
   */
  constructor(site, { ready, ...params }, pane) {
    this.#showsOneMatch = pane !== undefined;
    this.#site = site;
    this.#params = params;
    this.#isReady = Boolean(ready);
    // Out of the address, or a reload would start another match, or undo a change of side.
    const { team, ...lasting } = params;
    if (ready || team) history.replaceState(null, "", routeTo(lasting));
    this.#session = new RoomSession(params, (message) => this.#receive(message));
    this.#waitingRoom = new WaitingRoom(this.#session, params, () => this.#getReady());
    this.#coach = new Coach(site.speed, (command) =>
      this.#session.sendCounted("coach", { secret: privateKey(), command }),
    );

    const view = (this.#matchView = new MatchView(site, () => this.#motion.scene(), pane));
    view.botOutput.isLive = true;
    view.showTitle(params.play || params.watch || "Room");
    view.footer.classList.add("whole-page", "live");
    view.footer.append(el("div", "talk row", this.#coach.element, this.#chatBox.element));
    view.stage.canvas.onpointerdown = (event) => this.#point(event);
    view.stage.canvas.oncontextmenu = (event) => event.preventDefault();

    this.#ending = pane ? undefined : keptEnding(params.play ?? params.watch);
    this.#showEnding();
  }

  close() {
    const { play } = this.#params;
    const isGoingToGarage = play !== undefined && parseRoute().garage === play;
    // The room waits for a person in its garage, unless it is one that counts down.
    if (isGoingToGarage && this.#isInLobby && !isPermanent(this.#site, play))
      this.#session.disconnect();
    else this.#session.leave();
    if (!this.#showsOneMatch) keepEnding(undefined);
    this.#closing.abort();
    this.#matchView.close();
  }

  /** @param {Intent} intent */
  #intend(intent) {
    this.#session.sendCounted("intent", { intent });
  }

  #getReady() {
    this.#isReady = true;
    this.#session.send("ready");
    this.#showPanels();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    switch (message.type) {
      case "welcome":
        return this.#enter(message);
      case "lobby":
      case "roster":
        return this.#takeRoster(message, message.type === "lobby");
      case "frame":
        return this.#takeFrame(message.state, message.events);
      case "end":
        return this.#end(message.match, message.result);
      case "note":
        this.#matchView.botOutput.add(message);
        return message.log === null ? this.#matchView.showDrawings() : undefined;
      case "chat":
        return this.#matchView.showChat(message);
      case "warning":
        if (message.code === "chat_too_fast") this.#chatBox.putBack();
        return this.#matchView.announce({ text: inWords(message.message) });
      case "error":
        return this.#showRefusal(message.code, message.message);
    }
  }

  /** @param {Welcome} welcome */
  #enter(welcome) {
    if (welcome.token !== this.#token) this.#endedMatch = 0;
    // A server that has started again has a new admin token.
    if (this.#token && isAdmin()) checkSecrets().catch(() => undefined);
    this.#token = welcome.token;
    const { stage, footer } = this.#matchView;
    stage.marks.ownSeat = welcome.seat;
    if (welcome.seat === null) return;
    if (this.#isReady) this.#session.send("ready");
    if (this.#controls) return;
    const bindings = this.#site.games.find((offer) => offer.name === welcome.game)?.bindings ?? [];
    this.#controls = new Controls(bindings, stage, this.#closing.signal, {
      intend: (intent) => this.#intend(intent),
      placeOf: (point) => this.#placeOf(point),
      getReady: () => this.#getReady(),
    });
    footer.prepend(this.#controls.element);
  }

  /** @param {Roster} roster @param {boolean} isInLobby */
  #takeRoster(roster, isInLobby) {
    [this.#roster, this.#isInLobby] = [roster, isInLobby];
    const isAway = roster.seats.some(
      ({ seat, away }) => away && seat === this.#session.welcome?.seat,
    );
    this.#rostersAway = isAway ? this.#rostersAway + 1 : 0;
    this.#coach.show(roster);
    this.#showFrame([]);
    this.#showPanels();
  }

  /** @param {unknown} frame @param {GameEvent[]} events */
  #takeFrame(frame, events) {
    const { welcome } = this.#session;
    if (!welcome) return;
    if (this.#ending && !this.#showsOneMatch) keepEnding(undefined);
    [this.#frame, this.#ending, this.#isInLobby] = [frame, undefined, false];
    const gapMs = welcome.tick_ms / (this.#roster.speed ?? 1);
    this.#motion.push(gameNamed(welcome.game).scene(frame), gapMs);
    this.#showFrame(events);
    this.#showPanels();
  }

  /** @param {number} match @param {Result} result */
  #end(match, result) {
    if (match === this.#endedMatch) return;
    [this.#endedMatch, this.#isInLobby, this.#isReady] = [match, true, false];
    const { teams, seats } = this.#roster;
    const room = this.#params.play ?? this.#params.watch;
    const ownTeam = this.#session.welcome?.team ?? null;
    this.#ending = { room, result, frame: this.#frame, teams, ownTeam };
    // The next roster may be a second away.
    this.#roster = { teams, seats: seats.map((seat) => ({ ...seat, ready: false })) };
    if (this.#showsOneMatch) this.#session.leave();
    else keepEnding(this.#ending);
    this.#showEnding();
    this.#showPanels();
  }

  /** It uses the match's own record, since the room's players may have changed. */
  #showEnding() {
    if (!this.#ending) return;
    const { result, frame, teams, ownTeam } = this.#ending;
    const [game, roster] = [gameNamed(result.game), rosterOfResult(result, teams)];
    if (frame) {
      this.#motion.push(game.scene(frame), 1);
      this.#matchView.showFrame(game, frame, roster, []);
    }
    this.#showResultCard({ result, teams, ownTeam });
  }

  /** @param {Pick<Ending, "result" | "teams" | "ownTeam">} ending */
  #showResultCard({ result, teams, ownTeam }) {
    this.#matchView.showCard(result, () => [
      ...resultCard(result, teams, ownTeam),
      this.#waitingRoom.footer,
    ]);
  }

  /** @param {GameEvent[]} events */
  #showFrame(events) {
    const { welcome } = this.#session;
    if (welcome && this.#frame && !this.#ending)
      this.#matchView.showFrame(gameNamed(welcome.game), this.#frame, this.#roster, events);
  }

  /** @param {string} code @param {string} text */
  #showRefusal(code, text) {
    this.#controls?.setActive(false);
    if (this.#ending && code !== "replaced") {
      if (code !== "no_such_room") this.#matchView.announce({ text: inWords(text) });
      showWhenChanged(this.#matchView.actions, code, () => this.#replayButtons());
      return;
    }
    this.#matchView.showCard(text, () =>
      refusalCard(code, text, this.#session, this.#replayButtons()),
    );
  }

  #replayButtons() {
    const hasPrivateLink = !isAdmin() && privateKey() && this.#params.watch !== undefined;
    return hasPrivateLink && this.#site.has_recordings ? [ownReplayButton()] : [];
  }

  #showPanels() {
    const { welcome } = this.#session;
    if (!welcome) return;
    const [roster, view, game] = [this.#roster, this.#matchView, gameNamed(welcome.game)];
    const remark = roster.exhibition ? " · exhibition, until somebody joins" : "";
    view.showTitle(`${welcome.room} · ${game.title} ${welcome.variant}${remark}`);
    const isPlaying = welcome.seat !== null && !this.#isInLobby;
    const isWarmUp = isPlaying && this.#frame !== undefined && game.status(this.#frame).isWarmUp;
    // One roster may only be from the moment of coming back.
    const sitsOut = isPlaying && this.#rostersAway > 1 && game.designs.length > 0;
    view.showNotice(sitsOut ? SITTING_OUT : "");
    this.#controls?.setActive(isPlaying && !sitsOut);
    this.#chatBox.setHasVoice(isPlaying && game.takes_chat);

    const openTeams = [...roster.teams.keys()].filter(
      (team) => welcome.seat === null && hasFreeSeat(roster, team),
    );
    showWhenChanged(view.actions, [openTeams, roster.teams, isWarmUp], () => [
      ...openTeams.map((team) => this.#waitingRoom.joinLink(welcome, roster, team)),
      ...(isWarmUp ? [button("End the warm-up", () => this.#getReady(), "primary")] : []),
      ...this.#replayButtons(),
    ]);

    if (!this.#isInLobby) return view.showCard(null);
    this.#waitingRoom.show(welcome, roster, this.#isReady, this.#ending !== undefined);
    if (this.#ending) this.#showResultCard(this.#ending);
    else view.showCard("waiting", () => this.#waitingRoom.parts(welcome));
  }

  /** From a scene's metres to the frame's units. @param {Point} point */
  #placeOf(point) {
    return toPlace(gameNamed(this.#session.welcome?.game ?? "").units(this.#frame), point);
  }

  /** @param {PointerEvent} event */
  #point(event) {
    if (!this.#frame || this.#isInLobby) return;
    // A coach who is also playing drags only in a pause.
    const mayDrag = isAdmin() && (!this.#controls || this.#roster.paused);
    const { stage } = this.#matchView;
    if (mayDrag && this.#coach.drag(event, stage, (point) => this.#placeOf(point))) return;
    this.#controls?.point(event);
  }
}
