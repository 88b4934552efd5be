// The editor with no league: JavaScript, Python, drafts and help.

import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { logOf, press, seeCode, seeOutcome, tryCode } from "./editing.js";
import { assertAccessible, botliga, eventually, launchBrowser, open } from "./harness.js";
import { scratch, serve, statusOf, writeCode } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const SHORT = "--set soccer.half_turns=20 --set half_time=5.03 --set second_start=29.97";
const server = await serve({ after }, `--record --pace fast --set lobby_wait=600 ${SHORT}`);

/** Pairs of code, and what the log must then say. */
async function assertLogs(page, cases) {
  for (const [code, wanted] of cases)
    await (await tryCode(page, code)).getByText(wanted).first().waitFor();
}

test("each game's starter plays to the end, and leaves no room and no recording", async (t) => {
  const page = await open(t, browser, server.url);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.getByRole("link", { name: "Write a bot" }).click();
  for (const game of ["Rumble", "Classic", "Soccer"]) {
    await page.getByLabel("Game").selectOption(game.toLowerCase());
    await seeCode(page, `A ${game} bot`);
    if (game === "Classic") await page.getByLabel("Variant").selectOption("1v1");
    await press(page, "Try");
    await seeOutcome(page, /^Your bot (beat|drew with|lost to) /);
    await page.getByText(/^Turn [1-9]/).waitFor();
    assert.equal(await logOf(page).innerText(), "");
  }
  await assertAccessible(page);
  assert.equal(page.heard.welcome, undefined);
  assert.deepEqual(await (await fetch(`${server.url}api/recordings`)).json(), []);
  assert.ok(!requests.some((url) => url.includes("pyodide")));
  const replay = new URL(requests.findLast((url) => /practice-\w+$/.test(url))).pathname;
  assert.equal(await statusOf(server, `${replay}/report`), 200);
  await page.reload();
  await eventually("the recording to go", async () => (await statusOf(server, replay)) === 404);
});

test("JavaScript's clones share nothing, and its log, drawings and mistakes are shown", async (t) => {
  const page = await open(t, browser, `${server.url}#editor`);
  const notes = page.waitForResponse(/\/notes$/);
  const log = await tryCode(
    page,
    `globalThis.calls = 0;
     export function bl_act(seen) {
       for (let line = 0; line < 10; line++) console.log("turn", seen.turn);
       if (++calls === 39) console.log("<b>", { calls }, new Map([["a", NaN]]));
       return { cmdvel: {}, debug: [{ at: [1, 2], text: "here" }] };
     }`,
  );
  for (const seat of [0, 1, 2, 3])
    await log.getByText(`38 · seat ${seat}: <b> {"calls": 39} Map {"a" => NaN}`).waitFor();
  await log.getByText("did you mean `cmd_vel`?").waitFor();
  assert.match(await (await fetch((await notes).url())).text(), /"here"/);
  assert.match(await log.innerText(), /^0 · seat \d: turn 0[^]*605 lines are left out/);
  await press(page, "Show more");
  await log.getByText("105 lines are left out").waitFor();

  await page.getByLabel("Variant").selectOption("1v1");
  const bot = (body) => `export function bl_act(seen) {\n\n${body}\n}`;
  await assertLogs(page, [
    [bot("return {;"), "bot.js:3: SyntaxError"],
    [bot("return seen.no.such;"), "bot.js:3: TypeError"],
    [bot('JSON.parse("{");'), "bot.js:3: SyntaxError: Expected"],
    [bot('throw "x";'), "bot.js:3: Uncaught x"],
    [`\n\nconst deep = () => deep() + 1;\n${bot("deep();")}`, "bot.js:3: RangeError"],
    [`module.exports = { bl_act() { console.log("common"); return {}; } };`, "common"],
    ["function act() {}", "is a `return` missing?"],
    [`console.log(await fetch("${server.url}").catch(() => "refused")); ${bot("")}`, ": refused"],
    [
      `export async function bl_act(seen) {
         const [end] = await simulate([{ turns: param("turns", 7), dise: 1 }]);
         console.log("simulated to turn", end.obs.turn);
         await simulate([{ turns: 1, others: "master" }]);
       }`,
      "simulated to turn 7",
    ],
  ]);
  await log.getByText("did you mean `dice`").waitFor();
  await log.getByText("`others` must be one of").waitFor();

  await tryCode(page, "export function bl_act(seen) { while (seen.turn === 0); }");
  await page.getByText("Playing turn 0").waitFor();
  await press(page, "Stop");
  await seeOutcome(page, "Stopped after 0 turns");
  await eventually("the worker's end", () => page.workers().length === 0);
});

