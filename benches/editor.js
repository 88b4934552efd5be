// How long the editor takes to load Python, and to try the `1v1` starter against `greedy`.
// Run it with `node benches/editor.js`, after `cargo build`.

import { launchBrowser, serve } from "../tests/browser/harness.js";

const TRIES = 5;

const cleanUps = [];
const owner = { after: (cleanUp) => cleanUps.unshift(cleanUp) };

/** In seconds, from the press until the replay shows its first turn. */
async function timeTry(page) {
  const startedAt = performance.now();
  await page.getByRole("button", { name: "Try" }).click();
  await page.getByText(/^Turn \d/).waitFor({ timeout: 0 });
  return (performance.now() - startedAt) / 1000;
}

const browser = await launchBrowser();
try {
  const server = await serve(owner, "--game soccer --variant 1v1");
  for (const language of ["python", "javascript"]) {
    const page = await browser.newPage();
    await page.addInitScript(() => (localStorage["botliga.solid"] = false));
    await page.goto(`${server.url}#editor&language=${language}`);
    const times = [];
    for (let count = 0; count <= TRIES; count++) times.push(await timeTry(page));
    const [first, ...later] = times.map((time) => time.toFixed(1));
    console.log(`${language}: the first Try took ${first} s, and later ones ${later.join(", ")} s`);
    await page.close();
  }
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
  await browser.close();
}
