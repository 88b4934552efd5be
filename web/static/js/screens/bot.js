/** One bot of the league: its rating and the reasons for it, its matches and its versions. */
/** @import { BotPage, Source, Version } from "../league/types.js" */
/** @import { Screen } from "../types.js" */

import { fetchStarter } from "../api.js";
import { challenge, fetchBot, fetchOwnEntrant, fetchSource } from "../league/api.js";
import { ratingChart } from "../league/chart.js";
import { rowRating } from "../league/ladder.js";
import { matchTable } from "../league/matches.js";
import { actionButton, card, follow, rating, showLeaguePage } from "../league/page.js";
import { forfeitCards, ratingCard, rivalCards } from "../league/reasons.js";
import { mateList } from "../league/team.js";
import { sourceFiles, versionsCard } from "../league/versions.js";
import { routeTo } from "../route.js";
import { draftKey, saved } from "../store.js";
import { el, linkButton, showWhenChanged } from "../ui/dom.js";

/** The server adds this file to JavaScript that is not a plain module. */
const SCRIPT_LOADER = "botliga_main.mjs";

/** @param {BotPage} page */
function figures({ row, ladder_row, has_ladder }) {
  /** @type {[string, Node | number][]} */
  const shown = [];
  if (has_ladder && ladder_row) {
    shown.push(["Ladder rank", ladder_row.rank], ["Ladder rating", rowRating(ladder_row)]);
    shown.push(["Version in play", ladder_row.version]);
  }
  if (row && (row.played || !has_ladder)) {
    shown.push(
      ["Rank in cups", row.rank],
      ["Rating in cups", rating(row)],
      ["Cups won", row.cups_won],
    );
  }
  const boxes = shown.map(([label, value]) =>
    el(
      "div",
      "",
      el("p", "faint", label),
      el("b", "", value instanceof Node ? value : String(value)),
    ),
  );
  return boxes.length ? [el("div", "card tiles", ...boxes)] : [];
}

/** @param {BotPage} page */
function problemCards({ newest_problem, barring_report }) {
  const problems = {
    "The newest version cannot play": newest_problem && `It ${newest_problem}`,
    "Barred from the last cup": barring_report,
  };
  return Object.entries(problems).flatMap(([title, text]) =>
    text ? [card(title, el("pre", { className: "alarm", tabIndex: 0 }, text))] : [],
  );
}

/** @param {number} id @param {BotPage} page */
function matchesCard(id, page) {
  if (page.matches.length === 0)
    return card("Newest matches", el("p", "faint", "It has not played yet."));
  const search = linkButton("Search all its matches", routeTo({ matches: "", entrant: page.name }));
  return card("Newest matches", el("div", "long", matchTable(page, id)), el("div", "row", search));
}

/** @param {string} rival */
function challengeCard(rival) {
  const outcome = el("div", { className: "stack", role: "status" });
  const play = async () => {
    outcome.replaceChildren(el("p", "", "Playing…"));
    try {
      const [own, found] = await Promise.all([fetchOwnEntrant(), challenge(rival)]);
      outcome.replaceChildren(matchTable(found, own.id));
    } catch (error) {
      outcome.replaceChildren();
      throw error;
    }
  };
  const about = el("p", "faint grow", "Your bot plays this one on each side. No rating changes.");
  return card(
    "Challenge",
    el("div", "row", about, actionButton("Challenge", play, "primary")),
    outcome,
  );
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
  const [top, duel, reasons, versions, team, rivals, history, matches, source] = Array.from(
    { length: 9 },
    () => el("div", "stack"),
  );

  /** @param {Version} version @param {BotPage} page */
  const showSource = async ({ number, language }, { name, is_own }) => {
    const found = await fetchSource(id, number);
    const game = is_own && site.languages.includes(language) ? site.league?.game : undefined;
    const edit = game
      ? [actionButton("Open in the editor", () => editSource(game, language, found, name))]
      : [];
    source.replaceChildren(
      card(`Version ${number}`, el("div", "row", ...edit), ...sourceFiles(found)),
    );
    source.scrollIntoView();
  };

  /** Each part is redrawn only when it changes, so that the others keep their place. @param {BotPage} page */
  const show = (page) => {
    const { name, names, reasons: why, has_ladder, may_challenge, is_own } = page;
    heading.textContent = name;
    showWhenChanged(
      top,
      [page.row, page.ladder_row, page.newest_problem, page.barring_report],
      () => [...figures(page), ...problemCards(page)],
    );
    showWhenChanged(duel, [may_challenge, is_own], () =>
      may_challenge && !is_own ? [challengeCard(name)] : [],
    );
    showWhenChanged(reasons, why, () => {
      if (!why) return [];
      return [...(has_ladder ? [ratingCard(why, names)] : []), ...forfeitCards(why, names)];
    });
    showWhenChanged(rivals, why?.rivals ?? null, () => (why ? rivalCards(why, names, name) : []));
    showWhenChanged(versions, [page.versions, page.playing_version, page.may_choose], () => [
      versionsCard(id, page, { showSource: (version) => showSource(version, page), refresh }),
    ]);
    showWhenChanged(team, page.team, () =>
      page.team?.length ? [card("Team-mates", ...mateList(id, page.team, refresh))] : [],
    );
    showWhenChanged(history, page.history, () =>
      page.history.length
        ? [card("Rating in cups", ratingChart([{ name, points: page.history }]))]
        : [],
    );
    showWhenChanged(matches, page.matches, () => [matchesCard(id, page)]);
  };
  const { refresh, stop } = follow(() => fetchBot(id, params.version), show);
  const columns = el("div", "columns", el("div", "stack", reasons, versions, team), rivals);
  const back = [linkButton("‹ League", "#league")];
  const { heading } = showLeaguePage(
    site,
    "Bot",
    back,
    top,
    duel,
    columns,
    matches,
    history,
    source,
  );
  return stop;
}
