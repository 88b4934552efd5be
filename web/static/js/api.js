/** What the page asks for over HTTP. */
/** @import { Build, Shelved, Site, Weighing } from "./types.js" */

import { session, toHex } from "./store.js";

/** @param {string} path @param {RequestInit} [request] */
async function ask(path, request) {
  const response = await fetch(`api/${path}`, request);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

function withPassword() {
  const password = session.get("password");
  return password
    ? { headers: { "x-botliga-password": toHex(new TextEncoder().encode(password)) } }
    : {};
}

/** @returns {Promise<Site>} */
export async function fetchSite() {
  return (await ask("site")).json();
}

/** @param {Build} build @returns {Promise<Weighing>} */
export async function weigh(build) {
  const headers = { "content-type": "application/json" };
  return (await ask("weigh", { method: "POST", headers, body: JSON.stringify(build) })).json();
}

/** @returns {Promise<Shelved[]>} */
export async function fetchRecordings() {
  return (await ask("recordings", withPassword())).json();
}

/** Its lines, still as text. @param {string} name */
export async function fetchRecording(name) {
  const response = await ask(`recordings/${encodeURIComponent(name)}`, withPassword());
  return (await response.text()).trimEnd().split("\n");
}

/** @param {unknown} error */
export function explain(error) {
  return error instanceof Error ? error.message : String(error);
}
