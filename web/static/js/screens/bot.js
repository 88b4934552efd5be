/** One bot of the league: its rating, its matches, and for its owner its source. */
/** @import { BotPage, Row, Source, Version } from "../league/types.js" */
/** @import { Screen } from "../types.js" */

import { fetchStarter } from "../api.js";
import { inWords } from "../games/common.js";
import { fetchBot, fetchSource } from "../league/api.js";
import { ratingChart } from "../league/chart.js";
import { forfeitsIn, scoreLink, verdictFor } from "../league/matches.js";
import { attempt, botLink, card, follow, rating, showLeaguePage } from "../league/page.js";
import { table, tableRow, when } from "../league/page.js";
import { routeTo } from "../route.js";
import { draftKey, saved } from "../store.js";
import { languageName } from "../ui/choices.js";
import { button, el, linkButton, showWhenChanged } from "../ui/dom.js";

const MAX_VERSIONS_SHOWN = 50;
/** The server adds this file to JavaScript that is not a plain module. */
const SCRIPT_LOADER = "botliga_main.mjs";

/** @param {Row} row */
function figures(row) {
  /** @type {[string, Node | number][]} */
  const shown = [
    ["Rank", row.rank],
    ["Rating", rating(row)],
    ["Won", row.won],
    ["Drawn", row.drawn],
    ["Lost", row.lost],
    ["Forfeited", row.forfeited],
    ["Cups won", row.cups_won],
  ];
  const boxes = shown.map(([label, value]) =>
    el(
      "div",
      "",
      el("p", "faint", label),
      el("b", "", value instanceof Node ? value : String(value)),
    ),
  );
  return el("section", "card tiles", ...boxes);
}

/** @param {number} id @param {BotPage} page */
function matchTable(id, { matches, names }) {
  if (matches.length === 0) return el("p", "faint", "It has yet to play in a cup.");
  const rows = matches.map((played) => {
    const side = played.sides.indexOf(id);
    const rival = played.sides[1 - side];
    const cup = el("a", { href: routeTo({ cup: String(played.cup) }) }, `Cup ${played.cup}`);
    const remarks = [played.is_knockout ? "knockout" : [], forfeitsIn(played, names)].flat();
    const verdict = [inWords(verdictFor(played, side)), ...remarks].join(" · ");
    return tableRow([cup, botLink(rival, names[rival]), verdict, scoreLink(played, id, names)]);
  });
  return el("div", "long", table(["Cup", "Against", "Result", "Replay"], rows, "roll"));
}

/** @param {Source} source */
function sourceFiles({ files, base64_files, house_bot }) {
  if (house_bot) return [el("p", "", `It is the house bot ${house_bot}.`)];
  const texts = Object.entries(files).map(([name, text], _, all) => {
    const open = all.length === 1 || /^bot\./i.test(name);
    return el("details", { open }, el("summary", "", name), el("pre", "", text));
  });
  const others = Object.entries(base64_files).map(([download, encoded]) => {
    const href = `data:application/octet-stream;base64,${encoded}`;
    return el("p", "", el("a", { href, download }, download));
  });
  return [...texts, ...others];
}

/** @param {string} game @param {string} language @param {Source} source @param {string} entrant */
async function editSource(game, language, source, entrant) {
  const { bot_file, files } = await fetchStarter(game, language);
  const names = Object.keys({ ...source.files, ...source.base64_files });
  const fits =
    bot_file in source.files &&
    names.length > 1 &&
    names.every((name) => name in files || name === SCRIPT_LOADER);
  if (!fits) throw new Error("the editor opens only a starter with no other files");
  if (!confirm("Replace what is in the editor with this version?")) return;
  saved.set(draftKey(game, language, entrant), source.files[bot_file]);
  location.hash = routeTo({ editor: "league", language });
}

/** @type {Screen} */
export function showBot(site, params) {
  const id = Number(params.bot);
  const [content, source] = [el("div", "stack"), el("div", "stack")];

  /** @param {Version} version @param {BotPage} page */
  const showSource = async ({ number, language }, { name, is_own }) => {
    const found = await fetchSource(id, number);
    const game = is_own && site.languages.includes(language) ? site.league?.game : undefined;
    const edit = game
      ? [
          button(
            "Open in the editor",
            () => void attempt(() => editSource(game, language, found, name)),
          ),
        ]
      : [];
    source.replaceChildren(
      card(`Version ${number}`, el("div", "row", ...edit), ...sourceFiles(found)),
    );
    source.scrollIntoView();
  };
  /** @param {BotPage} page */
  const versionList = (page) =>
    page.versions
      .slice(-MAX_VERSIONS_SHOWN)
      .reverse()
      .map((version) => {
        const { number, language, bytes, added_at, can_play } = version;
        const facts = `${languageName(language)} · ${Math.ceil(bytes / 1024)} KB · ${when(added_at)}`;
        const title = `Version ${number}${can_play === false ? ", which cannot play" : ""}`;
        const about = el("div", "grow", el("b", "", title), el("p", "faint", facts));
        const open = button("Source", () => void attempt(() => showSource(version, page)));
        return el("div", "entry row", about, ...(page.is_privy ? [open] : []));
      });

  const { stop } = follow(
    () => fetchBot(id),
    (page) =>
      showWhenChanged(content, page, () => {
        const { name, row, history, barring_report, newest_problem } = page;
        heading.textContent = name;
        const privacy = "Only its entrant and the organiser see its source, logs and drawings.";
        const versions = card(
          "Versions",
          el("p", "faint", privacy),
          el("div", "stack long", ...versionList(page)),
        );
        return [
          ...(row ? [figures(row)] : []),
          ...(newest_problem
            ? [card("The newest version cannot play", el("pre", "alarm", `It ${newest_problem}`))]
            : []),
          ...(barring_report
            ? [card("Barred from the last cup", el("pre", "alarm", barring_report))]
            : []),
          ...(history.length ? [card("Rating", ratingChart([{ name, points: history }]))] : []),
          el("div", "columns", card("Newest matches", matchTable(id, page)), versions),
        ];
      }),
  );
  const heading = showLeaguePage(site, "Bot", [linkButton("‹ League", "#league")], content, source);
  return stop;
}
