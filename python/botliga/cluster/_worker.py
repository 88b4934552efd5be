"""What runs in a worker's process."""

from __future__ import annotations

import socket
import threading
from collections import OrderedDict
from typing import NamedTuple, Optional

from .. import _native

Parcel = tuple[Optional[str], dict[str, bytes]]
"""A house bot's name, or a bot's files."""

# A client that dies cannot release its run, so the least recent is dropped.
_MOST_RUNS = 8


class Run(NamedTuple):
    """One batch or cup. A worker builds each of its entries once."""

    name: str
    botliga_version: str
    sandbox: bool
    keeps_files: bool


_venues: OrderedDict[str, _native.Venue] = OrderedDict()
_venues_lock = threading.Lock()


def play(run: Run, job: str, *entries: Parcel) -> str:
    try:
        return _venue_of(run).play(job, list(entries), run.keeps_files)
    except RuntimeError as error:
        raise RuntimeError(f"the worker on {socket.gethostname()}: {error}") from None


def release(name: str) -> None:
    """Ends a run's matches, and removes its builds."""
    if venue := _venues.pop(name, None):
        venue.stop()


def _venue_of(run: Run) -> _native.Venue:
    if run.botliga_version != _native.VERSION:
        raise RuntimeError(f"it has Botliga {_native.VERSION}, not {run.botliga_version}")
    with _venues_lock:
        venue = _venues.pop(run.name, None) or _native.Venue(run.sandbox)
        _venues[run.name] = venue
        if len(_venues) > _MOST_RUNS:
            _venues.popitem(last=False)
        return venue
