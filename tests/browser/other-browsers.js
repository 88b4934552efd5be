// Firefox and WebKit, driven by plain WebDriver. `tests/platforms browsers` runs this with a display.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { botliga, eventually, scratch, serve } from "./harness.js";

const ENTER = "\uE007";
const BROWSERS = {
  Firefox: {
    driver: "geckodriver",
    port: 4444,
    capabilities: { "moz:firefoxOptions": { binary: "/usr/bin/firefox-esr" } },
  },
  WebKit: { driver: "WebKitWebDriver", port: 4445, capabilities: {} },
};
const BOTS = {
  javascript: `export function bl_act(seen) {
  if (seen.turn === 7) console.log("six sevens are", 6 * seen.turn);
  return {};
}`,
  python: `def bl_act(seen):
    if seen["turn"] == 7:
        print("six sevens are", 6 * seen["turn"])
    return {}
`,
};

class Browser {
  static async start(t, { driver, port, capabilities }) {
    const home = mkdtempSync(join(tmpdir(), "botliga-"));
    const env = { ...process.env, HOME: home };
    const child = spawn(driver, [`--port=${port}`], { env, stdio: "ignore" });
    const browser = new Browser();
    browser.url = `http://127.0.0.1:${port}`;
    t.after(async () => {
      await browser.call("", undefined, "DELETE").catch(() => undefined);
      child.kill();
      await once(child, "exit");
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    });
    await eventually(driver, () => browser.call("/status").catch(() => undefined));
    const session = await browser.call("/session", { capabilities: { alwaysMatch: capabilities } });
    t.diagnostic(`version ${session.capabilities.browserVersion}`);
    browser.url += `/session/${session.sessionId}`;
    await browser.call("/window/rect", { width: 1100, height: 760 });
    return browser;
  }

  async call(path, body, method = body ? "POST" : "GET") {
    const headers = { "content-type": "application/json" };
    const response = await fetch(this.url + path, { method, headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  run(work, ...args) {
    return this.call("/execute/sync", { script: `return (${work})(...arguments)`, args });
  }

  /** Loads the page afresh, and from then on notes each error that a script throws. */
  async open(url) {
    await this.call("/url", { url: "about:blank" });
    await this.call("/url", { url });
    await this.run(() => {
      window.errors = [];
      addEventListener("error", (event) => window.errors.push(event.message));
      addEventListener("unhandledrejection", (event) => window.errors.push(String(event.reason)));
    });
  }

  /** Waits until an element can be clicked, and clicks it. */
  click(xpath) {
    const attempt = async () => {
      const element = await this.call("/element", { using: "xpath", value: xpath });
      await this.call(`/element/${Object.values(element)[0]}/click`, {});
      return true;
    };
    return eventually(xpath, () => attempt().catch(() => false));
  }

  press(value) {
    const actions = ["keyDown", "keyUp"].map((type) => ({ type, value }));
    return this.call("/actions", { actions: [{ type: "key", id: "keys", actions }] });
  }

  async shows(pattern) {
    return pattern.test(await this.run(() => document.body.innerText));
  }

  awaitText(pattern) {
    return eventually(String(pattern), () => this.shows(pattern));
  }

  /** Keeps a picture if SCREENSHOTS names a folder, and checks that no script has thrown. */
  async finish(name) {
    if (process.env.SCREENSHOTS) {
      const picture = Buffer.from(await this.call("/screenshot"), "base64");
      writeFileSync(join(process.env.SCREENSHOTS, `${name}.png`), picture);
    }
    assert.deepEqual(await this.run(() => window.errors), []);
  }
}

async function playAMatch(t, browser) {
  const server = await serve(t, "--game soccer --set speed=4 --set soccer.half_turns=9000");
  await browser.open(server.url);
  await browser.click("//option[@value='1v1']");
  await browser.click("//option[@value='idle']");
  await browser.click("//button[.='Play']");
  await eventually("the 3D view", () => browser.run(() => !!document.querySelector(".solid")));
  await eventually("a goal", async () => {
    await browser.press(ENTER);
    return browser.run(() => Number(document.querySelector(".side b")?.textContent) > 0);
  });
  server.child.stdin.write("next_period\nnext_period\n");
  await browser.awaitText(/wins/);
}

async function openAReplay(t, browser) {
  const folder = scratch(t);
  botliga(folder, "match soccer greedy idle --seed 1 --turns 400 --record saved0");
  const server = await serve(t, "--record", folder);
  await browser.open(server.url);
  await browser.click("//a[.='Replay']");
  await browser.click("//button[starts-with(@title, 'Goal on turn')]");
  await eventually("the goal", () =>
    browser.run(() => Number(document.querySelector(".side b")?.textContent) > 0),
  );
}

async function tryABot(t, browser, language) {
  const quick = "--pace fast --set turn_timeout_ms=60000 --set soccer.half_turns=20";
  const server = await serve(t, `${quick} --game soccer --variant 1v1 --set lobby_wait=0`);
  await browser.open(`${server.url}#editor&language=${language}`);
  await browser.awaitText(/bl_act/);
  await browser.run(
    (code) => void window.ace.edit(document.querySelector(".ace_editor")).setValue(code),
    BOTS[language],
  );
  await browser.click("//button[.='Try' and not(@disabled)]");
  await browser.awaitText(/six sevens are 42/);
  await browser.awaitText(/Full time/);
}

for (const [name, setUp] of Object.entries(BROWSERS)) {
  test(name, async (t) => {
    const browser = await Browser.start(t, setUp);
    const scenarios = {
      "a person plays a match in 3D, and scores": playAMatch,
      "a replay seeks to a goal": openAReplay,
      "the editor runs JavaScript": (t) => tryABot(t, browser, "javascript"),
      "the editor runs Python": (t) => tryABot(t, browser, "python"),
    };
    for (const [title, scenario] of Object.entries(scenarios)) {
      await t.test(title, async (t) => {
        try {
          await scenario(t, browser);
        } finally {
          await browser.finish(`${name}, ${title}`);
        }
      });
    }
  });
}
