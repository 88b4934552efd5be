"""Between Botliga's whole millimetres and milliradians, and ROS's metres and radians."""

from __future__ import annotations

import math
from typing import Any

from .messages import JointState

Json = dict[str, Any]

HALF_TURN_MRAD = 3142
HEAD_JOINTS = {"head_yaw": "yaw", "head_pitch": "pitch"}


def whole(number: float, least: float, most: float) -> int:
    """The nearest whole number in a range. It refuses NaN and the infinities."""
    if not math.isfinite(number):
        raise ValueError(f"it holds {number}")
    return round(min(max(number, least), most))


def thousandths(number: float, most: float) -> int:
    return whole(1000 * number, -most, most)


def to_radians(angle_mrad: int) -> float:
    return angle_mrad * math.pi / HALF_TURN_MRAD


def to_mrad(radians: float) -> int:
    """Above minus half a turn, and up to half a turn."""
    angle_mrad = whole(radians * HALF_TURN_MRAD / math.pi, -1e12, 1e12)
    return HALF_TURN_MRAD - (HALF_TURN_MRAD - angle_mrad) % (2 * HALF_TURN_MRAD)


def head_message(head: Json) -> JointState:
    angles = [head[name] / 1000 for name in HEAD_JOINTS.values()]
    return JointState(name=list(HEAD_JOINTS), position=angles)


def read_head(message: JointState, earlier: Json) -> Json:
    """A joint that the message does not name stays as it was."""
    head = dict(earlier)
    for joint, radians in zip(message.name, message.position):
        if joint in HEAD_JOINTS:
            head[HEAD_JOINTS[joint]] = thousandths(radians, HALF_TURN_MRAD)
    return head
