"""A feed-forward network."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from operator import mul
from typing import Any, Union

from .vectors import clamp

# An activation's name, or a dict with one of the sets of keys that `apply` knows.
Layer = Union[str, dict[str, Any]]


def sigmoid(x: float) -> float:
    return (1 + math.tanh(x / 2)) / 2


ACTIVATIONS: dict[str, Callable[[float], float]] = {
    "tanh": math.tanh,
    "relu": lambda x: max(x, 0.0),
    "leakyrelu": lambda x: max(x, 0.01 * x),
    "elu": lambda x: x if x > 0 else math.expm1(x),
    "gelu": lambda x: x * (1 + math.erf(x / math.sqrt(2))) / 2,
    "silu": lambda x: x * sigmoid(x),
    "sigmoid": sigmoid,
}


class Network:
    def __init__(self, layers: list[Layer]) -> None:
        self._layers = layers

    def __call__(self, numbers: Sequence[float]) -> Sequence[float]:
        for layer in self._layers:
            numbers = apply(layer, numbers)
        return numbers


def apply(layer: Layer, numbers: Sequence[float]) -> Sequence[float]:
    if isinstance(layer, str):
        return list(map(ACTIVATIONS[layer], numbers))
    if "weights" in layer:
        # `sum` rounds differently from Python 3.12 on, which would change a match.
        rows = zip(layer["weights"], layer["biases"])
        return [math.fsum(map(mul, row, numbers)) + bias for row, bias in rows]
    if "scales" in layer:
        parts = zip(numbers, layer["scales"], layer["shifts"])
        return [number * scale + shift for number, scale, shift in parts]
    if "clip" in layer:
        return [clamp(number, *layer["clip"]) for number in numbers]
    return choose(layer["levels"], numbers)


def choose(levels: list[list[float]], numbers: Sequence[float]) -> list[float]:
    """Each list of levels takes as many numbers, and gives the level of the greatest."""
    chosen, start = [], 0
    for group in levels:
        scores = list(numbers[start : start + len(group)])
        chosen.append(group[scores.index(max(scores))])
        start += len(group)
    return chosen
