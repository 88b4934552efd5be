"""Gymnasium's interfaces. Importing this registers `botliga/Soccer-v0`, and the other tasks."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import gymnasium

from . import _native, portable
from ._arrays import Flags, Floats, Info
from ._gym_vector import GymVectorEnv, RestartsOnNextStep
from ._options import Opponent, Options
from ._single import OneSeat, SingleEnv, fresh_seed, rendering

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["GymEnv", "GymVectorEnv", "gym_env", "gym_vector_env"]

USUAL_OPPONENT = "greedy"
# It is decided on turn 0, which `reset` plays.
NOT_A_TASK = "build-a-robot"


class GymEnv(SingleEnv, gymnasium.Env[Floats, Any]):
    """One seat of a match, with other players in the rest. `gym_env` makes it."""

    def __init__(self, match: OneSeat, render_mode: str | None = None) -> None:
        super().__init__(match, render_mode)
        self.metadata = rendering(match)
        self.seat = match.seats[0]
        self.observation_space = match.single_observation_space
        self.action_space = match.single_action_space

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, Info]:
        """Starts the match of `seed`. `options` may hold a `scenario`, and a file to `record`."""
        observations, info = self._match.reset(seed=seed, options=options)
        super().reset(seed=seed)
        return observations[0, 0], {"seed": int(info["seed"][0])}

    def step(self, action: Any) -> tuple[Floats, float, bool, bool, Info]:
        controls = [self._controls(action, "the action")]
        observations, rewards, terminated, truncated, infos = self._step(controls)
        return observations[0], rewards[0], terminated, truncated, infos[0]

    def action_masks(self) -> Flags:
        """Which parts of the action can do anything in the next step."""
        masks: Flags = self._match.action_masks()[0, 0]
        return masks

    def set_state(self, state: bytes) -> Floats:
        """Goes back to what `get_state` gave, and returns the observation there."""
        observation: Floats = self._match.set_state(state)[0, 0]
        return observation


def gym_env(
    game: str,
    opponent: Opponent | None = USUAL_OPPONENT,
    variant: str | None = None,
    *,
    seat: int | None = None,
    render_mode: str | None = None,
    **options: Unpack[Options],
) -> GymEnv:
    """A Gymnasium environment in which you play `seat`, by default the last of your team."""
    if "seats" in options:
        raise TypeError("gym_env plays one seat: give seat=, or use parallel_env")
    arguments = {"game": game, "opponent": opponent, "variant": variant, "seat": seat, **options}
    if options.get("drill") is not None and opponent == USUAL_OPPONENT:
        opponent = None
    seats = None if seat is None else [seat]
    match = OneSeat(game, 1, variant, seed=fresh_seed(), opponent=opponent, seats=seats, **options)
    env = GymEnv(match, render_mode)
    arguments["render_mode"] = render_mode
    env.spec = dataclasses.replace(gymnasium.spec(_env_id(match.game)), kwargs=arguments)
    return env


def gym_vector_env(
    game: str,
    num_matches: int,
    variant: str | None = None,
    threads: int | None = None,
    *,
    opponent: Opponent | None = None,
    seats: Sequence[int] | None = None,
    render_mode: str | None = None,
    **options: Unpack[Options],
) -> GymVectorEnv:
    """A Gymnasium vector environment, with one environment for each of your seats in each match."""
    match = RestartsOnNextStep(
        game, num_matches, variant, threads, fresh_seed(), opponent=opponent, seats=seats, **options
    )
    return GymVectorEnv(match, render_mode)


def _env_id(game: str, drill: str | None = None) -> str:
    task = "-" + drill.title().replace("-", "") if drill else ""
    return f"botliga/{game.capitalize()}{task}-v0"


def _register() -> None:
    for game in portable.ENCODINGS:
        gymnasium.register(_env_id(game), f"{__name__}:gym_env", kwargs={"game": game})
        for drill in set(_native.drills(game)) - {NOT_A_TASK}:
            arguments = {"game": game, "drill": drill}
            gymnasium.register(_env_id(game, drill), f"{__name__}:gym_env", kwargs=arguments)


_register()
