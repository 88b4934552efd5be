/** A search of the league's matches, a page at a time. The address holds the search. */
/** @import { Found } from "../league/types.js" */
/** @import { Params, Screen } from "../types.js" */

import { explain } from "../api.js";
import { inWords } from "../games/common.js";
import { fetchRecordingsZip, searchMatches } from "../league/api.js";
import { matchTable } from "../league/matches.js";
import {
  actionButton,
  card,
  download,
  form,
  showLeaguePage,
  submitButton,
} from "../league/page.js";
import { routeTo } from "../route.js";
import { choice, el, field, linkButton } from "../ui/dom.js";

/** The start of a day such as `2027-03-05`, or of a later day, in Unix seconds. @param {string | undefined} day */
function startOf(day, daysLater = 0) {
  const time = new Date(`${day}T00:00`);
  time.setDate(time.getDate() + daysLater);
  return Number.isNaN(time.getTime()) ? undefined : String(time.getTime() / 1000);
}

/** @param {Params} params */
function filterOf({ entrant, version, opponent, result, kind, cup, before, from, to }) {
  return {
    entrant,
    version,
    opponent,
    result,
    kind,
    cup,
    before,
    since: startOf(from),
    until: startOf(to, 1),
  };
}

/** @param {Params} params */
function searchForm(params) {
  /** @param {string} name @param {string} type */
  const input = (name, type) => el("input", { type, value: params[name] ?? "" });
  /** @param {string} name @param {string[]} values */
  const menu = (name, values) =>
    choice(["", ...values], params[name] ?? "", (it) => inWords(it || "any"));
  /** @type {[string, string, HTMLInputElement | HTMLSelectElement][]} */
  const controls = [
    ["entrant", "Entrant", input("entrant", "text")],
    ["version", "Version", input("version", "number")],
    ["opponent", "Opponent", input("opponent", "text")],
    ["result", "Result", menu("result", ["won", "drawn", "lost", "forfeited"])],
    ["kind", "For", menu("kind", ["ladder", "cup", "challenge"])],
    ["cup", "Cup", input("cup", "number")],
    ["from", "From", input("from", "date")],
    ["to", "To", input("to", "date")],
  ];
  const search = () => {
    const given = controls.map(([name, , control]) => [name, control.value.trim()]);
    location.hash = routeTo({
      matches: "",
      ...Object.fromEntries(given.filter(([, value]) => value)),
    });
  };
  const fields = controls.map(([, label, control]) => field(label, control));
  return form(search, ...fields, submitButton("Search", "primary"));
}

/** @param {Params} params @param {Found & { older: number | null }} found */
function results(params, found) {
  if (found.matches.length === 0) return [el("p", "faint", "No match was found.")];
  const searched = Object.entries(found.names).find(([, name]) => name === params.entrant);
  const saveZip = async () => download("replays.zip", await fetchRecordingsZip(filterOf(params)));
  const actions = el("div", "row", actionButton("Download the replays", saveZip));
  if (found.older)
    actions.prepend(linkButton("Older ›", routeTo({ ...params, before: String(found.older) })));
  const about =
    "A download has up to 200 replays from the top of this page on. The commands botliga replay and botliga report read them.";
  return [matchTable(found, searched && Number(searched[0])), actions, el("p", "faint", about)];
}

/** @type {Screen} */
export function showMatches(site, params) {
  const list = el("div", "stack");
  searchMatches(filterOf(params)).then(
    (found) => list.replaceChildren(...results(params, found)),
    (error) => list.replaceChildren(el("p", { className: "alarm", role: "alert" }, explain(error))),
  );
  const back = linkButton("‹ League", "#league");
  showLeaguePage(site, "Matches", [back], card("Search", searchForm(params)), card("Found", list));
  return () => undefined;
}
