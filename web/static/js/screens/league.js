/** The league's first page: the ladder, the table of the cups, and the newest bracket. */
/** @import { CupPage, Ladder, Organising, Overview } from "../league/types.js" */
/** @import { Params, Screen } from "../types.js" */

import { fetchCup, fetchOrganising, fetchOverview, startCup } from "../league/api.js";
import { ratingChart } from "../league/chart.js";
import { Contest } from "../league/contest.js";
import { ladderTable } from "../league/ladder.js";
import { bracket } from "../league/matches.js";
import { Organiser } from "../league/organiser.js";
import { ownBot } from "../league/own-bot.js";
import { actionButton, botLink, card, follow, form, rating, rulesInWords } from "../league/page.js";
import { showLeaguePage, submitButton, table, tableRow, when } from "../league/page.js";
import { routeTo } from "../route.js";
import { signOut } from "../secrets.js";
import { session } from "../store.js";
import { button, choice, el, field, linkButton, showWhenChanged } from "../ui/dom.js";

/** @param {Overview} overview */
function leagueTable({ standings, entrant }) {
  if (standings.table.length === 0) return el("p", "faint", "No bot is here yet.");
  const rows = standings.table.map((row) =>
    tableRow(
      [
        row.rank,
        botLink(row.entrant, row.name),
        rating(row),
        row.played,
        row.won,
        row.drawn,
        row.lost,
        row.forfeited,
        row.cups_won || "",
      ],
      row.entrant === entrant?.id ? "own" : "",
    ),
  );
  return table(
    ["#", "Bot", "Rating", "Played", "Won", "Drawn", "Lost", "Forfeits", "Cups"],
    rows,
    "ranking",
  );
}

/** @param {Ladder} ladder @param {Overview} overview @param {Params} params */
function ladderCard(ladder, { season, organiser }, params) {
  const activity = ladder.is_playing
    ? "It is playing now."
    : "It rests until there is more to learn.";
  const about = season.ended_at
    ? "The final ladder."
    : `${ladder.match_count} matches so far. ${activity}`;
  const trouble = organiser?.ladder_trouble ? [el("p", "alarm", organiser.ladder_trouble)] : [];
  return card("Ladder", el("p", "faint", about), ...trouble, ladderTable(ladder, !params.find));
}

/** @param {Overview} overview */
function notice({ season, deadline, is_frozen }) {
  if (season.ended_at) return `Season ${season.number} ended on ${when(season.ended_at)}.`;
  if (!deadline) return "";
  return `Entries ${is_frozen ? "froze" : "freeze"} on ${when(deadline)}.`;
}

/** Menus for the season and the page, and a search, where there is a choice. @param {number} seasonCount @param {number} pageCount @param {Params} params */
function navigation(seasonCount, pageCount, params) {
  const goTo = (/** @type {Params} */ changes) =>
    (location.hash = routeTo({ ...params, ...changes }));
  /** @param {string} label @param {string} name @param {number} count @param {number} usual */
  const menu = (label, name, count, usual) => {
    const numbers = Array.from({ length: count }, (_, index) => String(index + 1));
    const control = choice(numbers, params[name] ?? String(usual));
    control.onchange = () => goTo({ [name]: control.value });
    return count > 1 ? [field(label, control)] : [];
  };
  const name = el("input", { type: "search", value: params.find ?? "" });
  const search =
    pageCount > 1 || params.find ? [field("Find a name", name), submitButton("Find")] : [];
  const controls = [
    ...menu("Season", "season", seasonCount, seasonCount),
    ...menu("Page", "page", pageCount, 1),
    ...search,
  ];
  return controls.length ? [form(() => goTo({ find: name.value, page: "1" }), ...controls)] : [];
}

/** @param {Overview} overview @param {() => unknown} refresh */
function nextCup({ is_running, progress, next_cup_at, organiser }, refresh) {
  if (progress) {
    const { cup, played, due } = progress;
    return [
      el("p", { role: "status" }, `Cup ${cup} is on: ${played} of ${played + due} matches played`),
      el("progress", { max: played + due, value: played }),
    ];
  }
  if (is_running) return [el("p", { role: "status" }, "A cup is starting…")];
  const text = next_cup_at
    ? `The next starts on ${when(next_cup_at)}.`
    : "The organiser starts each cup.";
  const parts = [el("p", "faint", text)];
  if (!organiser) return parts;
  if (organiser.trouble) parts.push(el("p", "alarm", `The cup cannot go on: ${organiser.trouble}`));
  return [...parts, actionButton("Run a cup now", () => startCup().then(refresh))];
}

