/** What a live match and a replay share: the stage, the score, the calls and the switches. */
/** @import { Call, Chat, Game, GameEvent, Roster, Scene, Site, Units } from "../types.js" */
/** @import { Switch } from "../store.js" */

import { play, startMusic } from "../audio.js";
import { teamColour, teamName } from "../games/common.js";
import { isOn, saved } from "../store.js";
import { teamLabel } from "./cards.js";
import { button, el, linkButton, showScreen, showWhenChanged, styled } from "./dom.js";
import { BotOutput } from "./bot-output.js";
import { Stage } from "./stage.js";

const SCOREBOARD_PX = 62;
const FEED_LINES = 5;
const [CALL_MS, CHAT_MS] = [8000, 25_000];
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
  title = el("h1", "title grow faint", "Match");
  /** For the screen's own buttons. */
  actions = el("span", "match-actions row whole-page");
  footer = el("footer", "bar stack");
  botOutput = new BotOutput();
  #scoreboard = el("div", "scoreboard");
  #banner = el("div", "banner");
  #notice = el("p", { className: "notice", role: "status", hidden: true });
  #feed = el("div", { className: "feed", role: "log", ariaLabel: "Calls and chat" });
  #overlay = el("div", { className: "overlay", hidden: true });
  #sightChoice = el("select", { ariaLabel: "Show what a robot sees", hidden: true });
  #stopMusic = startMusic();
  #switchFor3d;
  /** @type {{ turn: number, units: Units } | undefined} */
  #moment;
  #isWholePage;
  #site;

  /**
   * @param {Site} site @param {() => Scene | undefined} source
   * @param {HTMLElement} [pane] The part of another screen that it takes, in place of the page.
   */
  constructor(site, source, pane) {
    this.#site = site;
    this.#isWholePage = pane === undefined;
    this.stage = new Stage(source, SCOREBOARD_PX);
    const front = el("div", "stage-front", this.#notice, this.#overlay, this.#feed);
    this.stage.element.append(this.#scoreboard, this.#banner, front);
    this.back.hidden = site.games.length === 0;
    const switches = SWITCHES.map(([name, label]) => this.#switchButton(name, label));
    this.#switchFor3d = switches[0];
    // On a small screen, this button shows what has no place there.
    const menu = button("Menu", () => (menu.ariaExpanded = String(menu.ariaExpanded !== "true")));
    Object.assign(menu, { className: "menu", ariaExpanded: "false" });
    const switchRow = el("span", "switches row", this.#sightChoice, ...switches);
    this.#sightChoice.onchange = () => {
      const seat = this.#sightChoice.value;
      this.stage.marks.seeingSeat = seat === "" ? null : Number(seat);
      this.stage.redraw();
    };
    const header = el("header", "bar row", this.back, this.title, this.actions, menu, switchRow);
    const body = el("div", "match-body", this.stage.element, this.botOutput.element);
    const parts = [header, body, this.footer];
    // Another screen has its own first heading.
    if (pane) this.title.ariaLevel = "2";
    if (pane) pane.replaceChildren(el("div", "match", ...parts));
    else showScreen(el("main", "match", ...parts));
  }

  /** @param {string} text */
  showTitle(text) {
    showWhenChanged(this.title, text, () => [text]);
  }

  /** A line over the field that stays. An empty text takes it away. @param {string} text */
  showNotice(text) {
    this.#notice.hidden = !text;
    showWhenChanged(this.#notice, text, () => [text]);
  }

  /** @param {Game} game @param {unknown} frame @param {Roster} roster @param {GameEvent[]} events */
  showFrame(game, frame, roster, events) {
    const { turn, score, clock, period } = game.status(frame);
    this.#switchFor3d.hidden = game.is2dOnly === true;
    const scene = game.scene(frame);
    for (const { seat, label } of scene.figures) this.botOutput.numbers.set(seat, label);
    this.#offerSights(scene, roster);
    this.#moment = { turn, units: game.units(frame) };
    this.showDrawings();
    const ownTeam = roster.seats.find(({ seat }) => seat === this.stage.marks.ownSeat)?.team;
    this.#scoreboard.classList.toggle("crowded", score.length > 2);
    const names = score.map((_, team) => teamName(roster, team));
    const note = roster.paused ? "Paused" : period;
    showWhenChanged(this.#scoreboard, [score, names, clock, note, ownTeam], () => {
      const sides = score.map((points, team) => {
        const parts = [teamLabel(team, names[team]), el("b", "", String(points))];
        if (team === ownTeam) parts.unshift(el("small", "you", "you"));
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

  /** Those of the frame on the screen, which may come after it. */
  showDrawings() {
    if (!this.#moment) return;
    const { turn, units } = this.#moment;
    this.stage.marks.drawing = { shapes: this.botOutput.show(turn), units };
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
      setTimeout(() => line.remove(), isChat ? CHAT_MS : CALL_MS);
    }
  }

  /** @param {Chat} chat */
  showChat({ name, text }) {
    this.announce({ text: `${name}: ${text}`, isChat: true });
  }

  /** A card over the field, redrawn when `state` changes. With no `draw` it goes. @param {unknown} state @param {() => Node[]} [draw] */
  showCard(state, draw) {
    const appears = this.#overlay.hidden && draw !== undefined;
    this.#overlay.hidden = !draw;
    const traits = { className: "card stack", tabIndex: 0, ariaLabel: "About the match" };
    showWhenChanged(this.#overlay, state, () => (draw ? [el("section", traits, ...draw())] : []));
    // The card takes the focus, and not its button: a player may still be pressing Enter.
    if (appears && this.#isWholePage && document.activeElement === document.body)
      this.#overlay.querySelector("section")?.focus();
  }

  close() {
    this.#stopMusic();
    this.stage.close();
  }

  /** @param {Scene} scene @param {Roster} roster */
  #offerSights({ vision, figures }, roster) {
    this.#sightChoice.hidden = !vision;
    const names = figures.map(({ team, label }) => `${teamName(roster, team)} ${label}`);
    showWhenChanged(this.#sightChoice, vision ? names : [], () => [
      el("option", { value: "" }, "Everything"),
      ...(vision ? figures : []).map(({ seat }, index) => {
        const selected = seat === this.stage.marks.seeingSeat;
        return el("option", { value: String(seat), selected }, `What ${names[index]} sees`);
      }),
    ]);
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
