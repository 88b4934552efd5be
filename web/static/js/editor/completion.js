/** Guesses which fields can stand at a place in the code, from the text before it. */
/** @import { FieldHelp, GameFields } from "./types.js" */

const PATH = String.raw`[A-Za-z_]\w*(?:\.\w+)*`;
/** `a.b.`, `a.b["` or `a.b.get("`, once `asPaths` has rewritten the text. */
const OPEN_PATH = new RegExp(String.raw`(${PATH})(\.get\(["']|\[["']|\??\.)$`);
/** Variables that are taken for one of the robots or players. */
const ROBOT_NAMES = /^(me|robot|player|enemy|opponent|keeper|mate|other)$/;
const MAX_ASSIGNMENTS_FOLLOWED = 4;

/**
 * @param {GameFields} fields @param {string} language
 * @param {string} before All of the code, up to the start of the word.
 * @returns {FieldHelp[]}
 */
export function fieldsAt(fields, language, before) {
  const code = asPaths(before);
  const lastLine = code.slice(code.lastIndexOf("\n") + 1);
  const [, path, opener] = lastLine.match(OPEN_PATH) ?? [];
  const isQuoted = /["']$/.test(before);
  if (language === "python" && !isQuoted) return [];
  if (!path) return keysAt(fields, code);
  return fieldsOf(fields, path, code, 0) ?? (opener.endsWith(".") ? [] : everyField(fields.seen));
}

/** Writes `a["b"][0]["c"]` as `a.b.c`. @param {string} code */
function asPaths(code) {
  const index = /(?<=[\w\]])\[[^[\]"'\n]*\]/g;
  return code
    .replace(/(?<=[\w\]])\[["'](\w+)["']\]/g, ".$1")
    .replace(index, "")
    .replace(index, "");
}

/**
 * What lies inside `path`, if that is known.
 * @param {GameFields} fields @param {string} path @param {string} code @param {number} depth
 * @returns {FieldHelp[] | undefined}
 */
function fieldsOf(fields, path, code, depth) {
  const [variable, ...names] = path.split(".");
  let inside = fieldsOfVariable(fields, variable, code, depth);
  for (const name of names) inside = childrenOf(inside, name);
  return inside;
}

/** @param {GameFields} fields @param {string} variable @param {string} code @param {number} depth */
function fieldsOfVariable(fields, variable, code, depth) {
  if (variable === "seen" || variable === code.match(/\b(?:bl_)?act\s*\((\w+)/)?.[1])
    return fields.seen;
  if (variable === "action") return fields.action;
  const name = ROBOT_NAMES.test(variable) ? "robots" : variable;
  const byName =
    childrenOf(fields.seen, name) ?? childrenOf(fields.seen, name.replace("robots", "players"));
  if (byName || depth === MAX_ASSIGNMENTS_FOLLOWED) return byName;
  const assignment = new RegExp(String.raw`\b${variable}(?:\s*=\s*| in | of )(${PATH})`, "g");
  const source = [...code.matchAll(assignment)].at(-1)?.[1];
  return source ? fieldsOf(fields, source, code, depth + 1) : undefined;
}

/** The keys of the action that is being written out, as in `return {"shoot": {"`. @param {GameFields} fields @param {string} code */
function keysAt(fields, code) {
  if (!/[{,]\s*["']?$/.test(code.slice(-200))) return [];
  const brace = openBraceIn(code);
  if (brace === undefined) return [];
  const lead = code.slice(Math.max(0, brace - 200), brace);
  if (/(\breturn|\baction\b[^=\n.]*=)\s*$/.test(lead)) return fields.action;
  const name = lead.match(/(\w+)["']?\s*[:=]\s*\[?\s*$/)?.[1].toLowerCase() ?? "";
  const holders = everyField(fields.action, (field) => field.children.length > 0);
  return childrenOf(holders, name) ?? [];
}

/** The index of the innermost bracket that is still open, if it is a `{`. @param {string} code */
function openBraceIn(code) {
  let closed = 0;
  for (let index = code.length - 1; index >= 0; index--) {
    if (")]}".includes(code[index])) closed++;
    else if ("([{".includes(code[index]) && closed-- === 0)
      return code[index] === "{" ? index : undefined;
  }
}

/** @param {FieldHelp[] | undefined} fields @param {string} name */
function childrenOf(fields, name) {
  return fields?.find((field) => field.name === name)?.children;
}

/** At any depth, one for each name. @param {FieldHelp[]} fields @param {(field: FieldHelp) => boolean} [isWanted] */
function everyField(fields, isWanted = () => true) {
  /** @type {(list: FieldHelp[]) => FieldHelp[]} */
  const flatten = (list) => [...list, ...list.flatMap((field) => flatten(field.children))];
  const all = flatten(fields).filter(isWanted);
  return all.filter((field) => all.find((first) => first.name === field.name) === field);
}
