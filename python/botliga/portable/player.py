"""Plays a seat with a policy, just as an environment does."""

from __future__ import annotations

import json
import math
from array import array
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from . import classic, rumble, soccer
from .network import Network
from .vectors import OBSERVATION_BOUND, Features, Json, clamp

FORMAT_VERSION = 1


class Encoding(NamedTuple):
    features: Callable[[Json], Features]
    action: Callable[[Json, Sequence[float]], Json]
    controls: tuple[str, ...]
    # A field that only this game's observations have.
    mark: str


ENCODINGS = {
    "soccer": Encoding(soccer.features, soccer.action, soccer.CONTROLS, "goal_lo"),
    "rumble": Encoding(rumble.features, rumble.action, rumble.CONTROLS, "arena"),
    "classic": Encoding(classic.features, classic.action, classic.CONTROLS, "field"),
}


def as_float32(numbers: Iterable[float], bound: float) -> list[float]:
    return array("f", [clamp(number, -bound, bound) for number in numbers]).tolist()


def place_in_team(seen: Json) -> int:
    everyone = seen.get("robots") or seen["players"]
    return sum(other["team"] == seen["team"] for other in everyone[: seen["you"]])


class Player:
    """Call it with each observation, and it returns the action."""

    def __init__(self, policy: Callable[[list[float]], Sequence[float]], training: Json) -> None:
        self._policy = policy
        self._training = training
        self._encoding = ENCODINGS[training["game"]]
        self._controls: list[float] = []
        # The turns for which `_controls` stand.
        self._turns = range(0)

    def __call__(self, seen: Json) -> Json:
        if self._encoding.mark not in seen:
            raise self._wrong_match()
        if seen.get("phase") == {"kind": "declare"}:
            builds = self._training["builds"]
            return {"build": builds[place_in_team(seen) % len(builds)]}
        if seen["turn"] not in self._turns:
            self._controls = self._decide(seen)
            self._turns = range(seen["turn"], seen["turn"] + self._training["repeat"])
        return self._encoding.action(seen, self._controls)

    def _decide(self, seen: Json) -> list[float]:
        observation = as_float32(self._encoding.features(seen).values(), OBSERVATION_BOUND)
        if len(observation) != self._training["inputs"]:
            raise self._wrong_match()
        controls, wanted = self._policy(observation), len(self._encoding.controls)
        if len(controls) != wanted or not all(map(math.isfinite, controls)):
            raise ValueError(f"the policy must give {wanted} finite numbers, not {controls}")
        return as_float32(controls, 1)

    def _wrong_match(self) -> SystemExit:
        game, variant = self._training["game"], self._training["variant"]
        return SystemExit(f"this policy was trained for {game} --variant {variant}")


def load_player(path: Path) -> Player:
    """From the file that `botliga.export_bot` wrote."""
    training = json.loads(path.read_text("utf-8"))
    return Player(Network(training["layers"]), training)
