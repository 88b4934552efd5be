"""Soccer as numbers."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from . import vectors
from .vectors import Features, Json, seen_along, split

CONTROLS = ("ahead", "left", "turn", "kick", "kick_yaw", "kick_power", "kick_loft")
SWITCHES = ("kick",)
FULL_STRENGTH = 1000
REFEREE_TICKS = 50


def per(unit: float) -> float:
    """One over `unit`, as the float32 that the environments multiply by."""
    return array("f", [1 / unit])[0]


def features(seen: Json) -> Features:
    caps, ball, me = seen["caps"], seen["ball"], seen["robots"][seen["you"]]
    mirror, facing = vectors.mirror(seen["team"]), vectors.direction(me["heading"])
    half_length = seen["width"] / 2
    centre = complex(half_length, seen["height"] / 2)
    top_ball_speed = caps["kick_v"] * FULL_STRENGTH

    def on_pitch(thing: Json) -> Features:
        return split("x", "y", (vectors.position(thing) - centre) * mirror * per(half_length))

    def offset(spot: complex) -> complex:
        return seen_along(facing, spot - vectors.position(me))

    def from_me(spot: complex) -> Features:
        return split("ahead", "left", offset(spot) * per(half_length))

    def motion(thing: Json, top_speed: int) -> Features:
        return split(
            "v_ahead", "v_left", seen_along(facing, vectors.velocity(thing)) * per(top_speed)
        )

    def mode(robot: Json) -> Features:
        is_down = robot["mode"] in ("fallen", "getting_up")
        return {"kicking": robot["mode"] == "kicking", "down": is_down}

    ball_distance = vectors.length(vectors.position(ball) - vectors.position(me))
    ball_bearing = offset(vectors.position(ball)) * per(max(ball_distance, 1))
    groups = {
        "me": {
            **on_pitch(me),
            **split("cos", "sin", facing * mirror),
            **motion(me, caps["max_fwd"]),
            **mode(me),
            "mode_ticks": me["mode_ticks"] / caps["getup_ticks"],
            "role": seen["team_index"] / seen["team_size"],
        },
        "ball": {
            **on_pitch(ball),
            **from_me(vectors.position(ball)),
            **motion(ball, top_ball_speed),
            **split("bearing_cos", "bearing_sin", ball_bearing),
            "z": ball["z"] / seen["goal_height"],
            "vz": ball["vz"] / top_ball_speed,
            "closeness": vectors.closeness(ball_distance, caps["kick_range"]),
        },
        "their_goal": from_me(centre + half_length * mirror),
        "own_goal": from_me(centre - half_length * mirror),
        "match": vectors.standing(seen, is_waiting=seen["phase"]["kind"] != "play"),
    }
    for index, other in enumerate(vectors.others(seen, seen["robots"])):
        groups[f"other{index}"] = {
            **from_me(vectors.position(other)),
            **motion(other, caps["max_fwd"]),
            **split("cos", "sin", seen_along(facing, vectors.direction(other["heading"]))),
            **mode(other),
        }
    return vectors.flattened(groups)


def referee_features(seen: Json) -> Features:
    team, half_length = seen["team"], seen["width"] / 2
    restart, indirect = seen["restart"], seen["indirect"]
    centre = complex(half_length, seen["height"] / 2)
    circle = (vectors.position(indirect) - centre) * vectors.mirror(team) if indirect else 0j
    numbers = {
        "may_score": seen["may_score"],
        "restart": vectors.side_of(restart["team"], team, 1) if restart else 0,
        "restart_ticks": restart["ticks"] / REFEREE_TICKS if restart else 0,
        "indirect": vectors.side_of(indirect["team"], team, 1) if indirect else 0,
        "indirect_x": circle.real / half_length,
        "indirect_y": circle.imag / half_length,
        "our_foul_ticks": seen["foul_ticks"][team] / REFEREE_TICKS,
        "their_foul_ticks": seen["foul_ticks"][1 - team] / REFEREE_TICKS,
    }
    return vectors.flattened({"referee": numbers})


def useless_switches(seen: Json, turns: int) -> list[str]:
    """A kick lands one turn after it is ordered, so this looks at where the ball will be then."""
    caps, ball, me = seen["caps"], seen["ball"], seen["robots"][seen["you"]]
    tick_s = caps["tick_ms"] / 1000
    ball_step = vectors.velocity(ball) * tick_s
    offset = ball_step - (vectors.position(me) - vectors.position(ball))
    closing_mm = (caps["max_fwd"] * tick_s + vectors.length(ball_step)) * (turns - 1)
    is_near = vectors.length(offset) <= caps["kick_range"] + closing_mm
    ahead = seen_along(vectors.direction(me["heading"]), offset).real
    lands_now = (
        me["mode"] == "walking"
        and seen["phase"]["kind"] == "play"
        and ball["z"] + ball["vz"] * tick_s < caps["kickable_z"]
        and ahead >= vectors.length(offset) * vectors.direction(caps["kick_arc"] // 2).real
    )
    return [] if is_near and (turns > 1 or lands_now) else ["kick"]


def action(seen: Json, controls: Sequence[float]) -> Json:
    ahead, left, turn, kick, yaw, power, loft = controls
    caps = seen["caps"]
    walk = {
        "vx": int(ahead * caps["max_fwd" if ahead >= 0 else "max_back"]),
        "vy": int(left * caps["max_strafe"]),
        "wz": int(turn * caps["max_yaw"]),
    }
    shot = {
        "yaw": int(yaw * vectors.HALF_TURN_MRAD),
        "power": int((power + 1) / 2 * FULL_STRENGTH),
        "loft": int(max(loft, 0) * FULL_STRENGTH),
    }
    return {"cmd_vel": walk, "shoot": shot if kick > 0 else None, "get_up": True}
