"""A log that never makes the bridge wait, since a robot must be stopped in time."""

from __future__ import annotations

import functools
import logging
import queue
from collections import deque
from logging.handlers import QueueHandler, QueueListener

WAITING_LINES = 1000
RECENT_WARNINGS = 100


def start_log() -> None:
    """Lines go to stderr from another thread. If nobody reads them, they are dropped."""
    lines: queue.Queue[logging.LogRecord] = queue.Queue(WAITING_LINES)
    handler = QueueHandler(lines)
    handler.addFilter(functools.partial(_is_new, deque(maxlen=RECENT_WARNINGS)))
    # Otherwise a full queue is reported on stderr.
    logging.raiseExceptions = False
    logging.basicConfig(format="%(message)s", level=logging.INFO, handlers=[handler])
    QueueListener(lines, logging.StreamHandler()).start()


def _is_new(recent: deque[str], record: logging.LogRecord) -> bool:
    """Lets each warning through once."""
    if record.getMessage() in recent:
        return False
    if record.levelno >= logging.WARNING:
        recent.append(record.getMessage())
    return True
