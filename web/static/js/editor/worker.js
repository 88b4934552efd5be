/** Runs the editor's JavaScript for one seat. It is sent the code, and then each observation. */
/** @import { FromWorker, SimulateReply } from "../types.js" */

const MAX_LOG_CHARACTERS = 256 * 1024;
/** What a line costs besides its text, so that empty ones count too. */
const LINE_COST = 20;
const EXPORT_IF_DEFINED = `export const foundFunction =
  typeof bl_act === "function" ? bl_act : typeof act === "function" ? act : undefined;`;

/** @type {(seen: unknown) => unknown} */
let act;
let printed = 0;
let hasWarned = false;
let codeAddress = "";
/** @type {((reply: SimulateReply) => void)[]} What waits for each request's reply, oldest first. */
const awaitingReplies = [];

/** @param {FromWorker} message */
function tell(message) {
  postMessage(message);
}

/** JSON would turn NaN into null, which hides the mistake. @param {string} _ @param {unknown} value */
function keepNaN(_, value) {
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

/** @param {unknown} value */
function describe(value) {
  if (typeof value !== "object" || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value, keepNaN);
  } catch {
    return String(value);
  }
}

/** @param {unknown[]} values */
function print(...values) {
  if (printed > MAX_LOG_CHARACTERS) return;
  const text = values.map(describe).join(" ");
  printed += text.length + LINE_COST;
  const isOver = printed > MAX_LOG_CHARACTERS;
  tell({ kind: "log", text: isOver ? "The log is full; the rest is dropped." : text });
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
  tell({ kind: "loaded" });
}

/** @param {unknown} seen */
async function answer(seen) {
  const returned = await act(seen);
  if (returned === undefined && !hasWarned) {
    print("warning: bl_act returned undefined, which does nothing; is a `return` missing?");
    hasWarned = true;
  }
  const json = JSON.stringify(returned ?? {}, keepNaN);
  if (!json?.startsWith("{")) throw new Error(`bl_act must return an object, not ${json}`);
  tell({ kind: "action", json });
}

/** The page asks the server, since a worker may reach no server. @param {object[]} rollouts */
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

Object.assign(globalThis, { simulate, param });
Object.assign(console, { log: print, info: print, warn: print, error: print, debug: print });
// Only this event knows the line of a syntax error.
addEventListener("error", (event) => {
  event.preventDefault();
  const place = event.filename === codeAddress ? `bot.js:${event.lineno}: ` : "";
  tell({ kind: "crash", text: place + describe(event.error ?? event.message) });
});
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  reportError(event.reason);
});
addEventListener("message", ({ data }) => {
  if ("reply" in data) return awaitingReplies.shift()?.(data.reply);
  ("code" in data ? load(data.code) : answer(data.seen)).catch(reportError);
});
