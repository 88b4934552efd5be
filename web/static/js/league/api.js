/** What the page asks of the server's league. */
/** @import { Files, Params } from "../types.js" */
/** @import { BotPage, CupPage, Found, Invitation, Options, Organising } from "./types.js" */
/** @import { ImportState, Overview, Played, Receipt, Source, Trial } from "./types.js" */

import { ask, getJson, postJson } from "../api.js";

/** Empty values are left out. @param {string} path @param {Partial<Params>} [query] */
function address(path, query = {}) {
  const given = /** @type {string[][]} */ (Object.entries(query).filter(([, value]) => value));
  return `league${path}${given.length ? "?" : ""}${new URLSearchParams(given)}`;
}

/** @param {string} path @param {Partial<Params>} [query] */
const get = (path, query) => getJson(address(path, query));

/** @param {string} path @param {object} [content] */
const post = (path, content) => postJson(address(path), content);

/** @param {Params} params @returns {Promise<Overview>} */
export const fetchOverview = ({ season, page, find }) => get("", { season, page, find });

/** @param {Params} params @returns {Promise<Organising>} */
export const fetchOrganising = ({ page, find }) => get("/entrants", { page, find });

/** @returns {Promise<{ id: number, name: string }>} */
export const fetchOwnEntrant = () => get("/entrant");

/**
 * `rows` and `columns` are pages of the round robin's table, from 1.
 * @param {number} cup @returns {Promise<CupPage>}
 */
export const fetchCup = (cup, rows = 1, columns = 1) =>
  get(`/cups/${cup}/pages/${rows}/${columns}`);

/** @param {string} replay @returns {Promise<Played>} */
export const fetchPlayed = (replay) => get(`/replays/${encodeURIComponent(replay)}`);

/** @param {Partial<Params>} filter @returns {Promise<Found & { older: number | null }>} */
export const searchMatches = (filter) => get("/matches", filter);

/** @param {Partial<Params>} filter */
export const fetchRecordingsZip = async (filter) =>
  (await ask(address("/matches.zip", filter))).blob();

/** @param {number} id @param {string} [version] @returns {Promise<BotPage>} */
export const fetchBot = (id, version) => get(`/bots/${id}`, { version });

/** @param {number} id @param {number} version @returns {Promise<Source>} */
export const fetchSource = (id, version) => get(`/bots/${id}/versions/${version}`);

/** @param {number} id @param {number} version */
export const chooseVersion = (id, version) => post(`/bots/${id}/versions/${version}/choose`);

/** @param {Files} files @param {string} opponent @returns {Promise<Trial>} */
export async function tryEntry(files, opponent) {
  return (await post("/trials", { files, opponent })).json();
}

/** Plays a draft once against an entrant's bot. @param {Files} files @param {string} rival @returns {Promise<Trial>} */
export async function challengeWithDraft(files, rival) {
  return (await postJson(address("/challenges", { rival }), { files })).json();
}

/** Plays this tab's entered bot against an entrant's, on both sides. @param {string} rival @returns {Promise<Found>} */
export async function challenge(rival) {
  return (await postJson(address("/challenges", { rival }))).json();
}

/** @param {Files} files @returns {Promise<Receipt>} */
export async function submitEntry(files) {
  return (await post("/entries", { files })).json();
}

/** @param {string} code @returns {Promise<{ team: string | null }>} */
export const fetchInvitation = async (code) => (await post("/join-links", { code })).json();

/** @param {string} code @param {string} name @returns {Promise<{ id: number, token: string }>} */
export const signUp = async (code, name) => (await post("/sign-ups", { code, name })).json();

export const newTeamLink = () => post("/team-link");

/** @param {number} id @param {number} mate */
export const removeTeamMate = (id, mate) => post(`/bots/${id}/team-mates/${mate}/remove`);

/** @param {string[]} names @param {boolean} replacesTokens @returns {Promise<Invitation[]>} */
export async function invite(names, replacesTokens) {
  return (await post("/invitations", { names, replaces_tokens: replacesTokens })).json();
}

/** @param {number} id @param {"revoke" | "retire"} how */
export const shutOut = (id, how) => post(`/bots/${id}/${how}`);

/** @param {Options} options */
export const saveOptions = (options) => post("/options", options);

/** Opening it makes a new link. @param {boolean} isOpen */
export const setJoinLink = (isOpen) => post("/join-link", { is_open: isOpen });

/** @param {number} after The season to end. */
export const startSeason = (after) => post("/seasons", { after });

/** @param {Blob} zip */
export const startImport = (zip) => ask("league/imports", { method: "POST", body: zip });

/** @returns {Promise<ImportState>} */
export const fetchImport = () => get("/imports");

export const startCup = () => post("/cups");
