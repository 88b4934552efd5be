/** The first screen: the games, the rooms and the recordings. */
/** @import { Offer, RoomSummary, Screen, RecordingSummary, Site } from "../types.js" */

import { explain, fetchRecordings } from "../api.js";
import { inWords, teamName } from "../games/common.js";
import { gameNamed } from "../games/index.js";
import { driversText, rosterOfResult, rosterOfSeats } from "../games/names.js";
import { rememberedSeat } from "../room/seat.js";
import { ServerSocket } from "../server-socket.js";
import { newRoomName, routeTo, routeToSeat } from "../route.js";
import { isAdmin, signOut } from "../secrets.js";
import { playerName, saved } from "../store.js";
import { downloadCards } from "../ui/downloads.js";
import { botCommand } from "../ui/cards.js";
import { houseBotChoice, languageChoice } from "../ui/choices.js";
import { button, choice, el, field, linkButton, showScreen, showWhenChanged } from "../ui/dom.js";
import { Stage } from "../ui/stage.js";

const MAX_ROOMS_SHOWN = 100;

/** @param {Offer} offer @param {Stage[]} stages */
function gameCard(offer, stages) {
  const game = gameNamed(offer.name);
  const scene = offer.sample ? game.scene(offer.sample) : undefined;
  for (const figure of scene?.figures ?? []) Object.assign(figure, { status: "", label: "" });
  const stage = new Stage(() => scene);
  stage.marks.showsLabels = false;
  stage.canvas.ariaLabel = `A moment of ${game.title}`;
  stages.push(stage);

  const variant = choice(offer.variants, offer.variant);
  const fill = houseBotChoice([...offer.house_bots, "none"], offer.name);
  const designs = game.hasGarage ? [] : game.designs.map((design) => design.name);
  const build = designs.length ? choice(designs, "") : undefined;
  const enter = (/** @type {Record<string, string>} */ more) => {
    location.hash = routeToSeat(newRoomName(), {
      game: offer.name,
      variant: variant.value,
      fill: fill.value,
      ...(build && { build: build.value }),
      ...more,
    });
  };
  return el(
    "article",
    { className: "game card stack", ariaLabel: game.title },
    stage.element,
    el("h2", "", game.title),
    el("p", "faint", game.about),
    el(
      "div",
      "row",
      field("Variant", variant),
      field("House bots", fill),
      ...(build ? [field("Build", build)] : []),
    ),
    el(
      "div",
      "row",
      button("Play", () => enter({ ready: "1" }), "primary grow"),
      button("Make a room", () => enter({})),
    ),
  );
}

/** @param {Site} site */
function starterCard(site) {
  const game = choice(
    site.games.map((offer) => offer.name),
    "",
    inWords,
  );
  const language = languageChoice(site, "");
  const download = el("a", { className: "button", download: "" }, "Download");
  const update = () => (download.href = `starters/${game.value}-${language.value}.zip`);
  game.onchange = language.onchange = update;
  update();
  return el(
    "section",
    "card stack",
    el("h2", "", "Bring a bot"),
    el(
      "p",
      "faint",
      "A starter has one function for you to edit, and a connect.py that carries it here. With Botliga installed:",
    ),
    botCommand(),
    el("div", "row bottom", field("Game", game), field("Language", language), download),
  );
}

/** @param {RoomSummary} room */
function roomEntry({ name, game, variant, state, players, seats, viewers, names, score }) {
  const pill = el("span", `pill ${state}`, score ? `Playing ${score.join("–")}` : inWords(state));
  const facts = [
    `${gameNamed(game).title} ${variant}`,
    `${players} of ${seats} seats`,
    `${viewers} watching`,
    ...names,
  ];
  const join = players < seats ? [linkButton("Join", routeToSeat(name, { game, variant }))] : [];
  const back = linkButton("Back to your seat", routeTo({ play: name, game, variant }), "primary");
  const about = el("div", "grow", el("b", "", name), pill, el("p", "faint", facts.join(" · ")));
  return el(
    "div",
    { className: "entry row", role: "group", ariaLabel: `Room ${name}` },
    about,
    linkButton("Watch", routeTo({ watch: name })),
    ...(players > 0 && rememberedSeat(name) ? [back] : join),
  );
}

