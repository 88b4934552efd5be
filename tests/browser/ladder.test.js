import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { assertAccessible, botliga, eventually, launchBrowser, open } from "./harness.js";
import { newLeague, serveLeague } from "./league-harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const STANDING = (word) =>
  `import os\ndef act(seen):\n    print("${word}", os.nice(0))\n    return {}\n`;
const CRASHING =
  'def act(seen):\n    if seen["turn"] == 110: raise SystemExit("my secret bug")\n    return {}\n';
const hex = (text) => Buffer.from(text).toString("hex");

test("sign up, submit, see the rating and its reasons, challenge, go back a version", async (t) => {
  const folder = newLeague(t, 60, "--team-size 2");
  botliga(folder, "league add class <b>bo</b> rookie");
  const server = await serveLeague(t, folder, "--cup-at never --set password=sesame");
  const organiser = await open(t, browser, (await server.printed(/invite: +(\S+)/))[1]);
  await organiser.getByRole("button", { name: "Open sign-up" }).click();
  const ada = await open(t, browser, await organiser.getByLabel("The join link").inputValue());
  await ada.getByLabel("Your name").fill("<B>bo</B>");
  await ada.keyboard.press("Enter");
  await ada.getByText("is taken").waitFor();
  await ada.getByLabel("Your name").fill("Ada");
  await ada.keyboard.press("Enter");
  const link = await ada.getByLabel("Your own link").inputValue();
  await ada.reload();
  assert.equal(await ada.getByLabel("Your own link").inputValue(), link);
  await assertAccessible(ada);
  await ada.getByRole("link", { name: "I have saved my link" }).click();

  await ada.getByRole("button", { name: "Invite a team-mate" }).click();
  const mate = await open(t, browser, await ada.getByLabel("Give this link").inputValue());
  await mate.getByLabel("Your name").fill("Cy");
  await mate.getByRole("button", { name: "Join the team" }).click();
  const matesLink = await mate.getByLabel("Your own link").inputValue();
  await ada.getByText("Your team has 2 of 2 people").waitFor();

  writeFileSync(join(folder, "first.py"), STANDING("standing"));
  botliga(folder, `submit first.py --token ${link}`);
  await ada.getByRole("link", { name: "Your bot's page" }).click();
  await ada
    .getByRole("region", { name: "Version 1 on the ladder" })
    .getByText("Its rating is")
    .waitFor();
  await ada.getByRole("region", { name: "Against house bots" }).waitFor();
  await ada.getByText("Worth watching").waitFor();
  writeFileSync(join(folder, "second.py"), CRASHING);
  botliga(folder, `submit second.py --token ${matesLink}`);
  await ada.getByText(/Version 2 is .* than version 1/).waitFor();
  await ada.getByRole("region", { name: "Forfeits" }).getByText("my secret bug").first().waitFor();
  const publicPage = await server.ask("league/bots/2", { "x-botliga-password": hex("sesame") });
  assert.doesNotMatch(await publicPage.text(), /secret bug|Cy/);
  botliga(folder, "league options class --ladder off");
  await ada.getByRole("button", { name: "Play this one" }).click();
  await ada.getByText("Version 1, which plays").waitFor();
  await assertAccessible(ada);

  await ada.goto(`${server.url}#bot=1`);
  await ada.getByRole("button", { name: "Challenge" }).click();
  await ada.getByRole("region", { name: "Challenge" }).locator("a.score").first().click();
  // The bot runs at the lowest priority, so that live rooms keep their pace.
  const log = process.platform === "linux" ? "standing 19" : "standing";
  await ada.locator(".bot-output").getByText(log).first().waitFor();

  await ada.goto(`${server.url}#matches`);
  await ada.getByRole("textbox", { name: "Entrant" }).fill("Ada");
  await ada.getByRole("combobox", { name: "For" }).selectOption("challenge");
  await ada.getByRole("button", { name: "Search" }).click();
  await eventually("two challenges", async () => (await ada.locator("a.score").count()) === 2);
  await assertAccessible(ada);
  const download = ada.waitForEvent("download");
  await ada.getByRole("button", { name: "Download the replays" }).click();
  const zip = readFileSync(await (await download).path(), "latin1");
  assert.equal(new Set(zip.match(/match-\d+(?=[^"\d])/g)).size, 2);
  assert.doesNotMatch(zip, /standing/);

  await organiser.reload();
  await organiser.getByLabel("Deadline").fill("2020-01-31T18:00");
  await organiser.getByRole("combobox", { name: "Ladder" }).selectOption("On");
  await organiser.getByRole("button", { name: "Save" }).click();
  await organiser.getByText("Entries froze on").waitFor();
  await organiser.getByRole("region", { name: "Ladder" }).getByText("greedy (house)").waitFor();
  await assertAccessible(organiser);
  assert.throws(() => botliga(folder, `submit first.py --token ${link}`), /frozen since 2020/);
  organiser.once("dialog", (dialog) => dialog.accept());
  await organiser.getByRole("button", { name: "Start a new season" }).click();
  await organiser.getByRole("combobox", { name: "Season" }).selectOption("1");
  await organiser.getByText("The final ladder.").waitFor();
});

test("a challenge shows nobody's source or log, and has a rate limit", async (t) => {
  const folder = newLeague(t, 5);
  writeFileSync(join(folder, "bob.py"), STANDING("bobs-secret"));
  botliga(folder, "league add class bob bob.py --no-trial");
  botliga(folder, "league add class ada idle");
  botliga(folder, "league add class cy idle");
  const server = await serveLeague(t, folder);
  const ada = await server.invite("ada");
  const challenge = (rival, body = {}) =>
    server.ask(`league/challenges?rival=${rival}`, ada.headers, body);
  const notesOf = async (name) =>
    (await server.ask(`recordings/${name}/notes`, ada.headers)).text();

  const trial = await (await challenge("bob", { files: { "bot.py": STANDING("own") } })).json();
  assert.match(await notesOf(trial.recording), /own/);
  assert.doesNotMatch(await notesOf(trial.recording), /bobs-secret/);
  const printed = botliga(folder, `challenge bob --server ${server.url} --token ${ada.token}`);
  const [, replay] = printed.match(/ada v bob.*#replay=(\S+)/);
  assert.equal(await notesOf(replay), "");
  assert.match(
    await (await server.ask(`recordings/${replay}/notes`, server.admin)).text(),
    /bobs-secret/,
  );

  assert.match(await (await challenge("bbo")).text(), /did you mean .bob/);
  for (let count = 2; count < 10; count++) assert.equal((await challenge("cy")).status, 200);
  assert.match(await (await challenge("cy")).text(), /too many challenges; try again in \d+ s/);
});

test("the organiser's links outlast a visit to a bot's page, and dead ones go", async (t) => {
  const server = await serveLeague(t, newLeague(t, 5));
  const page = await open(t, browser, (await server.printed(/invite: +(\S+)/))[1]);
  page.on("dialog", (dialog) => dialog.accept());
  const links = async () => (await page.getByLabel("Their links").inputValue()).trim().split("\n");
  await page.getByLabel("Names to invite").fill("Ada\tKing\tada@example.org\r\nbob\n");
  await page.getByRole("button", { name: "Invite" }).dblclick();
  await page.getByRole("link", { name: "Ada King" }).click();
  await page.getByRole("link", { name: "‹ League" }).click();
  const [adas, bobs] = await links();
  assert.match(adas, /#token=\w+ {2}Ada King$/);

  await page
    .getByRole("row", { name: "Ada King None yet" })
    .getByRole("button", { name: "New link" })
    .click();
  await eventually("a new link", async () => (await links())[0] === bobs);
  await page
    .getByRole("row", { name: "bob None yet" })
    .getByRole("button", { name: "Revoke" })
    .click();
  await eventually("one link", async () => (await links()).length === 1);
  const headers = { authorization: `Bearer ${(await links())[0].match(/token=(\w+)/)[1]}` };
  assert.equal((await server.ask("league/entrant", headers)).status, 200);

  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByRole("region", { name: "Entrants" }).waitFor({ state: "hidden" });
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(sessionStorage)), /\w{32}/);
});
