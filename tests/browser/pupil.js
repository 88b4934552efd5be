// A pupil who copies every whole function that the lessons and their hints give.

import { readFileSync } from "node:fs";

import { codeIn, readTexts } from "../../web/static/js/course/text.js";

const FUNCTION_START = /^(?=def |function |export function )/m;

/** The pupil's code at the end of each lesson, by the lesson's name. */
export function codeByLesson(game, language) {
  const file = new URL(`../../web/static/lessons/${game}.md`, import.meta.url);
  const texts = readTexts(readFileSync(file, "utf8"));
  const [imports] = codeIn(texts.get("first-code").teaching, language).split(FUNCTION_START);
  const [functions, code] = [new Map(), new Map()];
  for (const [lesson, { teaching, hints }] of texts) {
    const blocks = [teaching, ...hints].join("").split(/^(?=```\w)/m);
    const parts = blocks.flatMap((block) => codeIn(block, language)?.split(FUNCTION_START) ?? []);
    for (const part of parts.filter((part) => FUNCTION_START.test(part)))
      functions.set(part.match(/(\w+)\(/)[1], part.trimEnd());
    code.set(lesson, `${imports}${[...functions.values()].join("\n\n")}\n`);
  }
  return code;
}
