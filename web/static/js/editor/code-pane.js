/** The editor's code, with its draft, its file's buttons and the help on fields. */
/** @import { Site, Starter } from "../types.js" */
/** @import { CodeBox } from "./code.js" */
/** @import { Bot, GameFields, ServerDraft, Work } from "./types.js" */

import { when } from "../league/page.js";
import { button, el } from "../ui/dom.js";
import { openCodeBox } from "./code.js";
import { fieldsAt } from "./completion.js";
import { Draft } from "./draft.js";
import { describeFields, fieldLine, readFields } from "./fields.js";
import { download, pickFile } from "./files.js";

const USUAL_HELP = "Ctrl-Space: fields. Esc, Tab: leave the code.";

export class CodePane {
  /** @type {CodeBox | undefined} */
  box;
  /** @type {Draft | undefined} */
  draft;
  /** @type {Starter | undefined} Of the game and language whose code is in the box. */
  #starter;
  /** @type {GameFields} */
  #fields = { seen: [], action: [] };
  #firstCode = "";
  #fileName = el("b", "");
  #savedWhere = el("span", "faint grow");
  #notice = el("div", { className: "notice row", role: "alert" });
  #boxSlot = el("div", "code-slot");
  #fieldHelp = el("p", "field-help grow", USUAL_HELP);
  #fieldList = el("section", { className: "fields", ariaLabel: "Fields", tabIndex: 0 });
  #fieldsButton = button("Fields", () => this.#showFields(this.#fieldList.hidden));

  /** @param {HTMLElement[]} actions The buttons under the code. */
  constructor(actions) {
    const fileButtons = [
      this.#fieldsButton,
      button("Start again", () => this.#startAgain()),
      button("Open", () => this.#openFile()),
      button("Download", () => void this.#download()),
    ];
    this.#showFields(false);
    this.element = el(
      "section",
      { className: "code-pane", ariaLabel: "Code" },
      el("div", "bar row", this.#fileName, this.#savedWhere, el("div", "row", ...fileButtons)),
      this.#notice,
      this.#fieldList,
      this.#boxSlot,
      el("div", "bar row", this.#fieldHelp, el("div", "row actions", ...actions)),
    );
  }

  /** @param {Site} site */
  async open(site) {
    this.box = await openCodeBox(this.#boxSlot, site.has_code_editor, {
      edited: () => this.box && this.draft?.edit(this.box.text()),
      fieldsAfter: (before) => fieldsAt(this.#fields, this.#starter?.language ?? "", before),
      pointedAt: (field) =>
        this.#fieldHelp.replaceChildren(...(field ? fieldLine(field) : [USUAL_HELP])),
    });
  }

  /**
   * Shows the author's code for a starter's game and language.
   * @param {Starter} starter @param {string} firstCode For an author who has none.
   * @param {string} entrant @param {Work | undefined} work
   */
  show(starter, firstCode, entrant, work) {
    const { game, language } = starter;
    this.draft?.close();
    [this.#starter, this.#firstCode] = [starter, firstCode];
    this.#fields = readFields(starter.schemas);
    this.#fieldList.replaceChildren(...describeFields(this.#fields, language));
    this.#fileName.textContent = starter.bot_file;
    this.#savedWhere.textContent = "";
    this.#notice.replaceChildren();
    this.draft = new Draft({ game, language, entrant }, work, {
      replaced: (code) => this.box?.replace(code),
      saved: (text, isProblem) => {
        this.#savedWhere.textContent = text;
        this.#savedWhere.classList.toggle("alarm", isProblem);
      },
      conflicted: (other) => this.#showConflict(other),
    });
    this.box?.show(this.draft.open(firstCode), language);
    if (work?.newest) this.#mention(work.newest, language);
  }

  /** @returns {Bot | undefined} */
  bot() {
    if (!this.#starter || !this.box) return undefined;
    const { game, language, files, bot_file } = this.#starter;
    const code = this.box.text();
    return { game, language, code, files: { ...files, [bot_file]: code } };
  }

  close() {
    this.draft?.close();
    this.box?.close();
  }

  /** @param {string} text @param {Record<string, () => void>} choices */
  #ask(text, choices) {
    const buttons = Object.entries(choices).map(([label, act]) =>
      button(label, () => {
        this.#notice.replaceChildren();
        act();
        this.#fieldsButton.focus();
      }),
    );
    this.#notice.replaceChildren(el("p", "grow", text), ...buttons);
  }

  /** @param {ServerDraft} other */
  #showConflict(other) {
    this.#ask(`You saved other code on another computer, on ${when(other.saved_at)}.`, {
      "Show that code": () => this.draft?.adopt(other),
      "Keep this code": () => this.draft?.keep(other),
    });
  }

  /** Says so if the submitted bot is not the one in the editor. @param {NonNullable<Work["newest"]>} newest @param {string} language */
  #mention({ version, code, ...newest }, language) {
    if (version === this.draft?.baseVersion) return;
    const text = `Your newest submitted bot is version ${version}, and it is not this code.`;
    if (code === null || newest.language !== language) return this.#ask(text, { OK: () => {} });
    const open = () => {
      this.box?.replace(code);
      this.draft?.goOnFrom(version);
    };
    this.#ask(text, { [`Open version ${version}`]: open, "Keep this code": () => {} });
  }

  /** @param {boolean} isShown */
  #showFields(isShown) {
    this.#fieldList.hidden = !isShown;
    this.#fieldsButton.ariaExpanded = String(isShown);
  }

  #startAgain() {
    if (this.#starter && confirm("Replace your code with the starter? Undo brings it back."))
      this.box?.replace(this.#firstCode);
  }

  #openFile() {
    const [starter, complain] = [this.#starter, this.#complain.bind(this)];
    if (starter) pickFile(starter.bot_file, (code) => this.box?.replace(code), complain);
  }

  async #download() {
    const bot = this.bot();
    if (bot && this.#starter)
      await download(bot, this.#starter.bot_file, (text) => this.#complain(text));
  }

  /** @param {string} text */
  #complain(text) {
    // A conflict's question must stay until it is answered.
    if (this.#notice.childElementCount > 2) alert(text);
    else this.#ask(text, { OK: () => {} });
  }
}
