/** Runs the editor's Python in Pyodide. `clones.py` does the work inside it. */
/** @import { SimulateAnswer } from "../types.js" */

import { newLog, tell, tooSlow } from "../worker-rules.js";

const PYODIDE = new URL("../../../pyodide/", import.meta.url).href;
const SIGINT = 2;

/** @type {any} The module of `clones.py`. */
let clones;
let bot = { game: "", simulateUrl: "" };
/** @type {Map<number, (line: string) => void>} Each clone's log. */
const logs = new Map();
let current = { clone: 0, seen: "{}", limitMs: 0 };
let deadline = Infinity;

/** Python reads this often while it runs, and raises KeyboardInterrupt when it gets SIGINT. */
const interruptBuffer = {
  get 0() {
    if (performance.now() < deadline) return 0;
    deadline = Infinity;
    return SIGINT;
  },
  set 0(_) {},
};

/** What `clones.py` may call. */
const page = {
  print: (/** @type {string} */ line) => logs.get(current.clone)?.(line),
  too_slow: () => tooSlow(current.limitMs),
  simulate,
};

/** Python's `simulate` is no coroutine, so this waits for the server. @param {string} rollouts */
function simulate(rollouts) {
  const request = new XMLHttpRequest();
  request.open("POST", bot.simulateUrl, false);
  request.setRequestHeader("content-type", "application/json");
  try {
    request.send(`{"game":"${bot.game}","obs":${current.seen},"simulate":${rollouts}}`);
  } catch {
    return JSON.stringify({ error: "the server cannot be reached" });
  }
  if (request.status !== 200) return JSON.stringify({ error: request.responseText });
  /** @type {SimulateAnswer} */
  const { reply, warnings } = JSON.parse(request.responseText);
  warnings.forEach((warning) => page.print(`warning: ${warning}`));
  return JSON.stringify(reply);
}

async function start() {
  const { loadPyodide } = await import(`${PYODIDE}pyodide.mjs`);
  const [pyodide, source] = await Promise.all([
    loadPyodide({ indexURL: PYODIDE, jsglobals: {} }),
    fetch(new URL("clones.py", import.meta.url)).then((response) => response.text()),
  ]);
  pyodide.registerJsModule("editor_page", page);
  pyodide.FS.writeFile("clones.py", source);
  clones = pyodide.pyimport("clones");
  pyodide.setInterruptBuffer(interruptBuffer);
}

/** @param {any} message @returns {string} The answer, or `!` and why the bot has crashed. */
function work(message) {
  if (message.kind === "begin") {
    bot = message;
    logs.clear();
    return clones.begin(message.code, message.main);
  }
  current = message;
  deadline = performance.now() + message.limitMs;
  if (message.kind === "answer") return clones.answer(message.clone, message.seen);
  logs.set(message.clone, newLog());
  return clones.load(message.clone);
}

// An error that gets out of here has broken Python itself. The page then starts a new worker.
addEventListener("message", ({ data }) => {
  if (data.kind === "start") {
    return void start().then(() => tell({ kind: "done", text: "" }), reportError);
  }
  const text = work(data);
  deadline = Infinity;
  tell(text.startsWith("!") ? { kind: "crash", text: text.slice(1) } : { kind: "done", text });
});
// Pyodide only warns when its WebAssembly cannot start, and then waits for ever.
console.warn = (...words) => clones || reportError(new Error(words.join(" ")));
