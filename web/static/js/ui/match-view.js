/** What a live match and a replay share: the stage, the score, the calls and the switches. */
/** @import { Call, Chat, Game, GameEvent, Roster, Scene, Site } from "../types.js" */
/** @import { Switch } from "../store.js" */

import { play, startMusic } from "../audio.js";
import { teamColour, teamName } from "../games/common.js";
import { isOn, saved } from "../store.js";
import { button, el, linkButton, showScreen, showWhenChanged, styled } from "./dom.js";
import { BotOutput } from "./bot-output.js";
import { Stage } from "./stage.js";

const SCOREBOARD_PX = 62;
const [FEED_LINES, FEED_MS] = [5, 8000];
/** @type {[Switch, string][]} */
const SWITCHES = [
  ["solid", "3D"],
  ["numbers", "Numbers"],
  ["chat", "Chat"],
  ["sound", "Sound"],
  ["music", "Music"],
];

export class MatchView {
  back = linkButton("‹ Lobby", "#", "whole-page");
  title = el("span", "title grow faint");
  /** For the screen's own buttons. */
  actions = el("span", "row whole-page");
  footer = el("footer", "bar stack");
  botOutput = new BotOutput();
  /** Live, a turn's drawing comes a little after its frame. */
  lateTurns = 0;
  #scoreboard = el("div", "scoreboard");
  #banner = el("div", "banner");
  #feed = el("div", { className: "feed", role: "log" });
  #overlay = el("div", { className: "overlay", hidden: true });
  #stopMusic = startMusic();
  #switchFor3d;
  #site;

  /**
   * @param {Site} site @param {() => Scene | undefined} source
   * @param {HTMLElement} [pane] The part of another screen that it takes, in place of the page.
   */
  constructor(site, source, pane) {
    this.#site = site;
    this.stage = new Stage(source, SCOREBOARD_PX);
    this.stage.element.append(
      this.#scoreboard,
      this.#banner,
      this.#feed,
      this.botOutput.element,
      this.#overlay,
    );
    this.back.hidden = site.games.length === 0;
    const switches = SWITCHES.map(([name, label]) => this.#switchButton(name, label));
    this.#switchFor3d = switches[0];
    const header = el("header", "bar row", this.back, this.title, this.actions, ...switches);
    const parts = [header, this.stage.element, this.footer];
    if (pane) pane.replaceChildren(el("div", "match", ...parts));
    else showScreen(el("main", "match", ...parts));
  }

  /** @param {Game} game @param {unknown} frame @param {Roster} roster @param {GameEvent[]} events */
  showFrame(game, frame, roster, events) {
    const { turn, score, clock, period } = game.status(frame);
    this.#switchFor3d.hidden = game.is2dOnly === true;
    this.stage.marks.drawing = {
      shapes: this.botOutput.show(turn, this.lateTurns),
      units: game.units(frame),
    };
    const names = score.map((_, team) => teamName(roster, team));
    const note = roster.paused ? "Paused" : period;
    showWhenChanged(this.#scoreboard, [score, names, clock, note], () => {
      const sides = score.map((points, team) => {
        const parts = [el("span", "", names[team]), el("b", "", String(points))];
        return styled(el("div", "side", ...(2 * team < score.length ? parts : parts.reverse())), {
          color: teamColour(team),
        });
      });
      sides.splice(
        Math.ceil(score.length / 2),
        0,
        el("div", "clock", el("b", "", clock), el("small", "", note)),
      );
      return sides;
    });
    for (const event of events) this.announce(game.call(event, frame, roster) ?? {});
  }

  /** @param {Call} call */
  announce({ text, banner, team, sound, spark, isChat }) {
    const color = team === undefined ? "" : teamColour(team);
    if (sound) play(sound);
    if (spark) this.stage.marks.flash("spark", spark);
    if (banner) {
      styled(this.#banner, { color }).textContent = banner;
      const scale = matchMedia("(prefers-reduced-motion)").matches ? [1] : [0.4, 1, 1.05, 1.3];
      this.#banner.animate({ opacity: [0, 1, 1, 0], scale, offset: [0, 0.12, 0.8, 1] }, 1700);
    }
    if (text) {
      const line = styled(el("p", isChat ? "chat" : "", text), { color });
      this.#feed.append(line);
      if (this.#feed.children.length > FEED_LINES) this.#feed.firstChild?.remove();
      setTimeout(() => line.remove(), FEED_MS);
    }
  }

  /** @param {Chat} chat */
  showChat({ name, text }) {
    this.announce({ text: `${name}: ${text}`, isChat: true });
  }

  /** A card over the field, redrawn when `state` changes. With no `draw` it goes. @param {unknown} state @param {() => Node[]} [draw] */
  showCard(state, draw) {
    this.#overlay.hidden = !draw;
    showWhenChanged(this.#overlay, state, () =>
      draw ? [el("section", "card stack", ...draw())] : [],
    );
  }

  close() {
    this.#stopMusic();
    this.stage.close();
  }

  /** @param {Switch} name @param {string} label */
  #switchButton(name, label) {
    const apply = async (/** @type {boolean} */ isAsked) => {
      this.stage.marks.showsLabels = isOn("numbers");
      this.#feed.classList.toggle("quiet", !isOn("chat"));
      const isInForce = name === "solid" ? await this.#apply3d(isAsked) : isOn(name);
      element.ariaPressed = String(isInForce);
    };
    const element = button(label, () => {
      saved.set(name, String(element.ariaPressed !== "true"));
      void apply(true);
    });
    queueMicrotask(() => void apply(false));
    return element;
  }

  /** @param {boolean} isAsked Whether the user has just pressed the switch. */
  async #apply3d(isAsked) {
    const is3d = await this.stage.set3d(isOn("solid") && this.#site.has_3d);
    if (isAsked && isOn("solid") && !is3d) {
      const withoutThree =
        "This server was built without 3D. Install npm, run `cargo clean -p botliga-web`, and build it again.";
      this.announce({
        text: this.#site.has_3d
          ? "3D needs WebGL, which this browser has turned off."
          : withoutThree,
      });
    }
    return is3d;
  }
}
