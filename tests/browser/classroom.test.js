// What a class behind one address meets in the page.

import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { botliga, eventually, launchBrowser, open, pressPlay, scratch, serve } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

async function awaitRooms(server, count) {
  const metrics = async () => (await fetch(`${server.url}metrics`)).text();
  await eventually(`${count} rooms`, async () =>
    (await metrics()).includes(`\nbotliga_rooms ${count}\n`),
  );
}

test("a live Try gives its room back at the next Try, and at a reload", async (t) => {
  const server = await serve(t, "--game soccer --set idle=60 --set soccer.half_turns=6000");
  const page = await open(t, browser, `${server.url}#editor`);
  await page.locator(".ace_comment").first().waitFor();
  for (let attempt = 0; attempt < 2; attempt++) {
    const earlierRoom = page.heard.welcome?.room;
    await page.getByLabel("Room").fill(`derby${attempt}`);
    await page.getByRole("button", { name: "Try" }).click();
    await eventually("a new room", () => page.heard.welcome?.room !== earlierRoom);
    await page.getByLabel("The field").waitFor();
    await awaitRooms(server, 2);
  }
  await page.reload();
  await awaitRooms(server, 1);
});

test("a person keeps the match through a reload, and ends it by leaving", async (t) => {
  const server = await serve(t, "--game soccer --set soccer.half_turns=6000");
  const page = await open(t, browser, server.url);
  await pressPlay(page, "Soccer", "1v1", "idle");
  await page.frameWhere("the match", (frame) => frame.turn > 2);
  const { token } = page.heard.welcome;
  delete page.heard.welcome;
  await page.reload();
  assert.equal((await eventually("a welcome", () => page.heard.welcome)).token, token);
  await page.goBack();
  await awaitRooms(server, 1);
});

test("the lobby leads to the oldest recording", async (t) => {
  const folder = scratch(t);
  botliga(folder, "match soccer idle idle --set soccer.half_turns=10 --record saved0");
  for (let number = 1; number < 45; number++)
    copyFileSync(join(folder, "saved0"), join(folder, `saved${number}`));
  const page = await open(t, browser, (await serve(t, "--record", folder)).url);
  await page.getByRole("button", { name: "Older matches" }).click();
  await page.getByText("saved0 ·").waitFor();
  assert.equal(await page.getByRole("link", { name: "Replay" }).count(), 45);
  await page.getByRole("link", { name: "Replay" }).last().click();
  await page.getByLabel("The field").waitFor();
});
