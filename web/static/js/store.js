/** What the browser remembers. A browser that forbids storage remembers until the page closes. */

/** @param {() => Storage} storage */
function store(storage) {
  /** @type {Map<string, string>} */
  const fallback = new Map();
  return {
    /** @param {string} key */
    get(key) {
      try {
        return fallback.get(key) ?? storage().getItem(`botliga.${key}`) ?? undefined;
      } catch {
        return fallback.get(key);
      }
    },
    /** Returns whether the value will outlast the page. @param {string} key @param {string} value */
    set(key, value) {
      try {
        storage().setItem(`botliga.${key}`, value);
        fallback.delete(key);
      } catch {
        fallback.set(key, value);
      }
      return !fallback.has(key);
    },
    /** Tells of each value that another tab sets. @param {string} key @param {(value: string) => void} tell @param {AbortSignal} signal */
    watch(key, tell, signal) {
      const hear = (/** @type {StorageEvent} */ event) => {
        const value = event.key === `botliga.${key}` ? storage().getItem(event.key) : null;
        if (value !== null) tell(value);
      };
      addEventListener("storage", hear, { signal });
    },
  };
}

/** Values that are kept until the user clears them. */
export const saved = store(() => localStorage);
/** Values that are kept for this tab, through a reload. */
export const session = store(() => sessionStorage);

const SWITCH_DEFAULTS = { sound: true, music: false, numbers: true, chat: true, solid: true };
/** @typedef {keyof typeof SWITCH_DEFAULTS} Switch */

/** @param {Switch} name */
export function isOn(name) {
  return (saved.get(name) ?? String(SWITCH_DEFAULTS[name])) === "true";
}

/** @param {Uint8Array} bytes */
export function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {number} length In bytes. */
export function randomHex(length) {
  return toHex(crypto.getRandomValues(new Uint8Array(length)));
}

export function playerName() {
  return saved.get("name") || "guest";
}

/**
 * Where the editor keeps its text. Entrants who share a computer each have their own.
 * @param {string} game @param {string} language @param {string} [entrant]
 */
export function draftKey(game, language, entrant = "") {
  return `draft.${game}.${language}.${entrant}`;
}
