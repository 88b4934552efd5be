/** The editor's Submit. Its answer is shown even after a lost connection, a reload or leaving. */
/** @import { Bench } from "./bench.js" */
/** @import { CodePane } from "./code-pane.js" */
/** @import { Bot, Submission, Work } from "./types.js" */

import { explain } from "../api.js";
import { routeTo } from "../route.js";
import { randomHex, saved } from "../store.js";
import { el, linkButton, showTrouble } from "../ui/dom.js";
import { fetchWork, submitFiles } from "./api.js";

const ASK_AGAIN_MS = 2000;
const ENTERED = "It plays from now on, until you submit another.";
const SET_ASIDE = "It is stored, but it replaces no version that plays. The log says why.";
const NEVER_ARRIVED = "your code did not reach the server; press Submit again";
const REPLACED = "other code has been submitted since you pressed Submit here";
const SIGNED_OUT = "your link no longer works; ask the organiser for a new one";

/** @typedef {{ id: string, code: string, versionBefore: number }} Pending A Submit whose answer has not been shown. */

export class Submitter {
  #key;
  #bench;
  #pane;
  #signal;

  /** @param {string} entrant @param {Bench} bench @param {CodePane} pane @param {AbortSignal} signal Aborts when the editor closes. */
  constructor(entrant, bench, pane, signal) {
    this.#key = `submitting.${entrant}`;
    this.#bench = bench;
    this.#pane = pane;
    this.#signal = signal;
  }

  /** @param {Bot} bot */
  async submit(bot) {
    const work = await fetchWork().catch((error) => explain(error));
    if (typeof work === "string" || !work) return this.#show(refused(work ?? SIGNED_OUT));
    if (!this.#mayReplace(work, bot)) return;
    const pending = { id: randomHex(8), code: bot.code, versionBefore: work.newest?.version ?? 0 };
    saved.set(this.#key, JSON.stringify(pending));
    this.#wait("Building your bot…");
    const sending = submitFiles(work, pending.id, bot.files);
    this.#show(await sending.catch((error) => this.#findOut(pending, explain(error))), pending);
  }

  /** Shows the answer to a Submit that an earlier editor did not see. */
  async resume() {
    /** @type {Pending | null} */
    const pending = JSON.parse(saved.get(this.#key) || "null");
    if (pending) this.#show(await this.#findOut(pending, NEVER_ARRIVED), pending);
  }

  /** @param {Work} work @param {Bot} bot */
  #mayReplace({ newest }, { code }) {
    if (!newest || newest.code === code || newest.version === this.#pane.draft?.baseVersion)
      return true;
    return confirm(
      `Your newest bot is version ${newest.version}, and this code does not come from it. ` +
        "Submit this code in its place?",
    );
  }

  /** Asks the server until it knows. @param {Pending} pending @param {string} ifNeverArrived */
  async #findOut({ id, code, versionBefore }, ifNeverArrived) {
    this.#wait("Asking the server whether your bot was entered…");
    while (!this.#signal.aborted) {
      const work = await fetchWork().catch(() => undefined);
      if (work === null) return refused(SIGNED_OUT);
      if (work && work.submission?.id !== id) {
        // A server that has been restarted remembers only the version.
        const { newest } = work;
        if (!newest || newest.version <= versionBefore) return refused(ifNeverArrived);
        if (newest.code !== code) return refused(REPLACED);
        const receipt = { id: work.id, version: newest.version, warning: null };
        return { id, refusal: null, receipt: { ...receipt, is_set_aside: !newest.can_play } };
      }
      if (work?.submission?.receipt || work?.submission?.refusal) return work.submission;
      await new Promise((done) => setTimeout(done, ASK_AGAIN_MS));
    }
  }

  /** @param {string} text */
  #wait(text) {
    if (this.#signal.aborted) return;
    this.#bench.log.clear();
    this.#bench.rest(el("p", { role: "status" }, text));
    this.#bench.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {Submission | undefined} submission @param {Pending} [pending] */
  #show(submission, pending) {
    if (!submission) return;
    const { receipt, refusal } = submission;
    if (this.#signal.aborted) {
      if (!receipt || receipt.is_set_aside)
        showTrouble("The bot that you submitted does not play. Open the editor to see why.");
      else saved.set(this.#key, "");
      return;
    }
    if (pending) saved.set(this.#key, "");
    if (!receipt) {
      this.#bench.rest(el("p", "", "The log says why."));
      this.#bench.sumUp(el("h2", "alarm", "Not entered"));
      return this.#bench.complain(explain(refusal));
    }
    const { id, version, warning, is_set_aside } = receipt;
    this.#pane.draft?.goOnFrom(version);
    const page = linkButton("Your bot's page", routeTo({ bot: String(id) }));
    this.#bench.rest(el("p", "faint", is_set_aside ? SET_ASIDE : ENTERED), page);
    this.#bench.sumUp(
      is_set_aside
        ? el("h2", "alarm", `Version ${version} cannot play`)
        : el("h2", "", `Version ${version} is entered`),
    );
    if (warning) this.#bench.complain(explain(warning));
  }
}

/** @param {string} refusal @returns {Submission} */
function refused(refusal) {
  return { id: "", receipt: null, refusal };
}
