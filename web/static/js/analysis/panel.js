/** The Analysis panel of a replay. The server makes the report when the panel is first opened. */
/** @import { Note } from "../types.js" */
/** @import { MatchView } from "../ui/match-view.js" */
/** @import { Moment, Report, Series } from "./types.js" */

import { explain, getJson } from "../api.js";
import { teamColour } from "../games/common.js";
import { teamLabel } from "../ui/cards.js";
import { button, el, styled } from "../ui/dom.js";
import { botCharts, MAX_CHARTS } from "./bot-numbers.js";
import { momentCard, pathNotes } from "./moments.js";
import { heatMaps, tables } from "./totals.js";
import { TurnChart } from "./turn-chart.js";

/**
 * @typedef {object} Replay What the panel needs of the replay that it belongs to.
 * @property {string} name
 * @property {number[]} turns The first and the last.
 * @property {Note[]} notes Those that this visitor may see.
 * @property {(turn: number) => void} seekTurn
 * @property {(moment: Moment) => void} markMoment
 */

export class AnalysisPanel {
  switchButton = button("Analysis", () => this.#toggle());
  #element = el("aside", { className: "analysis stack", ariaLabel: "Analysis", hidden: true });
  /** @type {TurnChart[]} */
  #charts = [];
  #isRequested = false;
  #turn = 0;
  #matchView;
  #replay;

  /** @param {MatchView} matchView @param {Replay} replay */
  constructor(matchView, replay) {
    this.#matchView = matchView;
    this.#replay = replay;
    this.switchButton.ariaExpanded = "false";
    matchView.footer.after(this.#element);
  }

  /** @param {number} turn */
  showTurn(turn) {
    this.#turn = turn;
    if (!this.#element.hidden) this.#charts.forEach((chart) => chart.showTurn(turn));
  }

  #toggle() {
    this.#element.hidden = !this.#element.hidden;
    this.switchButton.ariaExpanded = String(!this.#element.hidden);
    this.showTurn(this.#turn);
    if (!this.#isRequested) void this.#load();
  }

  async #load() {
    this.#isRequested = true;
    this.#element.replaceChildren(el("p", { role: "status" }, "Analysing the match…"));
    try {
      const path = `recordings/${encodeURIComponent(this.#replay.name)}/report`;
      /** @type {Report} */
      const report = await getJson(path);
      for (const moment of report.moments) {
        this.#replay.markMoment(moment);
        pathNotes(moment).forEach((note) => this.#matchView.botOutput.add(note));
      }
      // A student most often asks about the team that ended behind.
      const ending = report.timeline.advantage.at(-1) ?? [];
      this.#show(report, Math.max(0, ending.indexOf(Math.min(...ending))));
    } catch (error) {
      const again = button("Try again", () => void this.#load());
      this.#element.replaceChildren(el("p", { role: "alert" }, explain(error)), again);
    }
  }

  /** @param {Report} report @param {number} team */
  #show(report, team) {
    const { teams, timeline, unit, warnings } = report;
    const choices = teams.map(({ name }, other) => {
      const choice = button("", () => this.#show(report, other));
      choice.append(teamLabel(other, name));
      choice.ariaPressed = String(other === team);
      return styled(choice, { borderColor: teamColour(other) });
    });
    const points = timeline.turns.map((turn, index) => [turn, timeline.advantage[index][team]]);
    const lead = { name: teams[team].name, colour: teamColour(team), points };
    const own = botCharts(this.#replay.notes);
    /** @type {[string, Series[]][]} */
    const charts = [[`Advantage, in ${unit}`, [lead]], ...own.slice(0, MAX_CHARTS)];
    const { turns, seekTurn } = this.#replay;
    this.#charts = charts.map(([title, series]) => new TurnChart(title, series, turns, seekTurn));
    const remarks = warnings.map(({ message }) => `This recording ${message}.`);
    if (own.length > MAX_CHARTS)
      remarks.push(`Only the first ${MAX_CHARTS} of the bots' charts are shown.`);
    this.#element.replaceChildren(
      el("div", "row", ...choices),
      ...remarks.map((remark) => el("p", "alarm", remark)),
      ...this.#moments(report, team),
      ...this.#charts.map((chart) => chart.element),
      ...tables(teams),
      ...heatMaps(report, team),
    );
    this.showTurn(this.#turn);
  }

  /** @param {Report} report @param {number} team */
  #moments({ moments, coach, unit }, team) {
    if (!coach) return [];
    const cards = moments
      .filter((moment) => moment.team === team)
      .map((moment) => momentCard(moment, unit, () => this.#replay.seekTurn(moment.turn)));
    const remark = cards.length
      ? `The house bot ${coach} played these turns again. A pink line on the field shows its way.`
      : `The house bot ${coach} played this team's worst setbacks again, and did no better.`;
    return [
      el(
        "section",
        "",
        el("h2", "", "The turns that cost most"),
        el("p", "faint", remark),
        ...cards,
      ),
    ];
  }
}
