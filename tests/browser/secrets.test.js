// Passwords, tokens and requests that fail, which every screen handles in one way.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { assertAccessible, botliga, launchBrowser, open, scratch, serve } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const OLD_ADMIN_TOKEN = "0".repeat(32);

async function typePassword(page, text) {
  await page.getByLabel("Password").fill(text);
  await page.keyboard.press("Enter");
}

test("a server with a password", async (t) => {
  const folder = scratch(t);
  botliga(folder, "league init class --game soccer --variant 1v1");
  const server = await serve(t, "--password sesame --league class --no-sandbox", folder);
  const adminToken = server.coachUrl.split("=")[1];

  await t.test("is asked for on any link, and again after a slip", async (t) => {
    const page = await open(t, browser, `${server.url}#league`);
    await page.getByLabel("Password").waitFor();
    await assertAccessible(page);
    await page.keyboard.press("Escape");
    await typePassword(page, "Sesame");
    await page.getByText("The password is wrong").waitFor();
    await page.goto(`${server.url}#watch=soccer`);
    await page.reload();
    await typePassword(page, "sesame");
    await page.frameWhere("the exhibition", (frame) => frame.turn > 0);
  });

  await t.test("lets the admin into a room, and asks the holder of an old token", async (t) => {
    const page = await open(t, browser, `${server.url}#watch=soccer&admin=${OLD_ADMIN_TOKEN}`);
    await page.getByRole("dialog").getByText("That admin token is not right").waitFor();
    await page.goto(`${server.url}#watch=soccer&admin=${adminToken}`);
    await page.getByRole("button", { name: "Pause" }).click();
    await page.getByText("Paused").waitFor();
    assert.equal(await page.getByRole("dialog").count(), 0);
  });

  await t.test("lets an entrant see the league, and asks before a room", async (t) => {
    const invitations = await fetch(`${server.url}api/league/invitations`, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        "x-botliga-key": Buffer.from(adminToken).toString("hex"),
      },
      body: JSON.stringify({ names: ["ada"] }),
    });
    const [{ token }] = await invitations.json();
    const page = await open(t, browser, `${server.url}#league`);
    await typePassword(page, `${server.url}#token=${token}`);
    await page.getByText("You are entering as").waitFor();
    await page.goto(`${server.url}#watch=rumble`);
    await typePassword(page, "sesame");
    await page.frameWhere("the exhibition", (frame) => frame.turn > 0);
  });

  await t.test("says in plain words why a request has failed", async (t) => {
    const page = await open(t, browser, `${server.url}#cup=first&admin=${adminToken}`);
    await page.getByText("There is no such page").waitFor();

    await page.route("**/api/site", (route) => route.abort());
    await page.reload();
    await page.getByText("The server does not answer").waitFor();
    const proxyPage = { status: 502, contentType: "text/html", body: "<h1>Bad Gateway</h1>" };
    await page.route("**/api/site", (route) => route.fulfill(proxyPage));
    await page.getByRole("button", { name: "Try again" }).click();
    await page.getByText("The server cannot answer now (HTTP status 502)").waitFor();
    await page.unrouteAll();
    await page.getByRole("button", { name: "Try again" }).click();
    await page.getByRole("link", { name: "Lobby" }).first().waitFor();
  });
});

test("an old admin token shows no coach's buttons, and hides no private key", async (t) => {
  const server = await serve(t, "--game soccer");
  const key = "1".repeat(32);
  const page = await open(t, browser, `${server.url}#editor&key=${key}`);
  const sent = [];
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => sent.push(JSON.parse(payload))),
  );
  await page.getByRole("main").waitFor();
  await page.goto(`${server.url}#watch=soccer&admin=${OLD_ADMIN_TOKEN}`);
  await page.getByText("That admin token is not right").waitFor();
  await page.frameWhere("the exhibition", (frame) => frame.turn > 0);
  assert.equal(await page.getByRole("button", { name: "Pause" }).count(), 0);
  assert.equal(sent.find(({ type }) => type === "join").key, key);
});
