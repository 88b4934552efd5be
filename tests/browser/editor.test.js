import assert from "node:assert/strict";
import { after, test } from "node:test";

import { eventually, launchBrowser, open, serve, writeCode } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const QUICK = "--pace fast --set lobby_wait=0 --set soccer.half_turns=20";

async function tryCode(page, code) {
  await writeCode(page, code);
  await page.getByRole("button", { name: "Try" }).click();
  return page.getByRole("log", { name: "Your bot's log" });
}

test("each game's starter plays in the browser, with no league", async (t) => {
  const server = await serve(t, "--pace fast --set lobby_wait=600");
  const page = await open(t, browser, server.url);
  await page.getByRole("link", { name: "Write a bot" }).click();
  for (const [game, title] of [
    ["soccer", "Soccer"],
    ["rumble", "Rumble"],
    ["classic", "Classic"],
  ]) {
    await page.getByLabel("Game").selectOption(game);
    await page.locator(".ace_comment", { hasText: `A ${title} bot` }).waitFor();
    await page.getByLabel("Opponent").selectOption("idle");
    delete page.heard.obs;
    await page.getByRole("button", { name: "Try" }).click();
    await eventually(`turn 20 of ${game}`, () => page.heard.obs?.obs.turn >= 20);
    assert.equal(page.heard.welcome.game, game);
    assert.equal(await page.getByRole("log", { name: "Your bot's log" }).innerText(), "");
    await page.getByRole("button", { name: "Stop" }).click();
  }
});

test("every seat has a worker of its own, whose log, drawings and mistakes are shown", async (t) => {
  const server = await serve(t, `${QUICK} --set turn_timeout_ms=60000`);
  const page = await open(t, browser, `${server.url}#editor`);
  const log = await tryCode(
    page,
    `let calls = 0;
     export function bl_act(seen) {
       if (++calls === 30) console.log("<b>", { calls });
       return { cmdvel: {}, debug: [{ at: [1, 2], text: "here" }] };
     }`,
  );
  await page.getByText("Full time").first().waitFor();
  for (const seat of [0, 1, 2, 3])
    await log.getByText(`29 · seat ${seat}: <b> {"calls":30}`).waitFor();
  await log.getByText("did you mean `cmd_vel`?").waitFor();
  assert.equal(page.heard.note.debug[0].text, "here");
  const own = page.heard.end.result.seats.filter((seat) => seat.team === 0);
  assert.deepEqual(new Set(own.map((seat) => seat.missed + seat.invalid)), new Set([0]));
});

test("an error names its line, an endless loop can be stopped, and a reload keeps the code", async (t) => {
  const server = await serve(t, QUICK);
  const page = await open(t, browser, `${server.url}#editor`);
  await page.getByLabel("Variant").selectOption("1v1");
  const log = await tryCode(page, "export function bl_act() {\n\n  return {;\n}");
  await log.getByText("bot.js:3: SyntaxError").waitFor();
  await tryCode(page, "export function bl_act(seen) {\n  return seen.no.such;\n}");
  await log.getByText("bot.js:2: TypeError").waitFor();
  await tryCode(page, "export function bl_act() { for (;;) console.log('again'); }");
  await log.getByText("The log is full").waitFor();
  await page.getByRole("button", { name: "Stop" }).click();
  await eventually("the worker's end", () => page.workers().length === 0);
  await page.reload();
  await page.locator(".ace_string", { hasText: "again" }).waitFor();
});

test("a bot's code cannot reach the server", async (t) => {
  const server = await serve(t, QUICK);
  const page = await open(t, browser, `${server.url}#editor`);
  const log = await tryCode(
    page,
    `console.log(await fetch("${server.url}api/site").then(() => "reached", () => "refused"));
     export const bl_act = () => ({});`,
  );
  await log.getByText("seat 0: refused").waitFor();
});

test("two browsers' bots meet in a named room, from a text area where there is no Ace", async (t) => {
  const server = await serve(t, "--pace fast --set lobby_wait=600 --set soccer.half_turns=20");
  const pages = [];
  for (const name of ["ada", "bob"]) {
    const page = await open(t, browser, server.url);
    await page.getByLabel("Your name").fill(name);
    await page.route("**/api/site", async (route) => {
      const site = await (await route.fetch()).json();
      await route.fulfill({ json: { ...site, has_code_editor: false } });
    });
    await page.reload();
    await page.getByRole("link", { name: "Write a bot" }).click();
    await page.getByLabel("Room").fill("derby");
    await page.getByRole("button", { name: "Try" }).click();
    assert.match(await page.getByLabel("Your bot's code").inputValue(), /export function bl_act/);
    pages.push(page);
  }
  const { result } = await eventually("the result", () => pages[0].heard.end);
  assert.deepEqual(new Set(result.seats.map((seat) => seat.name)), new Set(["ada", "bob"]));
});

test("a bot in the editor simulates, and hears of a bad request", async (t) => {
  const server = await serve(t, QUICK);
  const page = await open(t, browser, `${server.url}#editor`);
  const log = await tryCode(
    page,
    `export async function bl_act(seen) {
      if (seen.turn > 0 || seen.team_index > 0) return {};
      const [end] = await simulate([{ turns: param("turns", 7), dise: 1 }]);
      console.log("simulated to turn", end.obs.turn);
      await simulate([{ turns: 1, others: "master" }]).catch((error) => console.log(error.message));
      return {};
    }`,
  );
  await log.getByText("simulated to turn 7").waitFor();
  await log.getByText("did you mean `dice`").waitFor();
  await log.getByText("`others` must be one of").waitFor();
});

test("a function plays however it is exported, and a missing return is named", async (t) => {
  const server = await serve(t, `${QUICK} --set turn_timeout_ms=60000`);
  const page = await open(t, browser, `${server.url}#editor`);
  for (const [code, wanted] of [
    [`module.exports = { bl_act() { console.log("common"); return {}; } };`, "common"],
    ["function act() {}", "is a `return` missing?"],
  ]) {
    const log = await tryCode(page, code);
    await log.getByText(wanted).first().waitFor();
  }
});
