"""Asks the real rules what would happen, in this process."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._options import plain


class Simulator:
    """Plays a game forward from one observation, as a bot's `simulate` does.

    `observation` is what a bot reads, or what an environment's `raw_observation()` gives.
    """

    def __init__(self, observation: Mapping[str, Any]) -> None:
        self._observation = json.dumps(observation, default=plain)
        self.simulate([])

    def simulate(self, rollouts: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
        """Returns an `obs` and `events` for each rollout. A wrong rollout raises `ValueError`."""
        request = json.dumps({"simulate": rollouts}, default=plain)
        text, mistakes = _native.simulate(self._observation, request)
        for mistake in mistakes:
            warnings.warn(mistake, stacklevel=2)
        reply = json.loads(text)
        simulated: list[dict[str, Any]] | None = reply["simulated"]
        if simulated is None:
            raise ValueError(reply["error"])
        return simulated
