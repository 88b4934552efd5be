// What the editor's tests do again and again.

import { writeCode } from "./harness.js";

export const logOf = (page) => page.getByRole("log", { name: "Your bot's log" });

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Waits until the editor shows this text. */
export const seeCode = (page, hasText) =>
  page.locator(".code .ace_line", { hasText }).first().waitFor();

/** Waits for the headline above the match. */
export const seeOutcome = (page, name) =>
  page.locator(".summary").getByRole("heading", { name }).waitFor();

/** Presses Try, or Run in a lesson, and returns the log. */
export async function tryCode(page, code) {
  await writeCode(page, code);
  await page.keyboard.press("ControlOrMeta+Enter");
  return logOf(page);
}
