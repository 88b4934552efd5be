/** What the page asks of the server's league. */
/** @import { Files } from "../types.js" */
/** @import { BotPage, CupPage, Invitation, Overview, Played } from "./types.js" */
/** @import { ImportState, Receipt, Source, Trial } from "./types.js" */

import { ask, withSecrets } from "../api.js";

/** @param {string} path */
async function get(path) {
  return (await ask(`league${path}`, withSecrets())).json();
}

/** @param {string} path */
function post(path, content = {}) {
  const { headers } = withSecrets();
  headers.push(["content-type", "application/json"]);
  return ask(`league${path}`, { method: "POST", headers, body: JSON.stringify(content) });
}

/** @returns {Promise<Overview>} */
export const fetchOverview = () => get("");

/** @returns {Promise<{ name: string }>} */
export const fetchOwnEntrant = () => get("/entrant");

/**
 * `rows` and `columns` are pages of the round robin's table, from 1.
 * @param {number} cup @returns {Promise<CupPage>}
 */
export const fetchCup = (cup, rows = 1, columns = 1) =>
  get(`/cups/${cup}/pages/${rows}/${columns}`);

/** @param {number} cup @param {number} number @returns {Promise<Played>} */
export const fetchPlayed = (cup, number) => get(`/cups/${cup}/matches/${number}`);

/** @param {number} id @returns {Promise<BotPage>} */
export const fetchBot = (id) => get(`/bots/${id}`);

/** @param {number} id @param {number} version @returns {Promise<Source>} */
export const fetchSource = (id, version) => get(`/bots/${id}/versions/${version}`);

/** @param {Files} files @param {string} opponent @returns {Promise<Trial>} */
export async function tryEntry(files, opponent) {
  return (await post("/trials", { files, opponent })).json();
}

/** @param {Files} files @returns {Promise<Receipt>} */
export async function submitEntry(files) {
  return (await post("/entries", { files })).json();
}

/** @param {string[]} names @param {boolean} replacesTokens @returns {Promise<Invitation[]>} */
export async function invite(names, replacesTokens) {
  return (await post("/invitations", { names, replaces_tokens: replacesTokens })).json();
}

/** @param {number} id @param {"revoke" | "retire"} how */
export const shutOut = (id, how) => post(`/bots/${id}/${how}`);

/** @param {Blob} zip */
export const startImport = (zip) =>
  ask("league/imports", { method: "POST", ...withSecrets(), body: zip });

/** @returns {Promise<ImportState>} */
export const fetchImport = () => get("/imports");

export const startCup = () => post("/cups");
