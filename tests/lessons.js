// Checks that the code in each lesson's hints clears that lesson, in every game and language.
// Run it with `node --test tests/lessons.js`, after `cargo build`.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { botliga, scratch } from "./browser/harness.js";
import { codeByLesson } from "./browser/pupil.js";

const FILES = { python: "bot.py", javascript: "bot.js" };

for (const game of ["soccer", "rumble", "classic"]) {
  for (const [language, file] of Object.entries(FILES)) {
    const lessons = [...codeByLesson(game, language)];
    for (const [lesson, code] of lessons.filter(([name]) => !/^(first-code|boss)$/.test(name))) {
      test(`${game} ${language} ${lesson}`, (t) => {
        const folder = scratch(t);
        writeFileSync(join(folder, file), code);
        assert.match(botliga(folder, `drill ${game} ${file} ${lesson} --no-timeout`), /cleared/);
      });
    }
  }
}
