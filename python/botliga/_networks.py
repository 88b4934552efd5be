"""Reads the layers out of other libraries' policies, and imports none that is not yet loaded."""

from __future__ import annotations

import copy
import os
import sys
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ._arrays import Floats
from ._vector import VectorEnv
from .portable.network import ACTIVATIONS, Layer, Network

# Plain Python takes about 17 ms for as many, and a league gives 20 ms a turn by default.
MAX_WEIGHTS = 250_000
TRIALS = 16
TRIAL_TOLERANCE = 1e-3
USE_RUN_BOT = "botliga.run_bot plays any policy"


def is_model(policy: Any) -> bool:
    """Whether it is anything but the user's own function."""
    return not callable(policy) or _is_torch(policy)


def opened(policy: Any) -> Any:
    """A path becomes the ONNX model in that file."""
    if not isinstance(policy, (str, os.PathLike)):
        return policy
    if not os.fspath(policy).lower().endswith(".onnx"):
        raise TypeError(
            f"{os.fspath(policy)!r} is not an .onnx file; load any other with its own library first"
        )
    from ._onnx import OnnxPolicy

    return OnnxPolicy(policy)


def as_function(policy: Any) -> Callable[[Floats], Any]:
    """From one observation to one action or a network's outputs, with no exploration."""
    if isinstance(policy, (list, tuple)):
        network = Network([_plain_layer(layer) for layer in policy])
        return lambda observation: network(observation.tolist())
    if hasattr(policy, "predict"):
        return lambda observation: policy.predict(observation, deterministic=True)[0]
    if _is_torch(policy):
        module = copy.deepcopy(policy).cpu().float().eval().requires_grad_(False)
        to_tensor = sys.modules["torch"].tensor
        return lambda observation: module(to_tensor(observation[None]))[0].numpy()
    if not (callable(policy) or _is_onnx(policy)):
        raise TypeError(f"a {type(policy).__name__} is not a policy")
    function: Callable[[Floats], Any] = policy.as_function() if _is_onnx(policy) else policy
    return function


def as_controls(answer: Any, env: VectorEnv) -> list[float]:
    """`answer` is an action as `env` takes it, or the outputs of a network for `env`."""
    form = env._form
    if not isinstance(answer, Mapping):
        answer = np.asarray(answer).ravel()
        if len(answer) == form.network_outputs() or not form.last_layers():
            return list(Network(form.last_layers())(answer.tolist()))
    controls: list[float] = form.controls(answer, (), "the policy's action").tolist()
    return controls


def checked_layers(policy: Any, env: VectorEnv) -> list[Layer]:
    """The policy as plain lists, once they are seen to fit `env` and to act as the policy does."""
    inputs = len(env.observation_names)
    found = policy.layers(inputs) if _is_onnx(policy) else _layers(policy)
    layers = [_plain_layer(layer) for layer in found]
    _check_sizes(layers, env)
    layers += env._form.last_layers()
    if isinstance(policy, (list, tuple)):
        return layers
    original, exported = as_function(policy), Network(layers)
    for observation in np.random.default_rng(0).uniform(-1, 1, (TRIALS, inputs)).astype(np.float32):
        ours = np.clip(exported(observation.tolist()), -1, 1)
        theirs = np.clip(as_controls(original(observation), env), -1, 1)
        if not np.allclose(ours, theirs, atol=TRIAL_TOLERANCE):
            raise ValueError(f"the policy does more than apply its layers in order; {USE_RUN_BOT}")
    return layers


def _is_torch(policy: Any) -> bool:
    return "torch" in sys.modules and isinstance(policy, sys.modules["torch"].nn.Module)


def _is_onnx(policy: Any) -> bool:
    return type(policy).__name__ == "OnnxPolicy"


def _layers(policy: Any) -> list[Any]:
    if isinstance(policy, (list, tuple)):
        return list(policy)
    inner = getattr(policy, "policy", policy)
    actor = getattr(inner, "actor", None)
    if hasattr(inner, "mlp_extractor"):  # PPO and A2C
        return _torch_layers(inner.mlp_extractor.policy_net) + _torch_layers(inner.action_net)
    if actor is not None and hasattr(actor, "latent_pi"):  # SAC
        return [*_torch_layers(actor.latent_pi), *_torch_layers(actor.mu), "tanh"]
    if actor is not None and hasattr(actor, "mu"):  # TD3 and DDPG
        return _torch_layers(actor.mu)
    if _is_torch(policy):
        return _torch_layers(policy)
    raise TypeError(f"a {type(policy).__name__} has no layers to export; {USE_RUN_BOT}")


def _torch_layers(module: Any) -> list[Any]:
    kind = type(module).__name__
    if kind == "Linear":
        weights = module.weight.tolist()
        return [(weights, [0.0] * len(weights) if module.bias is None else module.bias.tolist())]
    if kind.lower() in ACTIVATIONS:
        return [kind.lower()]
    if kind in ("Identity", "Flatten", "Dropout"):
        return []
    if kind == "Sequential":
        return [layer for part in module for layer in _torch_layers(part)]
    raise TypeError(
        f"a {kind} cannot be exported, only Sequential, Linear and {', '.join(ACTIVATIONS)}; "
        + USE_RUN_BOT
    )


def _plain_layer(layer: Any) -> Layer:
    if isinstance(layer, dict) and set(layer) in ({"scales", "shifts"}, {"clip"}):
        return layer
    if isinstance(layer, str):
        if layer not in ACTIVATIONS:
            raise ValueError(f"there is no activation {layer!r}, only {', '.join(ACTIVATIONS)}")
        return layer
    if not isinstance(layer, (list, tuple)) or len(layer) != 2:
        raise TypeError(
            "each item of a policy is a pair (weights, biases) or an activation's name, "
            f"not a {type(layer).__name__}"
        )
    weights, biases = (np.asarray(part, np.float32) for part in layer)
    if weights.ndim != 2 or biases.shape != weights.shape[:1]:
        raise ValueError(
            "a layer is weights shaped (outputs, inputs) and biases shaped (outputs,), "
            f"not {weights.shape} and {biases.shape}"
        )
    if not (np.isfinite(weights).all() and np.isfinite(biases).all()):
        raise ValueError("the policy has a weight that is NaN or infinite")
    return {"weights": _short(weights), "biases": _short(biases)}


def _short(numbers: Floats) -> Any:
    """With only the digits that a float32 has, which halves the file."""
    return numbers.astype(str).astype(float).tolist()


def _check_sizes(layers: list[Layer], env: VectorEnv) -> None:
    size, count = len(env.observation_names), 0
    for index, layer in enumerate(layers):
        if isinstance(layer, str) or "weights" not in layer:
            continue
        outputs, inputs = np.shape(layer["weights"])
        if inputs != size:
            raise ValueError(
                f"layer {index} takes {inputs} numbers, but in {env.game} {env.variant} "
                f"it is given {size}"
            )
        size, count = outputs, count + inputs * outputs
    wanted = env._form.network_outputs()
    if size != wanted:
        raise ValueError(f"the policy gives {size} numbers, but {env.game} takes {wanted}")
    if count > MAX_WEIGHTS:
        raise ValueError(f"{count} weights are over the limit of {MAX_WEIGHTS}; {USE_RUN_BOT}")
