"""PettingZoo's parallel interface."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from gymnasium.spaces import Space
from pettingzoo import ParallelEnv

from ._arrays import Flags, Floats, Info
from ._options import Opponent, Options
from ._single import OneMatch, SingleEnv, fresh_seed, rendering
from .portable import place_in_team

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T")


class TeamsEnv(SingleEnv, ParallelEnv[str, Floats, Any]):
    """A match with an agent in each of your seats. `team1_0` is the first robot of team 1."""

    def __init__(self, match: OneMatch, render_mode: str | None = None) -> None:
        super().__init__(match, render_mode)
        self.metadata = {"name": f"botliga_{match.game}_v0", **rendering(match)}
        self.possible_agents = [_agent_name(match.raw_observation(0, seat)) for seat in match.seats]
        self.agents = []
        # A copy each, since a space holds the generator of its samples.
        self.observation_spaces = self._for_each(match.single_observation_space)
        self.action_spaces = self._for_each(match.single_action_space)
        self.state_space = match.single_observation_space

    def observation_space(self, agent: str) -> Space[Floats]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Floats], dict[str, Info]]:
        """Starts the match of `seed`. `options` may hold a `scenario`, and a file to `record`."""
        observations, info = self._match.reset(seed=seed, options=options)
        self.agents = list(self.possible_agents)
        return dict(zip(self.agents, observations[0])), self._for_each(
            {"seed": int(info["seed"][0])}
        )

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[
        dict[str, Floats], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]
    ]:
        agents = self.agents
        if not agents:
            raise RuntimeError("no episode is under way: call reset()")
        if not isinstance(actions, Mapping):
            raise TypeError(f"actions must be a dict by agent, not a {type(actions).__name__}")
        if set(actions) != set(agents):
            raise ValueError(f"give an action for each of {agents}, not for {list(actions)}")
        rows = [self._controls(actions[agent], f"the action of {agent}") for agent in agents]
        observations, rewards, terminated, truncated, infos = self._step(rows)
        if terminated or truncated:
            self.agents = []
        return (
            dict(zip(agents, observations)),
            dict(zip(agents, rewards)),
            dict.fromkeys(agents, terminated),
            dict.fromkeys(agents, truncated),
            dict(zip(agents, infos)),
        )

    def action_masks(self) -> dict[str, Flags]:
        """For each agent, which parts of its action can do anything in the next step."""
        return dict(zip(self.possible_agents, self._match.action_masks()[0]))

    def state(self) -> Floats:
        """For a central critic: the first agent's observation, which shows the whole match."""
        state: Floats = self._match.observe()[0, 0]
        return state

    def set_state(self, state: bytes) -> dict[str, Floats]:
        """Goes back to what `get_state` gave, and returns the observations there."""
        observations = self._match.set_state(state)
        self.agents = list(self.possible_agents)
        return dict(zip(self.agents, observations[0]))

    def _for_each(self, value: T) -> dict[str, T]:
        return {agent: copy.deepcopy(value) for agent in self.possible_agents}


def _agent_name(seen: dict[str, Any]) -> str:
    return f"team{seen['team']}_{place_in_team(seen)}"


def parallel_env(
    game: str,
    variant: str | None = None,
    *,
    opponent: Opponent | None = None,
    seats: Sequence[int] | None = None,
    render_mode: str | None = None,
    **options: Unpack[Options],
) -> TeamsEnv:
    """A PettingZoo environment with an agent in every seat, or in one team's against `opponent`."""
    match = OneMatch(game, 1, variant, seed=fresh_seed(), opponent=opponent, seats=seats, **options)
    return TeamsEnv(match, render_mode)
