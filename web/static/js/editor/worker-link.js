/** A worker that runs a bot's code. It answers calls in order, and is ended if one takes too long. */
/** @import { FromWorker, Print, SimulateReply } from "./types.js" */

/**
 * @typedef {object} Call
 * @property {object} message
 * @property {number} limitMs From when the worker begins it.
 * @property {string} ifTooSlow
 * @property {Print} print
 * @property {(json: string) => Promise<SimulateReply>} [simulate]
 * @typedef {Call & { done: (text: string) => void, fail: (error: Error) => void }} OpenCall
 */

export class WorkerLink {
  /** @type {Error | undefined} Why the worker has ended, if it has. */
  ending;
  /** @type {OpenCall[]} The worker is busy with the first. */
  #calls = [];
  /** @type {Call | undefined} A bot's timer may print between two calls. */
  #lastCall;
  /** @type {number | undefined} */
  #timer;
  /** The requests are answered one at a time, in order. */
  #simulations = Promise.resolve();
  #worker;

  /** @param {URL} script */
  constructor(script) {
    this.#worker = new Worker(script, { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.end(event.message || "Your bot could not be started. Is the server still running?");
    };
  }

  /** @param {Call} call @returns {Promise<string>} */
  call(call) {
    return new Promise((done, fail) => {
      if (this.ending) return fail(this.ending);
      if (this.#calls.push({ ...call, done, fail }) === 1) this.#watchFirstCall();
      this.#worker.postMessage(call.message);
    });
  }

  /** @param {string} why */
  end(why) {
    const ending = (this.ending ??= new Error(why));
    clearTimeout(this.#timer);
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#calls.splice(0).forEach((call) => call.fail(ending));
  }

  #watchFirstCall() {
    clearTimeout(this.#timer);
    const [call] = this.#calls;
    if (!call) return;
    this.#lastCall = call;
    this.#timer = setTimeout(() => this.end(call.ifTooSlow), call.limitMs);
  }

  /** @param {FromWorker} message */
  #hear(message) {
    if (message.kind === "log") return this.#lastCall?.print(message.text, message.isProblem);
    if (message.kind === "simulate") {
      this.#simulations = this.#simulations.then(() => this.#simulate(message.json));
      return;
    }
    const call = this.#calls.shift();
    this.#watchFirstCall();
    if (message.kind === "done") call?.done(message.text);
    else if (call) call.fail(new Error(message.text));
    else this.end(message.text);
  }

  /** @param {string} json */
  async #simulate(json) {
    if (!this.ending) this.#worker.postMessage({ reply: await this.#lastCall?.simulate?.(json) });
  }
}
