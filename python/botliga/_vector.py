"""Many matches at once, on NumPy arrays."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import ArrayLike, NDArray

from . import _native, portable
from ._options import Options, to_json, whole_number

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Info = dict[str, Any]

MAX_ENVS = 100_000
MAX_THREADS = 1024
# With fewer, waking a thread takes longer than its share of a step.
LEAST_ENVS_A_THREAD = 64


class VectorEnv:
    """`num_envs` matches, stepped together in Rust on arrays shaped (envs, seats, ...).

    You play every seat, unless `opponent`, `team` or `seats` leaves some to house bots. An
    environment whose episode ends starts the next within the same step.
    """

    _auto_reset = True
    _one_seat = False

    def __init__(
        self,
        game: str,
        num_envs: int,
        variant: str | None = None,
        threads: int | None = None,
        seed: int = 0,
        *,
        opponent: str | None = None,
        seats: Sequence[int] | None = None,
        **options: Unpack[Options],
    ) -> None:
        self.num_envs = whole_number("num_envs", num_envs, 1, MAX_ENVS)
        if threads is None:
            threads = max(1, min(_usable_cores(), self.num_envs // LEAST_ENVS_A_THREAD))
        self.threads = whole_number("threads", threads, 1, MAX_THREADS)
        if not isinstance(opponent, (str, type(None))):
            raise TypeError(
                "opponent must be a house bot's name; to use a policy of your own, "
                "leave it out and act for every seat"
            )
        for name in ("max_steps", "repeat"):
            count: Any = options.get(name)
            if isinstance(count, float):
                raise TypeError(f"{name} must be a whole number, not {count!r}")
        self.game = game
        given = {"variant": variant, "opponent": opponent, "seats": seats, **options}
        self._options = json.dumps(
            {name: json.loads(to_json(name, value)) for name, value in given.items()}
        )
        self._first_seeds: list[int] | None = self._seeds_from(seed)
        self._batch = self._make_batch(self._first_seeds)
        self._pass_on_warnings()
        self._action_sampler = np.random.default_rng(seed)

        plan = json.loads(self._batch.describe())
        self.game = plan["game"]
        self.variant: str = plan["variant"]
        self.seats: tuple[int, ...] = tuple(plan["seats"])
        self.teams: tuple[int, ...] = tuple(plan["lineup"][seat] for seat in self.seats)
        self.repeat: int = plan["repeat"]
        self._builds: list[dict[str, Any]] = plan["builds"]

        encoding = portable.ENCODINGS[self.game]
        self.observation_names = tuple(encoding.features(self.raw_observation()))
        self.action_names = encoding.controls
        bound = portable.OBSERVATION_BOUND
        self.single_observation_space = Box(-bound, bound, (len(self.observation_names),))
        self.single_action_space = Box(-1.0, 1.0, (len(self.action_names),))
        self._rows = (self.num_envs, len(self.seats))

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Floats, Info]:
        """Starts an episode everywhere. Environment `i` plays the match of `seed + i`.

        `options` may hold a `scenario` for these episodes, and a file to `record` the first
        environment's episode in.
        """
        seeds = self._first_seeds if seed is None else self._seeds_from(seed)
        given = dict(options or {})
        scenario, record = given.pop("scenario", None), given.pop("record", None)
        # PettingZoo's own test passes the key "options".
        for name in given.keys() - {"options"}:
            warnings.warn(
                f"reset takes 'scenario' and 'record', and ignores {name!r}", stacklevel=2
            )
        staged = None if scenario is None else to_json("scenario", scenario)
        self._batch.reset(seeds, staged, record)
        self._pass_on_warnings()
        self._first_seeds = None
        if seed is not None:
            self._action_sampler = np.random.default_rng(seed)
        return self._observe(), {"seed": np.array(self._batch.seeds())}

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Flags, Flags, Info]:
        """Returns observations, rewards, terminated, truncated and info, all in new arrays."""
        observations, rewards = self._empty_observations(), np.empty(self._rows, np.float32)
        info = self._batch.step(self._checked(actions), observations, rewards)
        info["score"] = info["score"].reshape(self.num_envs, -1)
        info["final_obs"] = info["final_obs"].reshape(-1, *observations.shape[1:])
        return observations, rewards, info.pop("terminated"), info.pop("truncated"), info

    def sample_actions(self) -> Floats:
        """Uniformly random actions, which follow from the seed."""
        actions = self._action_sampler.random((*self._rows, len(self.action_names)), np.float32)
        actions *= 2
        actions -= 1
        return actions

    def raw_observation(self, env: int = 0, seat: int | None = None) -> dict[str, Any]:
        """What a bot in that seat would read now. The default is the first of your seats."""
        seat = self.seats[0] if seat is None else seat
        seen: dict[str, Any] = json.loads(self._batch.observation_json(env, seat))
        return seen

    def get_state(self) -> bytes:
        """Every environment's match, with its random generator and its place in the episode."""
        return self._batch.get_state()

    def set_state(self, state: bytes) -> Floats:
        """Goes back to what `get_state` gave, and returns the observations there."""
        if not isinstance(state, bytes):
            raise TypeError(f"give the bytes from get_state(), not a {type(state).__name__}")
        self._batch.set_state(state)
        self._first_seeds = None
        return self._observe()

    def close(self) -> None:
        """Ends a recording that is under way."""
        self._batch.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_batch": self.get_state()}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)
        self._batch = self._make_batch(self._seeds_from(0))
        self._batch.take_warnings()
        self._batch.set_state(saved["_batch"])

    def _make_batch(self, seeds: list[int]) -> _native.Batch:
        return _native.Batch(
            self.game, self._options, seeds, self.threads, self._auto_reset, self._one_seat
        )

    def _seeds_from(self, seed: int) -> list[int]:
        first = whole_number("seed", seed, 0, 2**63 - 1)
        return list(range(first, first + self.num_envs))

    def _pass_on_warnings(self) -> None:
        for warning in self._batch.take_warnings():
            warnings.warn(warning, stacklevel=3)

    def _empty_observations(self) -> Floats:
        return np.empty((*self._rows, len(self.observation_names)), np.float32)

    def _observe(self) -> Floats:
        observations = self._empty_observations()
        self._batch.observe(observations)
        return observations

    def _checked(self, actions: ArrayLike) -> Floats:
        shape = (*self._rows, len(self.action_names))
        return as_floats(actions, shape, "actions", f"(envs, seats, controls) = {shape}")


def as_floats(value: ArrayLike, shape: tuple[int, ...], name: str, wanted: str) -> Floats:
    """`value` as the array that the native module reads, or an error that says what is wrong."""
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} must have the shape {wanted}, not a ragged one") from None
    if array.dtype.kind not in "fiub":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    if array.shape != shape:
        raise ValueError(f"{name} must have the shape {wanted}, not {array.shape}")
    return np.ascontiguousarray(array, np.float32)


def _usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
