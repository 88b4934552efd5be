"""Reads observations, calls your function in bot.py, and writes actions. Leave it as it is."""

import json
import sys
from typing import Any


def plain(value: Any) -> Any:
    """NumPy's and PyTorch's numbers and arrays, as Python's own."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"an action cannot hold a {type(value).__name__}: {value!r}")


def main() -> None:
    # What the bot prints goes to its log, where it cannot be taken for an action.
    answers, sys.stdout = sys.stdout, sys.stderr
    # Unlike importlib, this keeps its own frames out of the traceback of a syntax error.
    bot = __import__("bot")
    act = getattr(bot, "bl_act", None) or getattr(bot, "act", None)
    if act is None:
        sys.exit("bot.py must define bl_act(seen)")
    for line in sys.stdin.buffer:
        action = act(json.loads(line))
        if action is None:
            action = {}
        if not isinstance(action, dict):
            sys.exit(f"bl_act must return a dict, not {action!r}")
        answers.write(json.dumps(action, default=plain) + "\n")
        answers.flush()


if __name__ == "__main__":
    main()
