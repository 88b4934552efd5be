"""What the Gymnasium and PettingZoo environments share: one match, which waits for its reset."""

from __future__ import annotations

import secrets
from typing import Any

import numpy as np

from . import _native
from ._arrays import Floats, Info
from ._changes import WrapsOptions
from ._pictures import Picture
from ._vector import VectorEnv

TURNS_A_SECOND = 10


class OneMatch(VectorEnv):
    _restart = "on_reset"


class OneSeat(OneMatch):
    _one_seat = True


def fresh_seed() -> int:
    return secrets.randbelow(_native.MAX_SEED)


def rendering(match: VectorEnv) -> dict[str, Any]:
    """The part of an environment's metadata that is about pictures."""
    return {"render_modes": ["rgb_array"], "render_fps": max(1, TURNS_A_SECOND // match.repeat)}


def checked_render_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "rgb_array"):
        raise ValueError(
            f"there is no render mode {render_mode!r}, only 'rgb_array'; to watch an episode, "
            'start it with reset(options={"record": FILE}) and run `botliga replay FILE`'
        )
    return render_mode


class SingleEnv(WrapsOptions):
    _match: OneMatch
    render_mode: str | None = None

    def __init__(self, match: OneMatch, render_mode: str | None) -> None:
        self._match = match
        self.render_mode = checked_render_mode(render_mode)
        self.observation_names = match.observation_names
        self.action_names = match.action_names

    def raw_observation(self, seat: int | None = None) -> dict[str, Any]:
        """What a bot in that seat would read now. The default is the first of your seats."""
        return self._match.raw_observation(0, seat)

    def render(self) -> Picture | None:
        """The match from above, if the environment was made with a `render_mode`."""
        return self._match.render() if self.render_mode else None

    def get_state(self) -> bytes:
        """The match, with its random generator and its place in the episode."""
        return self._match.get_state()

    def close(self) -> None:
        """Ends a recording that is under way."""
        self._match.close()

    def _controls(self, action: Any, name: str) -> Floats:
        return self._match._form.controls(action, (), name)

    def _step(self, rows: list[Floats]) -> tuple[Floats, list[float], bool, bool, list[Info]]:
        observations, rewards, terminated, truncated, info = self._match._step(np.array([rows]))
        infos = [self._match._info_of(info, 0, row) for row in range(len(rows))]
        return observations[0], rewards[0].tolist(), bool(terminated[0]), bool(truncated[0]), infos
