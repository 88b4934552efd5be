import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { assertAccessible, botliga, eventually, launchBrowser, open } from "./harness.js";
import { scratch, serve, start } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const THINKER = `import json, sys
for line in sys.stdin:
    turn = json.loads(line)["turn"]
    print("<u>thought", turn)
    print(json.dumps({"debug": [{"at": [0, 3000], "to": [9000, 3000], "color": "#ff00ff"}]}), flush=True)
`;

function hasMagenta(page) {
  return page.getByLabel("The field").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(canvas.width * 0.4, 0, 1, canvas.height);
    return data.some(
      (red, at) => at % 4 === 0 && red === 255 && data[at + 1] === 0 && data[at + 2] === 255,
    );
  });
}

test("match --watch shows a bot's log and drawings beside the turn that made them", async (t) => {
  const folder = scratch(t);
  writeFileSync(join(folder, "thinker.py"), THINKER);
  const match = start(
    t,
    folder,
    "botliga",
    "match soccer thinker.py idle --variant 1v1 --turns 60 --no-timeout --watch",
  );
  const [url] = await match.printed(/http:\S+(?=\n)/);
  const page = await open(t, browser, `${url}&turn=30`);
  await page.getByText("30 · seat 0 (no. 1): <u>thought 30").waitFor();
  assert.equal(await page.getByText("thought 31").count(), 0);
  await eventually("the drawing", () => hasMagenta(page));
});

test("on a server, notes reach the private link, live and in the replay, and nobody else", async (t) => {
  const server = await serve(
    t,
    "-lo --variant 1v1 --set lobby_wait=0 --set soccer.half_turns=9000",
  );
  writeFileSync(join(server.folder, "thinker.py"), THINKER);
  const bot = start(
    t,
    server.folder,
    "botliga",
    `bot thinker.py --matches 1 --server 127.0.0.1:${server.port}`,
  );
  const [link] = await bot.printed(/http:\S+key=\w{32}/);
  const [owner, stranger] = [
    await open(t, browser, link),
    await open(t, browser, `${server.url}#watch=soccer`),
  ];
  await owner.getByText("thought").first().waitFor();
  await eventually("the drawing", () => hasMagenta(owner));
  const { turn } = owner.heard.note;
  await stranger.frameWhere("later turns", (frame) => frame.turn > turn + 5);
  assert.equal(stranger.heard.note, undefined);

  server.child.stdin.write("next_period\nnext_period\n");
  await eventually(
    "the recording",
    async () => (await fetch(`${server.url}api/recordings/saved0`)).ok,
  );
  for (const page of [owner, stranger]) {
    await page.goto(`${server.url}#replay=saved0&turn=${turn}`);
    await page.getByText(`Turn ${turn}`, { exact: true }).waitFor();
    assert.equal(await page.getByText("Bots' logs").isVisible(), page === owner);
  }
  await owner.getByText(`thought ${turn}`).waitFor();
  assert.doesNotMatch(botliga(server.folder, "export saved0"), /thought/);
});

test("a private link keeps a crash's traceback, follows a restart and leads to the replay", async (t) => {
  const server = await serve(
    t,
    "-lo --variant 1v1 --set lobby_wait=0 --set soccer.half_turns=9000",
  );
  const runBot = (code) => {
    writeFileSync(join(server.folder, "crashy.py"), code);
    const call = `bot crashy.py --name crashy --room mine --game soccer --server 127.0.0.1:${server.port}`;
    return start(t, server.folder, "botliga", call);
  };
  const first = runBot(THINKER);
  const [link] = await first.printed(/http:\S+key=\w{32}/);
  await first.stop("SIGINT");
  const page = await open(t, browser, link);
  await page.getByText("This room is not open").waitFor();

  runBot(`${THINKER}    if turn > 15: raise ValueError("oops")\n`);
  const log = page.locator(".bot-output");
  await log.getByText("warning: ended early").waitFor();
  await page.locator(".side").getByText("crashy (away)").waitFor();
  await page.frameWhere("a long absence", ({ turn }) => turn > 80);
  server.child.stdin.write("next_period\nnext_period\n");
  await page.getByText(/^greedy \(\d+%\) \+ crashy \(\d+%\)$/).waitFor();
  await log.getByText("ValueError: oops").click({ trial: true });
  const [panel, field] = [
    await log.boundingBox(),
    await page.getByLabel("The field").boundingBox(),
  ];
  assert.ok(panel.x >= field.x + field.width - 1, "the panel lies beside the field");
  await assertAccessible(page);

  const list = await open(t, browser, server.url);
  await eventually(
    "the recording",
    async () => (await fetch(`${server.url}api/recordings/saved1`)).ok,
  );
  await list.reload();
  await list.getByText(/^greedy \(\d+%\) \+ crashy \(\d+%\) v greedy$/).waitFor();
  await page.getByRole("button", { name: "Your bot's last replay" }).click();
  await page.getByRole("slider", { name: "Position" }).fill("70");
  await log.getByText("ValueError: oops").waitFor();
  assert.equal(await page.locator(".side .badge").first().textContent(), "greedy");
});

test("a starter from the page plays on its server with nothing but Python", async (t) => {
  const server = await serve(
    t,
    "--pace fast --matches 1 --set lobby_wait=0 --set turn_timeout_ms=60000 --set soccer.half_turns=20",
  );
  const page = await open(t, browser, server.url);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download" }).click(),
  ]);
  const python = (call, cwd) =>
    execFileSync("python3", call.split(" "), { cwd, stdio: "ignore", timeout: 90_000 });
  python(`-m zipfile -e ${await download.path()} .`, server.folder);
  python(
    `connect.py --server 127.0.0.1:${server.port} --game soccer python3 botliga_main.py`,
    join(server.folder, "soccer-python"),
  );
  const [line] = await server.printed(/^\{.*\}$/m);
  assert.deepEqual([JSON.parse(line).turns, JSON.parse(line).seats[0].missed], [40, 0]);
});
