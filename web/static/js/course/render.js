/** Shows a lesson's text, in one programming language. */

import { el } from "../ui/dom.js";
import { CODE_BLOCK } from "./text.js";

/** @type {Record<string, string>} */
const IN_PYTHON = { true: "True", false: "False", null: "None" };

/** Blocks of code in another language are left out. @param {string} markdown @param {string} language @returns {HTMLElement[]} */
export function render(markdown, language) {
  const block = markdown.match(CODE_BLOCK);
  if (!block) {
    const paragraphs = markdown.split("\n\n").filter((paragraph) => paragraph.trim());
    return paragraphs.map((paragraph) => renderParagraph(paragraph.trim(), language));
  }
  const [whole, own, code] = block;
  const start = markdown.indexOf(whole);
  return [
    ...render(markdown.slice(0, start), language),
    ...(own === language ? [el("pre", { tabIndex: 0 }, code)] : []),
    ...render(markdown.slice(start + whole.length), language),
  ];
}

/** @param {string} text @param {string} language */
function renderParagraph(text, language) {
  if (!text.startsWith("- ")) return el("p", "", ...renderWords(text, language));
  const items = text.split(/^- /m).slice(1);
  return el("ul", "", ...items.map((item) => el("li", "", ...renderWords(item, language))));
}

/** JSON's words become Python's in code, which may also be an action in braces. @param {string} text @param {string} language */
export function renderWords(text, language) {
  return text.split(/(`[^`]+`|\{".*\}|\*\*[^*]+\*\*)/).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part.startsWith("**")) return el("b", "", part.slice(2, -2));
    const code = part.replaceAll("`", "");
    const python = code.replace(/\b(true|false|null)\b/g, (word) => IN_PYTHON[word]);
    return el("code", "", language === "python" ? python : code);
  });
}
