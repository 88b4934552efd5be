/** A bot's versions: which one plays, and for its owner their source. */
/** @import { BotPage, Source, Version } from "./types.js" */

import { routeTo } from "../route.js";
import { languageName } from "../ui/choices.js";
import { el } from "../ui/dom.js";
import { chooseVersion } from "./api.js";
import { versionRating } from "./ladder.js";
import { actionButton, card, when } from "./page.js";

const PRIVACY = "Only its entrant and the organiser see its source, logs and drawings.";

/**
 * @param {number} id @param {BotPage} page
 * @param {{ showSource: (version: Version) => Promise<void>, refresh: () => Promise<void> }} screen
 */
export function versionsCard(id, page, { showSource, refresh }) {
  const entries = page.versions.map((version) => {
    const { number, language, bytes, added_at, can_play, rating } = version;
    const isPlaying = number === page.playing_version;
    const state = can_play === false ? ", which cannot play" : isPlaying ? ", which plays" : "";
    const href = routeTo({ bot: String(id), version: String(number) });
    const title = el(
      "p",
      "",
      el("a", { href, className: "name" }, `Version ${number}`),
      state,
      " ",
    );
    const facts = `${languageName(language)} · ${Math.ceil(bytes / 1024)} KB · ${when(added_at)}`;
    const entry = el("div", "entry row", el("div", "grow", title, el("p", "faint", facts)));
    if (rating) entry.append(versionRating(rating));
    if (page.may_choose && !isPlaying && can_play !== false) {
      entry.append(actionButton("Play this one", () => chooseVersion(id, number).then(refresh)));
    }
    if (page.is_privy) entry.append(actionButton("Source", () => showSource(version)));
    return entry;
  });
  return card("Versions", el("p", "faint", PRIVACY), el("div", "stack long", ...entries));
}

/** @param {Source} source */
export function sourceFiles({ files, base64_files, house_bot }) {
  if (house_bot) return [el("p", "", `It is the house bot ${house_bot}.`)];
  const texts = Object.entries(files).map(([name, text], _, all) => {
    const open = all.length === 1 || /^bot\./i.test(name);
    return el("details", { open }, el("summary", "", name), el("pre", { tabIndex: 0 }, text));
  });
  const others = Object.entries(base64_files).map(([download, encoded]) => {
    const href = `data:application/octet-stream;base64,${encoded}`;
    return el("p", "", el("a", { href, download }, download));
  });
  return [...texts, ...others];
}
