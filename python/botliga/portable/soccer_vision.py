"""What Soccer's vision variants add: ages, the head and the radio."""

from __future__ import annotations

import re
from collections.abc import Sequence

from . import soccer, vectors
from .vectors import Features, Json, seen_along, split

SUFFIX = "-vision"
CONTROLS = (*soccer.CONTROLS, "head_yaw", "say")
SWITCHES = (*soccer.SWITCHES, "say")
AGE_TURNS = 50
MM_PER_CM = 10
# The house bots' report: the speaker's x and y, and the ball's fields, in cm.
BALL_FIELDS = ("x", "y", "z", "vx", "vy", "vz")
REPORT = re.compile(" ".join(["([-+]?[0-9]+)"] * (2 + len(BALL_FIELDS))))
REPORTED_RANGE = range(-(2**15), 2**15)


def extra_features(seen: Json) -> Features:
    vision = seen["vision"]
    own = {
        "head_yaw": vision["head"]["yaw"] / vectors.HALF_TURN_MRAD,
        "radio_left": vision["radio_left"] / max(vision["caps"]["radio_bytes"], 1),
        "ball_age": seen["ball"]["age"] / AGE_TURNS,
    }
    for index, other in enumerate(vectors.others(seen, seen["robots"])):
        own[f"other{index}_age"] = other["age"] / AGE_TURNS
    return vectors.flattened({"vision": own, "heard": heard_features(seen)})


def heard_features(seen: Json) -> Features:
    """The ball as the team-mate nearest to it has reported it."""
    me = seen["robots"][seen["you"]]
    reports = [report for message in seen["heard"] if (report := read_report(message["say"]))]
    nothing = {**me, "vx": 0, "vy": 0}
    ball = min(reports, key=lambda report: report["distance"], default=nothing)
    facing = vectors.direction(me["heading"])
    offset = seen_along(facing, vectors.position(ball) - vectors.position(me))
    velocity = seen_along(facing, vectors.velocity(ball))
    return {
        "is_there": bool(reports),
        **split("ahead", "left", offset / (seen["width"] / 2)),
        **split("v_ahead", "v_left", velocity / (seen["caps"]["kick_v"] * soccer.FULL_STRENGTH)),
    }


def read_report(text: str) -> Json | None:
    """The ball, with its `distance` from the speaker. It is None for any other text."""
    found = REPORT.fullmatch(text)
    numbers = [int(word) for word in found.groups()] if found else []
    if not numbers or not all(number in REPORTED_RANGE for number in numbers):
        return None
    x, y, *rest = (number * MM_PER_CM for number in numbers)
    ball = dict(zip(BALL_FIELDS, rest))
    return {**ball, "distance": int(vectors.length(vectors.position(ball) - complex(x, y)))}


def write_report(seen: Json) -> str:
    me = seen["robots"][seen["you"]]
    numbers = [me["x"], me["y"], *(seen["ball"][name] for name in BALL_FIELDS)]
    return " ".join(str(int(number / MM_PER_CM)) for number in numbers)


def action(seen: Json, controls: Sequence[float]) -> Json:
    *usual, head_yaw, say = controls
    return {
        **soccer.action(seen, usual),
        "head": {"pitch": 0, "yaw": int(head_yaw * seen["vision"]["caps"]["max_head_yaw"])},
        "say": write_report(seen) if say > 0 else None,
    }
