"""What runs in a worker's process."""

from __future__ import annotations

import os
import socket
import sys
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


_by_run: OrderedDict[str, _native.LocalMatches] = OrderedDict()
_by_run_lock = threading.Lock()


def play(run: Run, job: str, *entries: Parcel) -> str:
    try:
        return _local_matches_of(run).play(job, list(entries), run.keeps_files)
    except RuntimeError as error:
        raise RuntimeError(f"the worker on {socket.gethostname()}: {error}") from None


def release(name: str) -> None:
    """Ends a run's matches, and removes its builds."""
    if local_matches := _by_run.pop(name, None):
        local_matches.stop()


def _local_matches_of(run: Run) -> _native.LocalMatches:
    if run.botliga_version != _native.VERSION:
        raise RuntimeError(f"it has Botliga {_native.VERSION}, not {run.botliga_version}")
    with _by_run_lock:
        _put_our_python_on_the_path()
        local_matches = _by_run.pop(run.name, None) or _native.LocalMatches(run.sandbox)
        _by_run[run.name] = local_matches
        if len(_by_run) > _MOST_RUNS:
            _by_run.popitem(last=False)
        return local_matches


def _put_our_python_on_the_path() -> None:
    """A launcher such as `SSHCluster` starts an environment's Python without activating it."""
    folders, own = os.get_exec_path(), os.path.dirname(sys.executable)
    if own not in folders:
        os.environ["PATH"] = os.pathsep.join([own, *folders])
