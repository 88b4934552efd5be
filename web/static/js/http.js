/** One HTTP request to the server. Whatever goes wrong, the error is in words for a person. */

const NO_ANSWER = "The server does not answer. Check your network, and try again.";
const BAD_ADDRESS = "There is no such page. Check the address.";

export class RequestError extends Error {
  /** @param {string} message @param {number} status 0 if no answer came. The server may still have done the work. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * Resolves once the whole answer is here, so reading it cannot fail.
 * @param {string} path @param {RequestInit} request
 */
export async function send(path, request) {
  const { response, body } = await exchange(path, request).catch((error) => {
    throw request.signal?.aborted ? error : new RequestError(NO_ANSWER, 0);
  });
  if (response.ok) return new Response(body.size > 0 ? body : null, response);
  throw new RequestError(refusalText(response, await body.text()), response.status);
}

/** @param {string} path @param {RequestInit} request */
async function exchange(path, request) {
  const response = await fetch(`api/${path}`, request);
  return { response, body: await response.blob() };
}

/** Our server refuses in plain text. Anything else comes from a proxy. @param {Response} response @param {string} text */
function refusalText({ status, headers }, text) {
  if (!text || !headers.get("content-type")?.startsWith("text/plain"))
    return `The server cannot answer now (HTTP status ${status}). Try again soon.`;
  return status === 400 && text.startsWith("Invalid URL") ? BAD_ADDRESS : text;
}
