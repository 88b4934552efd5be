import assert from "node:assert/strict";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { botliga, eventually, launchBrowser, open, scratch, serve, start } from "./harness.js";
import { statusOf } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const UPGRADE = {
  connection: "upgrade",
  upgrade: "websocket",
  "sec-websocket-version": "13",
  "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==",
};

test("the WebSocket refuses another site's page and an oversized message", async (t) => {
  const server = await serve(t);
  assert.equal(await statusOf(server, "/ws", { ...UPGRADE, origin: server.url.slice(0, -1) }), 101);
  assert.equal(
    await statusOf(server, "/ws", { ...UPGRADE, origin: "http://elsewhere.example" }),
    403,
  );
  const page = await open(t, browser, server.url);
  const outcome = await page.evaluate(
    () =>
      new Promise((done) => {
        const socket = new WebSocket(`ws://${location.host}/ws`);
        socket.onopen = () =>
          socket.send(JSON.stringify({ type: "rooms", padding: "x".repeat(9000) }));
        socket.onmessage = () => done("answered");
        socket.onclose = () => done("closed");
      }),
  );
  assert.equal(outcome, "closed");
});

test("only ended recordings of the folder are served, and only with the password", async (t) => {
  const [folder, elsewhere] = [scratch(t), scratch(t)];
  botliga(folder, "match soccer idle idle --turns 5 --record saved0");
  botliga(elsewhere, "match soccer idle idle --turns 5 --record saved0");
  symlinkSync(join(elsewhere, "saved0"), join(folder, "saved1"));
  writeFileSync(join(folder, "notes"), "private");
  const server = await serve(t, "-lo --set lobby_wait=0 --set password=sesame", folder);
  start(t, folder, "botliga", `bot idle --password sesame --server 127.0.0.1:${server.port}`);
  await eventually("a match that is on", () =>
    botliga(folder, `rooms --server 127.0.0.1:${server.port}`).match(/turn \d\d/),
  );

  const password = (text) => ({ "x-botliga-password": Buffer.from(text).toString("hex") });
  assert.equal(await statusOf(server, "/api/recordings/saved0", password("sesame")), 200);
  assert.equal(await statusOf(server, "/api/recordings/saved0", password("guess")), 401);
  assert.equal(await statusOf(server, "/api/recordings"), 401);
  const outside = encodeURIComponent(join(elsewhere, "saved0"));
  for (const name of ["saved1", "saved2", "notes", outside, `saved0%2f..%2fnotes`, "../../notes"]) {
    assert.equal(await statusOf(server, `/api/recordings/${name}`, password("sesame")), 404, name);
  }
});

test("names and chat stay text", async (t) => {
  const server = await serve(t);
  const page = await open(t, browser, server.url);
  await page.getByLabel("Your name").fill("<img src=x><u>");
  await page
    .getByRole("group", { name: "Room soccer" })
    .getByRole("link", { name: "Join" })
    .click();
  await page.getByText("<img src=x><u> (you)").waitFor();
  await page.getByRole("textbox", { name: "Chat" }).fill("<u>hi</u>");
  await page.keyboard.press("Enter");
  await page.getByRole("log").getByText("<img src=x><u>: <u>hi</u>").waitFor();
  assert.equal(await page.locator("img, u").count(), 0);
});
