/** Which lessons a pupil has cleared. The browser remembers, and in a league the server does too. */
/** @import { LessonProgress, LessonRun, Work } from "../editor/types.js" */

import { fetchWork, reportRun } from "../editor/api.js";
import { saved } from "../store.js";

const ASK_AGAIN_MS = 1500;

export class Progress {
  /** @type {number | undefined} */
  #timer;
  #isClosed = false;
  #key;
  /** @type {LessonProgress[] | undefined} What the league knows, if it keeps this course. */
  #remote;
  #work;
  #changed;

  /** @param {{ game: string, entrant: string }} owner @param {Work | undefined} work @param {() => void} changed */
  constructor({ game, entrant }, work, changed) {
    this.#key = `${game}.${entrant}`;
    this.#remote = work?.lessons;
    this.#work = work;
    this.#changed = changed;
    this.#followUp();
  }

  /** @param {string} lesson */
  isCleared(lesson) {
    if (!this.#remote) return lesson in this.#read("cleared");
    const check = this.#recordOf(lesson)?.check;
    return lesson in this.#read("unsent") || Boolean(check && check !== "failed");
  }

  /** Whether the lesson counts for the teacher, in words. It is empty outside a league. @param {string} lesson */
  remarkOn(lesson) {
    if (lesson in this.#read("unsent"))
      return "The server has not heard of it yet. We keep trying.";
    const record = this.#recordOf(lesson);
    if (!record?.check) return "";
    return {
      waiting: "The server is running your code too…",
      passed: "The server ran your code too, so it counts.",
      unchecked: "It is saved on the server.",
      failed: `It does not count yet. On the server, your bot ${record.check_problem}`,
    }[record.check];
  }

  /** @param {string} lesson @param {LessonRun} run @param {boolean} isCleared */
  async record(lesson, run, isCleared) {
    if (!this.#remote) {
      if (isCleared) this.#write("cleared", lesson, true);
      return this.#changed();
    }
    // Only a run that clears its lesson is worth sending again.
    if (isCleared) this.#write("unsent", lesson, run);
    await this.#send(lesson, run, isCleared).catch(() => undefined);
    this.#changed();
    this.#followUp();
  }

  close() {
    this.#isClosed = true;
    clearTimeout(this.#timer);
  }

  /** @param {string} lesson @param {LessonRun} run @param {boolean} isCleared */
  async #send(lesson, run, isCleared) {
    if (this.#work) this.#remote = await reportRun(this.#work, lesson, run);
    if (isCleared) this.#write("unsent", lesson, undefined);
  }

  /** Sends what is unsent, and asks about the server's checks, until nothing is open. */
  #followUp() {
    clearTimeout(this.#timer);
    if (!this.#remote || this.#isClosed) return;
    const isWaiting = this.#remote.some((record) => record.check === "waiting");
    if (!isWaiting && Object.keys(this.#read("unsent")).length === 0) return;
    const ask = async () => {
      const [unsent] = Object.entries(this.#read("unsent"));
      if (unsent) await this.#send(...unsent, true);
      else this.#remote = (await fetchWork())?.lessons ?? [];
      if (!this.#isClosed) this.#changed();
    };
    const again = () => this.#followUp();
    this.#timer = setTimeout(() => void ask().then(again, again), ASK_AGAIN_MS);
  }

  /** @param {string} lesson */
  #recordOf(lesson) {
    return this.#remote?.find((record) => record.lesson === lesson);
  }

  /** @param {"cleared" | "unsent"} list @returns {Record<string, any>} By lesson. */
  #read(list) {
    return JSON.parse(saved.get(`${list}.${this.#key}`) ?? "{}");
  }

  /** @param {"cleared" | "unsent"} list @param {string} lesson @param {unknown} value */
  #write(list, lesson, value) {
    saved.set(`${list}.${this.#key}`, JSON.stringify({ ...this.#read(list), [lesson]: value }));
  }
}
