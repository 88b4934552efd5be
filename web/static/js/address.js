/** The server's address, as links and commands for other people must give it. */
/** @import { Site } from "./types.js" */

let page = new URL(".", location.href);
let hasUdp = true;

/** @param {Site} site */
export function learnAddress(site) {
  if (site.public_url) page = new URL(`${site.public_url}/`);
  hasUdp = site.has_udp;
}

/** A whole link to a route, such as `#league`. @param {string} route */
export function publicLink(route) {
  return new URL(route, page);
}

/** As `--server` takes it. The rule is that of `WebAddress::for_programs` in Rust. */
export function serverAddress() {
  const isDirect = page.protocol === "http:" && page.pathname === "/" && page.port !== "";
  return hasUdp && isDirect ? page.host : page.href.replace(/\/$/, "");
}
