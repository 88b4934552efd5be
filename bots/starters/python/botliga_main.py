"""Reads observations, calls your function in bot.py, and writes actions. Leave it as it is.

Your bot may use two functions from here: `from botliga_main import param, simulate`.
"""

import functools
import json
import os
import pathlib
import sys
import types
from typing import Any

ANSWERS = sys.stdout
NOTHING_RETURNED = "warning: bl_act returned None, which does nothing; is a `return` missing?"


def simulate(rollouts: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Asks Botliga what would happen. Each rollout is like {"turns": 20, "plans": {0: [action]}}.

    It returns {"obs": ..., "events": [...]} for each. Call it only inside bl_act.
    """
    write_line({"simulate": rollouts})
    reply = json.loads(sys.stdin.buffer.readline())
    simulated: list[dict[str, Any]] | None = reply.get("simulated")
    if simulated is None:
        raise RuntimeError(f"cannot simulate: {reply.get('error', 'there is no engine here')}")
    return simulated


@functools.cache
def param(name: str, default: float) -> float:
    """The number that params.json has for `name`, or else `default`. `botliga tune` varies it."""
    if "BOTLIGA_PARAMS_JSON" in os.environ:
        print("botliga-param", name, default, file=sys.stderr)
    file = pathlib.Path("params.json")
    text = os.environ.get("BOTLIGA_PARAMS_JSON") or (file.read_bytes() if file.exists() else "{}")
    value: float = json.loads(text).get(name, default)
    return value


def write_line(message: dict[str, Any]) -> None:
    ANSWERS.write(json.dumps(message, default=plain, separators=(",", ":")) + "\n")
    ANSWERS.flush()


def plain(value: Any) -> Any:
    """NumPy's and PyTorch's numbers and arrays, as Python's own."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"an action cannot hold a {type(value).__name__}: {value!r}")


def load(path: str, top: str) -> types.ModuleType:
    """Runs a file of any name as a module. It may import from each folder up to `top`."""
    path, top = os.path.abspath(path), os.path.abspath(top)
    folders = [os.path.dirname(path)]
    while len(folders[-1]) > len(top):
        folders.append(os.path.dirname(folders[-1]))
    sys.path[:1] = folders
    module = types.ModuleType(os.path.basename(path).split(".")[0])
    module.__file__ = path
    module.__package__ = ".".join(os.path.basename(folder) for folder in folders[-2::-1])
    sys.modules.setdefault(module.__name__, module)
    with open(path, "rb") as source:
        exec(compile(source.read(), path, "exec"), vars(module))
    return module


def report_crash(kind: type[BaseException], error: BaseException, trace: Any) -> None:
    """Prints a traceback without this file's own first lines."""
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


def main() -> None:
    sys.excepthook = report_crash
    # What the bot prints goes to its log, where it cannot be taken for an action.
    sys.stdout = sys.stderr
    # An import of this file then gives this module, and does not run it again.
    sys.modules["botliga_main"] = sys.modules[__name__]
    # Botliga names the file and its top folder when they are not the usual ones.
    bot = load(sys.argv[2], sys.argv[3]) if sys.argv[1:2] == ["--file"] else __import__("bot")
    act = getattr(bot, "bl_act", None) or getattr(bot, "act", None)
    if act is None:
        sys.exit("the bot's file must define bl_act(seen)")
    has_warned = False
    for line in sys.stdin.buffer:
        action = act(json.loads(line))
        if action is None:
            if not has_warned:
                print(NOTHING_RETURNED)
            action, has_warned = {}, True
        if not isinstance(action, dict):
            sys.exit(f"bl_act must return a dict, not {action!r}")
        write_line(action)


if __name__ == "__main__":
    main()
