/** The editor's Download and Open. */
/** @import { Bot } from "./types.js" */

import { explain } from "../api.js";
import { el } from "../ui/dom.js";
import { fetchFolder } from "./api.js";

const MAX_FILE_KB = 256;

/** @param {Blob} content @param {string} name */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** With no server, the code alone is still saved. @param {Bot} bot @param {string} fileName @param {(text: string) => void} complain */
export async function download(bot, fileName, complain) {
  try {
    saveFile(await fetchFolder(bot), `${bot.game}-${bot.language}.zip`);
  } catch (error) {
    saveFile(new Blob([bot.code]), fileName);
    complain(`Only ${fileName} is downloaded, without its folder. ${explain(error)}`);
  }
}

/** @param {string} fileName @param {(code: string) => void} show @param {(text: string) => void} complain */
export function pickFile(fileName, show, complain) {
  const picker = el("input", { type: "file", accept: `.${fileName.split(".").pop()},.txt` });
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (!file) return;
    if (file.size > MAX_FILE_KB * 1024) return complain(`${file.name} is over ${MAX_FILE_KB} KB.`);
    const code = decode(new Uint8Array(await file.arrayBuffer()));
    if (!code.includes("\0")) return show(code.replace(/\r\n?/g, "\n"));
    complain(`${file.name} is not text. If it is a zip, unpack it and open ${fileName}.`);
  };
  picker.click();
}

/** Windows' editors also save UTF-16, and the Western code page. @param {Uint8Array} bytes */
function decode(bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  try {
    return new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
