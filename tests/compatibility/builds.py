"""The released build and the current one, which `tests/released` names in the environment."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

TIMEOUT_S = 300
GAMES = ["soccer", "rumble", "classic"]
# Variants with two sides and few seats, so that a program in each seat is cheap.
SMALL_VARIANTS = {"soccer": "1v1", "rumble": "duel", "classic": "2v2"}
# Matches of 300 turns.
SHORT = (
    "--set soccer.half_turns=150 --set rumble.match_turns=300 "
    "--set start=0 --set half_time=0.25 --set second_start=0.25 --set end=0.5"
)


def output_of(command: list[str]) -> str:
    """What a command prints. It must succeed."""
    done = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT_S, check=False)
    assert done.returncode == 0, f"{command}:\n{done.stdout}{done.stderr}"
    return done.stdout


@contextlib.contextmanager
def running(command: list[str], **options: Any) -> Iterator[subprocess.Popen[str]]:
    """A process that is stopped at the end of the block, if it is still there."""
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@dataclass
class Build:
    folder: Path

    def command(self, arguments: str) -> list[str]:
        return [str(self.folder / "botliga"), *arguments.split()]

    def run(self, arguments: str) -> str:
        return output_of(self.command(arguments))

    def json(self, arguments: str) -> Any:
        return json.loads(self.run(f"{arguments} --json"))

    def recording(self, file: str) -> list[Any]:
        return [json.loads(line) for line in self.run(f"export {file}").splitlines()]

    @contextlib.contextmanager
    def serve(self, arguments: str) -> Iterator[tuple[subprocess.Popen[str], str]]:
        """A server on a free port of loopback, and its address."""
        words = f"--bind 127.0.0.1 --port 0 {arguments}".split()
        command = [str(self.folder / "botliga-server"), *words]
        with running(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
            assert server.stdout is not None
            yield server, server.stdout.readline().removeprefix("listening on ").strip()


RELEASED = Build(Path(os.environ["BOTLIGA_RELEASED"]).resolve())
CURRENT = Build(Path(os.environ["BOTLIGA_CURRENT"]))
RELEASED_SOURCE = Path(os.environ["BOTLIGA_RELEASED_SOURCE"])
