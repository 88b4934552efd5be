// Phones, gamepads, and a keyboard with no mouse.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { assertAccessible, botliga, eventually, launchBrowser, open } from "./harness.js";
import { scratch, serve } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());
const folder = scratch({ after });
botliga(folder, "match soccer greedy idle --variant 1v1 --seed 1 --turns 120 --record saved0");
const server = await serve({ after }, "-lo --set speed=3 --set soccer.half_turns=9000", folder);

const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
const [UPRIGHT, SIDEWAYS] = [phone(375, 667), phone(844, 340)];

/** A page in a match of its own. `page.intents` has what it has sent. */
async function play(t, room, game, variant, options) {
  const page = await open(t, browser, "about:blank", options);
  page.intents = [];
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => page.intents.push(JSON.parse(payload).intent ?? {})),
  );
  page.intentOfKind = (wanted) =>
    eventually(wanted, () => page.intents.findLast(({ kind }) => kind === wanted));
  await page.goto(`${server.url}#play=${room}&game=${game}&variant=${variant}&fill=idle&ready=1`);
  await page.frameWhere("the match", ({ turn }) => turn > 10);
  return page;
}

async function fingerOn(page) {
  const device = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) =>
    device.send("Input.dispatchTouchEvent", { type, touchPoints });
  return {
    async drag(locator, [fromX, fromY], [toX, toY]) {
      const { x, y, width, height } = await locator.boundingBox();
      await send("touchStart", { x: x + fromX * width, y: y + fromY * height });
      await send("touchMove", { x: x + toX * width, y: y + toY * height });
    },
    lift: () => send("touchEnd"),
  };
}

/** It is on the screen with no scrolling, and nothing lies over it. */
async function assertInView(locator) {
  const isInView = await locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const isInside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return isInside && (element.contains(onTop) || !onTop.closest(".card"));
  });
  assert.ok(isInView, String(locator));
}

