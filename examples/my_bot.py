"""A first Soccer bot: walk at the ball, and shoot at the goal.

Try it with `botliga match soccer examples/my_bot.py random`.
"""

import json
import math
import sys
from typing import Any


def bearing_mrad(robot: dict[str, Any], x: float, y: float) -> float:
    """How far to the left of the robot's heading a point lies."""
    angle = math.atan2(y - robot["y"], x - robot["x"]) - robot["heading"] / 1000
    return 1000 * math.remainder(angle, math.tau)


def act(seen: dict[str, Any]) -> dict[str, Any]:
    me, ball, caps = seen["robots"][seen["you"]], seen["ball"], seen["caps"]
    if me["mode"] == "fallen":
        return {"get_up": True}

    to_ball = bearing_mrad(me, ball["x"], ball["y"])
    distance_mm = math.hypot(ball["x"] - me["x"], ball["y"] - me["y"])
    if distance_mm < caps["kick_range"] and abs(to_ball) < caps["kick_arc"] / 2:
        to_goal = bearing_mrad(me, seen["attacking_goal_x"], seen["height"] / 2)
        # A kick straight backward would only hit our own legs.
        return {"shoot": {"yaw": max(-1500, min(1500, to_goal)), "power": 1000, "loft": 200}}
    return {"cmd_vel": {"vx": caps["max_fwd"], "wz": 5 * to_ball}}


for line in sys.stdin:
    print(json.dumps(act(json.loads(line))), flush=True)
