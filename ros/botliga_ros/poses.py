"""A robot or the ball as an `Odometry` message, and back."""

from __future__ import annotations

import cmath
import math

from .messages import Odometry, Point, Time, Vector3
from .units import Json, to_mrad, to_radians, whole

FRAME = "field"
# Botliga's robots and ball stay this near to the lines.
MARGIN_MM = 700
# A pose that is farther than this outside the lines is refused.
FARTHEST_M = 1.5
MOST_SPEED_MM_PER_S = 10_000
MOST_HEIGHT_MM = 25_000


def stamp_at(time_ms: int) -> Time:
    seconds, rest_ms = divmod(max(time_ms, 0), 1000)
    return Time(seconds, rest_ms * 1_000_000)


def time_ms_of(message: Odometry) -> float:
    return message.header.stamp.sec * 1000 + message.header.stamp.nanosec / 1e6


class Field:
    """The frame of all poses. Its origin is the centre spot, and +x is the way that you attack."""

    def __init__(self, seen: Json) -> None:
        self._size_mm = complex(seen["width"], seen["height"])
        self._sign = 1 if seen["team"] == 0 else -1
        self._ball_r = seen["ball_r"]

    def to_metres(self, place: Json) -> complex:
        return self._sign * (complex(place["x"], place["y"]) - self._size_mm / 2) / 1000

    def to_place(self, metres: complex) -> Json:
        place = self._sign * metres * 1000 + self._size_mm / 2
        return {
            "x": whole(place.real, -MARGIN_MM, self._size_mm.real + MARGIN_MM),
            "y": whole(place.imag, -MARGIN_MM, self._size_mm.imag + MARGIN_MM),
        }

    def message(self, thing: Json, name: str, time_ms: int, turning: float = 0.0) -> Odometry:
        """As in ROS, the velocity is in the thing's own frame. The ball's frame does not turn."""
        message = Odometry(child_frame_id=name)
        message.header.stamp, message.header.frame_id = stamp_at(time_ms), FRAME
        pose, place, facing = message.pose.pose, self.to_metres(thing), complex(1)
        if "heading" in thing:
            facing = self._sign * cmath.rect(1, to_radians(thing["heading"]))
        half_turned = cmath.sqrt(facing)
        pose.position = Point(place.real, place.imag, thing.get("z", 0) / 1000)
        pose.orientation.z, pose.orientation.w = half_turned.imag, half_turned.real
        velocity = self._sign * complex(thing["vx"], thing["vy"]) / facing / 1000
        message.twist.twist.linear = Vector3(
            velocity.real, velocity.imag, thing.get("vz", 0) / 1000
        )
        message.twist.twist.angular.z = turning
        return message

    def read_robot(self, message: Odometry) -> Json:
        heading = to_mrad(cmath.phase(self._sign * _facing(message)))
        return {**self._read_motion(message), "heading": heading}

    def read_ball(self, message: Odometry) -> Json:
        height = whole(1000 * message.pose.pose.position.z, self._ball_r, MOST_HEIGHT_MM)
        upward = _speed(message.twist.twist.linear.z)
        return {**self._read_motion(message), "z": height, "vz": upward}

    def _read_motion(self, message: Odometry) -> Json:
        if message.header.frame_id not in (FRAME, ""):
            raise ValueError(f"its frame_id is {message.header.frame_id[:40]!r}, and not {FRAME!r}")
        position, linear = message.pose.pose.position, message.twist.twist.linear
        velocity = self._sign * complex(linear.x, linear.y) * _facing(message)
        place = self.to_place(complex(position.x, position.y))
        half_m = self._size_mm / 2000
        if max(abs(position.x) - half_m.real, abs(position.y) - half_m.imag) > FARTHEST_M:
            raise ValueError(f"it is more than {FARTHEST_M} m off the pitch")
        return {**place, "vx": _speed(velocity.real), "vy": _speed(velocity.imag)}


def _facing(message: Odometry) -> complex:
    """The direction of its x axis on the ground. The quaternion may tilt, and have any length."""
    turn = message.pose.pose.orientation
    across = 2 * (turn.w * turn.z + turn.x * turn.y)
    along = turn.w * turn.w + turn.x * turn.x - turn.y * turn.y - turn.z * turn.z
    return cmath.rect(1, math.atan2(across, along))


def _speed(metres_per_s: float) -> int:
    return whole(1000 * metres_per_s, -MOST_SPEED_MM_PER_S, MOST_SPEED_MM_PER_S)
