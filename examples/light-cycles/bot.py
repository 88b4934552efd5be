"""A Light Cycles bot: it takes the way with the longest free run."""

import json
import sys
from typing import Any

STEPS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}


def act(seen: dict[str, Any]) -> dict[str, Any]:
    walls = {tuple(cell) for rider in seen["riders"] for cell in rider["wall"]}
    width, height = seen["size"]

    def free_run(way: str) -> int:
        (x, y), (dx, dy) = seen["riders"][seen["you"]]["at"], STEPS[way]
        cells = 0
        while 0 <= x + dx < width and 0 <= y + dy < height and (x + dx, y + dy) not in walls:
            x, y, cells = x + dx, y + dy, cells + 1
        return cells

    return {"go": max(STEPS, key=free_run)}


for line in sys.stdin:
    print(json.dumps(act(json.loads(line))), flush=True)
