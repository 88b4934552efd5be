"""The kinds of array that environments take and give."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Info = dict[str, Any]


def as_floats(value: ArrayLike, shape: tuple[int, ...], name: str, wanted: str) -> Floats:
    """`value` as the array that the native module reads, or an error that says what is wrong."""
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} must have the shape {wanted}, not a ragged one") from None
    if array.dtype.kind not in "fiub":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    if array.shape != shape:
        raise ValueError(f"{name} must have the shape {wanted}, not {array.shape}")
    return np.ascontiguousarray(array, np.float32)
