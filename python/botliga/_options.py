"""The keyword arguments that every kind of environment takes."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypedDict, Union

if TYPE_CHECKING:
    from ._policy import Policy

FilePath = Union[str, "os.PathLike[str]"]
InlineOrFile = Union[Mapping[str, Any], FilePath]
# A house bot's name, a shipped policy's name, an exported bot's folder, or a policy.
Player = Union[FilePath, "Policy"]
# One player, several with equal chances, or several with weights.
Opponent = Union[Player, Sequence[Player], Mapping[Player, float]]


class Options(TypedDict, total=False):
    """What `VectorEnv`, `parallel_env` and `gym_env` all take. Each may be left out."""

    team: int | None
    """The team that you play."""
    teammate: Player | None
    """The player in the seats of your team that you do not play."""
    settings: InlineOrFile | None
    """Settings by key, or a properties file."""
    scenario: InlineOrFile | Sequence[InlineOrFile] | None
    """The starting position. From a list, each episode's seed picks one."""
    build: InlineOrFile | Sequence[InlineOrFile] | None
    """A Rumble build or a house design's name, or a list with one for each of your seats."""
    shaping: float
    """The weight of the dense reward."""
    repeat: int
    """For how many turns each action is played."""
    max_steps: int | None
    """The number of steps after which an episode is truncated."""
    end_on_goal: bool
    """Whether a goal terminates the episode."""
    opponent_build: InlineOrFile | Sequence[InlineOrFile] | None
    """The Rumble build that opponents get in place of their own."""
    drill: InlineOrFile | None
    """A built-in drill's name, or a drill of your own."""
    open_play: float
    """The share of Soccer's episodes that start from random places."""
    setting_ranges: Mapping[str, tuple[float, float]] | None
    """Settings that each episode draws anew, with their least and greatest values."""
    actions: Literal["continuous", "hybrid", "discrete"]
    """The form of an action."""
    referee: bool
    """Whether Soccer's observations also show restarts and fouls."""
    events: bool
    """Whether `info` counts each seat's events."""


def to_json(name: str, value: object) -> str:
    """An option as the native module reads it."""
    try:
        return json.dumps(value, default=plain, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise ValueError(f"the option {name}: {error}") from None


def plain(value: object) -> object:
    """A value that JSON does not know, as one that it does."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable):
        return list(value)
    raise TypeError(f"it cannot hold a {type(value).__name__}")


def whole_number(name: str, value: SupportsIndex, least: int, most: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number
