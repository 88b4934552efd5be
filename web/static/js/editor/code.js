/** The box in which code is edited: Ace, or a text area where the build had no npm. */

import { el } from "../ui/dom.js";

/**
 * @typedef {object} CodeBox
 * @property {(text: string, language: string) => void} show Starts afresh, with nothing to undo.
 * @property {(text: string) => void} replace Can be undone.
 * @property {() => string} text
 * @property {(line: number) => void} goTo Counts from 1.
 * @property {() => void} close
 */

const LABEL = "Your bot's code";
/** @type {Record<string, string>} Ace's names, where they are not ours. */
const MODES = { c: "c_cpp", cpp: "c_cpp" };
const ABSENT_COMMANDS = ["showSettingsMenu", "openCommandPalette", "gotoline"];
const THEME = { cssClass: "ace-botliga", isDark: true };

/** @type {Promise<typeof import("ace-builds")> | undefined} */
let loading;

/** @param {HTMLElement} element */
function load(element) {
  return new Promise((onload, onerror) => {
    document.head.prepend(Object.assign(element, { onload, onerror }));
  });
}

async function loadAce() {
  await Promise.all([
    load(el("link", { rel: "stylesheet", href: "ace/ace.css" })),
    load(el("script", { src: "ace/ace.js" })),
  ]);
  /** @type {typeof import("ace-builds")} */
  const ace = Reflect.get(window, "ace");
  // The page's policy forbids the styles that Ace would insert.
  ace.config.set("useStrictCSP", true);
  ace.config.set("basePath", "ace");
  return ace;
}

/** @param {typeof import("ace-builds")} ace @param {HTMLElement} parent @param {() => void} edited @returns {CodeBox} */
function aceBox(ace, parent, edited) {
  const editor = ace.edit(parent.appendChild(el("div", "code")), {
    showPrintMargin: false,
    showFoldWidgets: false,
    displayIndentGuides: false,
    // Escape then frees the Tab key.
    enableKeyboardAccessibility: true,
    textInputAriaLabel: LABEL,
  });
  editor.renderer.setTheme(THEME);
  editor.renderer.setScrollMargin(8, 8, 0, 0);
  // These need parts of Ace that the server does not have.
  for (const command of ABSENT_COMMANDS) editor.commands.removeCommand(command);
  editor.on("change", edited);
  return {
    show(text, language) {
      const session = ace.createEditSession(text);
      session.setUseWorker(false);
      session.setUseWrapMode(true);
      session.setMode(`ace/mode/${MODES[language] ?? language}`);
      session.setTabSize(language === "javascript" ? 2 : 4);
      editor.setSession(session);
    },
    replace: (text) => void editor.setValue(text, -1),
    text: () => editor.getValue(),
    goTo(line) {
      editor.gotoLine(line, 0, false);
      editor.focus();
    },
    close: () => editor.destroy(),
  };
}

/** @param {HTMLElement} parent @param {() => void} edited @returns {CodeBox} */
function plainBox(parent, edited) {
  const area = el("textarea", {
    className: "code",
    ariaLabel: LABEL,
    spellcheck: false,
    autocapitalize: "off",
    wrap: "off",
    oninput: edited,
  });
  parent.append(area);
  return {
    show: (text) => void (area.value = text),
    replace(text) {
      area.focus();
      area.select();
      // Nothing newer keeps a text area's undo history.
      document.execCommand("insertText", false, text);
    },
    text: () => area.value,
    goTo(line) {
      const lines = area.value.split("\n").slice(0, line);
      const end = lines.join("\n").length;
      area.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
      area.focus();
    },
    close: () => area.remove(),
  };
}

/** @param {HTMLElement} parent @param {boolean} hasAce @param {() => void} edited */
export async function openCodeBox(parent, hasAce, edited) {
  const ace = hasAce ? await (loading ??= loadAce()).catch(() => undefined) : undefined;
  return ace ? aceBox(ace, parent, edited) : plainBox(parent, edited);
}
