import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { launchBrowser, open, scratch, start } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

test("the lobby's command uses public_url, and it offers a release's archive", async (t) => {
  const folder = scratch(t);
  writeFileSync(join(folder, "botliga-0.1.0-x86_64-pc-windows-msvc.zip"), "an archive");
  const flags = "--bind 127.0.0.1 --port 0 --downloads . --public-url https://example.org/arena";
  const [, address] = await start(t, folder, "botliga-server", flags).printed(/on (\S+)\n/);
  const page = await open(t, browser, `http://${address}/`);
  await page.getByText("botliga bot my_bot.py --server https://example.org/arena").waitFor();
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Windows" }).click();
  assert.equal(readFileSync(await (await download).path(), "utf8"), "an archive");
});
