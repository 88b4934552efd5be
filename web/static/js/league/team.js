/** The people who share an entry. */
/** @import { Overview, TeamMate } from "./types.js" */

import { el } from "../ui/dom.js";
import { newTeamLink, removeTeamMate } from "./api.js";
import { actionButton, linkField } from "./page.js";

/** @param {number} entrant @param {TeamMate[]} mates @param {() => unknown} refresh */
export function mateList(entrant, mates, refresh) {
  return mates.map(({ id, name }) => {
    const remove = async () => {
      if (confirm(`Take ${name} out of the team? Their link stops working.`)) {
        await removeTeamMate(entrant, id).then(refresh);
      }
    };
    return el("div", "row", el("p", "grow", name), actionButton("Remove", remove));
  });
}

/** Nothing, in a league without teams. @param {Overview} overview @param {() => unknown} refresh */
export function ownTeam({ entrant, team, team_size, is_frozen }, refresh) {
  if (!entrant || !team || (team_size < 2 && team.mates.length === 0)) return [];
  const size = 1 + team.mates.length;
  const parts = [
    el("h3", "faint", `Your team has ${size} of ${team_size} people`),
    ...mateList(entrant.id, team.mates, refresh),
  ];
  if (size >= team_size || is_frozen) return parts;
  const invitation = team.code
    ? linkField("Give this link to a team-mate", { join: team.code })
    : actionButton("Invite a team-mate", () => newTeamLink().then(refresh));
  return [...parts, invitation];
}
