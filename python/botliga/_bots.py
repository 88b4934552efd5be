"""From a trained model to a policy, or to a bot."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from . import portable
from ._arrays import Floats
from ._networks import as_controls, as_function, checked_layers, is_model, opened
from ._options import FilePath
from ._policy import Policy
from ._vector import VectorEnv
from ._wrappers import normalizing_layers, refuse_other_wrappers, vector_env
from .portable.network import Network


def freeze(model: Any, env: Any, name: str = "policy") -> Policy:
    """A copy of `model` as it is now, which can be an `opponent`.

    `model` is a Stable-Baselines3 model, a `torch.nn.Sequential`, the path of an ONNX file, or a
    list of `(weights, biases)` and activations' names. `env` is the environment that it was
    trained in, with its wrappers.
    """
    trained_in = vector_env(env)
    refuse_other_wrappers(env)
    layers = normalizing_layers(model, env) + checked_layers(opened(model), trained_in)
    return Policy({**_description(trained_in), "layers": layers}, name)


def export_bot(policy: Any, folder: FilePath, env: Any) -> Path:
    """Writes a bot that needs nothing but Python, for `botliga match`, a server or a league.

    `policy` and `env` are as for `freeze`. `folder` must be new, empty or an earlier export.
    """
    return (policy if isinstance(policy, Policy) else freeze(policy, env)).export(folder)


def run_bot(policy: Callable[[Floats], Any] | Any, env: Any) -> None:
    """Makes this script a bot: it answers observations on stdin until the match is over.

    `policy` is any function from one seat's observation to its action, or a model that
    `export_bot` takes. `env` is made as the one that it was trained in.
    """
    function, trained_in = as_function(opened(policy)), vector_env(env)
    normalize = Network(normalizing_layers(policy, env) if is_model(policy) else [])

    def controls_for(numbers: list[float]) -> list[float]:
        return as_controls(function(np.array(normalize(numbers), np.float32)), trained_in)

    player = portable.Player(controls_for, _description(trained_in))
    # What the policy prints goes to its log, where it cannot be taken for an action.
    answers, sys.stdout = sys.stdout, sys.stderr
    try:
        for line in sys.stdin.buffer:
            print(json.dumps(player(json.loads(line))), file=answers, flush=True)
    finally:
        sys.stdout = answers


def _description(env: VectorEnv) -> dict[str, Any]:
    first_team = [build for build, team in zip(env._builds, env.teams) if team == env.teams[0]]
    return {
        "format": portable.FORMAT_VERSION,
        "game": env.game,
        "variant": env.variant,
        "inputs": len(env.observation_names),
        "repeat": env.repeat,
        "builds": first_team,
        "referee": bool(env._option("referee")),
        "masks": env._form.has_masks,
    }
