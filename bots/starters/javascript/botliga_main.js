// Reads observations, calls your function in bot.js, and writes actions. Leave it as it is.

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
for await (const line of createInterface({ input: process.stdin })) {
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
