"""Many matches at once, on NumPy arrays."""

from __future__ import annotations

import copy
import json
import os
import warnings
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.spaces import Box

from . import _native, portable
from ._actions import action_form
from ._arrays import Flags, Floats, Info
from ._changes import HasOptions
from ._options import Opponent, Options, to_json, whole_number
from ._pictures import Picture, draw
from ._policy import as_opponent, as_player, native_players

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

MAX_ENVS = 100_000
MAX_THREADS = 1024
# With fewer, waking a thread takes longer than its share of a step.
LEAST_ENVS_A_THREAD = 64
# The groups of an observation that `state` takes from every seat, and from seat 0 alone.
OWN_GROUPS = ("me.", "pose.")
SHARED_GROUPS = ("ball.", "match.", "referee.")


class VectorEnv(HasOptions):
    """`num_envs` matches, stepped together in Rust on arrays shaped (envs, seats, ...).

    You play every seat, unless `opponent`, `team` or `seats` leaves some to other players. An
    environment whose episode ends starts the next within the same step.
    """

    _restart = "same_step"
    _one_seat = False

    def __init__(
        self,
        game: str,
        num_envs: int,
        variant: str | None = None,
        threads: int | None = None,
        seed: int = 0,
        *,
        opponent: Opponent | None = None,
        seats: Sequence[int] | None = None,
        **options: Unpack[Options],
    ) -> None:
        self.num_envs = whole_number("num_envs", num_envs, 1, MAX_ENVS)
        if threads is None:
            threads = max(1, min(_usable_cores(), self.num_envs // LEAST_ENVS_A_THREAD))
        self.threads = whole_number("threads", threads, 1, MAX_THREADS)
        given = {"variant": variant, "opponent": opponent, "seats": seats, **options}
        self._options = {name: _read_option(game, name, value) for name, value in given.items()}
        self._first_seeds: list[int] | None = self._seeds_from(seed)
        self._start(game, self._first_seeds)
        self._pass_on_warnings()
        self._action_sampler = np.random.default_rng(seed)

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
        self._counts[:] = 0
        if seed is not None:
            self._action_sampler = np.random.default_rng(seed)
        return self.observe(), {"seed": np.array(self._batch.seeds())}

    def step(
        self, actions: Any, *, out: Floats | None = None
    ) -> tuple[Floats, Floats, Flags, Flags, Info]:
        """Returns observations, rewards, terminated, truncated and info, all in new arrays.

        With `out`, the observations are written into that array instead.
        """
        return self._step(self._form.controls(actions, self._rows, "actions"), out)

    def sample_actions(self) -> Any:
        """Random actions, which follow from the seed."""
        controls = self._action_sampler.random((*self._rows, len(self.action_names)), np.float32)
        controls *= 2
        controls -= 1
        return self._form.action(controls)

    def action_masks(self) -> Flags:
        """Which parts of each seat's action can do anything in the next step."""
        controls = np.ones((*self._rows, len(self.action_names)), np.float32)
        self._batch.mask(controls)
        return self._form.masks(controls > 0)

    def observe(self, seats: Sequence[int] | None = None, *, exact: bool = False) -> Floats:
        """What these seats see now. They may be anybody's, and the default is yours.

        With `exact`, a vision variant hides nothing from them.
        """
        chosen = self._checked_seats(seats)
        shape = (self.num_envs, len(chosen), len(self.observation_names))
        observations = np.empty(shape, np.float32)
        self._batch.observe(chosen, exact, observations)
        return observations

    def house_actions(self, bot: str, seats: Sequence[int] | None = None) -> Any:
        """What a house bot would do now in these seats, in the form that `step` takes."""
        chosen = self._checked_seats(seats)
        controls = np.zeros((self.num_envs, len(chosen), len(self.action_names)), np.float32)
        self._batch.ask_house_bot(bot, chosen, controls)
        return self._form.action(controls)

    def state(self) -> Floats:
        """Each match as it really is, for a central critic. `state_names` names its numbers."""
        seen = self.observe(range(self._all_seats), exact=True)
        own = seen[:, :, self._columns(OWN_GROUPS)].reshape(self.num_envs, -1)
        return np.concatenate([own, seen[:, 0, self._columns(SHARED_GROUPS)]], axis=1)

    @property
    def state_names(self) -> tuple[str, ...]:
        names = np.array(self.observation_names)
        own = [name.partition(".")[2] for name in names[self._columns(OWN_GROUPS)]]
        by_seat = [f"seat{seat}.{name}" for seat in range(self._all_seats) for name in own]
        return (*by_seat, *names[self._columns(SHARED_GROUPS)].tolist())

    def render(self, env: int = 0) -> Picture:
        """One match from above, as an array shaped (height, width, 3)."""
        return draw(self.game, self.raw_observation(env, exact=True))

    def raw_observation(
        self, env: int = 0, seat: int | None = None, *, exact: bool = False
    ) -> dict[str, Any]:
        """What a bot in that seat would read now. The default is the first of your seats."""
        seat = self.seats[0] if seat is None else seat
        seen: dict[str, Any] = json.loads(self._batch.observation_json(env, seat, exact))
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
        self._counts[:] = 0
        return self.observe()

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
        # `_start` sets these again, and each can be set only once.
        from_plan = ("game", "variant", "seats")
        vars(self).update({name: saved[name] for name in saved if name not in from_plan})
        # The first release kept them as JSON.
        if isinstance(saved["_options"], str):
            self._options = json.loads(saved["_options"])
        self._start(saved["game"], self._seeds_from(0))
        self._batch.take_warnings()
        self._batch.set_state(saved["_batch"])

    def _start(self, game: str, seeds: list[int]) -> None:
        options, players = self._native_options(self._options)
        self._batch = _native.Batch(game, options, players, seeds, self.threads, self._restart)
        plan = json.loads(self._batch.describe())
        self.game: str = plan["game"]
        self.variant: str = plan["variant"]
        self.seats: tuple[int, ...] = tuple(plan["seats"])
        self.teams: tuple[int, ...] = tuple(plan["lineup"][seat] for seat in self.seats)
        self.event_names: tuple[str, ...] = tuple(plan["event_names"])
        self._all_seats = len(plan["lineup"])
        self._builds: list[dict[str, Any]] = plan["builds"]
        self._rows = (self.num_envs, len(self.seats))
        self._counts = np.zeros((*self._rows, len(self.event_names)), np.int64)

        self._form = action_form(
            self._options.get("actions", "continuous"), self.game, self.variant
        )
        numbers = portable.features(self.game, self.raw_observation(), self._option("referee"))
        self.observation_names = tuple(numbers)
        self.action_names = self._form.names
        bound = portable.OBSERVATION_BOUND
        self.single_observation_space = Box(-bound, bound, (len(self.observation_names),))
        self.single_action_space: Any = self._form.space()

    def _step(
        self, controls: Floats, out: Floats | None = None
    ) -> tuple[Floats, Floats, Flags, Flags, Info]:
        shape = (*self._rows, len(self.observation_names))
        observations = np.empty(shape, np.float32) if out is None else _checked_out(out, shape)
        rewards = np.empty(self._rows, np.float32)
        info = self._batch.step(controls, observations, rewards)
        terminated, truncated = info.pop("terminated"), info.pop("truncated")
        info["score"] = info["score"].reshape(self.num_envs, -1)
        info["final_obs"] = info["final_obs"].reshape(-1, *shape[1:])
        events = info.pop("events").reshape(self._counts.shape)
        if self.event_names:
            info["events"], info["counts"] = events, self._counts + events
            self._counts = np.where((terminated | truncated)[:, None, None], 0, info["counts"])
        if self._option("drill") is not None:
            info["is_success"] = info["winner"] == self.teams[0]
        return observations, rewards, terminated, truncated, info

    def _info_of(self, info: Info, env: int, row: int) -> Info:
        """One seat's part of a step's info, in plain values."""
        own: Info = {"score": info["score"][env].copy()}
        for name in ("winner", "opponent", "is_success"):
            if name in info:
                own[name] = info[name][env].item()
        for name in ("events", "counts"):
            if name in info:
                own[name] = dict(zip(self.event_names, info[name][env, row].tolist()))
        return own

    def _option(self, name: str) -> Any:
        # A copy, since a change inside a list or a dict would have no effect.
        return copy.copy(self._options.get(name))

    def _change_option(self, name: str, value: object) -> None:
        options = {**self._options, name: _read_option(self.game, name, value)}
        self._batch.change(*self._native_options(options))
        self._options = options
        self._pass_on_warnings()

    def _native_options(self, options: dict[str, Any]) -> tuple[str, _native._Players]:
        plain = dict(options)
        players = native_players(plain.pop("opponent"), plain.pop("teammate", None))
        masks = plain.pop("actions", "continuous") != "continuous"
        return json.dumps({**plain, "masks": masks, "one_seat": self._one_seat}), players

    def _columns(self, groups: tuple[str, ...]) -> Flags:
        return np.array([name.startswith(groups) for name in self.observation_names])

    def _checked_seats(self, seats: Sequence[int] | None) -> list[int]:
        given = self.seats if seats is None else seats
        return [whole_number("a seat", seat, 0, self._all_seats - 1) for seat in given]

    def _seeds_from(self, seed: int) -> list[int]:
        first = whole_number("seed", seed, 0, 2**63 - 1)
        return list(range(first, first + self.num_envs))

    def _pass_on_warnings(self) -> None:
        for warning in self._batch.take_warnings():
            warnings.warn(warning, stacklevel=3)


def _read_option(game: str, name: str, value: Any) -> Any:
    """As plain values, or as players."""
    if name == "opponent":
        return as_opponent(game, value)
    if name == "teammate":
        return None if value is None else as_player(game, value)
    if name in ("max_steps", "repeat") and isinstance(value, float):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if name == "team" and isinstance(value, (list, tuple)):
        raise TypeError("team is one number; to play several teams, give their `seats`")
    return json.loads(to_json(name, value))


def _checked_out(out: Floats, shape: tuple[int, ...]) -> Floats:
    is_floats = isinstance(out, np.ndarray) and out.dtype == np.float32
    if not (is_floats and out.shape == shape and out.flags.c_contiguous and out.flags.writeable):
        raise ValueError(f"out must be a contiguous array of float32, with the shape {shape}")
    return out


def _usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
