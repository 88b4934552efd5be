// A real server on loopback, and real pages in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";

const PROGRAMS = resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug");
/** Only a broken test waits this long. */
const PATIENCE_MS = 90_000;

export function launchBrowser() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("install Chromium, or set CHROMIUM to its path");
  const args = ["--disable-background-networking", "--disable-quic", "--enable-unsafe-swiftshader"];
  return chromium.launch({ executablePath, args });
}

export async function eventually(what, attempt) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const value = await attempt();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await new Promise((done) => setTimeout(done, 30));
  }
}

/** A folder that goes when the test ends. */
export function scratch(test) {
  const folder = mkdtempSync(join(tmpdir(), "botliga-"));
  test.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export function botliga(folder, call) {
  return execFileSync(join(PROGRAMS, "botliga"), call.split(" "), {
    cwd: folder,
    encoding: "utf8",
    stdio: "pipe",
  });
}

/** Starts one of our programs, which is killed when the test ends. */
export function start(test, folder, program, call) {
  const child = spawn(join(PROGRAMS, program), call.split(" ").filter(Boolean), {
    cwd: folder,
    env: { ...process.env, XDG_STATE_HOME: folder },
  });
  const exit = once(child, "exit");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  const stop = (signal = "SIGKILL") => (child.kill(signal), exit);
  test.after(() => stop());
  return {
    child,
    stop,
    printed: (pattern) => eventually(String(pattern), () => output.match(pattern)),
  };
}

export async function serve(test, flags = "", folder = scratch(test), program = "botliga-server") {
  const server = start(test, folder, program, `--bind 127.0.0.1 --port 0 ${flags}`);
  const [coachUrl, url] = await server.printed(/(http:\S+)#admin=\w{32}/);
  return { ...server, folder, url, coachUrl, port: new URL(url).port };
}

/** A page that fails the test if a script throws. `page.heard` has the newest message of each type. */
export async function open(test, browser, url, { solid = false, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1000, height: 640 }, ...options });
  const errors = [];
  test.after(async () => {
    await context.close();
    if (errors.length) throw errors[0];
  });
  await context.addInitScript((isSolid) => {
    if (location.host) localStorage["botliga.solid"] ??= isSolid;
  }, solid);
  context.on("weberror", (failure) => errors.push(failure.error()));
  return openTab(context, url);
}

/** Another tab of the same browser, such as `page.context()`. */
export async function openTab(context, url) {
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  page.heard = {};
  page.events = [];
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      const message = JSON.parse(payload);
      page.heard[message.type] = message;
      page.events.push(...(message.events ?? []));
    }),
  );
  page.frameWhere = (what, holds) =>
    eventually(
      what,
      () => page.heard.frame && holds(page.heard.frame.state) && page.heard.frame.state,
    );
  await page.goto(url);
  return page;
}

/** Fails the test if axe finds anything on the page that shuts out a user with a disability. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
  );
  assert.deepEqual(faults, [], `${page.url()}\n${faults.join("\n")}`);
}

/** Presses Play on a game's card in the lobby. */
export async function pressPlay(page, title, variant, houseBots) {
  const card = page.getByRole("article", { name: title });
  await card.getByLabel("Variant").selectOption(variant);
  await card.getByLabel("House bots").selectOption(houseBots);
  await card.getByRole("button", { name: "Play" }).click();
}

/** Clicks the field, at shares of its width and height. */
export async function clickField(page, across, down, options) {
  const { x, y, width, height } = await page.getByLabel("The field").boundingBox();
  await page.mouse.click(x + across * width, y + down * height, options);
}

/** Replaces the editor's text, as pasting would. */
export async function writeCode(page, code) {
  await page.locator(".ace_line").first().waitFor();
  await eventually("the starter", () => page.getByTitle("Ctrl-Enter").isEnabled());
  await page.locator(".code").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(code);
}

/** Sends the path exactly as it is written, and no body. */
export function statusOf(server, path, headers = {}, method = "GET") {
  return new Promise((done, fail) => {
    request({ host: "127.0.0.1", port: server.port, path, headers, method })
      .on("response", (response) => done(response.resume().statusCode))
      .on("upgrade", (response, socket) => (socket.destroy(), done(response.statusCode)))
      .on("error", fail)
      .end();
  });
}
