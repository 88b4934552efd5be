/** The league's first page: the table, the ratings, the cups and the newest bracket. */
/** @import { CupPage, Overview } from "../league/types.js" */
/** @import { Screen } from "../types.js" */

import { fetchCup, fetchOverview, startCup } from "../league/api.js";
import { ratingChart } from "../league/chart.js";
import { bracket } from "../league/matches.js";
import { Organiser } from "../league/organiser.js";
import { attempt, botLink, card, follow, rating, showLeaguePage } from "../league/page.js";
import { table, tableRow, when } from "../league/page.js";
import { routeTo } from "../route.js";
import { session } from "../store.js";
import { serverAddress } from "../address.js";
import { button, el, field, linkButton, showWhenChanged } from "../ui/dom.js";

/** @param {Overview} overview */
function leagueTable({ standings, entrant }) {
  if (standings.table.length === 0) return el("p", "faint", "No bot has been entered yet.");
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

/** @param {Overview} overview */
function histories({ standings }) {
  return standings.table.flatMap(({ name, entrant }) => {
    const points = standings.history[entrant];
    return points ? [{ name, points }] : [];
  });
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
  return [...parts, button("Run a cup now", () => void attempt(startCup).then(refresh))];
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

/** @param {Overview} overview @param {() => unknown} refresh */
function ownPart({ entrant }, refresh) {
  const useToken = (/** @type {string} */ text) => {
    session.set("token", text.match(/token=(\w+)/)?.[1] ?? text.trim());
    refresh();
  };
  if (entrant) {
    return [
      el("p", "", "You are entering as ", botLink(entrant.id, entrant.name), "."),
      el(
        "div",
        "row",
        linkButton("Open the editor", "#editor=league", "primary grow"),
        button("Sign out", () => useToken("")),
      ),
      el("p", "faint", "Or upload a folder, with the token from your link:"),
      el("code", "", `botliga submit my_bot --server ${serverAddress()} --token TOKEN`),
    ];
  }
  const token = el("input", { type: "password", autocomplete: "off" });
  token.onkeydown = ({ key }) => void (key === "Enter" && useToken(token.value));
  return [
    session.get("token")
      ? el(
          "p",
          { className: "alarm", role: "alert" },
          "That token is not known here. Ask the organiser for a new link.",
        )
      : el("p", "faint", "Open the link that the organiser gave you, or paste it here."),
    el(
      "div",
      "row bottom",
      field("Link or token", token),
      button("Sign in", () => useToken(token.value)),
    ),
  ];
}

/** @type {Screen} */
export function showLeague(site) {
  const [ranking, chart, own, next, cups, newest] = Array.from({ length: 6 }, () =>
    el("div", "stack"),
  );
  cups.classList.add("long");
  /** @type {CupPage | undefined} */
  let newestCup;
  const { refresh, stop } = follow(
    async () => {
      const overview = await fetchOverview();
      const last = overview.standings.cups.findLast((cup) => cup.finished_at !== null);
      if (last && last.number !== newestCup?.cup.number) newestCup = await fetchCup(last.number);
      return overview;
    },
    (overview) => {
      const { standings, entrant, progress, is_running, next_cup_at } = overview;
      showWhenChanged(ranking, [standings.table, entrant], () => [leagueTable(overview)]);
      showWhenChanged(chart, standings, () =>
        standings.cups.length ? [card("Ratings", ratingChart(histories(overview)))] : [],
      );
      showWhenChanged(own, [entrant, session.get("token")], () => ownPart(overview, refresh));
      showWhenChanged(next, [progress, is_running, next_cup_at, overview.organiser], () =>
        nextCup(overview, refresh),
      );
      showWhenChanged(cups, standings.cups, () => cupEntries(overview));
      showWhenChanged(newest, newestCup?.cup ?? null, () =>
        newestCup ? [card(`Cup ${newestCup.cup.number}`, bracket(newestCup))] : [],
      );
      organiser.show(overview.organiser, standings.table);
    },
  );
  const organiser = new Organiser(refresh);
  const columns = el(
    "div",
    "columns",
    card("Table", ranking),
    el("div", "stack", card("Your bot", own), card("Cups", next, cups)),
  );
  const back = linkButton("‹ Lobby", "#");
  showLeaguePage(
    site,
    "League",
    [organiser.shortcut, back],
    columns,
    newest,
    chart,
    organiser.element,
  );
  return stop;
}
