/** The organiser's way to enter a whole class from one zip, and the report on it. */
/** @import { ImportRow, ImportState } from "./types.js" */

import { explain } from "../api.js";
import { el, field } from "../ui/dom.js";
import { fetchImport, startImport } from "./api.js";
import { table, tableRow } from "./page.js";

const POLL_MS = 1000;
/** The server's limit. It is checked here too, because a browser hides an early refusal. */
const MAX_EXPORT_MB = 256;
/** Those that were refused come first, where the organiser sees them. */
const STATUSES = ["refused", "entered", "unchanged"];

export class Importing {
  #file = el("input", { type: "file", accept: ".zip", onchange: () => void this.#send() });
  #status = el("p", { role: "status" });
  #report = el("div", "long");
  #hasAsked = false;
  #refresh;

  /** @param {() => unknown} refresh Shows the league as it is now. */
  constructor(refresh) {
    this.#refresh = refresh;
    const label = "Import a class: the zip from Moodle, Canvas or GitHub Classroom";
    this.element = el("div", "stack", field(label, this.#file), this.#status, this.#report);
  }

  /** Shows an import that began before this page was opened. */
  resume() {
    if (!this.#hasAsked) void this.#whileBusy(() => this.#follow());
    this.#hasAsked = true;
  }

  async #send() {
    const [zip] = this.#file.files ?? [];
    if (!zip) return;
    this.#report.replaceChildren();
    this.#say(`Sending ${zip.name}…`);
    await this.#whileBusy(async () => {
      if (zip.size > MAX_EXPORT_MB * 2 ** 20)
        throw new Error(`this page takes ${MAX_EXPORT_MB} MB; use \`botliga league import\``);
      await startImport(zip);
      await this.#follow();
      this.#refresh();
    });
  }

  async #follow() {
    let state = await fetchImport();
    while (state.is_running && this.element.isConnected) {
      this.#say(`Trying the hand-ins: ${state.done} of ${state.size || "…"}`);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      state = await fetchImport();
    }
    this.#show(state);
  }

  /** @param {ImportState} state */
  #show({ rows, problem }) {
    if (problem) throw new Error(problem);
    if (rows.length === 0) return this.#say("");
    const groups = STATUSES.map((status) => rows.filter((row) => row.status === status));
    this.#say(groups.map((group, at) => `${group.length} ${STATUSES[at]}`).join(", "));
    const headings = ["Hand-in", "Result", "Plays", "Details"];
    this.#report.replaceChildren(table(headings, groups.flat().map(reportRow), "roll"));
  }

  /** @param {() => Promise<void>} work */
  async #whileBusy(work) {
    this.#file.disabled = true;
    await work().catch((error) => this.#say(explain(error), "alarm"));
    // Without this, choosing the same file again would do nothing.
    this.#file.value = "";
    this.#file.disabled = false;
  }

  /** @param {string} text */
  #say(text, className = "") {
    Object.assign(this.#status, { textContent: text, className });
  }
}

/** @param {ImportRow} row */
function reportRow({ name, status, why, version, warnings, notes }) {
  const details = el(
    "div",
    "import-details",
    ...(why ? [el("pre", "alarm", why)] : []),
    ...warnings.map((warning) => el("p", "", warning)),
    ...notes.map((note) => el("p", "faint", note)),
  );
  return tableRow([name, status, version ? `Version ${version}` : "Nothing", details]);
}
