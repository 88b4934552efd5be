/** A recorded match, with the controls of a video player. */
/** @import { Chat, GameEvent, GameName, Note, Params, Result, Roster, Screen, Site } from "../types.js" */
/** @import { Moment } from "../analysis/types.js" */

import { publicLink } from "../address.js";
import { AnalysisPanel } from "../analysis/panel.js";
import { explain, fetchNotes, fetchRecording } from "../api.js";
import { inWords, teamColour, teamName, teamShape } from "../games/common.js";
import { gameNamed } from "../games/index.js";
import { rosterOfResult, rosterOfSeats } from "../games/names.js";
import { fetchPlayed } from "../league/api.js";
import { blend } from "../motion.js";
import { routeTo } from "../route.js";
import { resultCard } from "../ui/cards.js";
import { button, choice, el, isForThePage, styled } from "../ui/dom.js";
import { MatchView } from "../ui/match-view.js";

/**
 * @typedef {Roster & { game: GameName, variant: string, tick_ms: number }} Header
 * @typedef {{ state: { turn: number }, events: GameEvent[], chat?: Chat[], inputs?: Input[], result?: Result }} Line
 * @typedef {{ kind: string, seat: number, name: string }} Input
 */

const SPEEDS = ["0.25", "0.5", "1", "2", "4", "8"];
const WIND_SPEED = 10;
const MAX_MARKS = 200;

/** @type {Screen} */
export function showReplay(site, params) {
  return openReplay(site, params, fetchRuling(params.replay)).close;
}

/**
 * @param {Site} site @param {Params} params
 * @param {Promise<Partial<Result>>} overruling What stands in place of the recording's own result.
 * @param {HTMLElement} [pane] Part of another screen.
 */
export function openReplay(site, params, overruling, pane) {
  /** @type {Player | undefined} */
  let player;
  const closing = new AbortController();
  const matchView = new MatchView(site, () => player?.advance(), pane);
  if (params.replay.startsWith("league-")) {
    Object.assign(matchView.back, { textContent: "‹ League", href: "#league" });
  }
  matchView.showCard("loading", () => [el("p", "", "Loading the recording…")]);
  Promise.all([fetchRecording(params.replay), fetchNotes(params.replay), overruling])
    .then(([[header, ...lines], notes, ruling]) => {
      notes.forEach((note) => matchView.botOutput.add(note));
      if (lines.length === 0) throw new Error("This recording holds no turn.");
      if (closing.signal.aborted) return;
      player = new Player(matchView, params.replay, JSON.parse(header), lines, notes);
      player.ruling = ruling;
      player.listen(closing.signal);
      if (/^\d+$/.test(params.turn)) player.seekTurn(Number(params.turn));
    })
    .catch((error) =>
      matchView.showCard("failed", () => [
        el("p", { role: "alert" }, explain(error)),
        el(
          "div",
          "row whole-page",
          button("Try again", () => location.reload()),
        ),
      ]),
    );
  return {
    seekTurn: (/** @type {number} */ turn) => player?.seekTurn(turn),
    close() {
      closing.abort();
      matchView.close();
    },
  };
}

/** What a league made of a forfeit, which the recording does not know. @param {string} name */
async function fetchRuling(name) {
  if (!/^league-(match|\d+)-\d+$/.test(name)) return {};
  const { winner, sides } = await fetchPlayed(name);
  const faults = sides.flatMap(({ forfeit }) => forfeit ?? []).join(", and the other ");
  return faults ? { winner, forfeit: `By forfeit: one side ${faults}` } : {};
}

class Player {
  /** @type {Partial<Result>} */
  ruling = {};
  /** In lines, with a fraction between two. */
  #position = 0;
  /** Lines a tick: 0 is a pause, and less is backward. */
  #direction = 1;
  #shownIndex = -1;
  #advancedAt = performance.now();
  /** @type {Map<number, Line>} A long match is too big to hold parsed. */
  #parsed = new Map();
  #speed = choice(SPEEDS, "1", (times) => `${times}×`);
  #slider = el("input", { type: "range", min: "0", ariaLabel: "Position" });
  #turnLabel = el("span", "faint");
  #playButton = button("Pause", () => this.#togglePause(), "primary");
  #markBar = el("div", "marks");
  #analysis;
  #matchView;
  #name;
  #header;
  #lines;
  /** From the line at each `index`, a seat is played by another name. */
  #takeovers;

