/** The editor's help: the fields of a game's observation and action, from their JSON Schemas. */
/** @import { Schema } from "../types.js" */
/** @import { FieldHelp, GameFields } from "./types.js" */

import { el } from "../ui/dom.js";

/** @type {(name: string, kind: string, description: string, children?: FieldHelp[]) => FieldHelp} */
const help = (name, kind, description, children = []) => ({ name, kind, description, children });

/** Every game's action may have it, so it is in no game's schema. */
const DEBUG = help("debug", "list", "Shapes to draw on the field. Only you see them.", [
  help("at", "[x, y]", "Where the shape is."),
  help("to", "[x, y]", "Makes it a line to this place."),
  help("r", "integer", "Makes it a circle with this radius."),
  help("text", "string", "A label."),
  help("color", "string", 'A colour, such as "red".'),
  help("chart", "string", "In place of a shape, names a chart in the Analysis panel."),
  help("value", "number", "This turn's value in that chart."),
]);

/** @type {Record<string, [string, string][]>} What else a bot can use, by language. */
const TOOLS = {
  python: [
    ['print("x is", x)', "Writes a line in the log."],
    ['return {"debug": [{"at": [x, y], "r": 300}]}', "Draws a circle in the replay."],
    ["from botliga_main import param, simulate", "Gives you the next two functions."],
    ['simulate([{"turns": 20, "plans": {seen["you"]: [action]}}])', "Asks what would happen."],
    ['param("speed", 800)', "A number that botliga tune can vary. Here it is 800."],
  ],
  javascript: [
    ['console.log("x is", x)', "Writes a line in the log."],
    ["return { debug: [{ at: [x, y], r: 300 }] }", "Draws a circle in the replay."],
    ["await simulate([{ turns: 20, plans: { [seen.you]: [action] } }])", "Asks what would happen."],
    ['param("speed", 800)', "A number that botliga tune can vary. Here it is 800."],
  ],
};

/** @param {Schema[]} schemas The observation's and the action's. @returns {GameFields} */
export function readFields([seen, action]) {
  return { seen: childrenOf(seen, seen), action: [...childrenOf(action, action), DEBUG] };
}

/** @param {GameFields} fields @param {string} language */
export function describeFields({ seen, action }, language) {
  const tools = (TOOLS[language] ?? []).map(([code, text]) =>
    el("li", "", el("code", "", code), ` ${text}`),
  );
  return [
    el("h2", "", "What your bot sees"),
    fieldList(seen),
    el("h2", "", "What it answers"),
    fieldList(action),
    ...(tools.length ? [el("h2", "", "What else it can do"), el("ul", "", ...tools)] : []),
  ];
}

/** @param {FieldHelp} field */
export function fieldLine({ name, kind, description }) {
  return [el("code", "", name), el("span", "faint", ` ${kind} `), description];
}

/** @param {FieldHelp[]} fields @returns {HTMLElement} */
function fieldList(fields) {
  const items = fields.map((field) => {
    if (field.children.length === 0) return el("li", "", ...fieldLine(field));
    const summary = el("summary", "", ...fieldLine(field));
    return el("li", "", el("details", "", summary, fieldList(field.children)));
  });
  return el("ul", "", ...items);
}

/** Where there are several forms, it gives the fields of all. @param {Schema} schema @param {Schema} root @returns {FieldHelp[]} */
function childrenOf(schema, root) {
  const forms = [schema, ...(schema.oneOf ?? [])];
  const all = forms.flatMap((form) => Object.entries(form.properties ?? {}));
  return [...new Set(all.map(([name]) => name))].map((name) => {
    const sameName = all.filter(([other]) => other === name).map(([, field]) => field);
    const own = resolve(sameName[0], root);
    const description = sameName[0].description ?? own.description ?? "";
    return help(
      name,
      kindOf(sameName.length > 1 && own.const ? { oneOf: sameName } : own),
      description.replace(/See \[`.*`\]\.|[[\]`]/g, ""),
      childrenOf(own.items ? resolve(own.items, root) : own, root),
    );
  });
}

/** Looks through a reference, and through "or null". @param {Schema} schema @param {Schema} root */
function resolve(schema, root) {
  const first = schema.anyOf?.[0] ?? schema;
  return root.$defs?.[first.$ref?.split("/").pop() ?? ""] ?? first;
}

/** @param {Schema} schema */
function kindOf(schema) {
  const words = schema.enum ?? schema.oneOf?.flatMap((option) => option.enum ?? option.const ?? []);
  if (words?.length) return words.map((word) => JSON.stringify(word)).join(" or ");
  return [schema.type ?? []].flat().join(" or ").replace("array", "list");
}
