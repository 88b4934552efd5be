/** This tab's secrets: the server's password, the admin token, a bot's private key and an entrant's token. */
/** @import { Params } from "./types.js" */

import { RequestError, send } from "./http.js";
import { askForPassword } from "./screens/password.js";
import { session, toHex } from "./store.js";
import { showTrouble } from "./ui/dom.js";

const LINK_SECRETS = ["admin", "key", "token"];
const STALE_ADMIN =
  "That admin token is not right. It is new each time that the server starts, so open the link that the server has printed last.";

/** Moves the secrets of a link into this tab, and returns whether there were any. @param {Params} params */
export function takeSecrets(params) {
  const names = LINK_SECRETS.filter((name) => name in params);
  for (const name of names) {
    session.set(name, params[name]);
    delete params[name];
  }
  return names.length > 0;
}

/** As the server last confirmed it. */
export function isAdmin() {
  return Boolean(session.get("admin"));
}

/** What shows this tab bots' logs and drawings: all of them for the admin, or one bot's. */
export function privateKey() {
  return session.get("admin") || session.get("key") || undefined;
}

/** @returns {[string, string][]} */
export function secretHeaders() {
  const secrets = { password: session.get("password"), key: privateKey() };
  const given = Object.entries(secrets).filter(([, secret]) => secret);
  /** @type {[string, string][]} */
  const headers = given.map(([name, secret]) => [
    `x-botliga-${name}`,
    toHex(new TextEncoder().encode(secret)),
  ]);
  const token = session.get("token");
  if (token) headers.push(["authorization", `Bearer ${encodeURIComponent(token)}`]);
  return headers;
}

/** Forgets who this tab is, and shows the screen again. The server's password stays. */
export function signOut() {
  LINK_SECRETS.forEach((name) => session.set(name, ""));
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * Asks for the password until the server lets this tab in, and drops an admin token that it refuses.
 * Resolves to whether the password was asked for.
 */
export async function checkSecrets() {
  for (let wasAsked = false; ; wasAsked = true) {
    const [admin, token] = [session.get("admin"), session.get("token")];
    try {
      const visitor = await (await send("visitor", { headers: secretHeaders() })).json();
      if (!visitor.is_admin && forget("admin", admin)) showTrouble(STALE_ADMIN);
      return wasAsked;
    } catch (error) {
      if (!(error instanceof RequestError) || error.status !== 401) throw error;
      // The server has refused every secret. It names the password's fault only if there is no token.
      forget("token", token);
      await enterPassword(forget("admin", admin) ? STALE_ADMIN : error.message);
    }
  }
}

/** Resolves when the user has typed a password, or has given a link in its place. @param {string} problem */
export async function enterPassword(problem) {
  const text = await askForPassword(problem);
  if (text === undefined) return;
  const linkParams = Object.fromEntries(new URLSearchParams(text.match(/^http.*?#(.*)/)?.[1]));
  if (!takeSecrets(linkParams)) session.set("password", text);
}

/**
 * Returns whether it did. A newer link may have replaced the secret that was refused.
 * @param {string} name @param {string | undefined} refused
 */
function forget(name, refused) {
  if (!refused || session.get(name) !== refused) return false;
  session.set(name, "");
  return true;
}
