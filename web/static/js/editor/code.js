/** The box in which code is edited: Ace, or a text area where the build had no npm. */
/** @import { FieldHelp } from "./types.js" */

import { el } from "../ui/dom.js";

/**
 * @typedef {object} CodeBox
 * @property {(text: string, language: string) => void} show Starts afresh, with nothing to undo.
 * @property {(text: string) => void} replace Can be undone.
 * @property {() => string} text
 * @property {(line: number) => void} goTo Counts from 1.
 * @property {(line: number | undefined) => void} markError Until the next change.
 * @property {() => void} close
 *
 * @typedef {object} CodeListener
 * @property {() => void} edited
 * @property {(before: string) => FieldHelp[]} fieldsAfter Those that can follow this code.
 * @property {(field: FieldHelp | undefined) => void} pointedAt The cursor has moved.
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
  await load(el("script", { src: "ace/ext-language_tools.js" }));
  return ace;
}

/** The fields that fit the word at `index`, and that word. @param {CodeListener} listener @param {string} text @param {number} index */
function wordAt(listener, text, index) {
  let start = index;
  while (/\w/.test(text[start - 1] ?? "")) start--;
  const word = text.slice(start).match(/^\w*/)?.[0];
  return { word, fields: listener.fieldsAfter(text.slice(0, start)) };
}

/** @param {CodeListener} listener @param {string} text @param {number} index */
function pointAt(listener, text, index) {
  const { word, fields } = wordAt(listener, text, index);
  listener.pointedAt(fields.find((field) => field.name === word));
}

/** @param {import("ace-builds").Editor} editor @param {CodeListener} listener */
function explainFields(editor, listener) {
  const cursor = () => editor.session.doc.positionToIndex(editor.getCursorPosition());
  editor.setOptions({ enableBasicAutocompletion: true, enableLiveAutocompletion: true });
  editor.completers = [
    {
      triggerCharacters: ['"', "'", "."],
      getCompletions(_editor, _session, _position, _prefix, give) {
        const { fields } = wordAt(listener, editor.getValue(), cursor());
        const completions = fields.map(({ name, kind, description }, index) => ({
          value: name,
          score: -index,
          docText: `${name}: ${kind}\n${description}`,
        }));
        give(null, completions);
      },
    },
  ];
  editor.on("changeSelection", () => pointAt(listener, editor.getValue(), cursor()));
}

/** @param {typeof import("ace-builds")} ace @param {HTMLElement} parent @param {CodeListener} listener @returns {CodeBox} */
function aceBox(ace, parent, listener) {
  const editor = ace.edit(parent.appendChild(el("div", "code")), {
    showPrintMargin: false,
    showFoldWidgets: false,
    displayIndentGuides: false,
    // Escape then frees the Tab key.
    enableKeyboardAccessibility: true,
    textInputAriaLabel: LABEL,
  });
  // The line numbers hold nothing to press, so Tab need not stop there.
  editor.container.querySelector(".ace_gutter")?.setAttribute("tabindex", "-1");
  editor.renderer.setTheme(THEME);
  editor.renderer.setScrollMargin(8, 8, 0, 0);
  // These need parts of Ace that the server does not have.
  for (const command of ABSENT_COMMANDS) editor.commands.removeCommand(command);
  explainFields(editor, listener);
  /** @type {number | undefined} */
  let errorMarker;
  const markError = (/** @type {number | undefined} */ line) => {
    if (errorMarker !== undefined) editor.session.removeMarker(errorMarker);
    errorMarker = undefined;
    if (line === undefined) return;
    const range = new ace.Range(line - 1, 0, line - 1, Infinity);
    errorMarker = editor.session.addMarker(range, "error-line", "fullLine");
    editor.scrollToLine(line - 1, true, false);
  };
  editor.on("change", () => {
    markError(undefined);
    // A replacement is two changes, and between them the text is empty.
    queueMicrotask(listener.edited);
  });
  return {
    show(text, language) {
      const session = ace.createEditSession(text);
      session.setUseWorker(false);
      session.setUseWrapMode(true);
      session.setMode(`ace/mode/${MODES[language] ?? language}`);
      session.setTabSize(language === "javascript" ? 2 : 4);
      editor.setSession(session);
    },
    replace(text) {
      const cursor = editor.getCursorPosition();
      editor.setValue(text, -1);
      editor.moveCursorToPosition(cursor);
    },
    markError,
    text: () => editor.getValue(),
    goTo(line) {
      editor.gotoLine(line, 0, false);
      editor.focus();
    },
    close: () => editor.destroy(),
  };
}

/** @param {HTMLElement} parent @param {CodeListener} listener @returns {CodeBox} */
function plainBox(parent, listener) {
  const area = el("textarea", {
    className: "code",
    ariaLabel: LABEL,
    spellcheck: false,
    autocapitalize: "off",
    wrap: "off",
    oninput: listener.edited,
  });
  area.onkeyup = area.onclick = () => pointAt(listener, area.value, area.selectionStart);
  parent.append(area);
  return {
    show: (text) => void (area.value = text),
    replace(text) {
      area.focus();
      area.select();
      // Nothing newer keeps a text area's undo history.
      if (document.execCommand("insertText", false, text)) return;
      // That does nothing in a tab that is not shown.
      area.value = text;
      listener.edited();
    },
    markError: () => undefined,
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

/** @param {HTMLElement} parent @param {boolean} hasAce @param {CodeListener} listener */
export async function openCodeBox(parent, hasAce, listener) {
  const ace = hasAce ? await (loading ??= loadAce()).catch(() => undefined) : undefined;
  return ace ? aceBox(ace, parent, listener) : plainBox(parent, listener);
}
