/** The editor's help: the fields of a game's observation and action, from their JSON Schemas. */
/** @import { Schema } from "../types.js" */

import { el } from "../ui/dom.js";

/** @param {Schema[]} schemas The observation's and the action's. */
export function describeFields([observation, action]) {
  return [
    el("h3", "", "What your bot sees"),
    fieldList(observation, observation),
    el("h3", "", "What it answers"),
    fieldList(action, action),
  ];
}

/** @param {Schema} schema @param {Schema} root @returns {HTMLElement} */
function fieldList(schema, root) {
  const items = Object.entries(schema.properties ?? {}).map(([name, field]) => {
    const own = resolve(field, root);
    const inner = own.items ? resolve(own.items, root) : own;
    const description = (field.description ?? "").replace(/See \[`.*`\]\.|[[\]`]/g, "");
    const line = [el("code", "", name), el("span", "faint", ` ${kindOf(own)} `), description];
    if (!inner.properties) return el("li", "", ...line);
    return el("li", "", el("details", "", el("summary", "", ...line), fieldList(inner, root)));
  });
  return el("ul", "", ...items);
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
  return [schema.type ?? []].flat().join(" or ");
}
