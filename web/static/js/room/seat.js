/** The secret with which a person takes their seat back, after a reload or from a new tab. */

import { playerName, randomHex, saved, session } from "../store.js";

/** @typedef {{ room: string, name: string, id: string }} HeldSeat */

const MAX_REMEMBERED = 10;

/** This tab's seat in `room`, or else one that was left open under this name, or a new one. @param {string} room */
export function claimSeat(room) {
  /** @type {HeldSeat | null} */
  const ofThisTab = JSON.parse(session.get("seat") || "null");
  return ofThisTab?.room === room ? ofThisTab : keepSeat(rememberedSeat(room) ?? newSeat(room));
}

/** People who share a computer have their own names, and so their own seats. @param {string} room */
export function rememberedSeat(room) {
  return remembered().find((seat) => seat.room === room && seat.name === playerName());
}

/** @param {string} room @returns {HeldSeat} */
export function newSeat(room) {
  return { room, name: playerName(), id: randomHex(16) };
}

/** @param {HeldSeat} seat */
export function keepSeat(seat) {
  const others = remembered().filter(({ id }) => id !== seat.id);
  saved.set("seats", JSON.stringify([...others, seat].slice(-MAX_REMEMBERED)));
  session.set("seat", JSON.stringify(seat));
  return seat;
}

/** @param {HeldSeat} seat */
export function forgetSeat(seat) {
  saved.set("seats", JSON.stringify(remembered().filter(({ id }) => id !== seat.id)));
}

/** This tab is no longer in a room. Another tab may still have the seat. */
export function leaveRoom() {
  session.set("seat", "");
}

/** @returns {HeldSeat[]} The oldest first. */
function remembered() {
  return JSON.parse(saved.get("seats") ?? "[]");
}
