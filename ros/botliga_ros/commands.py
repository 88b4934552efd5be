"""An action as ROS messages, and back."""

from __future__ import annotations

import cmath
import math
from typing import Any

from .link import Messages
from .messages import Empty, String, Twist, Vector3
from .units import (
    HEAD_JOINTS,
    Json,
    head_message,
    read_head,
    thousandths,
    to_mrad,
    to_radians,
    whole,
)

STOP: Json = {"vx": 0, "vy": 0, "wz": 0}
FULL_STRENGTH = 1000
# Far beyond any gait.
MOST_SPEED = 100_000
HEAD_PITCH_MRAD = (-350, 800)
USUAL_MAX_HEAD_YAW = 1100


def walk_message(walk: Json) -> Twist:
    return Twist(Vector3(walk["vx"] / 1000, walk["vy"] / 1000), Vector3(z=walk["wz"] / 1000))


def one_shot_messages(action: Json, seen: Json) -> Messages:
    """All of an action but its walk."""
    messages: Messages = []
    if shoot := action.get("shoot"):
        caps = seen["caps"]
        ground = cmath.rect(shoot["power"] * caps["kick_v"] / 1000, to_radians(shoot["yaw"]))
        upward = shoot["loft"] * caps["kick_loft"] / 1000
        messages.append(("kick", Vector3(ground.real, ground.imag, upward)))
    if action.get("get_up"):
        messages.append(("get_up", Empty()))
    if head := action.get("head"):
        messages.append(("head", head_message(within_neck(head, seen))))
    if text := action.get("say"):
        # A text in DDS ends at its first zero byte.
        messages.append(("say", String(text.partition("\0")[0])))
    return messages


def read_command(topic: str, message: Any, seen: Json) -> Json:
    """The part of an action that one message gives."""
    if topic == "cmd_vel":
        speeds = {"vx": message.linear.x, "vy": message.linear.y, "wz": message.angular.z}
        return {"cmd_vel": {name: thousandths(speeds[name], MOST_SPEED) for name in speeds}}
    if topic == "kick":
        return {"shoot": _read_kick(message, seen["caps"])}
    if topic == "head":
        if not HEAD_JOINTS.keys() & message.name:
            raise ValueError(f"it names neither {' nor '.join(HEAD_JOINTS)}")
        now = seen["vision"]["head"] if seen.get("vision") else {}
        return {"head": read_head(message, now)}
    return {"get_up": True} if topic == "get_up" else {"say": message.data}


def _read_kick(velocity: Vector3, caps: Json) -> Json:
    ground_mm_per_s = 1000 * math.hypot(velocity.x, velocity.y)
    return {
        "power": whole(ground_mm_per_s / caps["kick_v"], 0, FULL_STRENGTH),
        "loft": whole(1000 * velocity.z / max(caps["kick_loft"], 1), 0, FULL_STRENGTH),
        "yaw": to_mrad(math.atan2(velocity.y, velocity.x)),
    }


def within_gait(walk: Json, caps: Json) -> Json:
    """The walk in the same direction that the ellipse of top speeds allows."""
    along = walk["vx"] / caps["max_fwd" if walk["vx"] >= 0 else "max_back"]
    excess = max(1.0, math.hypot(along, walk["vy"] / caps["max_strafe"]))
    turning = whole(walk["wz"], -caps["max_yaw"], caps["max_yaw"])
    return {"vx": int(walk["vx"] / excess), "vy": int(walk["vy"] / excess), "wz": turning}


def within_neck(head: Json, seen: Json) -> Json:
    most = seen["vision"]["caps"]["max_head_yaw"] if seen.get("vision") else USUAL_MAX_HEAD_YAW
    return {"yaw": whole(head["yaw"], -most, most), "pitch": whole(head["pitch"], *HEAD_PITCH_MRAD)}
