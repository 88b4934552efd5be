// Reads observations, calls your function in bot.js, and writes actions. Leave it as it is.
// Your bot may use two global functions from here: `await simulate(rollouts)` and `param`.

import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

// What the bot prints goes to its log, where it cannot be taken for an action.
const answer = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

/**
 * JSON would turn NaN into null, which hides the mistake. As text, it gets a warning.
 * @param {string} _name
 * @param {unknown} value
 * @returns {unknown}
 */
function keepNaN(_name, value) {
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

/**
 * Asks Botliga what would happen. Each rollout is like { turns: 20, plans: { 0: [action] } }.
 * @param {object[]} rollouts
 * @returns {Promise<object[]>} An `obs` and `events` for each.
 */
async function simulate(rollouts) {
  answer(`${JSON.stringify({ simulate: rollouts }, keepNaN)}\n`);
  const { simulated, error } = JSON.parse((await lines.next()).value);
  if (!simulated) throw new Error(`cannot simulate: ${error ?? "there is no engine here"}`);
  return simulated;
}

/** @type {Map<string, number>} */
const knownParams = new Map();

/**
 * The number that params.json has for `name`, or else `usual`. `botliga tune` varies it.
 * @param {string} name
 * @param {number} usual
 */
function param(name, usual) {
  if (!knownParams.has(name)) {
    const tuned = process.env.BOTLIGA_PARAMS_JSON;
    if (tuned) console.error("botliga-param", name, String(usual));
    const saved = existsSync("params.json") ? readFileSync("params.json") : Buffer.from("{}");
    knownParams.set(name, JSON.parse(tuned ?? new TextDecoder().decode(saved))[name]);
  }
  return knownParams.get(name) ?? usual;
}

Object.assign(globalThis, { simulate, param });

// Botliga names the bot's file when it is not the usual one.
const [flag, path] = process.argv.slice(2);
const file = flag === "--file" ? pathToFileURL(path) : new URL("bot.js", import.meta.url);
// With this, a file that has `export` may also use `require`.
globalThis.require = createRequire(file);

const bot = await import(file.href);
/** @type {unknown} */
const act = bot.bl_act ?? bot.act ?? bot.default?.bl_act ?? bot.default?.act ?? bot.default;
if (typeof act !== "function") {
  throw new Error("the bot's file must export the function bl_act(seen)");
}
let hasWarned = false;
for await (const line of lines) {
  const returned = await act(JSON.parse(line));
  if (returned === undefined && !hasWarned) {
    console.log("warning: bl_act returned undefined, which does nothing; is a `return` missing?");
    hasWarned = true;
  }
  const action = JSON.stringify(returned ?? {}, keepNaN);
  if (!action.startsWith("{")) {
    throw new Error(`bl_act must return an object, not ${action}`);
  }
  answer(`${action}\n`);
}
