/** What the server says of a build: its mass, its faults and its waste. */
/** @import { Weighing } from "../types.js" */

import { inWords } from "../games/common.js";
import { el, styled } from "../ui/dom.js";

const MASS_LIMIT_KG = 250;
const PART_COLOURS = ["#9fb0cc", "#e8edf5", "#ff7a6b", "#4db8ff", "#ffb52e", "#f57fb8"];
/** @type {Record<string, string | undefined>} The garage's words for a build's keys. */
const KEY_WORDS = { srimech: "self-righting", drive: "drive tier", "weapon.tier": "weapon tier" };

/** The server names keys, as in "`armor.top` must be…". @param {string} sentence */
function inGarageWords(sentence) {
  const wordsOf = (/** @type {string} */ key) =>
    KEY_WORDS[key] ?? key.split(".").reverse().join(" ");
  return `${inWords(sentence.replace(/`([\w.]+)`/g, (_, key) => wordsOf(key)))}.`;
}

/** @param {Weighing} weighing */
export function weightParts({ mass, parts, errors, warnings, valid }) {
  const entries = Object.entries(parts).map(([part, kg], index) => ({
    text: `${part === "srimech" ? KEY_WORDS.srimech : part} ${kg}`,
    background: PART_COLOURS[index],
    kg,
  }));
  const present = entries.filter(({ kg }) => kg > 0);
  const bar = present.map(({ kg, background }) =>
    styled(el("span", ""), { width: `${(100 * kg) / Math.max(mass, MASS_LIMIT_KG)}%`, background }),
  );
  const legend = present.map(({ text, background }) =>
    el("span", "", styled(el("i", ""), { background }), `${text} kg`),
  );
  return [
    el("h2", valid ? "" : "alarm", `${mass} of ${MASS_LIMIT_KG} kg`),
    el("div", "budget", ...bar),
    el("p", "legend faint", ...legend),
    ...errors.map((error) => el("p", "alarm", inGarageWords(error))),
    ...warnings.map((warning) => el("p", "caution", inGarageWords(warning))),
  ];
}
