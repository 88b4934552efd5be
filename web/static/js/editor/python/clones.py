"""Runs the clones of the editor's bot in one interpreter, so that they share no state.

Each clone has its own `bot`, `botliga_main`, `random` and folder. Of any other module it gets a
copy, so what it stores in a module stays its own.
"""

import builtins
import functools
import importlib.util
import io
import json
import linecache
import os
import shutil
import sys
import traceback
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import editor_page  # type: ignore[import-not-found]

BOT_FILE = "bot.py"
FOLDERS = Path("/tmp/clones")
RECURSION_LIMIT = sys.getrecursionlimit()
MAX_REPORT_CHARACTERS = 6000
MAX_UNFINISHED_LINE = 8000
ONLY_STANDARD = "In the browser, a bot is one file, and it has only Python's standard library."


class Log(io.TextIOBase):
    """Takes the place of stdout and stderr."""

    unfinished_line = ""

    def write(self, text: str) -> int:
        *lines, self.unfinished_line = (self.unfinished_line + text).split("\n")
        for line in lines:
            editor_page.print(line)
        if len(self.unfinished_line) > MAX_UNFINISHED_LINE:
            self.end_line()
        return len(text)

    def end_line(self) -> None:
        if self.unfinished_line:
            self.write("\n")


class Clone:
    def __init__(self, number: int) -> None:
        self.folder = FOLDERS / str(number)
        self.folder.mkdir(parents=True)
        (self.folder / BOT_FILE).write_text(sources["bot"], encoding="utf-8")
        self.has_warned = False
        self.modules: dict[str, Any] = {}
        own_builtins = self.copy_of(builtins)
        own_builtins.__import__ = self.import_module
        own_builtins.input = own_builtins.breakpoint = refuse_to_wait
        self.bot = types.ModuleType("bot")
        vars(self.bot).update(__file__=BOT_FILE, __builtins__=own_builtins)
        self.main = new_module("botliga_main", compiled(sources["main"], "botliga_main.py"))
        self.main.simulate = self.simulate
        self.modules.update(bot=self.bot, botliga_main=self.main)

    def enter(self) -> None:
        os.chdir(self.folder)
        sys.modules.update(bot=self.bot, botliga_main=self.main)

    def load(self) -> str:
        self.enter()
        exec(compiled(sources["bot"], BOT_FILE), vars(self.bot))
        self.act = getattr(self.bot, "bl_act", None) or getattr(self.bot, "act", None)
        if self.act is None:
            sys.exit(f"{BOT_FILE} must define bl_act(seen)")
        return ""

    def answer(self, seen: str) -> str:
        self.enter()
        action = self.act(json.loads(seen))  # type: ignore[misc]
        if action is None:
            if not self.has_warned:
                print(self.main.NOTHING_RETURNED)
            action, self.has_warned = {}, True
        if not isinstance(action, dict):
            sys.exit(f"bl_act must return a dict, not {action!r}")
        return json.dumps(action, default=self.main.plain)

    def simulate(self, rollouts: list[dict[str, Any]]) -> Any:
        request = json.dumps(rollouts, default=self.main.plain, allow_nan=False)
        reply = json.loads(editor_page.simulate(request))
        if reply.get("simulated") is None:
            raise RuntimeError(f"cannot simulate: {reply['error']}")
        return reply["simulated"]

    def import_module(self, name: str, *arguments: Any, **named: Any) -> Any:
        if name == "random" and name not in self.modules:
            self.modules[name] = new_module(name, code_of_random())
        return self.copy_of(builtins.__import__(name, *arguments, **named))

    def copy_of(self, module: types.ModuleType) -> Any:
        if module.__name__ not in self.modules:
            copy = types.ModuleType(module.__name__)
            # A package gains a name when one of its modules is first imported.
            vars(copy).update(vars(module), __getattr__=functools.partial(getattr, module))
            self.modules[module.__name__] = copy
        return self.modules[module.__name__]


log = Log()
sources = {"bot": "", "main": ""}
clones: dict[int, Clone] = {}
# After a crash no clone runs again, or each of them would take its time to crash too.
crashes: list[str] = []


def begin(code: str, main: str) -> str:
    """Forgets the last bot, and takes a new one with its `botliga_main.py`."""
    sources.update(bot=code.removeprefix("\ufeff"), main=main)
    clones.clear()
    crashes.clear()
    os.chdir("/")
    shutil.rmtree(FOLDERS, ignore_errors=True)
    linecache.clearcache()
    sys.setrecursionlimit(RECURSION_LIMIT)
    sys.stdout = sys.stderr = log
    return ""


def load(number: int) -> str:
    return guarded(lambda: clones.setdefault(number, Clone(number)).load())


def answer(number: int, seen: str) -> str:
    return guarded(lambda: clones[number].answer(seen))


def guarded(work: Callable[[], str]) -> str:
    """What `work` returns, or `!` and why the bot has crashed."""
    if not crashes:
        try:
            return work()
        except BaseException as error:
            crashes.append(describe(error))
        finally:
            log.end_line()
    return f"!{crashes[0]}"


def describe(error: BaseException) -> str:
    """A traceback without this file's own lines."""
    if isinstance(error, SystemExit) and isinstance(error.code, str):
        return error.code
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename != __file__]
    parts = list(report.format())
    if isinstance(error, KeyboardInterrupt):
        parts[-1] = editor_page.too_slow()
    if isinstance(error, ModuleNotFoundError):
        parts.append(ONLY_STANDARD)
    return "".join(parts).strip()[-MAX_REPORT_CHARACTERS:]


def refuse_to_wait(*_: Any) -> NoReturn:
    raise RuntimeError("a bot cannot wait for you to type; use print() to see a value")


def new_module(name: str, code: types.CodeType) -> Any:
    module = types.ModuleType(name)
    exec(code, vars(module))
    return module


@functools.lru_cache(maxsize=2)
def compiled(source: str, file: str) -> types.CodeType:
    return compile(source, file, "exec")


@functools.cache
def code_of_random() -> Any:
    spec: Any = importlib.util.find_spec("random")
    return spec.loader.get_code("random")
