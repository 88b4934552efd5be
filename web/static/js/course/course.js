/** The course: a lesson's task and hints beside the code, and what Run makes of them. */
/** @import { Bench } from "../editor/bench.js" */
/** @import { Bot, Lesson, PracticeOutcome, Work } from "../editor/types.js" */
/** @import { LessonText } from "./text.js" */

import { fetchLessons } from "../editor/api.js";
import { crashSummary } from "../editor/summary.js";
import { button, el, field } from "../ui/dom.js";
import { Progress } from "./progress.js";
import { render, renderWords } from "./render.js";
import { codeIn, readTexts, wholeBots } from "./text.js";
import { titleOf, whatHappened } from "./words.js";

/** @typedef {{ lessons: Lesson[], texts: Map<string, LessonText> }} Material */

const HOW_TO_COPY =
  "Copy this into your code. If you have a function of the same name, replace it.";
const NEEDS_MORE = "If it does not fit your own code, the last hint has a whole bot.";
const WHOLE_BOT = "This is a whole bot that clears the lesson. It can replace all of your code.";

export class Course {
  #menu = el("select", { onchange: () => this.#goTo(this.#menu.selectedIndex) });
  #count = el("p", "faint");
  #title = el("h2", { tabIndex: -1 });
  #body = el("div", "stack");
  #hints = el("div", { className: "stack", ariaLive: "polite" });
  #hintButton = button("Show a hint", () => this.#showHint());
  /** Whether the lesson counts. One is beside the task, and the other under a run's result. */
  #remarks = [el("p", "faint remark"), el("p", "faint remark")];
  /** @type {Material} */
  #material = { lessons: [], texts: new Map() };
  /** @type {Progress | undefined} */
  #progress;
  #language = "";
  #index = 0;
  #wantedName;
  #bench;
  #moved;

  /** @param {string} game @returns {Promise<Material>} */
  static async fetchMaterial(game) {
    const [lessons, response] = await Promise.all([
      fetchLessons(game),
      fetch(`lessons/${game}.md`),
    ]);
    if (!response.ok) throw new Error("the lessons' text could not be loaded");
    return { lessons, texts: readTexts(await response.text()) };
  }

