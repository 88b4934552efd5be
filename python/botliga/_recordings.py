"""A recorded match as arrays, to imitate."""

from __future__ import annotations

import json
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native, portable
from ._arrays import Floats
from ._options import FilePath


class Recording(NamedTuple):
    game: str
    variant: str
    names: tuple[str, ...]
    """Who played each seat."""
    turns: NDArray[np.uint32]
    observations: Floats
    """Shaped (turns, seats, numbers)."""
    actions: Floats
    """As controls, shaped (turns, seats, controls)."""


def read_recording(path: FilePath, *, referee: bool = False) -> Recording:
    """What every seat saw on each turn of a recorded match, and what it then did."""
    read = _native.read_recording(path, referee)
    header = json.loads(read["header"])
    names = tuple(seat["name"] for seat in header["seats"])
    rows = (len(read["turns"]), len(names))
    observations = read["observations"].reshape(*rows, read["observation_size"])
    controls = portable.encoding_of(header["game"], header["variant"]).controls
    actions = read["actions"].reshape(*rows, len(controls))
    return Recording(header["game"], header["variant"], names, read["turns"], observations, actions)
