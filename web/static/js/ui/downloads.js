/** The lobby's card with the files of a release, if the server offers any. */
/** @import { Site } from "../types.js" */

import { el } from "./dom.js";

/** @type {[RegExp, string][]} The first pattern that a file's name fits gives its label. */
const LABELS = [
  [/x86_64-pc-windows/, "Windows"],
  [/aarch64-apple/, "Mac with an Apple chip"],
  [/x86_64-apple/, "Mac with an Intel chip"],
  [/x86_64-unknown-linux/, "Linux"],
  [/aarch64-unknown-linux/, "Linux on Arm"],
];

/** @param {Site} site */
export function downloadCards({ downloads }) {
  if (!downloads.length) return [];
  const links = downloads.map(({ name, bytes }) => {
    const label = LABELS.find(([pattern]) => pattern.test(name))?.[1];
    const href = `downloads/${encodeURIComponent(name)}`;
    const size = bytes < 1e6 ? "" : ` (${Math.round(bytes / 1e6)} MB)`;
    const look = label ? "button" : "faint";
    return el("a", { className: look, href, download: name }, (label ?? name) + size);
  });
  const isButton = (/** @type {Element} */ link) => link.className === "button";
  return [
    el(
      "section",
      "card stack",
      el("h2", "", "Get Botliga"),
      el("p", "faint", "Unpack the file for your computer, and read the README.txt in it."),
      ...links.filter(isButton),
      ...links.filter((link) => !isButton(link)),
    ),
  ];
}
