"""Botliga's games as environments for training, and trained policies as bots."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

from . import _native

__version__ = _native.VERSION
__all__ = ["Options", "Simulator", "VectorEnv", "export_bot", "gym_env", "parallel_env", "run_bot"]

if TYPE_CHECKING:
    from ._bots import export_bot, run_bot
    from ._options import Options
    from ._parallel import parallel_env
    from ._simulator import Simulator
    from ._vector import VectorEnv
    from .gym import gym_env
else:
    # Loaded on first use, so that the two programs start without NumPy and Gymnasium.
    _HOMES = {
        "Options": "._options",
        "Simulator": "._simulator",
        "VectorEnv": "._vector",
        "export_bot": "._bots",
        "gym_env": ".gym",
        "parallel_env": "._parallel",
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
