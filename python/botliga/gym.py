"""Gymnasium's interface. Importing this registers `botliga/Soccer-v0` and the other games."""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING, Any

import gymnasium

from . import portable
from ._options import Options
from ._single import OneSeat, SingleEnv, fresh_seed, refuse_rendering
from ._vector import Floats, Info

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["GymEnv", "gym_env"]


class GymEnv(SingleEnv, gymnasium.Env[Floats, Floats]):
    """One seat of a match, with house bots in the others. `gym_env` makes it."""

    def __init__(self, match: OneSeat) -> None:
        super().__init__(match)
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

    def step(self, action: Floats) -> tuple[Floats, float, bool, bool, Info]:
        actions = [self._action(action, "the action")]
        observations, rewards, terminated, truncated, info = self._step(actions)
        return observations[0], rewards[0], terminated, truncated, info

    def set_state(self, state: bytes) -> Floats:
        """Goes back to what `get_state` gave, and returns the observation there."""
        observation: Floats = self._match.set_state(state)[0, 0]
        return observation


def gym_env(
    game: str,
    opponent: str = "greedy",
    variant: str | None = None,
    *,
    seat: int | None = None,
    render_mode: None = None,
    **options: Unpack[Options],
) -> GymEnv:
    """A Gymnasium environment in which you play `seat`, by default the last of your team."""
    refuse_rendering(render_mode)
    if "seats" in options:
        raise TypeError("gym_env plays one seat: give seat=, or use parallel_env")
    seats = None if seat is None else [seat]
    match = OneSeat(game, 1, variant, seed=fresh_seed(), opponent=opponent, seats=seats, **options)
    env = GymEnv(match)
    arguments = {"game": game, "opponent": opponent, "variant": variant, "seat": seat, **options}
    env.spec = dataclasses.replace(gymnasium.spec(_env_id(match.game)), kwargs=arguments)
    return env


def _env_id(game: str) -> str:
    return f"botliga/{game.capitalize()}-v0"


for _game in portable.ENCODINGS:
    gymnasium.register(_env_id(_game), f"{__name__}:gym_env", kwargs={"game": _game})