async function tabTo(page, locator) {
  await locator.waitFor();
  for (let presses = 0; presses < 80; presses++) {
    if (await locator.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`Tab never reaches ${locator}`);
}

test("sideways, the pitch fills the screen, a stick walks, and a drag kicks or chips", async (t) => {
  const page = await play(t, "touch", "soccer", "1v1", SIDEWAYS);
  const [field, finger] = [page.getByLabel("The field"), await fingerOn(page)];
  assert.deepEqual(await field.boundingBox(), { x: 0, y: 0, width: 844, height: 340 });

  await finger.drag(page.getByLabel("Stick"), [0.5, 0.5], [0.5, 0]);
  await page.frameWhere("a walk up the screen", ({ robots }) => robots[0].y > 3700);
  await finger.lift();
  await page.frameWhere("a stop", ({ robots }) => robots[0].vx === 0 && robots[0].vy === 0);

  await finger.drag(field, [0.5, 0.5], [0.6, 0.75]);
  await finger.lift();
  const { x, y } = await page.intentOfKind("kick_to");
  assert.ok(x > 6000 && y < 1500, `${x}, ${y}`);
  await eventually("a kick", () => page.events.some(({ kind }) => kind === "kick"));
  await page.getByRole("button", { name: "Drag chips" }).tap();
  await finger.drag(field, [0.5, 0.5], [0.6, 0.5]);
  await finger.lift();
  await page.intentOfKind("chip_to");
  await page.getByRole("button", { name: "Shoot" }).tap();
  await page.intentOfKind("shoot");
});

test("upright, the stick turns with the pitch, and Classic's force has a slider", async (t) => {
  const page = await play(t, "upright", "classic", "1v1", phone(375, 800));
  const [{ x, y }, finger] = [page.heard.frame.state.players[0], await fingerOn(page)];
  await finger.drag(page.getByLabel("Stick"), [0.5, 0.5], [0.5, 1]);
  const goal = await page.intentOfKind("go_to");
  assert.ok(goal.x < x - 2000 && Math.abs(goal.y - y) < 500, JSON.stringify(goal));
  await finger.lift();
  await page.getByLabel("Force").fill("3");
  await eventually("a force of 45", () => page.intents.some(({ force }) => force === 45));
});

test("on a phone, buttons, chat, the weight and four names are in view", async (t) => {
  for (const [room, options] of Object.entries({ tall: UPRIGHT, wide: SIDEWAYS })) {
    const page = await open(t, browser, server.url, options);
    await page.getByRole("link", { name: "Replay" }).first().scrollIntoViewIfNeeded();
    await page.goto(`${server.url}#garage=${room}&game=rumble&variant=ffa`);
    await assertInView(page.getByRole("heading", { name: "of 250 kg" }));
    await assertInView(page.getByRole("heading", { name: "Garage" }));
    await page.getByRole("button", { name: "Fight" }).tap();
    await page.getByLabel("Link for friends").waitFor();
    await page.getByRole("textbox", { name: "Chat" }).fill("hello");
    await page.keyboard.press("Enter");
    await assertInView(page.getByText("guest: hello"));
    await assertInView(page.getByRole("button", { name: "Ready" }));
    await assertAccessible(page);
    await page.getByRole("button", { name: "Ready" }).tap();
    await page.locator(".side .badge").first().waitFor();
    const badges = await page.evaluate(() =>
      [...document.querySelectorAll(".side .badge")].map((badge) => ({
        isWhole: badge.scrollWidth <= badge.clientWidth,
        shape: getComputedStyle(badge, "::before").clipPath,
      })),
    );
    assert.ok(badges.every(({ isWhole }) => isWhole));
    assert.equal(new Set(badges.map(({ shape }) => shape)).size, 4);
    await page.close();
  }
});

test("a gamepad walks, aims, kicks and shoots, and Shift with a click chips", async (t) => {
  const page = await play(t, "gamepad", "soccer", "1v1");
  const hold = (axes, pressed) =>
    page.evaluate(
      ([axes, pressed]) => {
        const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === pressed }));
        navigator.getGamepads = () => [null, { axes, buttons, timestamp: 0 }];
      },
      [axes, pressed],
    );
  await hold([-1, 0, 0, 0]);
  await page.getByText("Gamepad: left stick moves").waitFor();
  await page.frameWhere("a walk to the left", ({ robots }) => robots[0].x < 3000);
  await hold([0, 0, 0, -0.5], 7);
  const [{ x, y }, { ball }] = [await page.intentOfKind("kick_to"), page.heard.frame.state];
  assert.ok(Math.abs(x - ball.x) < 300 && y > ball.y + 1500, `${x}, ${y}`);
  await hold([0, 0, 0, 0], 1);
  await page.intentOfKind("shoot");
  await page.getByLabel("The field").click({ modifiers: ["Shift"] });
  await page.intentOfKind("chip_to");
});

test("the keyboard alone opens a replay and starts a fight, on screens that pass axe", async (t) => {
  const page = await open(t, browser, server.url);
  const use = async (locator) => {
    await tabTo(page, locator);
    await page.keyboard.press("Enter");
  };
  await page.getByRole("group", { name: "Room soccer" }).waitFor();
  await assertAccessible(page);
  await use(page.locator("a[href$=saved0]"));
  await use(page.getByRole("button", { name: "Pause" }));
  await use(page.getByRole("button", { name: "Analysis" }));
  await page.getByText("Heat maps of").waitFor();
  await assertAccessible(page);
  await tabTo(page, page.getByLabel("Speed"));
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.getByLabel("Speed").inputValue(), "2");

  await use(page.getByRole("link", { name: "Lobby" }));
  const card = page.getByRole("article", { name: "Robot Rumble" });
  await use(card.getByRole("button", { name: "Make a room" }));
  await use(page.getByRole("button", { name: "Fight" }));
  await use(page.getByRole("button", { name: "Join right" }));
  await eventually("another side", () => page.heard.welcome.team === 1);
  await use(page.getByRole("button", { name: "Ready" }));
  await page.frameWhere("the fight", ({ turn }) => turn > 0);
  await assertAccessible(page);
});
