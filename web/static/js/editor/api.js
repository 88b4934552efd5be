/** What the editor and the course ask of the server. */
/** @import { Files } from "../types.js" */
/** @import { Bot, Lesson, LessonProgress, LessonRun, ServerDraft } from "./types.js" */
/** @import { Submission, Work } from "./types.js" */

import { ask, getJson } from "../api.js";
import { send } from "../http.js";
import { session } from "../store.js";

/** A browser sends no longer request from a page that is closing. */
const MAX_KEEPALIVE_BYTES = 60_000;

/**
 * Sends an entrant's work with their own token. The tab may already have the next entrant's.
 * @param {Work} work @param {string} path @param {unknown} content
 */
async function postAs({ token }, path, content) {
  const authorization = `Bearer ${encodeURIComponent(token)}`;
  const headers = { authorization, "content-type": "application/json" };
  const body = new Blob([JSON.stringify(content)]);
  const keepalive = document.hidden && body.size < MAX_KEEPALIVE_BYTES;
  return (await send(`league/work/${path}`, { method: "POST", headers, body, keepalive })).json();
}

/** The query that lets an address practise or simulate, with none of this tab's secrets. */
export async function fetchPassQuery() {
  return `?pass=${await (await ask("editor/pass")).text()}`;
}

/** @param {string} game @returns {Promise<Lesson[]>} */
export const fetchLessons = (game) => getJson(`editor/lessons/${game}`);

/** A zip of the starter's folder, with the bot's own code. @param {Bot} bot */
export async function fetchFolder({ game, language, code }) {
  const request = { method: "POST", body: code };
  return (await ask(`editor/download/${game}/${language}`, request)).blob();
}

/** It is `null` if the league does not know this tab's token. @returns {Promise<Work | null>} */
export async function fetchWork() {
  const token = session.get("token");
  const work = await getJson("league/work");
  return work && { ...work, token };
}

/**
 * `revision` is the one that the draft replaces. The answer is the draft that the server then
 * has, which is another if somebody has saved one since.
 * @param {Work} work @param {Omit<ServerDraft, "saved_at">} draft @returns {Promise<ServerDraft>}
 */
export const saveDraft = (work, draft) => postAs(work, "drafts", draft);

/** @param {Work} work @param {string} lesson @param {LessonRun} run @returns {Promise<LessonProgress[]>} */
export const reportRun = (work, lesson, run) => postAs(work, `lessons/${lesson}`, run);

/** @param {Work} work @param {string} id @param {Files} files @returns {Promise<Submission>} */
export const submitFiles = (work, id, files) => postAs(work, `submissions/${id}`, { files });
