// The example game in the page. `cargo test` builds its programs.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { eventually, launchBrowser, open, pressPlay, scratch, serve } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

test("a person plays a plug-in, sees the result and opens the replay", async (t) => {
  const flags = "--record --set cycles.rounds=5 --set speed=2";
  const server = await serve(t, flags, scratch(t), "examples/cycles-server");
  const page = await open(t, browser, server.url, { solid: true });
  await page.getByLabel("Your name").fill("ada");
  // `rookie` outlasts a rider who turns once or never, so it does not matter when a key arrives.
  await pressPlay(page, "Light Cycles", "duel", "rookie");
  const announcement = page.getByText("rookie wins the round").first().waitFor();

  // The first seat starts in the lower half, and rides to the right unless it is steered.
  const ownHeight = () => page.heard.frame?.state.scene.shapes[1].form.centre[1];
  await eventually("a ride into the upper half", async () => {
    await page.keyboard.press("ArrowUp");
    return ownHeight() > 100;
  });
  assert.equal(await page.getByRole("button", { name: "3D" }).count(), 0);
  await announcement;
  await page.getByRole("button", { name: "Play again" }).waitFor();

  await page.getByRole("link", { name: "Leave" }).click();
  await eventually("the recording", async () => {
    await page.reload();
    await page.getByText(/Finished matches appear here|Light Cycles duel · \d–\d/).waitFor();
    return page.getByRole("link", { name: "Replay" }).count();
  });
  await page.getByRole("link", { name: "Replay" }).click();
  await page
    .getByRole("button", { name: /^Win on turn/ })
    .first()
    .waitFor();
  await page.getByText("Round 1 of 5").waitFor();
});
