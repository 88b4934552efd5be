// Reads observations, calls your function in bot.js, and writes actions. Leave it as it is.

import { createInterface } from "node:readline";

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

/** @type {Record<string, ((seen: any) => unknown) | undefined>} */
const bot = await import("./bot.js");
const act = bot.bl_act ?? bot.act;
if (!act) {
  throw new Error("bot.js must export the function bl_act(seen)");
}
for await (const line of createInterface({ input: process.stdin })) {
  const action = JSON.stringify((await act(JSON.parse(line))) ?? {}, keepNaN);
  if (!action.startsWith("{")) {
    throw new Error(`bl_act must return an object, not ${action}`);
  }
  answer(`${action}\n`);
}
