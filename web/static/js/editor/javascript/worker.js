/** Runs the editor's JavaScript for one seat. It is sent the code, and then each observation. */
/** @import { SimulateReply } from "../types.js" */

import { newLog, tell } from "../worker-rules.js";
import { describe } from "./describe.js";

const EXPORT_IF_DEFINED = `export const foundFunction =
  typeof bl_act === "function" ? bl_act : typeof act === "function" ? act : undefined;`;
const MAX_CALLERS_SHOWN = 5;
const NO_LINE = 'To see the line, throw an Error, as in `throw new Error("…")`.';

/** @type {(seen: unknown) => unknown} */
let act;
let hasWarned = false;
let hasCrashed = false;
let codeAddress = "";
const log = newLog();
/** @type {((reply: SimulateReply) => void)[]} What waits for each request's reply, oldest first. */
const awaitingReplies = [];

/** JSON would turn NaN into null, which hides the mistake. @param {string} _ @param {unknown} value */
function keepNaN(_, value) {
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

/** @param {unknown[]} values */
function print(...values) {
  log(values.map(describe).join(" "));
}

/** @param {string} code */
async function importText(code) {
  codeAddress = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  return import(codeAddress);
}

/** The function may be exported in either of Node's ways, or not at all. @param {string} code */
async function load(code) {
  /** @type {{ exports: any }} */
  const module = { exports: {} };
  Object.assign(globalThis, { module, exports: module.exports });
  const bot = await importText(code);
  const holders = [bot, bot.default, module.exports];
  const exported = [...holders.flatMap((it) => [it?.bl_act, it?.act]), ...holders];
  act =
    exported.find((it) => typeof it === "function") ??
    (await importText(`${code}\n${EXPORT_IF_DEFINED}`)).foundFunction;
  if (!act) throw new Error("bot.js must export the function bl_act(seen)");
  tell({ kind: "done", text: "" });
}

/** @param {unknown} returning What `act` returned, which may be a promise. */
async function answer(returning) {
  const returned = await returning;
  if (returned === undefined && !hasWarned) {
    print("warning: bl_act returned undefined, which does nothing; is a `return` missing?");
    hasWarned = true;
  }
  const text = JSON.stringify(returned ?? {}, keepNaN);
  if (!text?.startsWith("{")) throw new Error(`bl_act must return an object, not ${text}`);
  tell({ kind: "done", text });
}

/** @param {object[]} rollouts */
async function simulate(rollouts) {
  tell({ kind: "simulate", json: JSON.stringify(rollouts ?? null, keepNaN) });
  /** @type {SimulateReply} */
  const { simulated, error } = await new Promise((done) => awaitingReplies.push(done));
  if (!simulated) throw new Error(`cannot simulate: ${error}`);
  return simulated;
}

/** The editor has no params.json. @param {string} _name @param {number} usual */
function param(_name, usual) {
  return usual;
}

/** The lines of the bot's code that led to an error, the innermost first. @param {unknown} error */
function linesOf(error) {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const afterEachAddress = stack.split(`${codeAddress}:`).slice(1);
  return [...new Set(afterEachAddress.map((rest) => parseInt(rest)))];
}

/** Only this event knows the line of a syntax error, or of a thrown value with no stack. @param {ErrorEvent} event */
function reportCrash(event) {
  event.preventDefault();
  if (hasCrashed) return;
  hasCrashed = true;
  const error = event.error ?? event.message;
  const [innermost, ...callers] = linesOf(error);
  const line = innermost ?? (event.filename === codeAddress ? event.lineno : undefined);
  const what = error instanceof Error ? String(error) : `Uncaught ${describe(error)}`;
  const text = [
    line ? `bot.js:${line}: ${what}` : what,
    ...callers.slice(0, MAX_CALLERS_SHOWN).map((caller) => `  called from bot.js:${caller}`),
    ...(line || error instanceof Error ? [] : [NO_LINE]),
  ];
  tell({ kind: "crash", text: text.join("\n") });
}

Object.assign(globalThis, { simulate, param });
Object.assign(console, { log: print, info: print, warn: print, error: print, debug: print });
addEventListener("error", reportCrash);
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  reportError(event.reason);
});
addEventListener("message", ({ data }) => {
  if ("reply" in data) return awaitingReplies.shift()?.(data.reply);
  // `act` is called outside any promise, so that what it throws keeps its line.
  ("code" in data ? load(data.code) : answer(act(JSON.parse(data.seen)))).catch(reportError);
});
