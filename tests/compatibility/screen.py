"""Runs a program in a pseudo-terminal."""

import os
import pty
import re
import select
import termios
import time

from builds import running

PATIENCE_S = 30
# The field is drawn in Braille dots, and only once a frame has been read.
FIELD = "[\u2801-\u28ff]"
ROWS_AND_COLUMNS = (40, 120)


def await_field(command: list[str], names: list[str]) -> None:
    """Returns once the program has drawn a field and all of `names`, and is still running."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, ROWS_AND_COLUMNS)
    drawn, deadline = b"", time.monotonic() + PATIENCE_S
    try:
        with running(command, stdin=theirs, stdout=theirs, stderr=theirs) as program:
            while not all(
                re.search(part, drawn.decode(errors="replace")) for part in [FIELD, *names]
            ):
                assert program.poll() is None and time.monotonic() < deadline, drawn[-2000:]
                if select.select([ours], [], [], 0.1)[0]:
                    drawn += os.read(ours, 65536)
            assert program.poll() is None
    finally:
        os.close(ours)
        os.close(theirs)
