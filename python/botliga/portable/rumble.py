"""Robot Rumble as numbers."""

from __future__ import annotations

from collections.abc import Sequence

from . import vectors
from .vectors import Features, Json, seen_along, split

CONTROLS = ("left", "right", "weapon")
SWITCHES = ("weapon",)
FULL_THROTTLE = 1000

FACETS = ("front", "left", "right", "back", "top")
PARTS = ("weapon", "left_drive", "right_drive")
CLOCKS = ("windup", "reload", "righting", "break", "immobile", "pinned", "lever")
CHASSIS = ("box", "round", "wedge", "low_wedge")
WEAPONS = ("horizontal_spinner", "vertical_spinner", "flipper", "hammer", "grabber", "lifter")

# The values that are encoded as 1.
SPEED_MM_PER_S = 5000
YAW_MRAD_PER_S = 4000
HIT_POINTS = 400
ENERGY_J = 32_000
GAS_SHOTS = 10
TICKS = 50
POINTS = 1000
SIZE_MM = 1000
SLOPE_MRAD = 1000
MASS_KG = 250
TIERS = 5


def features(seen: Json) -> Features:
    me, team = seen["robots"][seen["you"]], seen["team"]
    half_width = seen["arena"]["width"] / 2
    centre = complex(half_width, seen["arena"]["height"] / 2)
    facing = vectors.direction(me["heading"])
    # The box looks the same after a half turn, so the nearer rail is always put at +x.
    mirror = -1 if me["x"] < half_width else 1
    best_rival = max(points for side, points in enumerate(seen["score"]) if side != team)

    def offset(spot: complex) -> complex:
        return seen_along(facing, spot - vectors.position(me))

    groups = {
        "pose": {
            **split("x", "y", (vectors.position(me) - centre) * mirror / half_width),
            **split("cos", "sin", facing * mirror),
        },
        "centre": split("ahead", "left", offset(centre) / half_width),
        "rail": split("ahead", "left", offset(centre + mirror * half_width) / half_width),
        "match": {
            "lead": (seen["score"][team] - best_rival) / POINTS,
            "time_left": vectors.time_left(seen),
        },
        "me": _robot(me, facing),
    }
    for index, other in enumerate(vectors.others(seen, seen["robots"])):
        way = offset(vectors.position(other))
        groups[f"other{index}"] = {
            **split("ahead", "left", way / half_width),
            **split("bearing_cos", "bearing_sin", vectors.bearing(way)),
            **split("cos", "sin", seen_along(facing, vectors.direction(other["heading"]))),
            "ally": other["team"] == team,
            "holds_me": other["holding"] == seen["you"],
            **_robot(other, facing),
        }
    return vectors.flattened(groups)


def _robot(robot: Json, facing: complex) -> Features:
    spec = robot["spec"]
    return {
        **split("v_ahead", "v_left", seen_along(facing, vectors.velocity(robot)) / SPEED_MM_PER_S),
        "wz": robot["wz"] / YAW_MRAD_PER_S,
        "z": robot["z"] / SIZE_MM,
        "vz": robot["vz"] / SPEED_MM_PER_S,
        "energy": robot["weapon_energy"] / ENERGY_J,
        "gas": robot["gas"] / GAS_SHOTS,
        "inverted": robot["inverted"],
        "out": robot["out"],
        "holding": robot["holding"] is not None,
        "wedged": robot["wedged_by"] is not None,
        **{f"{facet}_hp": robot["armor"][facet] / HIT_POINTS for facet in FACETS},
        **{f"{part}_hp": robot[f"{part}_hp"] / HIT_POINTS for part in PARTS},
        **{f"{clock}_ticks": robot[f"{clock}_ticks"] / TICKS for clock in CLOCKS},
        **{chassis: spec["chassis"] == chassis for chassis in CHASSIS},
        **{weapon: spec["weapon"]["kind"] == weapon for weapon in WEAPONS},
        "weapon_tier": spec["weapon"]["tier"] / TIERS,
        "drive_tier": spec["drive"] / TIERS,
        "length": spec["length"] / SIZE_MM,
        "width": spec["width"] / SIZE_MM,
        "wedge_angle": (spec["wedge_angle"] or 0) / SLOPE_MRAD,
        "mass": spec["mass"] / MASS_KG,
        "srimech": spec["srimech"],
    }


def useless_switches(seen: Json, _turns: int) -> list[str]:
    me = seen["robots"][seen["you"]]
    return ["weapon"] if me["out"] or me["weapon_hp"] == 0 else []


def action(seen: Json, controls: Sequence[float]) -> Json:
    left, right, weapon = controls
    me = seen["robots"][seen["you"]]
    return {
        "drive": {"left": int(left * FULL_THROTTLE), "right": int(right * FULL_THROTTLE)},
        "weapon": weapon > 0,
        "srimech": me["inverted"] and me["spec"]["chassis"] != "low_wedge",
    }