test("Python plays as `botliga match` does, and its errors lead to their lines", async (t) => {
  const page = await open(t, browser, `${server.url}#editor&language=python`);
  const log = await tryCode(
    page,
    `import builtins, math, random
from botliga_main import param, simulate
random.seed(5)
math.calls = builtins.calls = 0
def bl_act(seen):
    math.calls += 1
    builtins.calls += 1
    if seen["turn"] == 9:
        ahead = simulate([{"turns": param("turns", 7)}])[0]["obs"]["turn"]
        print("calls", math.calls, calls, "é", ahead)
    return {"cmd_vel": {"vx": random.randint(0, 900), "wz": random.gauss(0, 500)}}
`,
  );
  for (const seat of [0, 1, 2, 3]) await log.getByText(`seat ${seat}: calls 10 10 é 16`).waitFor();
  const [folder, download] = [scratch(t), page.waitForEvent("download")];
  await press(page, "Download");
  await (await download).saveAs(join(folder, (await download).suggestedFilename()));
  const command = await page.locator(".summary code").textContent();
  const { hash } = JSON.parse(botliga(folder, `${command.slice(8)} --no-timeout --json`));
  assert.equal(page.heard.end.outcomes[0].result.hash, hash);

  const bot = (body) => `def bl_act(seen):\n\n    ${body}\n`;
  await assertLogs(page, [
    [bot("return {"), /line 3[^]*SyntaxError/],
    [bot("return bl_act(seen)"), /line 3[^]*RecursionError/],
    [bot("import numpy"), "only Python's standard library"],
    [bot("input()"), "cannot wait for you to type"],
    [bot("return 3"), "must return a dict, not 3"],
    [bot("while True: pass"), /line 3[^]*endless loop/],
    [bot('return seen["bal"]'), "KeyError: 'bal'"],
  ]);
  await seeOutcome(page, "Your bot stopped on line 3");
  await log.getByRole("button", { name: 'bot.py", line 3' }).click();
  await page.locator(".ace_gutter-active-line", { hasText: "3" }).waitFor();

  // The same Python meets JavaScript in a named room. The rival has no Ace, so it gets a text area.
  await page.getByLabel("Room").fill("derby");
  await tryCode(page, bot('return {"cmd_vel": {"vx": 500}}'));
  await eventually("a seat", () => page.heard.welcome);
  const rival = await open(t, browser, server.url);
  await rival.getByLabel("Your name").fill("bob");
  await rival.route("**/api/site", async (route) => {
    const site = await (await route.fetch()).json();
    await route.fulfill({ json: { ...site, has_code_editor: false } });
  });
  await rival.reload();
  await rival.getByRole("link", { name: "Write a bot" }).click();
  await rival.getByLabel("Room").fill("derby");
  await press(rival, "Try");
  assert.match(await rival.getByLabel("Your bot's code").inputValue(), /export function bl_act/);
  const { result } = await eventually("the result", () => rival.heard.end);
  assert.deepEqual(new Set(result.seats.map((seat) => seat.name)), new Set(["guest", "bob"]));
});

test("two tabs hold one draft, which a reload keeps and a file replaces", async (t) => {
  const first = await open(t, browser, `${server.url}#editor`);
  const second = await first.context().newPage();
  await second.goto(`${server.url}#editor`);
  await seeCode(second, "A Soccer bot");
  await writeCode(first, "// first");
  await seeCode(second, "// first");
  await second.locator(".code").click();
  await second.keyboard.type(" second");
  await first.reload();
  await seeCode(first, "// first second");

  const folder = scratch(t);
  const texts = { utf16le: "\ufeff// é one\r\n", latin1: "// é two", utf8: "\ufeff// é three" };
  for (const [encoding, text] of Object.entries(texts))
    writeFileSync(join(folder, encoding), text, encoding);
  for (const encoding of readdirSync(folder)) {
    const chooser = first.waitForEvent("filechooser");
    await press(first, "Open");
    await (await chooser).setFiles(join(folder, encoding));
    await seeCode(first, texts[encoding].trim());
  }
});

test("fields are completed and explained, and a game with no starter is not offered", async (t) => {
  const page = await open(t, browser, server.url);
  await page.route("**/api/site", async (route) => {
    const site = await (await route.fetch()).json();
    site.catalogue.find((game) => game.name === "rumble").has_starters = false;
    await route.fulfill({ json: site });
  });
  await page.reload();
  await page.getByRole("link", { name: "Write a bot" }).click();
  await writeCode(page, "const me = seen.robots[seen.you];\n");
  assert.deepEqual(await page.getByLabel("Game").locator("option").allInnerTexts(), [
    "Soccer",
    "Classic",
  ]);
  await page.keyboard.type("me.hea");
  await page.getByRole("menuitem", { name: "heading" }).waitFor();
  await page.keyboard.press("Tab");
  await seeCode(page, "me.heading");
  await page.locator(".field-help", { hasText: "Above -3142" }).waitFor();

  const namesAfter = (language, code) =>
    page.evaluate(
      async ([language, code]) => {
        const { schemas } = await (await fetch("api/starters/soccer/python")).json();
        const fields = (await import("./js/editor/fields.js")).readFields(schemas);
        const { fieldsAt } = await import("./js/editor/completion.js");
        return fieldsAt(fields, language, code).map((field) => field.name);
      },
      [language, code],
    );
  for (const [language, code, first] of [
    ["python", 'x = seen["', "you"],
    ["python", 'seen["robots"][seen["you"]]["', "seat"],
    ["python", 'b = seen["ball"]\nprint(b.get("', "x"],
    ["python", 'for r in seen["robots"]:\n    r[\'', "seat"],
    ["python", 'return {"get_up": True, "', "cmd_vel"],
    ["python", 'return {"cmd_vel": {"vx": f(1, 2)}, "shoot": {"', "yaw"],
    ["python", 'action["debug"] = [{"', "at"],
    ["python", 'print("', undefined],
    ["javascript", "return { cmd_vel: { ", "vx"],
    ["javascript", "function bl_act(obs) { obs.caps.", "tick_ms"],
    ["javascript", "Math.", undefined],
  ])
    assert.equal((await namesAfter(language, code))[0], first, code);
});
