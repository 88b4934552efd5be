/** The organiser's card of entrants: invitations, imports, and who is in. */
/** @import { Organising } from "./types.js" */

import { publicLink } from "../address.js";
import { button, el, field, showWhenChanged } from "../ui/dom.js";
import { invite, shutOut } from "./api.js";
import { Importing } from "./importing.js";
import { Links } from "./links.js";
import { actionButton, botLink, card, table, tableRow } from "./page.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** A row from a spreadsheet gives its cells as one name, without any email address. @param {string} line */
function nameIn(line) {
  const cells = line
    .split("\t")
    .map((cell) => cell.trim())
    .filter(Boolean);
  const others = cells.filter((cell) => !/^\S+@\S+\.\S+$/.test(cell));
  return (others.length ? others : cells).join(" ").normalize();
}

export class Organiser {
  shortcut = button("Entrants", () => this.element.scrollIntoView());
  links = new Links();
  #names = el("textarea", { rows: 4, placeholder: "ada\nbob" });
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
      actionButton("Invite", () => this.#inviteTyped(), "primary"),
      this.#problems,
      this.links.element,
      el("p", "faint", "Each link is its entrant's key, so give it to nobody else."),
    );
    this.element = card(
      "Entrants",
      el("div", "columns", this.#entrants, inviting),
      this.#importing.element,
    );
    this.element.hidden = this.shortcut.hidden = true;
  }

  /** @param {Organising | null} organising */
  show(organising) {
    this.element.hidden = this.shortcut.hidden = !organising;
    if (organising) this.#importing.resume();
    const entrants = organising?.page.rows ?? [];
    showWhenChanged(this.#entrants, entrants, () => [
      entrants.length
        ? table(
            ["Name", "Bot", "Link", ""],
            entrants.map((it) => this.#row(it)),
            "roll entrants",
          )
        : el("p", "faint", "Nobody is here."),
    ]);
  }

  /** @param {Organising["page"]["rows"][number]} entrant */
  #row({ id, name, has_token, is_retired, version }) {
    /** @param {string} text @param {string} question @param {() => Promise<unknown>} work */
    const action = (text, question, work) =>
      actionButton(text, async () => confirm(question) && work().then(this.#refresh));
    const shut = (/** @type {"revoke" | "retire"} */ how) => () =>
      shutOut(id, how).then(() => this.links.set(name));
    const renew = action(
      "New link",
      `Give ${name} a new link? Older ones stop working, and so do team-mates' links.`,
      async () => {
        await this.#invite([name], true);
        this.links.element.scrollIntoView({ block: "nearest" });
      },
    );
    const revoke = action("Revoke", `Stop ${name}'s link? The bot plays on.`, shut("revoke"));
    const retire = action(
      "Retire",
      `Take ${name} off the ladder, and out of the table and later cups?`,
      shut("retire"),
    );
    [revoke.disabled, retire.disabled] = [!has_token, is_retired];
    const bot = is_retired ? "Retired" : version ? `Version ${version}` : "None yet";
    const link = has_token ? "Issued" : "None";
    return tableRow([botLink(id, name), bot, link, el("span", "row", renew, revoke, retire)]);
  }

  async #inviteTyped() {
    const names = this.#names.value.split("\n").map(nameIn).filter(Boolean);
    if (names.length === 0) return;
    this.#names.value = (await this.#invite(names, false)).join("\n");
    this.#refresh();
  }

  /** Returns the names that were refused. @param {string[]} names @param {boolean} replacesTokens */
  async #invite(names, replacesTokens) {
    const invitations = await invite(names, replacesTokens);
    for (const { name, token } of invitations) if (token) this.links.set(name, token);
    this.#problems.replaceChildren(
      ...invitations
        .filter(({ problem, warning }) => problem || warning)
        .map(({ name, problem, warning }) => el("p", "", `${name}: ${problem ?? warning}`)),
    );
    return invitations.filter(({ problem }) => problem).map(({ name }) => name);
  }
}