  /**
   * @param {MatchView} matchView @param {string} name @param {Header} header
   * @param {string[]} lines @param {Note[]} notes
   */
  constructor(matchView, name, header, lines, notes) {
    this.#matchView = matchView;
    this.#name = name;
    this.#header = header;
    this.#lines = lines;
    const cut = this.#line(lines.length - 1).result ? "" : " · cut short";
    matchView.showTitle(`Replay ${name} · ${gameNamed(header.game).title} ${header.variant}${cut}`);
    this.#takeovers = lines.flatMap((text, index) => {
      const inputs = text.includes('"kind":"takeover"') ? (this.#line(index).inputs ?? []) : [];
      return inputs.filter(({ kind }) => kind === "takeover").map((input) => ({ ...input, index }));
    });
    this.#slider.max = String(lines.length - 1);
    this.#slider.oninput = () => this.#seek(this.#slider.valueAsNumber);
    this.#speed.ariaLabel = "Speed";
    this.#markBar.append(...this.#marks());
    this.#analysis = new AnalysisPanel(matchView, {
      name,
      notes,
      turns: [0, lines.length - 1].map((index) => this.#line(index).state.turn),
      seekTurn: (turn) => this.seekTurn(turn),
      markMoment: (moment) => this.#markMoment(moment),
    });
    const labelled = (
      /** @type {string} */ sign,
      /** @type {string} */ title,
      /** @type {() => void} */ act,
    ) => Object.assign(button(sign, act), { title, ariaLabel: title });
    matchView.footer.append(
      el(
        "div",
        "replay-controls row",
        labelled("◀◀", "Wind back", () => this.#go(-WIND_SPEED)),
        labelled("|◀", "Step back", () => this.#step(-1)),
        this.#playButton,
        labelled("▶|", "Step forward", () => this.#step(1)),
        labelled("▶▶", "Wind forward", () => this.#go(WIND_SPEED)),
        this.#speed,
        el("div", "seek", this.#slider, this.#markBar),
        this.#turnLabel,
        this.#analysis.switchButton,
        button("Link to this turn", () => this.#share(), "whole-page"),
      ),
    );
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      " ": () => this.#togglePause(),
      ArrowLeft: () => this.#step(-1),
      ArrowRight: () => this.#step(1),
    };
    addEventListener(
      "keydown",
      (event) => {
        const act = isForThePage(event) ? undefined : keys[event.key];
        if (act) event.preventDefault();
        act?.();
      },
      { signal },
    );
  }

  /** Pauses on `turn`. @param {number} turn */
  seekTurn(turn) {
    this.#go(0);
    this.#seek(this.#indexOf(turn));
  }

  /** The first line at or after `turn`. A coach's jump leaves gaps among the turns. @param {number} turn */
  #indexOf(turn) {
    let [low, high] = [0, this.#lines.length - 1];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (this.#line(middle).state.turn < turn) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Moves on by the time that has passed, and returns the picture. */
  advance() {
    const [now, last] = [performance.now(), this.#lines.length - 1];
    const ticks =
      (Math.min(now - this.#advancedAt, 500) / this.#header.tick_ms) * Number(this.#speed.value);
    this.#advancedAt = now;
    this.#position = Math.max(0, Math.min(last, this.#position + this.#direction * ticks));
    if (this.#position === (this.#direction < 0 ? 0 : last)) this.#go(0);
    const index = Math.floor(this.#position);
    if (index !== this.#shownIndex) this.#show(index);
    const [from, to] = [index, Math.min(last, index + 1)].map((at) =>
      gameNamed(this.#header.game).scene(this.#line(at).state),
    );
    return this.#position === index ? from : blend(from, to, this.#position - index);
  }

  /** @param {number} index */
  #show(index) {
    const { state, result } = this.#line(index);
    // The events of the passed turns are announced, except after a jump or when going backward.
    const gap = index - this.#shownIndex;
    const passed =
      gap > 0 && gap <= WIND_SPEED
        ? Array.from({ length: gap }, (_, back) => this.#line(index - back)).reverse()
        : [];
    this.#matchView.showFrame(
      gameNamed(this.#header.game),
      state,
      result ? rosterOfResult(result, this.#header.teams) : this.#rosterAt(index),
      passed.flatMap((line) => line.events),
    );
    passed.flatMap((line) => line.chat ?? []).forEach((chat) => this.#matchView.showChat(chat));
    this.#matchView.showCard(
      result ?? null,
      result && (() => resultCard({ ...result, ...this.ruling }, this.#header.teams)),
    );
    this.#shownIndex = index;
    this.#slider.value = String(index);
    this.#turnLabel.textContent = `Turn ${state.turn}`;
    this.#analysis.showTurn(state.turn);
  }

  /** Who played each seat on that line. @param {number} index */
  #rosterAt(index) {
    const { game, teams, seats } = this.#header;
    const nameOf = (/** @type {number} */ seat) =>
      this.#takeovers.findLast((it) => it.seat === seat && it.index <= index)?.name;
    const now = seats.map((seat) => ({ ...seat, name: nameOf(seat.seat) ?? seat.name }));
    return rosterOfSeats(game, teams, now);
  }

  /** @param {number} index */
  #line(index) {
    if (this.#parsed.size > 100) this.#parsed.clear();
    /** @type {Line} */
    const line = this.#parsed.get(index) ?? JSON.parse(this.#lines[index]);
    this.#parsed.set(index, line);
    return line;
  }

  /** A button on the bar for each goal, knock-out and highlight, which goes to just before it. */
  #marks() {
    const leadUpLines = Math.round(3000 / this.#header.tick_ms);
    const indexes = this.#lines.flatMap((text, index) =>
      /"kind":"(goal|out)"|"highlight":true/.test(text) ? [index] : [],
    );
    return indexes.slice(0, MAX_MARKS).map((index) => {
      const { events, state } = this.#line(index);
      const highlight = events.find((event) => event.highlight);
      const team = (highlight ?? events.find((event) => event.kind === "goal"))?.team ?? undefined;
      const usualName = team === undefined ? "Knock-out" : "Goal";
      const shape = team === undefined ? "" : teamShape(team);
      const mark = button("", () => this.#seek(Math.max(0, index - leadUpLines)), shape);
      mark.title = `${highlight ? inWords(highlight.kind) : usualName} on turn ${state.turn}`;
      const owner = team === undefined ? "" : `, for ${teamName(this.#rosterAt(index), team)}`;
      mark.ariaLabel = mark.title + owner;
      const left = this.#placeOnBar(index);
      return styled(mark, { left, background: team === undefined ? "#ff7a6b" : teamColour(team) });
    });
  }

  /** @param {Moment} moment */
  #markMoment({ turn, team, kind }) {
    const mark = button("", () => this.seekTurn(turn), "costly");
    mark.title = mark.ariaLabel = `Mistake on turn ${turn}: ${inWords(kind)}`;
    const left = this.#placeOnBar(this.#indexOf(turn));
    this.#markBar.append(styled(mark, { left, background: teamColour(team) }));
  }

  /** @param {number} index */
  #placeOnBar(index) {
    return `${(100 * index) / Math.max(1, this.#lines.length - 1)}%`;
  }

  /** @param {number} direction */
  #go(direction) {
    this.#direction = direction;
    this.#playButton.textContent = direction === 1 ? "Pause" : "Play";
  }

  #togglePause() {
    if (this.#position === this.#lines.length - 1) this.#seek(0);
    this.#go(this.#direction === 1 ? 0 : 1);
  }

  /** @param {number} lines */
  #step(lines) {
    this.#go(0);
    this.#seek(Math.floor(this.#position) + lines);
  }

  /** @param {number} index */
  #seek(index) {
    this.#position = Math.max(0, Math.min(this.#lines.length - 1, index));
  }

  #share() {
    this.#step(0);
    const turn = String(this.#line(this.#position).state.turn);
    history.replaceState(null, "", routeTo({ replay: this.#name, turn }));
    // A page that is not on HTTPS or localhost has no clipboard.
    navigator.clipboard?.writeText(publicLink(location.hash).href).catch(() => undefined);
    this.#matchView.announce({ text: `The address now leads to turn ${turn}.` });
  }
}
