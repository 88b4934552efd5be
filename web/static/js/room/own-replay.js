/** Leads from a bot's private link to its last recorded match. */

import { explain, fetchNotes, fetchRecordings } from "../api.js";
import { routeTo } from "../route.js";
import { button, showTrouble } from "../ui/dom.js";

const NOT_FOUND = "None of the newest recordings has a log or a drawing from your bot.";

/** The server sends a tab only the notes that its key opens. */
async function newestWithOwnNotes() {
  for (const { name } of (await fetchRecordings()).recordings) {
    if ((await fetchNotes(name)).length > 0) return name;
  }
  throw new Error(NOT_FOUND);
}

export function ownReplayButton() {
  const find = button("Your bot's last replay", async () => {
    find.disabled = true;
    try {
      location.hash = routeTo({ replay: await newestWithOwnNotes() });
    } catch (error) {
      showTrouble(explain(error));
    }
    find.disabled = false;
  });
  return find;
}
