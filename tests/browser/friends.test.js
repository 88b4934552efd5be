// People who play together: links, waiting rooms, seats, robots and results.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { assertAccessible, eventually, launchBrowser, open, openTab, serve } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());
const server = await serve({ after }, "--set lobby_wait=0 --set soccer.half_turns=9000");

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const welcomeOf = (page) => eventually("a welcome", () => page.heard.welcome);
const ownRobot = (page) =>
  page
    .frameWhere("the builds", ({ robots }) => robots[0].spec)
    .then(({ robots }) => robots[page.heard.welcome.seat].spec);

async function makeRoom(t, title, variant, name = "") {
  const page = await open(t, browser, server.url);
  await page.getByLabel("Your name").fill(name);
  const card = page.getByRole("article", { name: title });
  await card.getByLabel("Variant").selectOption(variant);
  await card.getByLabel("House bots").selectOption("idle");
  await card.getByRole("button", { name: "Make a room" }).click();
  return page;
}

async function reload(page) {
  await page.reload();
  page.heard = {};
}

test("two friends meet by a link, start when both are ready, and keep their result", async (t) => {
  const host = await makeRoom(t, "Soccer", "1v1");
  const friend = await open(t, browser, await host.getByLabel("Link for friends").inputValue());
  await host.getByText("Waiting for you and guest 2").waitFor();
  await assertAccessible(host);
  await friend.getByLabel("Your name").fill("bob");
  await friend.keyboard.press("Enter");
  await press(host, "Ready");
  await host.getByText("Waiting for bob").waitFor();
  await friend.reload();
  await friend.getByText("bob (you)not ready").waitFor();
  await friend.getByText("guestready").waitFor();
  assert.equal(host.heard.frame, undefined);

  await press(friend, "Ready");
  await friend.locator(".side", { hasText: "bob" }).getByText("you").waitFor();
  const { room } = host.heard.welcome;
  await host.frameWhere("open play", ({ phase }) => phase.kind === "play");
  server.child.stdin.write(`next_period ${room}\nnext_period ${room}\n`);
  await host.getByRole("heading", { name: "A draw" }).waitFor();
  await assertAccessible(host);

  await friend.getByRole("link", { name: "Leave" }).click();
  const late = await open(t, browser, `${server.url}#play=${room}`);
  await late.getByLabel("Your name").fill("late");
  await late.keyboard.press("Enter");
  await reload(host);
  await host.getByText("Waiting for you and late").waitFor();
  const names = await host.locator(".overlay .teams p, .side .badge").allTextContents();
  assert.deepEqual(names, ["guest", "bob", "guest (you)", "bob"]);
  assert.equal(host.heard.frame, undefined, "a reload starts no match");
});

test("a person gets their own seat back, and no other, on a shared computer", async (t) => {
  const first = await makeRoom(t, "Soccer", "1v1", "abcdefg😀");
  const link = await first.getByLabel("Link for friends").inputValue();
  const { token, room } = first.heard.welcome;
  assert.match(room, /^abcdefg-\w{4}$/);
  await press(first, "Ready");
  await first.frameWhere("open play", ({ phase }) => phase.kind === "play");
  await first.keyboard.down("ArrowLeft");
  await first.frameWhere("a turn", ({ robots }) => robots[0].heading > 200);
  const context = first.context();
  await first.close();

  const second = await openTab(context, server.url);
  await second.getByRole("link", { name: "Back to your seat" }).click();
  assert.equal((await welcomeOf(second)).token, token);
  await eventually("the key to be up", async () => {
    const before = await second.frameWhere("a frame", () => true);
    const later = await second.frameWhere("a later frame", ({ turn }) => turn > before.turn + 1);
    return later.robots[0].heading === before.robots[0].heading;
  });

  const third = await openTab(context, link);
  assert.equal((await welcomeOf(third)).token, token);
  await second.getByText("Your seat has moved to another tab").waitFor();
  await press(second, "Play here");
  await third.getByText("Your seat has moved to another tab").waitFor();
  await third.getByRole("link", { name: "Back to the lobby" }).click();
  await third.getByLabel("Your name").fill("bob");
  third.heard = {};
  await third.goto(link);
  assert.equal((await welcomeOf(third)).seat, 1);
  const { turn } = second.heard.frame.state;
  await second.frameWhere("play to go on in the seat", (frame) => frame.turn > turn + 2);
  assert.equal(await second.getByText("Your seat has moved").count(), 0);
});

test("a room waits for a friend in the garage, and each fights in what they built", async (t) => {
  const host = await makeRoom(t, "Robot Rumble", "duel", "ada");
  await press(host, "Hammer");
  await press(host, "Fight");
  const friend = await open(t, browser, await host.getByLabel("Link for friends").inputValue());
  await friend.getByText("The room waits for you. Also here: ada").waitFor();
  await press(host, "Ready");
  await press(friend, "Flipper");
  await friend.getByRole("slider", { name: "Top armor" }).fill("0");
  await friend.reload();
  await friend.getByText("Top armor: 0 points").waitFor();
  await press(friend, "Fight");

  await host.getByRole("link", { name: "Garage" }).click();
  await friend.getByText("Waiting for ada and you").waitFor();
  await press(friend, "Ready");
  await press(host, "Grabber");
  await press(host, "Fight");
  await press(host, "Ready");
  assert.equal((await ownRobot(host)).weapon.kind, "grabber");
  const { weapon, armor } = await ownRobot(friend);
  assert.deepEqual([weapon.kind, armor.top], ["flipper", 0]);

  await host.goBack();
  await press(host, "Hammer");
  await press(host, "Fight");
  await host.getByText("You are in the next one").waitFor();
});

test("the garage words faults for a person, and says when it cannot weigh", async (t) => {
  const page = await open(t, browser, server.url);
  const card = page.getByRole("article", { name: "Robot Rumble" });
  await card.getByRole("button", { name: "Play" }).click();
  await press(page, "Flipper");
  await page.getByRole("slider", { name: "Top armor" }).fill("10");
  await page.getByLabel("Self-righting").check();
  await page.getByText(/^Top armor must be from 0 to \d, not 10\.$/).waitFor();
  await page.getByText("Self-righting wastes 12 kg").waitFor();
  await assertAccessible(page);

  await page.route("**/api/weigh", (route) => route.abort());
  await press(page, "Hammer");
  await page.getByRole("heading", { name: "Not weighed" }).waitFor();
  assert.ok(await page.getByRole("button", { name: "Fight" }).isDisabled());
  await page.unrouteAll();
  await press(page, "Weigh again");
  await press(page, "Fight");
  assert.equal((await ownRobot(page)).weapon.kind, "hammer");

  await page.goBack();
  await press(page, "Grabber");
  page.heard = {};
  await press(page, "Fight");
  assert.equal((await ownRobot(page)).weapon.kind, "grabber");
});
