/** The card in which an entrant signs in, and sees how their bot stands. */
/** @import { Overview } from "./types.js" */

import { serverAddress } from "../address.js";
import { routeTo } from "../route.js";
import { session } from "../store.js";
import { el, field, linkButton } from "../ui/dom.js";
import { botLink, form, submitButton } from "./page.js";
import { ownTeam } from "./team.js";

const UNKNOWN_TOKEN = "That token is not known here. Ask the organiser for a new link.";

/** @param {Overview} overview @param {() => unknown} refresh */
export function ownBot(overview, refresh) {
  const { entrant } = overview;
  if (!entrant) return signIn(refresh);
  return [
    el("p", "", "You are entering as ", botLink(entrant.id, entrant.name), "."),
    el(
      "div",
      "row",
      linkButton("Open the editor", "#editor=league", "primary grow"),
      linkButton("Your bot's page", routeTo({ bot: String(entrant.id) })),
    ),
    el("p", "faint", "Or upload a folder, with the token from your link:"),
    el("code", "", `botliga submit my_bot --server ${serverAddress()} --token TOKEN`),
    ...ownTeam(overview, refresh),
  ];
}

/** @param {() => unknown} refresh */
function signIn(refresh) {
  const box = el("input", { type: "password", autocomplete: "off" });
  const useLink = () => {
    const join = box.value.match(/join=(\w+)/)?.[1];
    if (join) return (location.hash = routeTo({ join }));
    session.set("token", box.value.match(/token=(\w+)/)?.[1] ?? box.value.trim());
    return refresh();
  };
  return [
    session.get("token")
      ? el("p", { className: "alarm", role: "alert" }, UNKNOWN_TOKEN)
      : el("p", "faint", "Open the link that the organiser gave you, or paste it here."),
    form(useLink, field("Link or token", box), submitButton("Sign in")),
  ];
}
