import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import {
  botliga,
  clickField,
  eventually,
  launchBrowser,
  open,
  pressPlay,
  serve,
} from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const ownScore = (page) => page.locator(".side b").first().textContent();

test("a person joins Soccer, walks, scores, keeps the seat through a reload and sees the result", async (t) => {
  const server = await serve(t, "--set speed=4 --set soccer.half_turns=9000 -lo");
  const page = await open(t, browser, server.url);
  await page.getByLabel("Your name").fill("ada");
  await pressPlay(page, "Soccer", "1v1", "idle");
  await page.frameWhere("open play", ({ phase }) => phase.kind === "play");
  await clickField(page, 0.35, 0.3);
  await page.frameWhere(
    "a walk up and back",
    ({ robots }) => robots[0].y > 3800 && robots[0].x < 3800,
  );

  const { token } = page.heard.welcome;
  delete page.heard.welcome;
  await page.reload();
  assert.equal((await eventually("a welcome", () => page.heard.welcome)).token, token);
  await eventually(
    "a goal",
    async () => (await page.keyboard.press("Enter"), (await ownScore(page)) !== "0"),
  );

  server.child.stdin.write("next_period\nnext_period\n");
  await page.getByRole("heading", { name: "ada wins" }).waitFor();
  await page.getByText("Possession").waitFor();
  await page.getByRole("button", { name: "Play again" }).click();
  await eventually("the next match", () => page.heard.frame.match === 2);
  await server.stop("SIGTERM");
  assert.match(botliga(server.folder, "verify saved0"), /ok, ada v idle/);
});

test("a person plays Classic with the manual's keys, scores and talks", async (t) => {
  const server = await serve(
    t,
    "--set speed=8 --set half_time=600 --set second_start=600 --set end=900",
  );
  const page = await open(t, browser, server.url);
  await pressPlay(page, "Classic", "1v1", "idle");
  await page.frameWhere("the kick-off", ({ mode }) => mode !== "before_kick_off");
  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("9");
  await page.frameWhere(
    "a run at 30 degrees",
    ({ players }) => players[0].dir === 30 && players[0].y > 300,
  );

  await eventually("a goal", async () => {
    const { ball } = page.heard.frame.state;
    await page.keyboard.press(ball.controller === 0 ? "Enter" : "Space");
    return (await ownScore(page)) !== "0";
  });
  const say = async (text) => {
    await page.getByRole("textbox", { name: "Chat" }).fill(text);
    await page.keyboard.press("Enter");
  };
  const longText = "ゴール".repeat(60);
  await say(longText);
  await page.getByRole("log").getByText(`guest: ${longText}`).waitFor();
  await say(`/field ${longText}`);
  await page.getByRole("log").getByText("at most 30 characters").waitFor();
  await say("/field what a goal");
  await eventually("a voice", () => page.events.some(({ text }) => text === "what a goal"));
});

test("a person builds a Rumble robot within the budget, exports it and lands a hit", async (t) => {
  const server = await serve(t, "--set speed=3");
  const page = await open(t, browser, server.url);
  await pressPlay(page, "Robot Rumble", "duel", "idle");
  await page.getByRole("button", { name: "Horizontal" }).click();
  await page.getByRole("slider", { name: "Weapon tier" }).fill("4");
  await eventually("a refusal", () => page.getByRole("button", { name: "Fight" }).isDisabled());
  await page.getByRole("slider", { name: "Weapon tier" }).fill("2");

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Export JSON").click(),
  ]);
  const file = await download.path();
  assert.deepEqual(JSON.parse(readFileSync(file, "utf8")).weapon, {
    kind: "horizontal_spinner",
    tier: 2,
  });
  const { mass } = JSON.parse(botliga(server.folder, `weigh ${file} --json`));
  await page.getByRole("heading", { name: `${mass} of 250 kg` }).waitFor();

  await page.getByRole("button", { name: "Fight" }).click();
  await page.frameWhere("our build", ({ robots }) => robots[0].spec?.mass === mass);
  await page.keyboard.down("Space");
  await page.keyboard.press("Enter");
  await eventually("a hit", () =>
    page.events.some(({ kind, by, cause }) => kind === "hit" && by === 0 && cause === "weapon"),
  );
});
