/** What a room's card shows between matches: who is here and ready, the link, and the buttons. */
/** @import { Params, Roster, Seat, Welcome } from "../types.js" */
/** @import { RoomSession } from "./session.js" */

import { publicLink } from "../address.js";
import { inWords } from "../games/common.js";
import { gameNamed } from "../games/index.js";
import { routeTo, routeToSeat } from "../route.js";
import { botCommand, teamLabel } from "../ui/cards.js";
import { copyField } from "../ui/copy-field.js";
import { button, el, field, linkButton, showWhenChanged } from "../ui/dom.js";

/** @param {Seat} seat */
function isPlayer({ occupant }) {
  return occupant === "person" || occupant === "program";
}

/** @param {Roster} roster @param {number} team */
export function hasFreeSeat(roster, team) {
  return roster.seats.some((seat) => seat.team === team && !isPlayer(seat));
}

/** @param {Seat} seat @param {number | null} ownSeat */
function playerLine({ seat, name, occupant, ready, away }, ownSeat) {
  const line = el("p", "", name + (seat === ownSeat ? " (you)" : ""));
  if (occupant !== "person") line.append(el("span", "pill", "bot"));
  else if (away) line.append(el("span", "pill", "away"));
  else line.append(el("span", ready ? "pill playing" : "pill", ready ? "ready" : "not ready"));
  return line;
}

/** @param {Seat[]} seats Those of one team. */
function freeSeatsLine(seats) {
  const free = seats.filter((seat) => !isPlayer(seat));
  if (free.length === 0) return [];
  const count = free.length === 1 ? "1 free seat" : `${free.length} free seats`;
  return [el("p", "faint", free[0].name ? `${count}, for ${free[0].name}` : count)];
}

/** @param {Roster} roster @param {number | null} ownSeat */
function statusText({ countdown, seats }, ownSeat) {
  if (typeof countdown === "number") return `The match starts in ${countdown} s`;
  const unready = seats.filter((seat) => seat.occupant === "person" && !seat.ready);
  const names = unready.map((seat) => (seat.seat === ownSeat ? "you" : seat.name));
  return names.length ? `Waiting for ${new Intl.ListFormat("en").format(names)}` : "";
}

export class WaitingRoom {
  #teams = el("div", "teams");
  #status = el("p", { className: "faint", role: "status" });
  #buttons = el("div", "row");
  /** It stays in view while the rest of a card scrolls. */
  footer = el("div", "card-footer stack", this.#status, this.#buttons);
  #session;
  #params;
  #getReady;

  /** @param {RoomSession} session @param {Params} params @param {() => void} getReady */
  constructor(session, params, getReady) {
    this.#session = session;
    this.#params = params;
    this.#getReady = getReady;
  }

  /** The card before a match. @param {Welcome} welcome */
  parts(welcome) {
    const link = publicLink(routeToSeat(welcome.room, this.#wish(welcome)));
    const forBots = el(
      "details",
      "",
      el("summary", "faint", "Bring a bot"),
      botCommand(welcome.room),
    );
    return [
      el("h2", "", welcome.room),
      this.#teams,
      copyField("Link for friends", link.href),
      ...(welcome.seat === null ? [] : [this.#nameField()]),
      forBots,
      this.footer,
    ];
  }

  /** @param {Welcome} welcome @param {Roster} roster @param {boolean} isReady @param {boolean} hasResult */
  show(welcome, roster, isReady, hasResult) {
    showWhenChanged(this.#teams, [roster.teams, roster.seats, welcome.seat], () =>
      roster.teams.map((_, team) => this.#teamColumn(welcome, roster, team)),
    );
    const status = statusText(roster, welcome.seat);
    showWhenChanged(this.#status, status, () => [status]);
    showWhenChanged(this.#buttons, [welcome.seat === null, isReady, hasResult], () =>
      welcome.seat === null ? [] : this.#playersButtons(welcome, isReady, hasResult),
    );
  }

  /** A viewer's way to a seat. @param {Welcome} welcome @param {Roster} roster @param {number} team */
  joinLink(welcome, roster, team) {
    const route = routeToSeat(welcome.room, { ...this.#wish(welcome), team: String(team) });
    return linkButton(`Join ${roster.teams[team]}`, route);
  }

  /** What makes the room again, if it has closed. @param {Welcome} welcome @returns {Params} */
  #wish({ game, variant }) {
    const { fill } = this.#params;
    return { game, variant, ...(fill && { fill }) };
  }

  /** @param {Welcome} welcome @param {Roster} roster @param {number} team */
  #teamColumn(welcome, roster, team) {
    const seats = roster.seats.filter((seat) => seat.team === team);
    const column = el(
      "div",
      "stack",
      el("h3", "", teamLabel(team, inWords(roster.teams[team]))),
      ...seats.filter(isPlayer).map((seat) => playerLine(seat, welcome.seat)),
      ...freeSeatsLine(seats),
    );
    if (welcome.team === team || !hasFreeSeat(roster, team)) return column;
    const change = () => this.#session.changeTeam(team);
    const isViewer = welcome.seat === null;
    column.append(
      isViewer
        ? this.joinLink(welcome, roster, team)
        : button(`Join ${roster.teams[team]}`, change),
    );
    return column;
  }

  #nameField() {
    const { name } = this.#session;
    const value = name === "guest" ? "" : name;
    const input = el("input", { type: "text", value, placeholder: "guest", maxLength: 24 });
    input.onchange = () => this.#session.rename(input.value.trim());
    return field("Your name", input);
  }

  /** @param {Welcome} welcome @param {boolean} isReady @param {boolean} hasResult */
  #playersButtons(welcome, isReady, hasResult) {
    const text = isReady ? "You are ready" : hasResult ? "Play again" : "Ready";
    const ready = button(text, this.#getReady, isReady ? "" : "primary");
    ready.ariaDisabled = String(isReady);
    const garage = gameNamed(welcome.game).hasGarage
      ? [linkButton("Garage", routeTo({ garage: welcome.room, ...this.#wish(welcome) }))]
      : [];
    return [ready, ...garage, linkButton("Leave", "#")];
  }
}
