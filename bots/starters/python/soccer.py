"""A Soccer bot. Lengths are in mm, speeds in mm/s and angles in mrad."""

import math
from typing import Any


def bl_act(seen: dict[str, Any]) -> dict[str, Any]:
    """Called on each turn, for one robot. It wanders, and kicks a ball that is near."""
    me, ball, caps = seen["robots"][seen["you"]], seen["ball"], seen["caps"]
    # The nonce is random, but the same seed repeats it.
    veer = seen["nonce"] % 2001 - 1000

    action: dict[str, Any] = {"get_up": me["mode"] == "fallen"}
    if seen["nonce"] % 10 == 0:  # A walk stands until it is replaced.
        action["cmd_vel"] = {"vx": caps["max_fwd"], "vy": 0, "wz": veer * 1.5}
    if math.hypot(ball["x"] - me["x"], ball["y"] - me["y"]) < caps["kick_range"]:
        # A goal straight from a restart does not count, so it then kicks gently.
        power = 1000 if seen["may_score"] else 600
        action["shoot"] = {"yaw": veer, "power": power, "loft": 0}
    return action
