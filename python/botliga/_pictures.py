"""A match from above, drawn from an observation."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from .portable.vectors import Json, position

Picture = NDArray[np.uint8]

# Video encoders want multiples of 16.
WIDTH_PX, HEIGHT_PX = 640, 448
# The share of the picture that the field fills.
FIELD_SHARE = 0.86
TEAM_COLOURS = ("#ffb627", "#4db8ff", "#ff6b8b", "#9be564")
GRASS, STEEL, OUT_OF_PLAY = "#2b8f4e", "#454c5c", "#777777"


class Canvas:
    """Takes places in the game's own units, as complex numbers."""

    def __init__(self, centre: complex, size: complex, ground: str) -> None:
        self.image = Image.new("RGB", (WIDTH_PX, HEIGHT_PX), ground)
        self.pen = ImageDraw.Draw(self.image)
        self._centre = centre
        self._scale = FIELD_SHARE * min(WIDTH_PX / size.real, HEIGHT_PX / size.imag)
        self.polygon(_corners(centre, size), outline="white")

    def pixel(self, place: complex) -> tuple[float, float]:
        offset = (place - self._centre) * self._scale
        return WIDTH_PX / 2 + offset.real, HEIGHT_PX / 2 - offset.imag

    def line(self, start: complex, end: complex, colour: str = "white", width: int = 1) -> None:
        self.pen.line([self.pixel(start), self.pixel(end)], colour, width)

    def polygon(self, places: Iterable[complex], outline: str, fill: str | None = None) -> None:
        self.pen.polygon([self.pixel(place) for place in places], fill, outline)

    def disc(self, place: complex, radius: float, fill: str) -> None:
        (x, y), reach = self.pixel(place), max(radius * self._scale, 2.5)
        self.pen.ellipse([x - reach, y - reach, x + reach, y + reach], fill, "black")

    def player(self, place: complex, radius: float, heading_rad: float, colour: str) -> None:
        self.disc(place, radius, colour)
        self.line(place, place + cmath.rect(radius, heading_rad), "black", 2)


def draw(game: str, seen: Json) -> Picture:
    canvas = PAINTERS[game](seen)
    score = " : ".join(map(str, seen["score"]))
    canvas.pen.text((8, 6), f"{score}    turn {seen['turn']}", "white")
    return np.array(canvas.image)


def _corners(centre: complex, size: complex, facing: complex = 1) -> list[complex]:
    half = size / 2
    return [centre + it * facing for it in (half, -half.conjugate(), -half, half.conjugate())]


def _pitch(centre: complex, size: complex, goal_width: float) -> Canvas:
    canvas = Canvas(centre, size, GRASS)
    canvas.line(centre - 0.5j * size.imag, centre + 0.5j * size.imag)
    for side, colour in zip((-1, 1), TEAM_COLOURS):
        goal = centre + side * size.real / 2
        canvas.line(goal - 0.5j * goal_width, goal + 0.5j * goal_width, colour, 5)
    return canvas


def _soccer(seen: Json) -> Canvas:
    size, ball = complex(seen["width"], seen["height"]), seen["ball"]
    canvas = _pitch(size / 2, size, seen["goal_hi"] - seen["goal_lo"])
    for robot in seen["robots"]:
        is_down = robot["mode"] in ("fallen", "getting_up")
        colour = OUT_OF_PLAY if is_down else TEAM_COLOURS[robot["team"]]
        canvas.player(position(robot), seen["caps"]["robot_r"], robot["heading"] / 1000, colour)
    # A high ball is drawn larger.
    canvas.disc(position(ball), seen["ball_r"] + ball["z"] / 20, "white")
    return canvas


def _classic(seen: Json) -> Canvas:
    field = seen["field"]
    canvas = _pitch(0j, complex(field["length"], field["width"]), field["goal_width"])
    for player in seen["players"]:
        if player["present"]:
            colour, radius = TEAM_COLOURS[player["team"]], seen["caps"]["collide_range"]
            canvas.player(position(player), radius, math.radians(player["dir"]), colour)
    canvas.disc(position(seen["ball"]), 0, "white")
    return canvas


def _rumble(seen: Json) -> Canvas:
    size = complex(seen["arena"]["width"], seen["arena"]["height"])
    canvas = Canvas(size / 2, size, STEEL)
    for robot in seen["robots"]:
        place, facing = position(robot), cmath.rect(1, robot["heading"] / 1000)
        hull = complex(robot["spec"]["length"], robot["spec"]["width"])
        colour = OUT_OF_PLAY if robot["out"] else TEAM_COLOURS[robot["team"]]
        canvas.polygon(_corners(place, hull, facing), "black", colour)
        canvas.line(place, place + facing * hull.real / 2, "black", 2)
    return canvas


PAINTERS: dict[str, Callable[[Json], Canvas]] = {
    "soccer": _soccer,
    "rumble": _rumble,
    "classic": _classic,
}
