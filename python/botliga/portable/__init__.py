"""Botliga's encodings and a small network, in plain Python.

Each exported bot carries a copy. So it runs in a sandbox that has no packages, and keeps the
encoding that it was trained with.
"""

from .player import (
    ENCODINGS,
    FORMAT_VERSION,
    Player,
    encoding_of,
    features,
    load_player,
    place_in_team,
)
from .vectors import OBSERVATION_BOUND

__all__ = [
    "ENCODINGS",
    "FORMAT_VERSION",
    "OBSERVATION_BOUND",
    "Player",
    "encoding_of",
    "features",
    "load_player",
    "place_in_team",
]
