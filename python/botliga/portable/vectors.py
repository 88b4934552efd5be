"""What the games' encodings share. A vector in the plane is a complex number."""

from __future__ import annotations

import math
from typing import Any

Json = dict[str, Any]
# An observation's numbers by name, in order.
Features = dict[str, float]

OBSERVATION_BOUND = 10.0
HALF_TURN_MRAD = 3142
# The games keep directions as whole multiples of one part in this many.
UNIT = 65536
# Here they are cut to this many steps, so that turning a vector is exact even in float32.
DIRECTION_STEPS = 512
# A lead of this many goals is encoded as 1.
GOALS = 5


def clamp(value: float, least: float, most: float) -> float:
    return min(max(value, least), most)


def position(thing: Json) -> complex:
    return complex(thing["x"], thing["y"])


def velocity(thing: Json) -> complex:
    return complex(thing["vx"], thing["vy"])


def length(vector: complex) -> float:
    return math.sqrt(vector.real * vector.real + vector.imag * vector.imag)


def bearing(vector: complex) -> complex:
    """Of length 1, or less for a vector shorter than that."""
    return vector / max(length(vector), 1)


def direction(heading_mrad: int) -> complex:
    radians = heading_mrad * math.pi / HALF_TURN_MRAD
    x, y = round(math.cos(radians) * UNIT), round(math.sin(radians) * UNIT)
    step = UNIT / DIRECTION_STEPS
    return complex(int(x / step), int(y / step)) / DIRECTION_STEPS


def seen_along(facing: complex, vector: complex) -> complex:
    """How far a vector reaches ahead, and to the left, of one who looks along `facing`."""
    return vector * facing.conjugate()


def split(first: str, second: str, vector: complex) -> Features:
    return {first: vector.real, second: vector.imag}


def flattened(groups: dict[str, Features]) -> Features:
    return {
        f"{group}.{name}": value
        for group, features in groups.items()
        for name, value in features.items()
    }


def mirror(team: int) -> int:
    """1 for team 0 and -1 for team 1, whose view is turned so that it too attacks toward +x."""
    return 1 - 2 * team


def closeness(distance: float, reach: float) -> float:
    """1 or more within reach, falling to -1 at three times as far."""
    return clamp(2 - distance / max(reach, 1), -1, 2)


def side_of(seat: int, team: int, team_size: int) -> int:
    """1 for a seat of `team`, -1 for an opponent's, and 0 for -1, which is nobody."""
    return 0 if seat < 0 else mirror(seat // team_size) * mirror(team)


def time_left(seen: Json) -> float:
    return float((seen["max_turns"] - seen["turn"]) / max(seen["max_turns"], 1))


def standing(seen: Json, is_waiting: bool) -> Features:
    """Of a game with goals."""
    team, score = seen["team"], seen["score"]
    return {
        "lead": (score[team] - score[1 - team]) / GOALS,
        "time_left": time_left(seen),
        "waiting": is_waiting,
        "last_touch": side_of(seen["last_toucher"], team, seen["team_size"]),
    }


def others(seen: Json, everyone: list[Json]) -> list[Json]:
    """Team-mates and then opponents, each in seat order."""
    rest = [other for other in everyone if other["seat"] != seen["you"]]
    return sorted(rest, key=lambda other: other["team"] != seen["team"])
