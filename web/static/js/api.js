/** What the page asks for over HTTP. */
/** @import { Build, Note, RecordingSummary, SimulateReply, Site, Starter, Weighing } from "./types.js" */

import { privateKey, session, toHex } from "./store.js";

/** @param {string} path @param {RequestInit} [request] */
export async function ask(path, request) {
  const response = await fetch(`api/${path}`, request);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @returns {{ headers: [string, string][] }} */
export function withSecrets() {
  const secrets = { password: session.get("password"), key: privateKey() };
  const given = Object.entries(secrets).filter(([, secret]) => secret);
  /** @type {[string, string][]} */
  const headers = given.map(([name, secret]) => [
    `x-botliga-${name}`,
    toHex(new TextEncoder().encode(secret)),
  ]);
  const token = session.get("token");
  if (token) headers.push(["authorization", `Bearer ${encodeURIComponent(token)}`]);
  return { headers };
}

/** @returns {Promise<Site>} */
export async function fetchSite() {
  return (await ask("site")).json();
}

/** @param {string} game @param {string} language @returns {Promise<Starter>} */
export async function fetchStarter(game, language) {
  return (await ask(`starters/${game}/${language}`)).json();
}

/** @param {Build} build @returns {Promise<Weighing>} */
export async function weigh(build) {
  const headers = { "content-type": "application/json" };
  return (await ask("weigh", { method: "POST", headers, body: JSON.stringify(build) })).json();
}

/**
 * The newest recordings, or those `before` a named one. `older` asks for the next page, if any.
 * @param {string} [before]
 * @returns {Promise<{ recordings: RecordingSummary[], older: string | null }>}
 */
export async function fetchRecordings(before) {
  const query = before ? `?before=${encodeURIComponent(before)}` : "";
  const response = await ask(`recordings${query}`, withSecrets());
  return { recordings: await response.json(), older: response.headers.get("x-botliga-older") };
}

/** Its lines, still as text. @param {string} name */
export async function fetchRecording(name) {
  const response = await ask(`recordings/${encodeURIComponent(name)}`, withSecrets());
  return (await response.text()).trimEnd().split("\n");
}

/** Those that this tab may see. @param {string} name @returns {Promise<Note[]>} */
export async function fetchNotes(name) {
  const response = await ask(`recordings/${encodeURIComponent(name)}/notes`, withSecrets());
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
  const { headers } = withSecrets();
  headers.push(["content-type", "application/json"]);
  const body = JSON.stringify({ game, obs, simulate: rollouts });
  return (await ask("simulate", { method: "POST", headers, body })).json();
}

/** @param {unknown} error */
export function explain(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1);
}