/** @param {Overview} overview */
function cupEntries({ standings, names }) {
  return standings.cups.toReversed().map(({ number, started_at, finished_at, champion }) => {
    const noWinner = finished_at ? "Won by nobody" : "Unfinished";
    const winner = champion === null ? [noWinner] : ["Won by ", botLink(champion, names[champion])];
    const about = el("div", "grow", el("p", "", ...winner), el("p", "faint", when(started_at)));
    return el(
      "div",
      "entry row",
      about,
      linkButton(`Cup ${number}`, routeTo({ cup: String(number) })),
    );
  });
}

/** @type {Screen} */
export function showLeague(site, params) {
  const [banner, menus, ladderPart, ranking, chart, own, next, cups, newest] = Array.from(
    { length: 9 },
    () => el("div", "stack"),
  );
  cups.classList.add("long");
  /** @type {CupPage | undefined} */
  let newestCup;
  const load = async () => {
    const overview = await fetchOverview(params);
    const last = overview.standings.cups.findLast((cup) => cup.finished_at !== null);
    if (last?.number !== newestCup?.cup.number) newestCup = last && (await fetchCup(last.number));
    return { overview, organising: overview.organiser && (await fetchOrganising(params)) };
  };
  /** @param {{ overview: Overview, organising: Organising | null }} answer */
  const show = ({ overview, organising }) => {
    const { standings, ladder, season, season_count, entrant, progress, is_running, next_cup_at } =
      overview;
    const pageCount = Math.max(standings.page_count, organising?.page.page_count ?? 1);
    about.textContent = rulesInWords(overview.league);
    leave.hidden = !entrant && !organising;
    showWhenChanged(banner, notice(overview), () =>
      notice(overview) ? [el("p", "card notice", notice(overview))] : [],
    );
    showWhenChanged(menus, [season_count, pageCount], () =>
      navigation(season_count, pageCount, params),
    );
    showWhenChanged(ladderPart, [ladder, overview.organiser], () =>
      ladder ? [ladderCard(ladder, overview, params)] : [],
    );
    showWhenChanged(ranking, [standings.table, entrant, !ladder, standings.cups.length], () => {
      if (!ladder) return [card("Table", leagueTable(overview))];
      return standings.cups.length ? [card("Table of the cups", leagueTable(overview))] : [];
    });
    showWhenChanged(chart, standings, () =>
      standings.cups.length ? [card("Ratings in cups", ratingChart(standings.histories))] : [],
    );
    const { team, team_size, is_frozen } = overview;
    showWhenChanged(own, [entrant, team, team_size, is_frozen, session.get("token")], () =>
      ownBot(overview, refresh),
    );
    showWhenChanged(next, [progress, is_running, next_cup_at, overview.organiser, season], () =>
      season.ended_at ? [] : nextCup(overview, refresh),
    );
    showWhenChanged(cups, standings.cups, () => cupEntries(overview));
    showWhenChanged(newest, newestCup?.cup ?? null, () =>
      newestCup ? [card(`Cup ${newestCup.cup.number}`, bracket(newestCup))] : [],
    );
    marks.hidden = !overview.organiser;
    organiser.show(organising);
    contest.show(organising);
  };
  const { refresh, stop } = follow(load, show);
  const marks = Object.assign(linkButton("Marks", "#marks"), { hidden: true });
  const [organiser, contest] = [new Organiser(refresh), new Contest(refresh)];
  const leave = button("Sign out", () => {
    organiser.links.forgetAll();
    signOut();
  });
  leave.hidden = true;
  const columns = el(
    "div",
    "columns overview",
    el("div", "stack", menus, ladderPart, ranking),
    el("div", "stack", card("Your bot", own), card("Cups", next, cups)),
  );
  const actions = [
    organiser.shortcut,
    marks,
    linkButton("Matches", "#matches"),
    leave,
    linkButton("‹ Lobby", "#"),
  ];
  const { about } = showLeaguePage(
    site,
    "League",
    actions,
    banner,
    columns,
    newest,
    chart,
    contest.element,
    organiser.element,
  );
  return stop;
}
