// A served league, for the tests of its pages.

import { botliga, eventually, scratch, serve } from "./harness.js";

const SANDBOX = botliga(".", "doctor").includes("Sandbox: none") ? "--no-sandbox" : "";

/** Its ladder is off unless `options` say otherwise, since it would take the cores. */
export function newLeague(t, halfTurns = 40, options = "--ladder off") {
  const folder = scratch(t);
  botliga(
    folder,
    `league init class --game soccer --variant 1v1 --set soccer.half_turns=${halfTurns}`,
  );
  botliga(folder, `league options class ${options}`);
  return folder;
}

export async function serveLeague(t, folder, flags = "--cup-at never") {
  const server = await serve(t, `--league class ${SANDBOX} ${flags}`, folder);
  const admin = { "x-botliga-key": Buffer.from(server.coachUrl.split("=")[1]).toString("hex") };
  const ask = (path, headers = {}, body) =>
    fetch(`${server.url}api/${path}`, {
      method: body ? "POST" : "GET",
      headers: { ...headers, "content-type": "application/json" },
      body: body && JSON.stringify(body),
    });
  const invite = async (name) => {
    const [{ token }] = await (await ask("league/invitations", admin, { names: [name] })).json();
    return { token, headers: { authorization: `Bearer ${token}` } };
  };
  const overview = async () => (await ask("league", admin)).json();
  const cupEnd = () =>
    eventually("a cup's end", async () => {
      const { standings } = await overview();
      return standings.cups.at(-1)?.finished_at && standings;
    });
  return { ...server, admin, ask, invite, overview, cupEnd };
}
