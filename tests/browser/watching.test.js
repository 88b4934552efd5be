import assert from "node:assert/strict";
import { after, test } from "node:test";

import { botliga, eventually, launchBrowser, open, scratch, serve, start } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

for (const game of ["soccer", "rumble", "classic"]) {
  test(`${game} shows an exhibition in 3D and in 2D, and fits a phone`, async (t) => {
    const server = await serve(t);
    const page = await open(t, browser, `${server.url}#watch=${game}`, {
      solid: true,
      viewport: { width: 360, height: 640 },
    });
    await page.getByText("exhibition").waitFor();
    await page.locator("canvas.solid").waitFor();
    await page.frameWhere("play", ({ turn }) => turn > 5);
    await page.getByRole("button", { name: "Menu" }).click();
    await page.getByRole("button", { name: "3D" }).click();
    await page.locator("canvas.solid").waitFor({ state: "detached" });
    const opacityAtCentre = (canvas) =>
      canvas.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[3];
    assert.equal(await page.getByLabel("The field").evaluate(opacityAtCentre), 255);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
}

test("a replay seeks to a goal, steps both ways, and opens again at a linked turn", async (t) => {
  const folder = scratch(t);
  botliga(folder, "match soccer greedy idle --seed 1 --turns 400 --record saved0");
  const server = await serve(t, "-lo", folder);
  const page = await open(t, browser, server.url);
  await page.getByRole("link", { name: "Replay" }).click();
  await page.getByRole("button", { name: "Pause" }).click();
  const goalTurn = Number(
    (
      await page
        .getByRole("button", { name: /^Goal on turn/ })
        .first()
        .getAttribute("title")
    )
      .split(" ")
      .pop(),
  );

  const shows = async (turn, score) => {
    await page.getByText(`Turn ${turn}`, { exact: true }).waitFor();
    assert.equal(await page.locator(".side b").first().textContent(), score);
  };
  await page.getByRole("slider", { name: "Position" }).fill(String(goalTurn));
  await shows(goalTurn, "1");
  await page.getByRole("button", { name: "Step back" }).click();
  await shows(goalTurn - 1, "0");
  await page.getByRole("button", { name: "Link to this turn" }).click();
  await page.reload();
  await shows(goalTurn - 1, "0");
  await page.getByRole("button", { name: "Wind forward" }).click();
  await page.getByRole("heading", { name: "greedy wins" }).waitFor();
  await page.getByRole("button", { name: "Wind back" }).click();
  await shows(0, "0");
});

test("a coach pauses, steps, drags the ball and ends the half, and the match verifies", async (t) => {
  const server = await serve(
    t,
    "-lo --set lobby_wait=0 --set fill=idle --set soccer.half_turns=9000",
  );
  start(t, server.folder, "botliga", `bot idle --server 127.0.0.1:${server.port}`);
  const page = await open(t, browser, server.coachUrl);
  await page.getByRole("group", { name: "Room soccer" }).getByText("Playing").waitFor();
  assert.doesNotMatch(page.url(), /admin/);
  await page
    .getByRole("group", { name: "Room soccer" })
    .getByRole("link", { name: "Watch" })
    .click();
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByText("Paused").waitFor();
  const { turn } = page.heard.frame.state;
  await page.getByRole("button", { name: "Step" }).click();
  await page.frameWhere("one step", (frame) => frame.turn === turn + 1);

  const { x, y, width, height } = await page.getByLabel("The field").boundingBox();
  const headroom = 62;
  await page.mouse.move(x + width / 2, y + (height + headroom) / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 100, y + height / 3, { steps: 3 });
  await page.mouse.up();
  const moved = await page.frameWhere(
    "the ball to move",
    ({ ball }) => ball.x > 5500 && ball.y > 4000,
  );
  assert.equal(moved.turn, turn + 1);

  await page.getByRole("button", { name: "Fast-forward" }).click();
  await page.getByRole("button", { name: "Normal speed" }).waitFor();
  await page.getByRole("button", { name: "Next period" }).click();
  await page.getByRole("button", { name: "Resume" }).click();
  await page.frameWhere("the second half", (frame) => frame.turn > 9001);
  await page.reload();
  await page.getByRole("button", { name: "Normal speed" }).waitFor();
  await server.stop("SIGTERM");
  assert.match(botliga(server.folder, "verify saved0"), /ok/);
});

test("the page says when it has lost the server, and finds it again", async (t) => {
  const first = await serve(t);
  const page = await open(t, browser, `${first.url}#watch=soccer`);
  const { token } = await eventually("a welcome", () => page.heard.welcome);
  await first.stop();
  await page.getByText("Lost the server").waitFor();
  await serve(t, `--port ${first.port}`);
  await eventually("a new session", () => page.heard.welcome.token !== token);
  await page.getByText("Lost the server").waitFor({ state: "hidden" });
});

test("the switches hide chat and numbers, and are remembered", async (t) => {
  const folder = scratch(t);
  botliga(folder, "match classic idle idle --seed 1 --turns 400 --record saved0");
  const server = await serve(t, "-lo", folder);
  const page = await open(t, browser, `${server.url}#replay=saved0&turn=1`);
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  await page.getByText("Turn 1", { exact: true }).waitFor();
  const picture = () =>
    page.getByLabel("The field").evaluate(async (canvas) => {
      for (let frame = 0; frame < 3; frame += 1) await new Promise(requestAnimationFrame);
      return canvas.toDataURL();
    });
  const numbered = await picture();
  await press("Numbers");
  assert.notEqual(await picture(), numbered);

  const room = await open(t, browser, `${server.url}#watch=soccer`);
  await room.getByText("exhibition").waitFor();
  await room.getByRole("textbox", { name: "Chat" }).fill("hello");
  await room.keyboard.press("Enter");
  await room.getByRole("log").getByText("hello").waitFor();
  await room.getByRole("button", { name: "Chat" }).click();
  assert.equal(await room.getByRole("log").getByText("hello").isVisible(), false);

  await press("Sound");
  await press("Music");
  await page.reload();
  for (const [name, pressed] of Object.entries({ Numbers: false, Sound: false, Music: true })) {
    await page.getByRole("button", { name, pressed }).waitFor();
  }
});

test("a replay of a vision variant darkens what the chosen robot does not see", async (t) => {
  const folder = scratch(t);
  botliga(folder, "match soccer idle idle --variant kid-4v4-vision --turns 30 --record saved0");
  const server = await serve(t, "-lo", folder);
  const page = await open(t, browser, server.url);
  await page.getByRole("link", { name: "Replay" }).click();
  const greenAt = (share) =>
    page.getByLabel("The field").evaluate((canvas, across) => {
      const [x, y] = [across * canvas.width, 0.8 * canvas.height];
      return canvas.getContext("2d").getImageData(x, y, 1, 1).data[1];
    }, share);
  const choice = page.getByLabel("Show what a robot sees");
  await choice.waitFor();
  const [behind, ahead] = [await eventually("grass", () => greenAt(0.35)), await greenAt(0.72)];
  // The first team's striker stands at the centre spot, and faces the other end.
  await choice.selectOption("3");
  await eventually("shade", async () => (await greenAt(0.35)) < behind / 2);
  assert.equal(await greenAt(0.72), ahead);
  await choice.selectOption("Everything");
  await eventually("no shade", async () => (await greenAt(0.35)) === behind);
});
