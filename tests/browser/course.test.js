// The course, and what a league keeps of a pupil's work.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { logOf, press, seeCode, seeOutcome, tryCode } from "./editing.js";
import { assertAccessible, botliga, eventually, launchBrowser, open } from "./harness.js";
import { scratch, serve, writeCode } from "./harness.js";
import { codeByLesson } from "./pupil.js";

const browser = await launchBrowser();
after(() => browser.close());

const HAS_SANDBOX = !botliga(".", "doctor").includes("Sandbox: none");
const CODE = codeByLesson("soccer", "javascript");
const PHONE = { viewport: { width: 375, height: 667 } };

const folder = scratch({ after });
botliga(folder, "league init class --game soccer --variant 1v1 --set soccer.half_turns=20");
botliga(folder, "league options class --ladder off");
const flags = `--league class --cup-at never --set password=open ${HAS_SANDBOX ? "" : "--no-sandbox"}`;
const server = await serve({ after }, flags, folder);

/** The address of a new pupil's editor. */
function invite(name) {
  const [token] = botliga(folder, `league invite class ${name}`).match(/\b[0-9a-f]{32}\b/);
  return `${server.url}#editor=league&language=javascript&token=${token}`;
}

const seeSaved = (page) => page.getByText("Saved on the server").waitFor();

