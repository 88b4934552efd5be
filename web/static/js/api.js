/** What the page asks for over HTTP. */
/** @import { Build, Note, RecordingSummary, Site, Starter, Weighing } from "./types.js" */
/** @import { SimulateReply } from "./editor/types.js" */

import { RequestError, send } from "./http.js";
import { checkSecrets, secretHeaders } from "./secrets.js";

export { RequestError };

/**
 * Sends a request with this tab's secrets. If the server wants a password, the user is asked for it
 * and the request is sent again. It fails with a `RequestError`.
 * @param {string} path @param {RequestInit} [request]
 */
export async function ask(path, request = {}) {
  const attempt = () => {
    const headers = new Headers(request.headers);
    for (const [name, value] of secretHeaders()) headers.set(name, value);
    return send(path, { ...request, headers });
  };
  try {
    return await attempt();
  } catch (error) {
    const isShutOut = error instanceof RequestError && error.status === 401;
    if (isShutOut && (await checkSecrets())) return attempt();
    throw error;
  }
}

/** @param {string} path */
export async function getJson(path) {
  return (await ask(path)).json();
}

/** @param {string} path @param {unknown} content */
export function postJson(path, content = {}) {
  const headers = { "content-type": "application/json" };
  return ask(path, { method: "POST", headers, body: JSON.stringify(content) });
}

/** `ask` adds these by itself. @returns {{ headers: [string, string][] }} */
export function withSecrets() {
  return { headers: secretHeaders() };
}

/** @returns {Promise<Site>} */
export function fetchSite() {
  return getJson("site");
}

/** @param {string} game @param {string} language @returns {Promise<Starter>} */
export function fetchStarter(game, language) {
  return getJson(`starters/${game}/${language}`);
}

/** @param {Build} build @returns {Promise<Weighing>} */
export async function weigh(build) {
  return (await postJson("weigh", build)).json();
}

/**
 * The newest recordings, or those `before` a named one. `older` asks for the next page, if any.
 * @param {string} [before]
 * @returns {Promise<{ recordings: RecordingSummary[], older: string | null }>}
 */
export async function fetchRecordings(before) {
  const query = before ? `?before=${encodeURIComponent(before)}` : "";
  const response = await ask(`recordings${query}`);
  return { recordings: await response.json(), older: response.headers.get("x-botliga-older") };
}

/** Its lines, still as text. @param {string} name */
export async function fetchRecording(name) {
  const response = await ask(`recordings/${encodeURIComponent(name)}`);
  return (await response.text()).trimEnd().split("\n");
}

/** Those that this tab may see. @param {string} name @returns {Promise<Note[]>} */
export async function fetchNotes(name) {
  const response = await ask(`recordings/${encodeURIComponent(name)}/notes`);
  return (await response.text())
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/**
 * Has the server run a bot's rollouts from an observation.
 * @param {string} game @param {object} obs @param {unknown} rollouts
 * @returns {Promise<{ reply: SimulateReply, warnings: string[] }>}
 */
export async function simulate(game, obs, rollouts) {
  return (await postJson("simulate", { game, obs, simulate: rollouts })).json();
}

/** @param {unknown} error */
export function explain(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1);
}
