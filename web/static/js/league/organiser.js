/** The organiser's card: invitations, imports, and who is in. */
/** @import { Entrant, Organising, Row } from "./types.js" */

import { publicLink } from "../address.js";
import { routeTo } from "../route.js";
import { session } from "../store.js";
import { button, el, field, showTrouble, showWhenChanged } from "../ui/dom.js";
import { invite, shutOut } from "./api.js";
import { Importing } from "./importing.js";
import { attempt, botLink, card, table, tableRow } from "./page.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

export class Organiser {
  shortcut = button("Entrants", () => this.element.scrollIntoView());
  #names = el("textarea", { rows: 4, placeholder: "ada\nbob" });
  #links = el("textarea", { rows: 4, readOnly: true, onfocus: () => this.#links.select() });
  #linksField = field("Their links, which are shown only now", this.#links);
  #problems = el("div", { className: "alarm", role: "alert" });
  #entrants = el("div", "");
  #importing;
  #refresh;

  /** @param {() => unknown} refresh */
  constructor(refresh) {
    this.#refresh = refresh;
    this.#importing = new Importing(refresh);
    const warning = el(
      "p",
      "alarm",
      `Links made here begin with ${publicLink("").host}, and work on this computer only. For other computers, first open this page by this machine's name.`,
    );
    warning.hidden = !LOOPBACK.test(publicLink("").hostname);
    const inviting = el(
      "div",
      "stack",
      warning,
      field("Names to invite, one a line", this.#names),
      button("Invite", () => this.#inviteTyped(), "primary"),
      this.#problems,
      this.#linksField,
      el("p", "faint", "Each link is its entrant's key, so give it to nobody else."),
    );
    this.element = card(
      "Entrants",
      el("div", "columns", this.#entrants, inviting),
      this.#importing.element,
    );
    this.element.hidden = this.shortcut.hidden = this.#linksField.hidden = true;
  }

  /** @param {Organising | null} organising @param {Row[]} ranking */
  show(organising, ranking) {
    this.element.hidden = this.shortcut.hidden = !organising;
    if (organising) this.#importing.resume();
    if (!organising && session.get("admin")) {
      showTrouble(
        "This admin token is wrong, or from an earlier start. Use the address that the server printed.",
      );
    }
    const entrants = organising?.entrants ?? [];
    const versions = new Map(ranking.map((row) => [row.entrant, row.version]));
    showWhenChanged(this.#entrants, [entrants, [...versions]], () => [
      entrants.length
        ? table(
            ["Name", "Bot", "Link", ""],
            entrants.map((entrant) => this.#row(entrant, versions.get(entrant.id))),
            "roll",
          )
        : el("p", "faint", "Nobody has been invited."),
    ]);
  }

  /** @param {Entrant} entrant @param {number | undefined} version */
  #row({ id, name, has_token, is_retired }, version) {
    /** @param {string} text @param {string} question @param {() => Promise<unknown>} work */
    const action = (text, question, work) =>
      button(text, () => confirm(question) && this.#do(work));
    const renew = action("New link", `Give ${name} a new link? An older one stops working.`, () =>
      this.#invite([name], true),
    );
    const revoke = action("Revoke", `Stop ${name}'s link? The bot plays on.`, () =>
      shutOut(id, "revoke"),
    );
    const retire = action("Retire", `Take ${name} out of the table and of later cups?`, () =>
      shutOut(id, "retire"),
    );
    [revoke.disabled, retire.disabled] = [!has_token, is_retired];
    const bot = is_retired ? "Retired" : version ? `Version ${version}` : "None yet";
    const link = has_token ? "Issued" : "None";
    return tableRow([botLink(id, name), bot, link, el("span", "row", renew, revoke, retire)]);
  }

  #inviteTyped() {
    const names = this.#names.value.split("\n").map((name) => name.trim());
    this.#do(async () => {
      const refused = await this.#invite(names.filter(Boolean), false);
      this.#names.value = refused.join("\n");
    });
  }

  /** Returns the names that were refused. @param {string[]} names @param {boolean} replacesTokens */
  async #invite(names, replacesTokens) {
    const invitations = await invite(names, replacesTokens);
    for (const { name, token } of invitations) {
      if (!token) continue;
      // The link comes first, so that no spreadsheet takes a pasted line for a formula.
      this.#links.value += `${publicLink(routeTo({ token }))}  ${name}\n`;
      this.#linksField.hidden = false;
    }
    const refused = invitations.filter(({ problem }) => problem);
    this.#problems.replaceChildren(
      ...invitations
        .filter(({ problem, warning }) => problem || warning)
        .map(({ name, problem, warning }) => el("p", "", `${name}: ${problem ?? warning}`)),
    );
    return refused.map(({ name }) => name);
  }

  /** @param {() => Promise<unknown>} work */
  #do(work) {
    void attempt(work).then(this.#refresh);
  }
}
