/** The part of the address after `#`, which says what is on the screen. */
/** @import { Params } from "./types.js" */

import { gameNamed } from "./games/index.js";
import { playerName, randomHex } from "./store.js";

/** @returns {Params} */
export function parseRoute() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** @param {Params} params */
export function routeTo(params) {
  return `#${new URLSearchParams(params).toString()}`;
}

/**
 * Where a person goes to take a seat. Rumble's way leads through the garage.
 * @param {string} room
 * @param {Params} params
 */
export function routeToSeat(room, params) {
  return routeTo({ [gameNamed(params.game).hasGarage ? "garage" : "play"]: room, ...params });
}

/** Such as `ada-3f9c`. It keeps only letters and digits, so it fits in a name's 32 bytes. */
export function newRoomName() {
  const letters = playerName().match(/[\p{L}\p{N}]/gu) ?? [];
  const stem = letters.filter((letter) => letter.length === 1).slice(0, 8);
  return `${stem.join("") || "room"}-${randomHex(2)}`;
}
