"""A Classic bot. Lengths are in cm from the centre spot, and directions in degrees from +x."""

from typing import Any


def bl_act(seen: dict[str, Any]) -> dict[str, Any]:
    """Called on each turn, for one player. He wanders, and kicks a ball that he controls."""
    me, caps = seen["players"][seen["you"]], seen["caps"]
    # The nonce is random, but the same seed repeats it.
    veer = seen["nonce"] % 2001 - 1000

    action = {"drive": {"dir": me["dir"] + veer / 40, "force": caps["maxdash"]}}
    if seen["ball"]["controller"] == seen["you"]:
        action["kick"] = {"dir": veer / 5, "force": caps["maxkick"]}
    return action
