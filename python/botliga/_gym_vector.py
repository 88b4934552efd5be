"""Gymnasium's vector interface, stepped in Rust."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector.utils import batch_space

from ._arrays import Flags, Floats, Info
from ._changes import WrapsOptions
from ._pictures import Picture
from ._single import checked_render_mode, rendering
from ._vector import VectorEnv


class RestartsOnNextStep(VectorEnv):
    _restart = "next_step"


class GymVectorEnv(WrapsOptions, gymnasium.vector.VectorEnv[Floats, Any, Any]):
    """Each of your seats in each match is one of its environments. `gym_vector_env` makes it."""

    _match: RestartsOnNextStep

    def __init__(self, match: RestartsOnNextStep, render_mode: str | None) -> None:
        self._match = match
        self._seats = len(match.seats)
        self.num_envs = match.num_envs * self._seats
        self.render_mode = checked_render_mode(render_mode)
        self.metadata = rendering(match)
        # Gymnasium 1.0 has no modes, and always resets on the next step.
        if hasattr(gymnasium.vector, "AutoresetMode"):
            self.metadata["autoreset_mode"] = gymnasium.vector.AutoresetMode.NEXT_STEP
        self.observation_names = match.observation_names
        self.action_names = match.action_names
        self.event_names = match.event_names
        self.single_observation_space = match.single_observation_space
        self.single_action_space = match.single_action_space
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, Info]:
        observations, info = self._match.reset(seed=seed, options=options)
        super().reset(seed=seed)
        return observations.reshape(self.num_envs, -1), self._by_seat(info)

    def step(self, actions: Any) -> tuple[Floats, Floats, Flags, Flags, Info]:
        controls = self._match._form.controls(actions, (self.num_envs,), "actions")
        controls = controls.reshape(self._match.num_envs, self._seats, -1)
        observations, rewards, terminated, truncated, info = self._match._step(controls)
        del info["final_obs"]
        return (
            observations.reshape(self.num_envs, -1),
            rewards.ravel(),
            terminated.repeat(self._seats),
            truncated.repeat(self._seats),
            self._by_seat(info),
        )

    def action_masks(self) -> Flags:
        """Which parts of each action can do anything in the next step."""
        return self._match.action_masks().reshape(self.num_envs, -1)

    def state(self) -> Floats:
        """Each environment's whole match, for a central critic."""
        return self._match.state().repeat(self._seats, axis=0)

    def render(self) -> tuple[Picture, ...] | None:
        if not self.render_mode:
            return None
        pictures = map(self._match.render, range(self._match.num_envs))
        return tuple(picture for picture in pictures for _ in range(self._seats))

    def close_extras(self, **_: object) -> None:
        self._match.close()

    def _by_seat(self, info: Mapping[str, Any]) -> Info:
        """With Gymnasium's `_NAME` beside each, which says which environments have it."""
        flat: Info = {}
        for name, array in info.items():
            is_by_seat = name in ("events", "counts")
            rows = array.reshape(self.num_envs, -1) if is_by_seat else array.repeat(self._seats, 0)
            flat |= {name: rows, f"_{name}": np.ones(self.num_envs, bool)}
        return flat
