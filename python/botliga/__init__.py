"""Botliga's games as environments for training, and trained policies as bots."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

from . import _native

__version__ = _native.VERSION
__all__ = [
    "Options",
    "Policy",
    "Simulator",
    "VectorEnv",
    "evaluate",
    "export_bot",
    "freeze",
    "gym_env",
    "gym_vector_env",
    "parallel_env",
    "read_recording",
    "run_bot",
]

if TYPE_CHECKING:
    from ._bots import export_bot, freeze, run_bot
    from ._evaluation import evaluate
    from ._options import Options
    from ._parallel import parallel_env
    from ._policy import Policy
    from ._recordings import read_recording
    from ._simulator import Simulator
    from ._vector import VectorEnv
    from .gym import gym_env, gym_vector_env
else:
    # Loaded on first use, so that the two programs start without NumPy and Gymnasium.
    _HOMES = {
        "Options": "._options",
        "Policy": "._policy",
        "Simulator": "._simulator",
        "VectorEnv": "._vector",
        "evaluate": "._evaluation",
        "export_bot": "._bots",
        "freeze": "._bots",
        "gym_env": ".gym",
        "gym_vector_env": ".gym",
        "parallel_env": "._parallel",
        "read_recording": "._recordings",
        "run_bot": "._bots",
    }

    def __getattr__(name: str) -> object:
        if name in ("cluster", "sb3"):
            return importlib.import_module(f".{name}", __name__)
        if name not in _HOMES:
            raise AttributeError(f"module 'botliga' has no attribute {name!r}")
        return getattr(importlib.import_module(_HOMES[name], __name__), name)

    def __dir__() -> list[str]:
        return sorted([*globals(), *__all__])
