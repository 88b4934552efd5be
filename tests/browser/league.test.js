import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { botliga, eventually, launchBrowser, open } from "./harness.js";
import { start, statusOf, writeCode } from "./harness.js";
import { newLeague, serveLeague } from "./league-harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const TALKER = (word) => `import json, sys
for line in sys.stdin:
    print("${word}", file=sys.stderr, flush=True)
    print(json.dumps({"debug": [{"at": [1, 2], "text": "${word}"}]}), flush=True)
`;

test("invite, edit, try, submit, cup, table, replay", async (t) => {
  const folder = newLeague(t);
  botliga(folder, "league add class <b>idle</b> idle");
  const server = await serveLeague(t, folder);

  const organiser = await open(t, browser, (await server.printed(/invite: +(\S+)/))[1]);
  await organiser.getByLabel("Names to invite").fill("ada\nbob");
  await organiser.getByRole("button", { name: "Invite" }).click();
  const links = await eventually("the links", async () =>
    (await organiser.getByLabel("Their links").inputValue()).match(/http\S+/g),
  );

  assert.match(links[0], /\/#token=\w+$/);
  await organiser.getByText("work on this computer only").waitFor();
  await organiser.getByRole("row", { name: "ada None yet Issued" }).waitFor();

  const ada = await open(t, browser, links[0]);
  await ada.getByRole("link", { name: "Open the editor" }).click();
  assert.doesNotMatch(ada.url(), /token/);
  await ada.locator(".ace_line", { hasText: "def bl_act" }).waitFor();
  const log = ada.getByRole("log", { name: "Your bot's log" });
  await ada.getByRole("button", { name: "Fields" }).click();
  await ada.getByRole("region", { name: "Fields" }).getByText("cmd_vel").last().click();
  await ada.getByText("Forward, in mm/s.").last().waitFor();
  assert.equal(await ada.getByLabel("Opponent").locator(":checked").innerText(), "Medium (greedy)");
  await ada.getByLabel("Runs in").selectOption("server");
  await writeCode(ada, "def bl_act(seen):\n    return 1 / 0\n");
  await ada.getByRole("button", { name: "Try" }).click();
  await log.getByText("ZeroDivisionError").first().waitFor();
  await ada.getByRole("heading", { name: "greedy wins" }).waitFor();
  await log.getByRole("button", { name: 'bot.py", line 2' }).first().click();
  await ada.locator(".ace_gutter-active-line", { hasText: "2" }).waitFor();

  const code = 'def bl_act(seen):\n    print("secret plan")\n    return {"cmd_vel": {"vx": 800}}\n';
  await writeCode(ada, code);
  await ada.getByRole("button", { name: "Try" }).click();
  await log.getByText("5 · seat 0: secret plan", { exact: true }).waitFor();
  await ada.getByText(/^Turn [1-9]/).waitFor();
  await log.getByRole("button", { name: "5", exact: true }).click();
  await ada.getByText("Turn 5", { exact: true }).waitFor();
  await ada.getByRole("button", { name: "Submit" }).click();
  await ada.getByText("Version 1 is entered").waitFor();
  await organiser.getByRole("row", { name: "ada Version 1 Issued" }).waitFor();
  botliga(folder, "new soccer python bob");
  const call = `submit bob --token ${links[1]}`;
  assert.match(botliga(folder, call), /^bob has entered version 1/);

  await organiser.getByRole("button", { name: "Run a cup now" }).click();
  await organiser.getByRole("heading", { name: "Champion" }).waitFor();
  const rows = await organiser.getByRole("region", { name: "Table" }).locator("tbody tr").all();
  const shown = await Promise.all(rows.map((row) => row.locator("td").allInnerTexts()));
  const table = JSON.parse(botliga(folder, "league table class --json"));
  assert.deepEqual(
    shown.map(([, name, rating, played, , , , forfeits]) => [
      name,
      parseInt(rating),
      Number(played),
      forfeits,
    ]),
    table.map(({ name, rating, played, forfeited }) => [
      name,
      Math.round(rating),
      played,
      String(forfeited),
    ]),
  );
  assert.equal(await organiser.locator(".chart .series").count(), 3);

  await ada.getByRole("link", { name: "Your bot's page" }).click();
  await ada.getByRole("button", { name: "Source" }).click();
  await ada.locator("pre", { hasText: "secret plan" }).waitFor();
  await ada.evaluate(() => localStorage.clear());
  ada.once("dialog", (dialog) => dialog.accept());
  await ada.getByRole("button", { name: "Open in the editor" }).click();
  await ada.locator(".ace_string", { hasText: "secret plan" }).waitFor();
  await ada.goBack();
  await ada.locator("a.score").first().click();
  await ada.locator(".bot-output").getByText("secret plan").first().waitFor();

  const stranger = await open(t, browser, server.url);
  await stranger.getByRole("link", { name: "League" }).click();
  await stranger.getByRole("link", { name: "Cup 1" }).click();
  await stranger.locator(".cross a.score").first().waitFor();
  assert.equal(await stranger.locator(".cross a.score").count(), 6);
  await stranger.locator('.cross a[title^="ada v bob"]').click();
  await stranger.getByText(/^Turn [1-9]\d/).waitFor();
  assert.ok(await stranger.locator(".bot-output").isHidden());
});

test("only its entrant and the organiser see a bot's source, log, drawings and trial", async (t) => {
  const server = await serveLeague(t, newLeague(t, 5), "--cup-at never --set password=sesame");
  const [ada, bob] = [await server.invite("ada"), await server.invite("bob")];
  const ids = [];
  for (const [entrant, word] of [
    [ada, "adas-secret"],
    [bob, "bobs-secret"],
  ]) {
    const upload = { files: { "mine.py": TALKER(word) } };
    ids.push((await (await server.ask("league/entries", entrant.headers, upload)).json()).id);
    assert.equal((await server.ask("league/trials", entrant.headers, upload)).status, 200);
  }
  await server.ask("league/cups", server.admin, {});
  await server.cupEnd();

  const secretsSeenBy = async (headers) => {
    const seen = {};
    const paths = (id) => ({
      page: `league/bots/${id}`,
      source: `league/bots/${id}/versions/1`,
      trial: `recordings/league-try-${id}/notes`,
      notes: "recordings/league-1-1/notes",
      recording: "recordings/league-1-1",
      cup: "league/cups/1",
      overview: "league",
    });
    for (const [what, path] of ids.flatMap((id) => Object.entries(paths(id)))) {
      const text = await (await server.ask(path, headers)).text();
      for (const [, owner] of text.matchAll(/(ada|bob)s-secret/g)) seen[`${owner} ${what}`] = true;
    }
    return Object.keys(seen).sort();
  };
  const allOf = (name) => ["notes", "source", "trial"].map((what) => `${name} ${what}`);
  const viewer = { "x-botliga-password": Buffer.from("sesame").toString("hex") };
  assert.deepEqual(await secretsSeenBy(ada.headers), allOf("ada"));
  assert.deepEqual(await secretsSeenBy(bob.headers), allOf("bob"));
  assert.deepEqual(await secretsSeenBy(server.admin), [...allOf("ada"), ...allOf("bob")]);
  assert.deepEqual(await secretsSeenBy(viewer), []);
  assert.equal((await server.ask("recordings/league-1-1", viewer)).status, 200);
  assert.equal((await server.ask("league")).status, 401);
  for (const path of ["invitations", "cups", `bots/${ids[1]}/revoke`, `bots/${ids[1]}/retire`])
    assert.equal((await server.ask(`league/${path}`, ada.headers, { names: ["eve"] })).status, 403);

  assert.equal(
    (await server.invite("ada")).token,
    undefined,
    "a second invitation changes nothing",
  );
  assert.equal((await server.ask("league/entrant", ada.headers)).status, 200);
  await server.ask(`league/bots/${ids[0]}/revoke`, server.admin, {});
  assert.deepEqual(await secretsSeenBy({ ...ada.headers, ...viewer }), []);
});

test("submit sends a folder whole, and a refusal says why and keeps the last version", async (t) => {
  const folder = newLeague(t, 5);
  const server = await serveLeague(t, folder);
  const ada = await server.invite("ada");
  const submit = async (bot, token = ada.token) => {
    const call = `submit ${bot} --server ${server.url} --token ${token}`;
    const program = start(t, folder, "botliga", call);
    return (await program.printed(/(entered version|error:)[^]*\n/))[0];
  };
  botliga(folder, "new soccer c mine");
  const weights = Buffer.from(Array.from({ length: 7 << 20 }, (_, index) => index % 256));
  writeFileSync(join(folder, "mine/weights.bin"), weights);
  assert.match(await submit("mine"), /entered version 1/);
  const source = await (await server.ask("league/bots/1/versions/1", ada.headers)).json();
  assert.ok(Buffer.from(source.base64_files["weights.bin"], "base64").equals(weights));
  assert.equal(source.files["bot.c"], readFileSync(join(folder, "mine/bot.c"), "utf8"));

  writeFileSync(join(folder, "mine/bot.c"), "int broken(");
  assert.match(await submit("mine"), /does not build[^]*bot\.c:1/);
  assert.match(await submit("mine", "0123"), /token is not known/);
  const refusal = async (upload) => {
    const response = await server.ask("league/entries", ada.headers, upload);
    return `${response.status} ${await response.text()}`;
  };
  assert.match(await refusal({ files: { "../x.py": "" } }), /^422 .*relative path/);
  assert.match(await refusal({ files: 5 }), /^422 this is no upload/);
  assert.match(await refusal({ files: { "x.py": "#".repeat(9 << 20) } }), /^422 .* 8 MB/);
  const tooLarge = { ...ada.headers, "content-length": 13 << 20 };
  assert.equal(await statusOf(server, "/api/league/entries", tooLarge, "POST"), 413);
  assert.match(await submit("pro"), /pro: not entered: only the organiser can enter a house bot/);
  assert.match(await refusal({ files: { "x.py": "\nif 1\n" } }), /^422 [^]*x\.py", line 2/);
  assert.match(await refusal({ files: { "x.js": "\nlet = = 1;\n" } }), /^422 [^]*x\.js:2/);
  assert.match(await refusal({}), /^422/);
  assert.match(await submit("mine"), /too many uploads; try again in \d+ s/);
  assert.equal((await server.overview()).standings.table[0].version, 1);
});

test("a weekly cup that was missed starts with the server, and goes on after a kill", async (t) => {
  const folder = newLeague(t, 50);
  const slow =
    "import os, sys, time\nprint('nice', os.nice(0))\nfor line in sys.stdin:\n  time.sleep(0.002)\n  print('{}', flush=True)\n";
  writeFileSync(join(folder, "slow.py"), slow);
  for (const name of ["ada", "bob", "eve", "kim"])
    botliga(folder, `league add class ${name} slow.py`);
  const backdate = "UPDATE versions SET added_at = added_at - 8 * 86400";
  const script = `import sqlite3; sqlite3.connect("class/league.db").executescript("${backdate}")`;
  execFileSync("python3", ["-c", script], { cwd: folder });

  const first = await serveLeague(t, folder, "");
  await eventually("a match", async () => (await first.overview()).progress?.played > 0);
  await first.stop();
  const second = await serveLeague(t, folder);
  await second.printed(/cup 1 is on, with [1-9]/);
  const { cups, table } = await second.cupEnd();
  assert.equal(cups.length, 1);
  assert.ok(table.every((row) => row.played >= 8 && row.forfeited === 0));
  const notes = await (await second.ask("recordings/league-1-12/notes", second.admin)).text();
  if (process.platform === "linux") assert.match(notes, /nice 19/, "live rooms come first");
});

test("a submission that crashes is stored, and the version before it still plays", async (t) => {
  const folder = newLeague(t, 5);
  const server = await serveLeague(t, folder);
  const ada = await server.invite("ada");
  const submit = async (text) =>
    (await server.ask("league/entries", ada.headers, { files: { "bot (1).py": text } })).json();
  assert.equal((await submit("def act(seen): return {}")).is_set_aside, false);
  writeFileSync(join(folder, "bot.py"), "import numpyy");
  const call = `submit bot.py --server ${server.url} --token ${ada.token}`;
  await start(t, folder, "botliga", call).printed(/error: .*version 1 still plays[^]*numpyy/);
  assert.equal((await server.overview()).standings.table[0].version, 1);
  const problemFor = async (headers) =>
    (await (await server.ask("league/bots/1", headers)).json()).newest_problem;
  assert.match(await problemFor(ada.headers), /numpyy/);
  assert.equal(await problemFor({}), null);
});

test("the organiser imports a class's zip, and nobody else can", async (t) => {
  const folder = newLeague(t, 5);
  const server = await serveLeague(t, folder);
  const names = ["ada_1_7_bot.py", "bo_LATE_2_8_bot.py"];
  writeFileSync(join(folder, names[0]), "def act(seen): return {}");
  writeFileSync(join(folder, names[1]), "raise Exception('<b>oops</b>')");
  execFileSync("python3", ["-m", "zipfile", "--create", "class.zip", ...names], { cwd: folder });
  assert.equal((await server.ask("league/imports", {}, {})).status, 403);
  assert.equal((await server.ask("league/imports")).status, 403);

  const page = await open(t, browser, (await server.printed(/invite: +(\S+)/))[1]);
  await page.getByLabel("Import a class").setInputFiles(join(folder, "class.zip"));
  await page.getByText("1 refused, 1 entered, 0 unchanged").waitFor();
  await page.getByRole("row", { name: /^bo refused Nothing.*<b>oops<\/b>/ }).waitFor();
  await page.getByRole("row", { name: "ada Version 1 None" }).waitFor();
  await page.getByLabel("Import a class").setInputFiles(join(folder, names[0]));
  await page.getByText("is not a zip file").waitFor();
});

test("a forfeit's replay names the winner, whatever the score", async (t) => {
  const folder = newLeague(t, 5);
  writeFileSync(join(folder, "quitter.py"), "input()\nprint('{}', flush=True)\ninput()\nexit(1)\n");
  botliga(folder, "league add class quitter quitter.py");
  botliga(folder, "league add class stayer idle");
  const server = await serveLeague(t, folder);
  await server.ask("league/cups", server.admin, {});
  await server.cupEnd();
  const page = await open(t, browser, `${server.url}#cup=1`);
  await page.locator(".cross").getByRole("link", { name: "F–W" }).click();
  await page.getByText("By forfeit: one side crashed").waitFor();
  await page.getByRole("heading", { name: "stayer wins" }).waitFor();
});
