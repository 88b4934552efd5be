"""What the Gymnasium and PettingZoo environments share: one match, which waits for its reset."""

from __future__ import annotations

import secrets
from typing import Any

from . import _native
from ._vector import Floats, Info, VectorEnv, as_floats


class OneMatch(VectorEnv):
    _auto_reset = False


class OneSeat(OneMatch):
    _one_seat = True


def fresh_seed() -> int:
    return secrets.randbelow(_native.MAX_SEED)


def refuse_rendering(render_mode: str | None) -> None:
    if render_mode is not None:
        raise ValueError(
            f"there is no render mode {render_mode!r}; to watch an episode, start it with "
            'reset(options={"record": FILE}) and run `botliga replay FILE`'
        )


class SingleEnv:
    def __init__(self, match: OneMatch) -> None:
        self._match = match
        self.observation_names = match.observation_names
        self.action_names = match.action_names

    def raw_observation(self, seat: int | None = None) -> dict[str, Any]:
        """What a bot in that seat would read now. The default is the first of your seats."""
        return self._match.raw_observation(0, seat)

    def get_state(self) -> bytes:
        """The match, with its random generator and its place in the episode."""
        return self._match.get_state()

    def close(self) -> None:
        """Ends a recording that is under way."""
        self._match.close()

    def _action(self, action: Any, name: str) -> Floats:
        shape = (len(self.action_names),)
        return as_floats(action, shape, name, str(shape))

    def _step(self, actions: list[Floats]) -> tuple[Floats, list[float], bool, bool, Info]:
        observations, rewards, terminated, truncated, arrays = self._match.step([actions])
        info = {"score": arrays["score"][0], "winner": int(arrays["winner"][0])}
        return observations[0], rewards[0].tolist(), bool(terminated[0]), bool(truncated[0]), info
