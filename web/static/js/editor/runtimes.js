/** The languages that run in the browser. */
/** @import { Site } from "../types.js" */
/** @import { Bot } from "./types.js" */

import { startJavaScript } from "./javascript/runtime.js";
import { loadPython, startPython } from "./python/runtime.js";

/** @param {Site} site */
export function browserLanguages(site) {
  return site.has_python ? ["python", "javascript"] : ["javascript"];
}

/** Gets a language ready while its author types. A failure is shown at the first Try. @param {string} language */
export function warmUp(language) {
  if (language === "python") loadPython().catch(() => undefined);
}

/** @param {Bot} bot @param {AbortSignal} signal @param {(text: string) => void} showStatus */
export async function startRuntime(bot, signal, showStatus) {
  if (bot.language !== "python") return startJavaScript(bot, signal);
  showStatus("Loading Python… This takes a few seconds, and only once.");
  return startPython(bot);
}