  /**
   * @param {Bench} bench @param {string} wantedName With none, the first that is not cleared.
   * @param {() => void} moved Another lesson is shown. @param {AbortSignal} signal
   */
  constructor(bench, wantedName, moved, signal) {
    this.#bench = bench;
    this.#wantedName = wantedName;
    this.#moved = moved;
    signal.addEventListener("abort", () => this.#progress?.close());
    this.element = el(
      "section",
      { className: "lesson stack", ariaLabel: "Lesson" },
      el("div", "row bottom", field("Go to lesson", this.#menu), this.#count),
      this.#title,
      this.#body,
      this.#remarks[0],
      this.#hints,
      el("div", "row", this.#hintButton),
    );
  }

  /** @param {Material} material @param {{ game: string, language: string, entrant: string }} owner @param {Work | undefined} work */
  show(material, owner, work) {
    [this.#material, this.#language] = [material, owner.language];
    this.#progress?.close();
    const progress = (this.#progress = new Progress(owner, work, () => this.#showProgress()));
    const names = material.lessons.map((lesson) => lesson.name);
    this.#menu.replaceChildren(...names.map((value) => el("option", { value })));
    const open = names.find((name) => !progress.isCleared(name)) ?? names[names.length - 1];
    this.#goTo(names.indexOf(names.includes(this.#wantedName) ? this.#wantedName : open));
  }

  lessonName() {
    return this.#lesson().name;
  }

  /** The bot with which a pupil begins. */
  firstCode() {
    return codeIn(this.#material.texts.get("first-code")?.teaching ?? "", this.#language);
  }

  rest() {
    const { tries, needed, boss } = this.#lesson();
    const text = boss
      ? `Your bot plays ${tries} whole matches, and must win ${needed}.`
      : `Your bot gets ${tries === 1 ? "one try" : `${tries} tries, and must pass ${needed}`}.`;
    this.#bench.rest(el("h2", "", "Write your code, and press Run"), el("p", "faint", text));
  }

  /** @param {Bot} bot @param {string} name */
  async run(bot, name) {
    const lesson = this.#lesson();
    const outcome = await this.#bench.practise(bot, { name, lesson: lesson.name });
    if (!outcome) return;
    const { matches, crash } = outcome;
    const passed = crash ? 0 : matches.filter((match) => match.verdict).length;
    const isCleared = passed >= lesson.needed;
    const failed = matches.findIndex((match) => !match.verdict);
    const shown = crash?.match ?? (isCleared ? matches.findIndex((it) => it.verdict) : failed);
    this.#showResult(outcome, passed, shown);
    if (!crash && !isCleared && matches.some((match) => !match.is_over)) return;
    const problem = crash?.text ?? (isCleared ? null : whatHappened(lesson, matches[shown]));
    const run = { language: bot.language, code: bot.code, passed, problem };
    await this.#progress?.record(lesson.name, run, isCleared);
  }

  #lesson() {
    return this.#material.lessons[this.#index];
  }

  #text() {
    const { name, boss } = this.#lesson();
    const { texts } = this.#material;
    return texts.get(name) ?? (boss ? texts.get("boss") : undefined) ?? { teaching: "", hints: [] };
  }

  /** @param {number} index */
  #goTo(index) {
    this.#index = this.#menu.selectedIndex = index;
    const lesson = this.#lesson();
    this.#wantedName = lesson.name;
    this.#title.textContent = titleOf(lesson);
    const task = el("p", "task", ...renderWords(lesson.instruction, this.#language));
    this.#body.replaceChildren(task, ...render(this.#text().teaching, this.#language));
    this.#hints.replaceChildren();
    Object.assign(this.#hintButton, { hidden: false, textContent: "Show a hint" });
    this.element.scrollTop = 0;
    this.#showProgress();
    this.#bench.log.clear();
    this.rest();
    this.#moved();
  }

  #showProgress() {
    const { lessons } = this.#material;
    const areCleared = lessons.map((lesson) => this.#progress?.isCleared(lesson.name));
    lessons.forEach((lesson, index) => {
      this.#menu.options[index].text =
        `${index + 1}. ${titleOf(lesson)}${areCleared[index] ? " ✓" : ""}`;
    });
    this.#count.textContent = `${areCleared.filter(Boolean).length} of ${lessons.length} cleared`;
    const remark = this.#progress?.remarkOn(this.#lesson().name) ?? "";
    for (const place of this.#remarks) if (place.textContent !== remark) place.textContent = remark;
  }

  /** The drill's own hint comes first. Each later one gives more away. */
  #showHint() {
    const wholeBot = this.#wholeBotHint();
    const hints = [this.#lesson().hint, ...this.#text().hints, ...wholeBot];
    const next = hints[this.#hints.childElementCount];
    if (next) {
      const hint = el("div", { className: "hint stack", tabIndex: -1 });
      hint.append(...render(next, this.#language));
      const advice = wholeBot.length > 0 ? `${HOW_TO_COPY} ${NEEDS_MORE}` : HOW_TO_COPY;
      if (hint.querySelector("pre") && next !== wholeBot[0]) hint.append(el("p", "faint", advice));
      this.#hints.append(hint);
    }
    this.#hintButton.textContent = "Show another hint";
    this.#hintButton.hidden = this.#hints.childElementCount === hints.length;
    const newest = this.#hints.lastElementChild;
    if (newest instanceof HTMLElement) newest.focus();
  }

  /** Only a later drill has one, since its hints' code builds on that of earlier lessons. */
  #wholeBotHint() {
    const language = this.#language;
    const hasCode = this.#text().hints.some((hint) => codeIn(hint, language));
    if (!hasCode || this.#index === 0) return [];
    const code = wholeBots(this.#material.texts, language).get(this.#lesson().name);
    return [`${WHOLE_BOT}\n\n\`\`\`${language}\n${code}\`\`\``];
  }

  /** @param {PracticeOutcome} outcome @param {number} passed @param {number} shown */
  #showResult(outcome, passed, shown) {
    const lesson = this.#lesson();
    if (outcome.crash) {
      this.#bench.showPractice(outcome, shown);
      return this.#bench.sumUp(...crashSummary(outcome.crash));
    }
    const isCleared = passed >= lesson.needed;
    const tally = `${passed} of ${lesson.tries} ${lesson.boss ? "won" : "passed"}`;
    const headline = isCleared
      ? el("h2", "cleared grow", `Cleared! ${tally}`)
      : el("h2", "grow", `Not yet: ${tally}, and you need ${lesson.needed}`);
    const onward = isCleared ? this.#nextButton() : button("Hint", () => this.#showHint());
    const warning = isCleared ? undefined : outcome.lines.find((line) => line.isProblem);
    const cause = warning ? [el("p", "alarm remark", warning.text)] : [];
    const tries = this.#tryChooser(outcome, shown);
    this.#bench.sumUp(headline, onward, tries, ...cause, this.#remarks[1]);
  }

  #nextButton() {
    if (this.#index + 1 === this.#material.lessons.length)
      return el("p", "", "That was the last boss. Well done!");
    const goOn = () => {
      this.#goTo(this.#index + 1);
      this.#title.focus();
    };
    return button("Next lesson", goOn, "primary");
  }

  /** A button for each try, which replays it. @param {PracticeOutcome} outcome @param {number} first */
  #tryChooser(outcome, first) {
    const [lesson, story] = [this.#lesson(), el("span", "")];
    const noun = lesson.boss ? "Match" : "Try";
    const show = (/** @type {number} */ shown) => {
      buttons.forEach((it, index) => (it.ariaCurrent = String(index === shown)));
      story.textContent = `${noun} ${shown + 1}: ${whatHappened(lesson, outcome.matches[shown])}`;
      this.#bench.showPractice(outcome, shown);
    };
    const buttons = outcome.matches.map(({ verdict }, index) => {
      const chooser = button(verdict ? "✓" : "✗", () => show(index), verdict ? "cleared" : "alarm");
      const label = `${noun} ${index + 1}, ${verdict ? "passed" : "failed"}`;
      return Object.assign(chooser, { title: label, ariaLabel: label });
    });
    show(first);
    return el("div", "row tries", ...buttons, story);
  }
}
