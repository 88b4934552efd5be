"""The three forms of an action. Each becomes *controls*, which run from -1 to 1."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces

from ._arrays import Flags, Floats, as_floats
from .portable import encoding_of
from .portable.network import Layer

# How many levels a discrete control has. An aim needs more than a speed.
USUAL_LEVELS = 5
OTHER_LEVELS = {"kick_yaw": 33, "kick_x": 9, "kick_y": 9}

# The axes before an action's own: none, or environments and seats.
Rows = tuple[int, ...]


class Continuous:
    """An action is its controls."""

    has_masks = False

    def __init__(self, game: str, variant: str) -> None:
        encoding = encoding_of(game, variant)
        self.names = encoding.controls
        self.is_switch = np.isin(self.names, encoding.switches)

    def space(self) -> spaces.Space[Any]:
        return spaces.Box(-1.0, 1.0, (len(self.names),))

    def controls(self, action: Any, rows: Rows, name: str) -> Floats:
        """`name` is what an error calls the action."""
        return _checked(action, rows, len(self.names), name)

    def action(self, controls: Floats) -> Any:
        """The action that comes nearest to these controls."""
        return controls

    def masks(self, is_useful: Flags) -> Flags:
        """From a flag for each control."""
        return is_useful

    def last_layers(self) -> list[Layer]:
        """What turns a network's outputs into controls."""
        return []

    def network_outputs(self) -> int:
        return len(self.names)


class Hybrid(Continuous):
    """The switches are 0 or 1, and are kept apart from the other controls."""

    has_masks = True

    def space(self) -> spaces.Space[Any]:
        switches = int(self.is_switch.sum())
        amounts = spaces.Box(-1.0, 1.0, (len(self.names) - switches,))
        return spaces.Dict({"amounts": amounts, "switches": spaces.MultiBinary(switches)})

    def controls(self, action: Any, rows: Rows, name: str) -> Floats:
        if not isinstance(action, Mapping) or set(action) != {"amounts", "switches"}:
            raise TypeError(f"{name} must be a dict with 'amounts' and 'switches'")
        controls = np.empty((*rows, len(self.names)), np.float32)
        for part, columns in (("amounts", ~self.is_switch), ("switches", self.is_switch)):
            count = int(columns.sum())
            controls[..., columns] = _checked(action[part], rows, count, f"the {part} of {name}")
        return controls

    def action(self, controls: Floats) -> Any:
        switches = (controls[..., self.is_switch] > 0).astype(np.int8)
        return {"amounts": controls[..., ~self.is_switch], "switches": switches}

    def masks(self, is_useful: Flags) -> Flags:
        return is_useful[..., self.is_switch]


class Discrete(Continuous):
    """Each control is the number of one of its levels, which are evenly spaced."""

    has_masks = True

    def __init__(self, game: str, variant: str) -> None:
        super().__init__(game, variant)
        counts = [OTHER_LEVELS.get(name, USUAL_LEVELS) for name in self.names]
        self.counts = np.where(self.is_switch, 2, counts)

    def space(self) -> spaces.Space[Any]:
        return spaces.MultiDiscrete(self.counts)

    def controls(self, action: Any, rows: Rows, name: str) -> Floats:
        chosen = _checked(action, rows, len(self.names), name)
        if not ((chosen == chosen.round()) & (chosen >= 0) & (chosen < self.counts)).all():
            counts = self.counts.tolist()
            raise ValueError(f"{name} must be whole numbers from 0 to just below {counts}")
        controls: Floats = (2 * chosen / (self.counts - 1) - 1).astype(np.float32)
        return controls

    def action(self, controls: Floats) -> Any:
        return np.rint((controls + 1) / 2 * (self.counts - 1)).astype(np.int64)

    def masks(self, is_useful: Flags) -> Flags:
        """A flag for each level of each control. A switch may always be off."""
        masks = is_useful.repeat(self.counts, axis=-1)
        masks[..., self.counts.cumsum() - self.counts] = True
        return masks

    def last_layers(self) -> list[Layer]:
        return [{"levels": [np.linspace(-1, 1, count).tolist() for count in self.counts]}]

    def network_outputs(self) -> int:
        return int(self.counts.sum())


FORMS = {"continuous": Continuous, "hybrid": Hybrid, "discrete": Discrete}


def action_form(name: str, game: str, variant: str) -> Continuous:
    if name not in FORMS:
        raise ValueError(f"actions must be one of {', '.join(FORMS)}, not {name!r}")
    return FORMS[name](game, variant)


def _checked(value: Any, rows: Rows, count: int, name: str) -> Floats:
    shape = (*rows, count)
    wanted = f"(envs, seats, controls) = {shape}" if len(rows) == 2 else str(shape)
    return as_floats(value, shape, name, wanted)
