"""Finds our environment inside other libraries' wrappers, and what they do to its observations."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import gymnasium
import numpy as np

from ._changes import WrapsOptions
from ._vector import VectorEnv
from .portable.network import Layer

CHANGES_OBSERVATIONS = (gymnasium.ObservationWrapper, gymnasium.vector.VectorObservationWrapper)


def vector_env(env: Any) -> VectorEnv:
    """Through any wrappers of Gymnasium, PettingZoo or Stable-Baselines3."""
    for inner in _chain(env):
        if isinstance(inner, VectorEnv):
            return inner
    raise TypeError(f"env must be from VectorEnv, gym_env or parallel_env, not {env!r}")


def normalizing_layers(model: Any, env: Any) -> list[Layer]:
    """What turns Botliga's observations into those that `model` was trained on."""
    wrappers = [it for it in _chain(env) if _normalizes(it)]
    own = getattr(model, "get_vec_normalize_env", lambda: None)()
    if _normalizes(own) and not any(hasattr(it, "norm_obs") for it in wrappers):
        wrappers.insert(0, own)
    if not wrappers and _has_lost_its_normalizer(model, own or env):
        raise ValueError(
            "the model was trained on normalised observations, and `env` does not normalise; give "
            "the wrapped environment of its training, such as VecNormalize.load(FILE, env)"
        )
    return [layer for wrapper in reversed(wrappers) for layer in _layers_of(wrapper)]


def refuse_other_wrappers(env: Any) -> None:
    for wrapper in _chain(env):
        if isinstance(wrapper, CHANGES_OBSERVATIONS) and not _normalizes(wrapper):
            raise ValueError(
                f"{type(wrapper).__name__} changes the observations, and cannot be exported; "
                "give botliga.run_bot a function that does the same"
            )


def _chain(env: Any) -> Iterator[Any]:
    """From the outermost wrapper inward."""
    while env is not None:
        yield env
        own = getattr(env, "__dict__", {})
        if isinstance(env, WrapsOptions):
            env = env._match
        elif "envs" in own:
            env = own["envs"][0]
        else:
            env = own.get("venv", own.get("env"))


def _normalizes(wrapper: Any) -> bool:
    own = getattr(wrapper, "__dict__", {})
    return "obs_rms" in own and own.get("norm_obs", True)


def _has_lost_its_normalizer(model: Any, env: Any) -> bool:
    """A saved Stable-Baselines3 model keeps two signs of one."""
    space = getattr(model, "observation_space", None)
    is_unbounded = isinstance(space, gymnasium.spaces.Box) and not space.is_bounded()
    raw, given = getattr(model, "_last_original_obs", None), getattr(model, "_last_obs", None)
    has_vec_normalize = any("norm_obs" in getattr(it, "__dict__", {}) for it in _chain(env))
    had_other_numbers = raw is not None and given is not None and not np.array_equal(raw, given)
    return is_unbounded or (had_other_numbers and not has_vec_normalize)


def _layers_of(wrapper: Any) -> list[Layer]:
    scales = 1 / np.sqrt(np.float64(wrapper.obs_rms.var) + wrapper.epsilon)
    shifts = -wrapper.obs_rms.mean * scales
    layers: list[Layer] = [{"scales": scales.tolist(), "shifts": shifts.tolist()}]
    bound = vars(wrapper).get("clip_obs")
    return layers if bound is None else [*layers, {"clip": [-float(bound), float(bound)]}]
