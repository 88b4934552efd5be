/** Writes any value for `console.log`. */

const MAX_DEPTH = 6;

/** @param {unknown} value */
export function describe(value) {
  return typeof value === "string" ? value : describeInside(value, []);
}

/** @param {unknown} value @param {object[]} holders The objects that it lies in. @returns {string} */
function describeInside(value, holders) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return `[function ${value.name}]`;
  if (typeof value !== "object" || value === null) return String(value);
  if ([Error, Date, RegExp, Promise].some((kind) => value instanceof kind)) return String(value);
  if (holders.includes(value)) return "[circular]";
  if (holders.length === MAX_DEPTH) return "…";

  const inner = (/** @type {unknown} */ item) => describeInside(item, [...holders, value]);
  const pairs = (/** @type {[unknown, unknown][]} */ entries, /** @type {string} */ sign) =>
    entries.map(([key, item]) => inner(key) + sign + inner(item)).join(", ");
  if (value instanceof Map) return `Map {${pairs([...value], " => ")}}`;
  if (value instanceof Set) return `Set {${[...value].map(inner).join(", ")}}`;
  if (Array.isArray(value) || ArrayBuffer.isView(value))
    return `[${Object.values(value).map(inner).join(", ")}]`;
  return `{${pairs(Object.entries(value), ": ")}}`;
}
