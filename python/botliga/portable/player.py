"""Plays a seat with a policy, just as an environment does."""

from __future__ import annotations

import json
import math
from array import array
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from . import classic, rumble, soccer, soccer_vision
from .network import Network
from .vectors import OBSERVATION_BOUND, Features, Json, clamp

FORMAT_VERSION = 1


class Encoding(NamedTuple):
    features: Callable[[Json], Features]
    action: Callable[[Json, Sequence[float]], Json]
    controls: tuple[str, ...]
    switches: tuple[str, ...]
    # Those that can do nothing in the next so many turns.
    useless_switches: Callable[[Json, int], list[str]]
    # A field that only this game's observations have.
    mark: str


ENCODINGS = {
    name: Encoding(
        game.features, game.action, game.CONTROLS, game.SWITCHES, game.useless_switches, mark
    )
    for name, game, mark in [
        ("soccer", soccer, "goal_lo"),
        ("rumble", rumble, "arena"),
        ("classic", classic, "field"),
    ]
}


def encoding_of(game: str, variant: str) -> Encoding:
    if not variant.endswith(soccer_vision.SUFFIX):
        return ENCODINGS[game]
    return ENCODINGS[game]._replace(
        action=soccer_vision.action,
        controls=soccer_vision.CONTROLS,
        switches=soccer_vision.SWITCHES,
        mark="vision",
    )


def features(game: str, seen: Json, referee: bool) -> Features:
    """An observation's numbers by name, before they are clipped."""
    return {
        **ENCODINGS[game].features(seen),
        **(soccer.referee_features(seen) if referee else {}),
        **(soccer_vision.extra_features(seen) if seen.get("vision") else {}),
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
        self._encoding = encoding_of(training["game"], training["variant"])
        self._controls: list[float] = []
        # The turns for which `_controls` stand.
        self._turns = range(0)

    def __call__(self, seen: Json) -> Json:
        if seen.get(self._encoding.mark) is None:
            raise self._wrong_match()
        if self._encoding.mark != "vision":
            # A policy that learned to see everything plays a vision variant without its numbers.
            seen = {**seen, "vision": None}
        if seen.get("phase") == {"kind": "declare"}:
            builds = self._training["builds"]
            return {"build": builds[place_in_team(seen) % len(builds)]}
        if seen["turn"] not in self._turns:
            self._controls = self._masked(seen, self._decide(seen), self._training["repeat"])
            self._turns = range(seen["turn"], seen["turn"] + self._training["repeat"])
        return self._encoding.action(seen, self._masked(seen, self._controls, 1))

    def _masked(self, seen: Json, controls: list[float], turns: int) -> list[float]:
        if not self._training.get("masks"):
            return controls
        useless = self._encoding.useless_switches(seen, turns)
        named = zip(self._encoding.controls, controls)
        return [-1.0 if name in useless else control for name, control in named]

    def _decide(self, seen: Json) -> list[float]:
        numbers = features(self._training["game"], seen, self._training.get("referee", False))
        observation = as_float32(numbers.values(), OBSERVATION_BOUND)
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
