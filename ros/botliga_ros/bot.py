"""A Botliga bot, which `botliga pipe` builds and runs."""

from __future__ import annotations

import contextlib
import json
import queue
import subprocess
import threading
from collections.abc import Sequence

from .units import Json

EXIT_WAIT_S = 2


class BotEnded(Exception):
    """`botliga pipe` has already said why."""


class Bot:
    def __init__(self, botliga: str, arguments: Sequence[str]) -> None:
        call = [botliga, "pipe", *arguments]
        self._process = subprocess.Popen(call, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._lines: queue.Queue[bytes] = queue.Queue()
        threading.Thread(target=self._read_lines, daemon=True).start()

    def _read_lines(self) -> None:
        for line in self._process.stdout or ():
            self._lines.put(line)
        self._lines.put(b"")

    def ask(self, seen: Json) -> None:
        """Ask only when the last question is answered. Then this does not wait."""
        assert self._process.stdin is not None
        try:
            self._process.stdin.write(json.dumps(seen).encode() + b"\n")
            self._process.stdin.flush()
        except OSError:
            raise BotEnded from None

    def next_line(self, seconds: float) -> Json | None:
        """`None` if there is none in time. The first line is the seat's first observation."""
        try:
            line = self._lines.get(timeout=seconds)
        except queue.Empty:
            return None
        if not line:
            raise BotEnded
        answer: Json = json.loads(line)
        return answer

    def close(self) -> None:
        assert self._process.stdin is not None
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        try:
            self._process.wait(EXIT_WAIT_S)
        except subprocess.TimeoutExpired:
            self._process.kill()
