// The replay page's Analysis panel.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { botliga, launchBrowser, open, scratch, start } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const CHARTING_BOT = `import json, sys
for line in sys.stdin:
    number = {"chart": "<b>half</b>", "value": json.loads(line)["turn"] / 2}
    print(json.dumps({"debug": [number]}), flush=True)
`;

test("it marks a mistake, saves it as a drill, and charts a bot's numbers", async (test) => {
  const folder = scratch(test);
  writeFileSync(join(folder, "still.py"), CHARTING_BOT);
  botliga(
    folder,
    "match soccer pro still.py --variant 1v1 --turns 200 --seed 1 --no-timeout --record saved",
  );
  const [url] = await start(test, folder, "botliga", "replay saved --web --turn 7").printed(
    /http:\S+/,
  );
  const page = await open(test, browser, url);
  await page.getByRole("button", { name: "Analysis" }).click();
  await page.getByRole("heading", { name: "<b>half</b>" }).waitFor();
  await page.getByText("Seat 1: 3.5").waitFor();

  // The marks of neighbouring turns overlap, and the last is on top.
  const mark = page.getByRole("button", { name: /^Mistake on turn/ }).last();
  const [turn] = (await mark.getAttribute("title")).match(/\d+/);
  await mark.click();
  await page.getByText(`Turn ${turn}`, { exact: true }).waitFor();

  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Save as a drill" }).first().click();
  const drill = JSON.parse(readFileSync(await (await download).path(), "utf8"));
  assert.deepEqual([drill.game, drill.team, drill.opponents], ["soccer", 1, "pro"]);
});
