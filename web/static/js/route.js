/** The part of the address after `#`, which says what is on the screen. */
/** @import { Params } from "./types.js" */

import { gameNamed } from "./games/index.js";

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
