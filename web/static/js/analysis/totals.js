/** A report's tables as bars, and its heat maps. */
/** @import { Report, TeamReport } from "./types.js" */

import { inWords, teamColour } from "../games/common.js";
import { statistic } from "../ui/cards.js";
import { el, styled } from "../ui/dom.js";

/** @param {(object | undefined)[]} objects */
function keysOf(objects) {
  return [...new Set(objects.flatMap((object) => Object.keys(object ?? {})))];
}

/** Rows in which every team has 0 are left out. @param {TeamReport[]} teams */
export function tables(teams) {
  return keysOf(teams.map((team) => team.tables)).flatMap((table) => {
    const bars = keysOf(teams.map((team) => team.tables[table])).flatMap((row) => {
      const totals = teams.map((team) => team.tables[table]?.[row] ?? 0);
      return totals.some(Boolean) ? [statistic(row, totals)] : [];
    });
    return bars.length ? [el("section", "", el("h2", "", inWords(table)), ...bars)] : [];
  });
}

/** @param {Report} report @param {number} team */
export function heatMaps({ teams, field_aspect }, team) {
  const maps = Object.entries(teams[team].heat_maps).flatMap(([name, rows = []]) => {
    const most = Math.max(0, ...rows.flat());
    if (most === 0) return [];
    const cells = rows.flat().map((count) =>
      styled(el("span", ""), {
        background: teamColour(team),
        opacity: String(Math.sqrt(count / most)),
      }),
    );
    const traits = { className: "heat-map", role: "img", ariaLabel: `Heat map: ${inWords(name)}` };
    const grid = styled(el("div", traits, ...cells), {
      aspectRatio: String(field_aspect),
      gridTemplateColumns: `repeat(${rows[0].length}, 1fr)`,
    });
    return [el("figure", "", grid, el("figcaption", "faint", inWords(name)))];
  });
  const hint = el("p", "faint", "Any goal that it attacks is on the right.");
  const title = el("h2", "", `Heat maps of ${teams[team].name}`);
  return maps.length ? [el("section", "", title, hint, el("div", "heat-maps", ...maps))] : [];
}
