"""Classic as numbers."""

from __future__ import annotations

import math
from collections.abc import Sequence

from . import vectors
from .vectors import Features, Json, split

CONTROLS = ("run_x", "run_y", "kick", "kick_x", "kick_y", "catch")
SWITCHES = ("kick", "catch")


def features(seen: Json) -> Features:
    caps, ball, me = seen["caps"], seen["ball"], seen["players"][seen["you"]]
    mirror = vectors.mirror(seen["team"])
    half_length = seen["field"]["length"] / 2

    def on_field(thing: Json) -> Features:
        return split("x", "y", vectors.position(thing) * mirror / half_length)

    def offset(thing: Json) -> complex:
        return (vectors.position(thing) - vectors.position(me)) * mirror

    def motion(thing: Json, top_speed: int) -> Features:
        return split("vx", "vy", vectors.velocity(thing) * mirror / max(top_speed, 1))

    def play(player: Json) -> Features:
        return {
            **motion(player, caps["maxspeed_p"]),
            "offside": player["offside"],
            "has_ball": ball["controller"] == player["seat"],
        }

    groups = {
        "me": {
            **on_field(me),
            **play(me),
            "keeper": me["keeper"],
            "noball": me["noball"] / max(caps["noball_ticks"], 1),
            "role": seen["team_index"] / seen["team_size"],
        },
        "ball": {
            **on_field(ball),
            **split("dx", "dy", offset(ball) / half_length),
            **split("bearing_cos", "bearing_sin", vectors.bearing(offset(ball))),
            **motion(ball, caps["maxspeed_b"]),
            "closeness": vectors.closeness(vectors.length(offset(ball)), caps["control_range"]),
            "held": ball["held"],
        },
        "match": {
            **vectors.standing(seen, is_waiting=seen["mode"] == "before_kick_off"),
            "restart": vectors.side_of(seen["restart_team"], seen["team"], 1),
        },
    }
    for index, other in enumerate(vectors.others(seen, seen["players"])):
        groups[f"other{index}"] = {**split("dx", "dy", offset(other) / half_length), **play(other)}
    return vectors.flattened(groups)


def useless_switches(seen: Json, turns: int) -> list[str]:
    may_kick = turns > 1 or seen["ball"]["controller"] == seen["you"]
    may_catch = seen["players"][seen["you"]]["keeper"]
    return [name for name, may in zip(SWITCHES, (may_kick, may_catch)) if not may]


def action(seen: Json, controls: Sequence[float]) -> Json:
    run_x, run_y, kick, kick_x, kick_y, catch = controls

    def push(x: float, y: float, full_force: int) -> Json:
        return {
            "dir": round(math.degrees(math.atan2(y, x))) + 180 * seen["team"],
            "force": int(min(vectors.length(complex(x, y)), 1) * full_force),
        }

    is_kicking = kick > 0 and seen["ball"]["controller"] == seen["you"]
    return {
        "drive": push(run_x, run_y, seen["caps"]["maxdash"]),
        "kick": push(kick_x, kick_y, seen["caps"]["maxkick"]) if is_kicking else None,
        "catch": catch > 0,
    }
