/** The organiser's card for running a contest: the join link, the options and seasons. */
/** @import { Options, Organising } from "./types.js" */

import { choice, el, field, showWhenChanged } from "../ui/dom.js";
import { saveOptions, setJoinLink, startSeason } from "./api.js";
import { actionButton, attempt, card, form, linkField, submitButton } from "./page.js";

/** @type {Record<string, string>} */
const WORDS = { true: "On", false: "Off", "round-robin": "Round robin", swiss: "Swiss" };

/** As a `datetime-local` field has it. @param {number} unixS */
function localTime(unixS) {
  const offsetS = 60 * new Date(unixS * 1000).getTimezoneOffset();
  return new Date((unixS - offsetS) * 1000).toISOString().slice(0, 16);
}

/** @param {Options} options @param {(options: Options) => unknown} save */
function optionsForm(options, save) {
  /** Without a placeholder, it may not be empty. @param {number | null} value @param {number} least */
  const number = (value, least, placeholder = "") =>
    el("input", {
      type: "number",
      min: String(least),
      value: String(value ?? ""),
      placeholder,
      required: !placeholder,
    });
  const ladder = choice(["true", "false"], String(options.has_ladder), (it) => WORDS[it]);
  const deadline = el("input", {
    type: "datetime-local",
    value: options.deadline ? localTime(options.deadline) : "",
  });
  const [entrants, teamSize] = [number(options.max_entrants, 1), number(options.team_size, 1)];
  const format = choice(["round-robin", "swiss"], options.cup_system, (it) => WORDS[it]);
  const top = number(options.cup_top, 2, "Everybody");
  const budget = number(options.recordings_mb, 1, "Not set");
  const typed = () => ({
    has_ladder: ladder.value === "true",
    deadline: deadline.value ? new Date(deadline.value).getTime() / 1000 : null,
    max_entrants: entrants.valueAsNumber,
    team_size: teamSize.valueAsNumber,
    cup_system: format.value,
    cup_top: top.value ? top.valueAsNumber : null,
    recordings_mb: budget.value ? budget.valueAsNumber : null,
  });
  return form(
    () => save(typed()),
    field("Ladder", ladder),
    field("Deadline", deadline),
    field("Most entrants", entrants),
    field("People in a team", teamSize),
    field("Cup format", format),
    field("Cups for the ladder's best", top),
    field("MB for replays", budget),
    submitButton("Save", "primary"),
  );
}

export class Contest {
  #joining = el("div", "stack");
  #options = el("div", "options");
  #saved = el("p", { className: "faint", role: "status" });
  #season = el("div", "row");
  element = card("Contest", this.#joining, this.#options, this.#saved, this.#season);
  #refresh;

  /** @param {() => unknown} refresh */
  constructor(refresh) {
    this.#refresh = refresh;
    this.element.hidden = true;
    this.#options.oninput = () => (this.#saved.textContent = "Not saved yet.");
  }

  /** @param {Organising | null} organising */
  show(organising) {
    this.element.hidden = !organising;
    if (!organising) return;
    const { join_code, options, season, recordings_mb } = organising;
    showWhenChanged(this.#joining, join_code, () => this.#joinLink(join_code));
    showWhenChanged(this.#options, options, () => [optionsForm(options, (it) => this.#save(it))]);
    const question = `End season ${season}? Its tables stay readable. The next one starts with an empty ladder, the same bots and no deadline.`;
    showWhenChanged(this.#season, [season, recordings_mb], () => [
      el("p", "faint grow", `This is season ${season}. Replays take ${recordings_mb} MB.`),
      this.#action("Start a new season", question, () => startSeason(season)),
    ]);
  }

  /** @param {string | null} code */
  #joinLink(code) {
    if (!code) {
      const about = el("p", "faint grow", "With a join link, people sign up by themselves.");
      return [
        el(
          "div",
          "row",
          about,
          this.#action("Open sign-up", "", () => setJoinLink(true)),
        ),
      ];
    }
    const replace = this.#action(
      "Replace the link",
      "Make a new link? This one stops working.",
      () => setJoinLink(true),
    );
    const close = this.#action("Close sign-up", "", () => setJoinLink(false));
    return [linkField("The join link", { join: code }), el("div", "row", replace, close)];
  }

  /** @param {Options} options */
  #save(options) {
    return attempt(async () => {
      await saveOptions(options);
      this.#saved.textContent = "Saved.";
      this.#refresh();
    });
  }

  /** An empty question is not asked. @param {string} text @param {string} question @param {() => Promise<unknown>} work */
  #action(text, question, work) {
    return actionButton(
      text,
      async () => (!question || confirm(question)) && work().then(this.#refresh),
    );
  }
}