async function tabTo(page, name) {
  const target = page.getByRole("button", { name, exact: true });
  for (let presses = 0; presses < 40; presses++) {
    if (await target.evaluate((it) => it === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`Tab never reaches ${name}`);
}

test("a guest clears a lesson by keyboard alone, and goes on after a reload", async (t) => {
  const { url } = await serve(t, "--game soccer");
  const page = await open(t, browser, `${url}#editor&lesson&language=javascript`, PHONE);
  await seeCode(page, "return {};");
  await tabTo(page, "Show a hint");
  await page.keyboard.press("Enter");
  await page.getByText("is your forward speed").waitFor();
  await tabTo(page, "Download");
  for (const key of ["Tab", "Enter", "ControlOrMeta+a"]) await page.keyboard.press(key);
  await page.keyboard.insertText(CODE.get("walk-to-the-ball"));
  await page.keyboard.press("Escape");
  await tabTo(page, "Run");
  await page.keyboard.press("Enter");
  await seeOutcome(page, "Cleared! 10 of 10 passed");
  await page.getByText(/^Turn \d/).waitFor();
  await assertAccessible(page);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  await tabTo(page, "Next lesson");
  await page.keyboard.press("Enter");
  await page.keyboard.press("ControlOrMeta+Enter");
  await seeOutcome(page, /^Not yet/);
  await page.getByText("The time ran out after 70 turns").waitFor();
  await page.reload();
  await page.getByRole("heading", { name: "Turn to the ball" }).waitFor();
  await page.getByText("1 of 17 cleared").waitFor();
  await seeCode(page, "vx: 1000");

  await tryCode(page, "export const bl_act = () => ({ cmd_vell: { vx: 1000 } });");
  await page.locator(".summary").getByText("cmd_vell").waitFor();
  await page.getByLabel("Go to lesson").selectOption("go-round-the-ball");
  for (const name of ["Show a hint", "Show another hint", "Show another hint"])
    await press(page, name);
  await tryCode(page, await page.locator(".hint pre").last().textContent());
  await seeOutcome(page, /^Cleared/);
  await assertAccessible(page);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
});

test("a pupil goes on at home, and the teacher sees marks and who is stuck", async (t) => {
  const link = `${invite("Zoë")}&lesson`;
  invite("=absent");
  const school = await open(t, browser, link);
  await school.route("**/work/lessons/*", (route) => route.abort(), { times: 1 });
  await tryCode(school, CODE.get("walk-to-the-ball"));
  await school.getByText("has not heard of it yet").first().waitFor();
  await school
    .getByText(HAS_SANDBOX ? "so it counts" : "It is saved on")
    .first()
    .waitFor();
  await press(school, "Next lesson");
  await writeCode(school, "export function bl_act(seen) { return seen.no.such; }");
  for (let run = 0; run < 3; run++) {
    const reported = school.waitForResponse("**/work/lessons/*");
    await press(school, "Run");
    await reported;
  }
  await seeSaved(school);

  const home = await open(t, browser, link);
  await home.getByRole("heading", { name: "Turn to the ball" }).waitFor();
  await seeCode(home, "seen.no.such");
  await writeCode(home, "// at home");
  await seeSaved(home);
  await writeCode(school, "// at school");
  await press(school, "Show that code");
  await seeCode(school, "// at home");

  const teacher = await open(t, browser, server.coachUrl.replace("#", "#league&"));
  await teacher.getByRole("link", { name: "Marks" }).click();
  const stuck = teacher.getByRole("region", { name: "Who is stuck" });
  await stuck.getByText("Zoë · Turn to the ball").waitFor();
  await stuck.getByText("TypeError").waitFor();
  await teacher.getByRole("row", { name: /^Zoë 1 0 none/ }).waitFor();
  await press(teacher, "Code of Zoë");
  await teacher.locator("pre", { hasText: "// at home" }).waitFor();
  await assertAccessible(teacher);
  const download = teacher.waitForEvent("download");
  await press(teacher, "Download CSV");
  const csv = readFileSync(await (await download).path(), "utf8");
  assert.match(csv, /^\ufeffentrant,name,[^]*,'=absent,0,0,[^]*,Zoë,1,0,/);
  const asPupil = { headers: { authorization: `Bearer ${link.match(/token=(\w+)/)[1]}` } };
  for (const path of ["marks", "marks.csv", "marks/1/drafts"])
    assert.equal((await fetch(`${server.url}api/league/${path}`, asPupil)).status, 403);
});

test("Submit's answer is never lost, and it asks before it replaces another bot", async (t) => {
  const link = invite("ada");
  botliga(folder, "new soccer javascript ada");
  botliga(folder, "league add class ada ada --no-trial");
  const page = await open(t, browser, link);
  await writeCode(page, "export const bl_act = () => ({}); // mine");
  const loseAnswer = (route) => route.fetch().then(() => route.abort());
  await page.route("**/submissions/*", loseAnswer, { times: 1 });
  await press(page, "Submit");
  await seeOutcome(page, "Version 2 is entered");

  await writeCode(page, "export const bl_act = (;");
  const leave = async (route) => {
    await page.getByRole("link", { name: "League" }).click();
    await route.continue();
  };
  await page.route("**/submissions/*", leave, { times: 1 });
  await press(page, "Submit");
  await page.getByText("The bot that you submitted does not play").waitFor();
  await page.reload();
  await page.getByRole("link", { name: "Open the editor" }).click();
  await seeOutcome(page, "Not entered");
  await logOf(page).getByText("SyntaxError").waitFor();

  botliga(folder, "league add class ada ada --no-trial");
  const question = page.waitForEvent("dialog");
  const pressed = press(page, "Submit");
  assert.match((await question).message(), /version 3, and this code does not come from it/);
  await Promise.all([(await question).dismiss(), pressed]);
  await page.reload();
  await press(page, "Open version 3");
  await seeCode(page, "A Soccer bot");

  // The next pupil at this computer sees neither ada's code nor a guest's, but their own bot.
  await page.evaluate(() => (localStorage["botliga.draft.soccer.javascript."] = "// guest"));
  const next = invite("bob");
  const files = await (await fetch(`${server.url}api/starters/soccer/javascript`)).json();
  await fetch(`${server.url}api/league/entries`, {
    method: "POST",
    headers: { authorization: `Bearer ${next.match(/token=(\w+)/)[1]}` },
    body: JSON.stringify({
      files: { ...files.files, "bot.js": "export const bl_act = () => ({}); // bob's" },
    }),
  });
  await page.goto(next);
  await seeCode(page, "// bob's");
  await page.getByLabel("Opponent").selectOption("ada");
  await press(page, "Try");
  await page.locator(".scoreboard", { hasText: "ada" }).waitFor();
  await page.route("**/work/drafts", (route) => route.abort());
  await writeCode(page, "// offline");
  await page.getByText("Saved only in this browser").waitFor();
  await page.unroute("**/work/drafts");
  await page.reload();
  await seeCode(page, "// offline");
  await eventually("the draft to be sent", () => page.getByText("Saved on the server").isVisible());
});
