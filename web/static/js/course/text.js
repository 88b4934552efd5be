/**
 * The lessons' texts, from `lessons/GAME.md`. They use a small part of Markdown: `# NAME` begins a
 * lesson and `## Hint` a hint, and there are paragraphs, lists, bold words, `code` and blocks of code.
 */

/** @typedef {{ teaching: string, hints: string[] }} LessonText */

export const CODE_BLOCK = /^```(\w+)\n([^]*?)^```$/m;
const FUNCTION_START = /^(?=def |function |export function )/m;

/** @param {string} markdown @returns {Map<string, LessonText>} By the lesson's name. */
export function readTexts(markdown) {
  const [, ...parts] = markdown.replaceAll("\r", "").split(/^# ([a-z]+(?:-[a-z]+)*)$/m);
  const texts = new Map();
  for (let index = 0; index < parts.length; index += 2) {
    const [teaching, ...hints] = parts[index + 1].split(/^## Hint$/m);
    texts.set(parts[index], { teaching, hints });
  }
  return texts;
}

/** The first block of code in `language`. @param {string} markdown @param {string} language */
export function codeIn(markdown, language) {
  const blocks = [...markdown.matchAll(new RegExp(CODE_BLOCK, "gm"))];
  return blocks.find(([, own]) => own === language)?.[2];
}

/**
 * For each lesson, the bot that has the newest form of every function given up to there.
 * @param {Map<string, LessonText>} texts @param {string} language @returns {Map<string, string>}
 */
export function wholeBots(texts, language) {
  const firstCode = codeIn(texts.get("first-code")?.teaching ?? "", language) ?? "";
  const [imports] = firstCode.split(FUNCTION_START);
  const [functions, bots] = [new Map(), new Map()];
  for (const [lesson, { teaching, hints }] of texts) {
    const blocks = [teaching, ...hints].join("").split(/^(?=```\w)/m);
    const parts = blocks.flatMap((block) => codeIn(block, language)?.split(FUNCTION_START) ?? []);
    for (const part of parts.filter((part) => FUNCTION_START.test(part)))
      functions.set(part.match(/(\w+)\(/)?.[1], part.trimEnd());
    bots.set(lesson, `${imports}${[...functions.values()].join("\n\n")}\n`);
  }
  return bots;
}
