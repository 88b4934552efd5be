"""A feed-forward network."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from operator import mul
from typing import Any, Union

# An activation's name, or `weights` with a row for each output, and `biases`.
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
            if isinstance(layer, str):
                numbers = list(map(ACTIVATIONS[layer], numbers))
            else:
                # `sum` rounds differently from Python 3.12 on, which would change a match.
                rows = zip(layer["weights"], layer["biases"])
                numbers = [math.fsum(map(mul, row, numbers)) + bias for row, bias in rows]
        return numbers
