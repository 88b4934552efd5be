"""A `VectorEnv` as Stable-Baselines3 takes it. It needs `botliga[sb3]`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from ._arrays import Flags, Floats, Info
from ._changes import CHANGEABLE
from ._vector import VectorEnv

try:
    from stable_baselines3.common.vec_env import VecEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; install Botliga with its [sb3] extra") from error

__all__ = ["SB3VecEnv"]


class SB3VecEnv(VecEnv):  # type: ignore[misc]
    """Each of your seats in each match is one of its environments, so they all share a policy."""

    def __init__(self, env: VectorEnv) -> None:
        self.env = env
        self._seats = len(env.seats)
        spaces = env.single_observation_space, env.single_action_space
        super().__init__(env.num_envs * self._seats, *spaces)
        self._returns = np.zeros((env.num_envs, self._seats))
        self._lengths = np.zeros(env.num_envs, int)

    def reset(self) -> Floats:
        observations, _ = self.env.reset(seed=self._seeds[0], options=self._options[0])
        self._returns[:] = self._lengths[:] = 0
        self._reset_seeds()
        self._reset_options()
        return observations.reshape(self.num_envs, -1)

    def step_async(self, actions: Floats) -> None:
        self._actions = actions.reshape(self.env.num_envs, self._seats, -1)

    def step_wait(self) -> tuple[Floats, Floats, Flags, list[Info]]:
        observations, rewards, terminated, truncated, info = self.env.step(self._actions)
        ended = terminated | truncated
        self._returns += rewards
        self._lengths += 1
        infos: list[Info] = [{} for _ in range(self.num_envs)]
        for match, final_observations in zip(np.flatnonzero(ended), info["final_obs"]):
            for row, observation in enumerate(final_observations):
                infos[match * self._seats + row] = {
                    "terminal_observation": observation,
                    "TimeLimit.truncated": bool(truncated[match]),
                    "episode": {"r": self._returns[match, row], "l": self._lengths[match]},
                    **self.env._info_of(info, int(match), row),
                }
        self._returns[ended] = self._lengths[ended] = 0
        dones = ended.repeat(self._seats)
        return observations.reshape(self.num_envs, -1), rewards.ravel(), dones, infos

    def close(self) -> None:
        self.env.close()

    def get_attr(self, attr_name: str, indices: Iterable[int] | int | None = None) -> list[Any]:
        value = None if attr_name == "render_mode" else getattr(self.env, attr_name)
        return [value for _ in self._get_indices(indices)]

    def env_is_wrapped(
        self, wrapper_class: type, indices: Iterable[int] | int | None = None
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: object, indices: None = None) -> None:
        """Changes an option, such as `opponent`, for all the matches."""
        if indices is not None or attr_name not in CHANGEABLE:
            raise NotImplementedError(f"only {', '.join(CHANGEABLE)} can be set, for all at once")
        setattr(self.env, attr_name, value)

    def env_method(self, method_name: str, *_: object, **__: object) -> list[Flags]:
        """Only `action_masks`, which MaskablePPO asks for."""
        if method_name != "action_masks":
            raise NotImplementedError("the matches have no Python objects; use `env` itself")
        return list(self.env.action_masks().reshape(self.num_envs, -1))
