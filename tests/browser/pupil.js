// A pupil who copies the whole bot from each lesson's last hint.

import { readFileSync } from "node:fs";

import { readTexts, wholeBots } from "../../web/static/js/course/text.js";

/** The pupil's code at the end of each lesson, by the lesson's name. */
export function codeByLesson(game, language) {
  const file = new URL(`../../web/static/lessons/${game}.md`, import.meta.url);
  return wholeBots(readTexts(readFileSync(file, "utf8")), language);
}
