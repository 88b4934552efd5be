/** The teacher's view of the course: each pupil's lessons, and who is stuck where. */
/** @import { Screen } from "../types.js" */
/** @import { Check, Lesson, LessonProgress, ServerDraft } from "../editor/types.js" */

import { ask, getJson } from "../api.js";
import { titleOf } from "../course/words.js";
import { saveFile } from "../editor/files.js";
import { attempt, card, follow, showLeaguePage, table, when } from "../league/page.js";
import { languageName } from "../ui/choices.js";
import { button, el, linkButton, showWhenChanged } from "../ui/dom.js";

/**
 * @typedef {object} Marks
 * @property {number} entrant
 * @property {string} name
 * @property {number} drills_cleared
 * @property {number} bosses_beaten
 * @property {string | null} evidence
 * @property {number | null} version
 * @property {number | null} rating
 * @property {string | null} working_on
 * @property {number | null} runs
 *
 * @typedef {{ marks: Marks, lessons: LessonProgress[] }} Pupil
 * @typedef {Pick<Lesson, "name" | "boss">[]} Lessons
 * @typedef {{ course: Lessons, has_sandbox: boolean, pupils: Pupil[] }} Overview
 */

/** A pupil who has run one lesson this often, and has not cleared it, is called stuck. */
const STUCK_AFTER_RUNS = 3;
/** @type {Record<Check, [string, string]>} */
const SIGNS = {
  passed: ["✓", "cleared, and the server ran it"],
  unchecked: ["(✓)", "cleared, by the browser's word"],
  waiting: ["…", "waiting for the server to run it"],
  failed: ["✗", "cleared in the browser, but not on the server"],
};
const NO_SANDBOX =
  "This server has no sandbox, so it does not run the pupils' lessons. " +
  "Drills and bosses are only their browsers' word.";

/** @type {Screen} */
export function showMarks(site) {
  const [stuck, all] = [el("div", "stack"), el("div", "stack")];
  const code = el("div", { className: "stack", tabIndex: -1 });
  const showCode = (/** @type {Marks} */ { entrant, name }) =>
    attempt(async () => {
      const drafts = await getJson(`league/marks/${entrant}/drafts`);
      code.replaceChildren(card(`Code of ${name}`, ...draftList(drafts)));
      code.focus();
    });
  /** @type {() => Promise<Overview>} */
  const fetchMarks = () => getJson("league/marks");
  const { stop } = follow(fetchMarks, (overview) => {
    showWhenChanged(stuck, overview, () => stuckList(overview, showCode));
    showWhenChanged(all, overview, () => [
      ...(overview.has_sandbox ? [] : [el("p", "alarm", NO_SANDBOX)]),
      marksTable(overview, showCode),
      ...legend(overview.course),
    ]);
  });
  const download = async () => saveFile(await (await ask("league/marks.csv")).blob(), "marks.csv");
  const actions = [
    button("Download CSV", () => void attempt(download)),
    linkButton("‹ League", "#league"),
  ];
  showLeaguePage(site, "Marks", actions, card("Who is stuck", stuck), card("Pupils", all), code);
  return stop;
}

/** @param {Overview} overview @param {(marks: Marks) => unknown} showCode */
function stuckList({ course, pupils }, showCode) {
  const entries = pupils.flatMap(({ marks, lessons }) => {
    const record = lessons.find((it) => it.lesson === marks.working_on);
    const lesson = course.find((it) => it.name === marks.working_on);
    const isStuck = record && (record.runs >= STUCK_AFTER_RUNS || record.check === "failed");
    return isStuck && lesson ? [{ marks, record, lesson }] : [];
  });
  if (entries.length === 0) {
    const text = `Nobody. A pupil is listed after ${STUCK_AFTER_RUNS} runs that do not clear a lesson.`;
    return [el("p", "faint", text)];
  }
  entries.sort((first, second) => second.record.runs - first.record.runs);
  return entries.map(({ marks, record, lesson }) => {
    const facts = `Run ${record.runs} was on ${when(record.last_run_at)}. Most tries passed: ${record.best_passed}.`;
    const problem = record.last_problem ?? `On the server, the bot ${record.check_problem}`;
    const about = el(
      "div",
      "grow",
      el("p", "", el("b", "", marks.name), ` · ${titleOf(lesson)}`),
      el("p", "faint", facts),
      el("p", "problem", problem),
    );
    const open = button("Code", () => void showCode(marks));
    return el(
      "div",
      "entry row",
      about,
      Object.assign(open, { ariaLabel: `Code of ${marks.name}` }),
    );
  });
}

/** @param {Overview} overview @param {(marks: Marks) => unknown} showCode */
function marksTable({ course, pupils }, showCode) {
  if (pupils.length === 0) return el("p", "faint", "Invite your pupils on the league's page.");
  const numbers = course.map((lesson, index) =>
    el("abbr", { title: titleOf(lesson) }, `${index + 1}`),
  );
  const rows = pupils.map(({ marks, lessons }) => {
    const version = marks.version === null ? "none" : `version ${marks.version}`;
    const rating = marks.rating === null ? "–" : Math.round(marks.rating);
    const figures = [marks.drills_cleared, marks.bosses_beaten, version, rating];
    return el(
      "tr",
      "",
      el(
        "th",
        { scope: "row" },
        button(marks.name, () => void showCode(marks), "inline"),
      ),
      ...figures.map((figure) => el("td", "", String(figure))),
      ...course.map(({ name }) => lessonCell(lessons.find((it) => it.lesson === name))),
    );
  });
  return table(["Pupil", "Drills", "Bosses", "Bot", "Rating", ...numbers], rows, "marks-table");
}

/** @param {LessonProgress | undefined} record */
function lessonCell(record) {
  if (!record) return el("td", "");
  const [sign, title] = record.check ? SIGNS[record.check] : [`${record.runs}×`, "not cleared"];
  return el("td", { className: record.check ?? "open", title }, sign);
}

/** @param {Lessons} course */
function legend(course) {
  const signs = [...Object.values(SIGNS), ["3×", "run three times, and not cleared"]];
  const lessons = course.map((lesson, index) => `${index + 1}\u00a0${titleOf(lesson)}`);
  return [signs.map((sign) => sign.join("\u00a0")), lessons].map((items) =>
    el("p", "faint", items.join(" · ")),
  );
}

/** @param {ServerDraft[]} drafts */
function draftList(drafts) {
  if (drafts.length === 0) return [el("p", "faint", "They have written nothing in the editor.")];
  return drafts.flatMap(({ language, code, saved_at }) => [
    el("p", "faint", `${languageName(language)}, saved on ${when(saved_at)}`),
    el("pre", { tabIndex: 0 }, code),
  ]);
}
