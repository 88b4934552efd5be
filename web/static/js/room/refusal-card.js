/** The card that says why this tab is not in the room, and what it can do. */
/** @import { RoomSession } from "./session.js" */

import { inWords } from "../games/common.js";
import { parseRoute, routeTo } from "../route.js";
import { button, el, linkButton } from "../ui/dom.js";

/** @type {Record<string, string | undefined>} For the errors whose own text is meant for programmers. */
const HEADLINES = {
  replaced: "Your seat has moved to another tab.",
  no_such_room: "This room is not open. A room closes when everybody has left it.",
  room_full: "Every seat in this room is taken.",
};

/** @param {string} code @param {string} text @param {RoomSession} session @param {HTMLElement[]} moreButtons */
export function refusalCard(code, text, session, moreButtons) {
  const buttons = [...moreButtons, linkButton("Back to the lobby", "#")];
  if (code === "replaced") {
    buttons.unshift(
      button("Play here", () => session.joinAgain(false), "primary"),
      button("Join as another player", () => session.joinAgain(true)),
    );
  } else if (code === "room_full") {
    buttons.unshift(linkButton("Watch", routeTo({ watch: parseRoute().play }), "primary"));
  }
  return [
    el("p", { role: "alert" }, HEADLINES[code] ?? inWords(text)),
    ...(session.isWaitingForPlace ? [el("p", "faint", "This page keeps trying.")] : []),
    el("div", "card-footer row", ...buttons),
  ];
}
