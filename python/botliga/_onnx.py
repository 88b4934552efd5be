"""Reads the layers out of an ONNX file. It needs `botliga[onnx]`."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Floats
from ._options import FilePath

try:
    import onnx
    from onnx.reference import ReferenceEvaluator
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; install Botliga with its [onnx] extra") from error

ACTIVATIONS = ("Tanh", "Relu", "LeakyRelu", "Elu", "Gelu", "Sigmoid")
# These change no number of a single observation.
PASSED_OVER = ("Identity", "Flatten", "Reshape", "Cast", "Dropout")
FLOAT32_MAX = float(np.finfo(np.float32).max)


class OnnxPolicy:
    """The way from the file's one input to its first output."""

    def __init__(self, path: FilePath) -> None:
        try:
            self._model = onnx.load(os.fspath(path))
            onnx.checker.check_model(self._model)
        except OSError:
            raise
        except Exception as error:
            raise ValueError(f"{os.fspath(path)} is not an ONNX model: {error}") from None
        graph = self._model.graph
        self._constants = {it.name: onnx.numpy_helper.to_array(it) for it in graph.initializer}
        for node in graph.node:
            if node.op_type == "Constant":
                value = onnx.numpy_helper.to_array(node.attribute[0].t)
                self._constants[node.output[0]] = value
            elif node.op_type == "Identity" and node.input[0] in self._constants:
                self._constants[node.output[0]] = self._constants[node.input[0]]
        inputs = [it.name for it in graph.input if it.name not in self._constants]
        if len(inputs) != 1:
            raise ValueError(f"the ONNX model must have one input, not {inputs}")
        self._input, self._output = inputs[0], graph.output[0].name

    def as_function(self) -> Callable[[Floats], ArrayLike]:
        run = ReferenceEvaluator(self._model).run
        return lambda numbers: run([self._output], {self._input: numbers[None]})[0].ravel()

    def layers(self, inputs: int) -> list[Any]:
        makers = {name: node for node in self._model.graph.node for name in node.output}
        nodes, name = [], self._output
        while name != self._input:
            node = makers[name]
            nodes.append(node)
            sources = [it for it in node.input if it and it not in self._constants]
            if not sources or (len(sources) > 1 and node.op_type != "Reshape"):
                raise _unsupported(f"{node.op_type} of several tensors")
            name = sources[0]
        layers, size = [], inputs
        for node in reversed(nodes):
            if node.op_type not in PASSED_OVER:
                layers.append(self._layer(node, size))
                size = len(layers[-1][1]) if isinstance(layers[-1], tuple) else size
        return layers

    def _layer(self, node: Any, size: int) -> Any:
        kind = node.op_type
        given = [self._constants.get(name) for name in node.input]
        fixed = [it for it in given if it is not None]
        if kind in ACTIVATIONS:
            return kind.lower()
        if kind in ("Gemm", "MatMul"):
            is_turned = any(it.name == "transB" and it.i for it in node.attribute)
            weights = fixed[0] if is_turned else fixed[0].T
            return weights, fixed[1].ravel() if len(fixed) > 1 else np.zeros(len(weights))
        if kind == "Clip":
            ends = zip([*given[1:], None, None], (-FLOAT32_MAX, FLOAT32_MAX))
            return {"clip": [usual if end is None else end.item() for end, usual in ends]}
        if kind in ("Add", "Sub", "Mul", "Div"):
            other = np.broadcast_to(fixed[0].ravel(), size).astype(float)
            scales = other if kind == "Mul" else 1 / other if kind == "Div" else np.ones(size)
            shifts = other if kind == "Add" else -other if kind == "Sub" else np.zeros(size)
            return {"scales": scales.tolist(), "shifts": shifts.tolist()}
        raise _unsupported(kind)


def _unsupported(what: str) -> TypeError:
    return TypeError(f"ONNX's {what} cannot be exported; botliga.run_bot plays any policy")