/** @param {RecordingSummary} recording */
function recordingEntry({ name, game, variant, seats, result }) {
  const roster = result ? rosterOfResult(result, []) : rosterOfSeats(game, [], seats);
  const teams = [...new Set(seats.map((seat) => seat.team))].map((team) =>
    result?.drivers?.length ? driversText(result, team) : teamName(roster, team) || "nobody",
  );
  const facts = `${name} · ${gameNamed(game).title} ${variant} · ${result?.score.join("–") ?? "cut short"}`;
  return el(
    "div",
    "entry row",
    el("div", "grow", el("b", "", teams.join(" v ")), el("p", "faint", facts)),
    linkButton("Replay", routeTo({ replay: name })),
  );
}

/**
 * One page of recordings, and a button that adds the next.
 * @param {string} [before] @returns {Promise<HTMLElement[]>}
 */
async function recordingEntries(before) {
  try {
    const { recordings, older } = await fetchRecordings(before);
    const entries = recordings.map(recordingEntry);
    if (!older) return entries;
    const more = button("Older matches", async () => {
      more.disabled = true;
      more.replaceWith(...(await recordingEntries(older)));
    });
    return [...entries, more];
  } catch (error) {
    const again = button("Try again", async () => {
      failure.replaceWith(...(await recordingEntries(before)));
    });
    const failure = el("div", "row", el("p", "faint grow", explain(error)), again);
    return [failure];
  }
}

/** @param {Site} site @param {HTMLElement} list */
async function listRecordings(site, list) {
  const note = (/** @type {string} */ text) => [el("p", "faint", text)];
  if (!site.has_recordings)
    return list.replaceChildren(...note("Start the server with --record to keep its matches."));
  const entries = await recordingEntries();
  list.replaceChildren(...(entries.length ? entries : note("Finished matches appear here.")));
}

/** Keeps `list` up to date, and returns the link that it uses. @param {HTMLElement} list */
function followRooms(list) {
  /** @type {RoomSummary[]} */
  let rooms = [];
  // Two listings at once would show each room twice. If an answer is lost, the link opens again.
  let isListing = false;
  const ask = (from = 0) => {
    isListing = true;
    if (from === 0) rooms = [];
    link.ask({ type: "rooms", from });
  };
  const link = new ServerSocket({
    open: ask,
    beat: () => isListing || ask(),
    message(message) {
      if (message.type !== "rooms") return;
      rooms.push(...message.rooms);
      if (message.next !== null && rooms.length < MAX_ROOMS_SHOWN) return ask(message.next);
      isListing = false;
      showWhenChanged(list, [playerName(), rooms.map((room) => ({ ...room, turn: 0 }))], () =>
        rooms.map(roomEntry),
      );
    },
  });
  return link;
}

/** @type {Screen} */
export function showLobby(site) {
  const [rooms, recordings] = [el("div", "stack"), el("div", "stack")];
  const name = el("input", {
    type: "text",
    value: saved.get("name") ?? "",
    placeholder: "guest",
    maxLength: 24,
  });
  name.oninput = () => saved.set("name", name.value.trim());

  /** @type {Stage[]} */
  const stages = [];
  const role = isAdmin()
    ? "You can coach any match that you open."
    : "Robot games for programs and people";
  const brand = el("div", "grow", el("h1", "", "Botliga"), el("p", "faint", role));
  const identity = [
    linkButton("Take the course", "#editor&lesson"),
    linkButton("Write a bot", "#editor"),
    ...(site.league ? [linkButton("League", "#league", "primary")] : []),
    ...(isAdmin() ? [button("Sign out", signOut)] : []),
    field("Your name", name),
  ];
  showScreen(
    el(
      "main",
      "page stack",
      el(
        "header",
        "masthead row bottom",
        el("img", { src: "icon.svg", alt: "" }),
        brand,
        ...identity,
      ),
      el("div", "games", ...site.games.map((offer) => gameCard(offer, stages))),
      el(
        "div",
        "columns",
        el("section", "card stack", el("h2", "", "Rooms"), rooms),
        el(
          "div",
          "stack",
          starterCard(site),
          ...downloadCards(site),
          el("section", "card stack", el("h2", "", "Replays"), recordings),
        ),
      ),
    ),
  );
  void listRecordings(site, recordings);
  const link = followRooms(rooms);
  return () => {
    link.close();
    stages.forEach((stage) => stage.close());
  };
}
