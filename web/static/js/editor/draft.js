/** Keeps the editor's code: in this browser, in step with its other tabs, and in a league on the server. */
/** @import { ServerDraft, Work } from "./types.js" */

import { explain } from "../api.js";
import { draftKey, saved } from "../store.js";
import { saveDraft } from "./api.js";

const SEND_DELAY_MS = 2000;
const RETRY_MS = 5000;
const NEVER_SENT = { revision: 0, base_version: 0, code: null };

/**
 * @typedef {object} DraftListener
 * @property {(code: string) => void} replaced Other code takes the place of the editor's.
 * @property {(text: string, isProblem: boolean) => void} saved Where the code is kept now.
 * @property {(other: ServerDraft) => void} conflicted Call `keep` or `adopt` with it.
 */

export class Draft {
  code = "";
  /** The submitted version that this code goes on from, or 0. */
  baseVersion = 0;
  /** @type {number | undefined} */
  #timer;
  #isSending = false;
  #hasConflict = false;
  #isInBrowser = true;
  #closing = new AbortController();
  #key;
  #language;
  #work;
  #listener;

  /**
   * @param {{ game: string, language: string, entrant: string }} owner
   * @param {Work | undefined} work What the league keeps, if this is a draft for it.
   * @param {DraftListener} listener
   */
  constructor({ game, language, entrant }, work, listener) {
    this.#key = draftKey(game, language, entrant);
    this.#language = language;
    this.#work = work;
    this.#listener = listener;
    const { signal } = this.#closing;
    saved.watch(this.#key, (code) => this.#takeFromOtherTab(code), signal);
    document.addEventListener("visibilitychange", () => this.#sendIfDue(), { signal });
  }

  /** Finds the newest code: a draft, or else the submitted bot, or else `starter`. @param {string} starter */
  open(starter) {
    const [local, sent] = [saved.get(this.#key), this.#lastSent()];
    const remote = this.#work?.drafts.find((draft) => draft.language === this.#language);
    const newest = this.#work?.newest?.language === this.#language ? this.#work.newest : null;
    this.code = local ?? newest?.code ?? starter;
    this.baseVersion = sent.base_version;
    const hasUnsentChanges = local !== undefined && local !== sent.code && local !== remote?.code;
    if (remote && !hasUnsentChanges) this.#take(remote);
    else if (this.#work && local !== undefined) this.#sendSoon();
    if (newest?.code === this.code) this.baseVersion = newest.version;
    return this.code;
  }

  /** @param {string} code */
  edit(code) {
    if (code === this.code) return;
    this.code = code;
    this.#isInBrowser = saved.set(this.#key, code);
    if (this.#work) this.#sendSoon();
    else this.#showUnsent("");
  }

  /** @param {number} version */
  goOnFrom(version) {
    this.baseVersion = version;
    this.#sendSoon();
  }

  /** Ends a conflict, with the editor's code in place of the other. @param {ServerDraft} other */
  keep(other) {
    this.#hasConflict = false;
    this.#rememberSent(other);
    this.#sendSoon();
  }

  /** Ends a conflict, with the other code in place of the editor's. @param {ServerDraft} other */
  adopt(other) {
    this.#hasConflict = false;
    this.#take(other);
    this.#listener.replaced(other.code);
  }

  close() {
    this.#sendIfDue();
    this.#closing.abort();
  }

  /** @param {ServerDraft} remote */
  #take(remote) {
    [this.code, this.baseVersion] = [remote.code, remote.base_version];
    this.#rememberSent(remote);
    saved.set(this.#key, remote.code);
    this.#listener.saved("Saved on the server", false);
  }

  /** @param {string} code */
  #takeFromOtherTab(code) {
    if (code === this.code) return;
    this.code = code;
    this.#listener.replaced(code);
  }

  #sendSoon() {
    if (this.#hasConflict) return;
    this.#listener.saved("Saving…", false);
    this.#timer ??= setTimeout(() => this.#sendIfDue(), SEND_DELAY_MS);
  }

  #sendIfDue() {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#work && !this.#isSending) void this.#send(this.#work);
  }

  /** @param {Work} work */
  async #send(work) {
    const [code, base_version, { revision }] = [this.code, this.baseVersion, this.#lastSent()];
    const language = this.#language;
    const isOpen = () => !this.#closing.signal.aborted;
    this.#isSending = true;
    try {
      const remote = await saveDraft(work, { language, code, base_version, revision });
      const isOurs = remote.code === code;
      if (isOurs) this.#rememberSent(remote);
      if (!isOpen()) return;
      if (!isOurs) this.#showConflict(remote, revision);
      else if (code !== this.code || base_version !== this.baseVersion) this.#sendSoon();
      else this.#listener.saved("Saved on the server", false);
    } catch (error) {
      if (!isOpen()) return;
      this.#showUnsent(explain(error));
      this.#timer ??= setTimeout(() => this.#sendIfDue(), RETRY_MS);
    } finally {
      this.#isSending = false;
    }
  }

  /** @param {ServerDraft} remote @param {number} triedRevision */
  #showConflict(remote, triedRevision) {
    // Another tab of this browser has saved meanwhile, and this one is in step with it.
    if (this.#lastSent().revision !== triedRevision) return this.#sendSoon();
    this.#hasConflict = true;
    this.#showUnsent("The server has another draft.");
    this.#listener.conflicted(remote);
  }

  /** @param {string} why It is empty if there is no server to keep it. */
  #showUnsent(why) {
    if (!this.#isInBrowser) this.#listener.saved(`Not saved, so press Download. ${why}`, true);
    else if (why) this.#listener.saved(`Saved only in this browser. ${why}`, true);
    else this.#listener.saved("Saved in this browser", false);
  }

  /** What the server had when this browser last heard from it. @returns {ServerDraft | typeof NEVER_SENT} */
  #lastSent() {
    return JSON.parse(saved.get(`sent.${this.#key}`) ?? "null") ?? NEVER_SENT;
  }

  /** @param {ServerDraft} remote */
  #rememberSent(remote) {
    saved.set(`sent.${this.#key}`, JSON.stringify(remote));
  }
}
