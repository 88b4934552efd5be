/** Signing up by a join link, as a new entrant or as a team-mate. */
/** @import { Screen } from "../types.js" */

import { explain } from "../api.js";
import { fetchInvitation, signUp } from "../league/api.js";
import { card, form, linkField, showLeaguePage, submitButton } from "../league/page.js";
import { routeTo } from "../route.js";
import { session } from "../store.js";
import { el, field, linkButton } from "../ui/dom.js";

const MAX_NAME_CHARACTERS = 80;
const KEEP_THE_LINK =
  "This link is your key. Save it now, because nobody can show it again. It signs you in on any computer, so do not share it.";

/** @param {string} token */
function welcome(token) {
  return card(
    "You are in",
    el("p", "", KEEP_THE_LINK),
    linkField("Your own link", { token }),
    el("div", "row", linkButton("I have saved my link", routeTo({ token }), "primary")),
  );
}

/** @param {string} code @param {string | null} team @param {(token: string) => void} admit */
function signUpCard(code, team, admit) {
  const name = el("input", { type: "text", required: true, maxLength: MAX_NAME_CHARACTERS });
  const problem = el("p", { className: "alarm", role: "alert" });
  const submit = submitButton(team ? "Join the team" : "Sign up", "primary");
  const send = async () => {
    submit.disabled = true;
    try {
      admit((await signUp(code, name.value)).token);
    } catch (error) {
      problem.textContent = explain(error);
    }
    submit.disabled = false;
  };
  const about = team
    ? "You will share this team's bot. Only the team and the organiser see your name."
    : "Everybody will see this name in the league. If you are in a team, only one of you signs up here.";
  return card(
    team ? `Join ${team}` : "Sign up",
    el("p", "faint", about),
    form(send, field(team ? "Your name" : "Your name, or your team's", name), submit),
    problem,
  );
}

/** @type {Screen} */
export function showJoin(site, { join: code }) {
  const content = el("div", "stack narrow");
  // A reload must not lose the token, which the server cannot show again.
  const key = `joined.${code}`;
  const admit = (/** @type {string} */ token) => {
    session.set(key, token);
    session.set("token", token);
    content.replaceChildren(welcome(token));
  };
  const ownToken = session.get(key);
  if (ownToken && ownToken === session.get("token")) {
    admit(ownToken);
  } else {
    fetchInvitation(code).then(
      ({ team }) => content.replaceChildren(signUpCard(code, team, admit)),
      (error) =>
        content.replaceChildren(
          card("You cannot sign up", el("p", { role: "alert" }, explain(error))),
        ),
    );
  }
  showLeaguePage(site, "Join the league", [], content);
  return () => undefined;
}
