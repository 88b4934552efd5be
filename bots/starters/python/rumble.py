"""A Rumble bot. Lengths are in mm and angles in mrad. Tracks run from -1000 to 1000."""

import math
from typing import Any

BUILD = {
    "chassis": "box",
    "length": 1000,
    "width": 800,
    "weapon": {"kind": "lifter", "tier": 1},
    "armor": {"front": 4, "left": 4, "right": 4, "back": 4, "top": 3},
    "drive": 3,
    "srimech": True,
}


def bl_act(seen: dict[str, Any]) -> dict[str, Any]:
    """Called on each turn. It declares its build, then wanders and fires at what is near."""
    if seen["phase"]["kind"] == "declare":
        return {"build": BUILD}
    me = seen["robots"][seen["you"]]
    # The nonce is random, but the same seed repeats it.
    veer = seen["nonce"] % 2001 - 1000

    is_enemy_near = any(
        robot["team"] != me["team"]
        and math.hypot(robot["x"] - me["x"], robot["y"] - me["y"]) < 1500
        for robot in seen["robots"]
    )
    action = {"weapon": is_enemy_near, "srimech": me["inverted"]}
    if seen["nonce"] % 10 == 0:  # A drive stands until it is replaced.
        action["drive"] = {"left": 250 - veer * 0.75, "right": 250 + veer * 0.75}
    return action
