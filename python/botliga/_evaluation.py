"""How well a policy does, in whole matches or at a drill."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ._options import Opponent, Options, Player, whole_number
from ._policy import Policy
from ._vector import MAX_ENVS, VectorEnv

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Training starts from small seeds, and goes on with hashes of them.
UNSEEN_SEED = 10**9


class Results(NamedTuple):
    won: int
    drawn: int
    lost: int
    scored: float
    """The mean of a match's goals, or of the judges' points."""
    conceded: float


def evaluate(
    policy: Player,
    opponent: Opponent | None = None,
    matches: int = 400,
    seed: int = UNSEEN_SEED,
    **options: Unpack[Options],
) -> Results:
    """Plays half of the matches as team 0, and half as team 1. A drill's passes count as won."""
    player = policy if isinstance(policy, Policy) else Policy.load(policy)
    matches = whole_number("matches", matches, 1, MAX_ENVS)
    chosen: dict[str, Any] = {**player._options, "opponent": opponent, **options}
    has_side = options.get("drill") is not None or options.get("team") is not None
    sides: list[dict[str, Any]] = [{}] if has_side else [{"team": 0}, {"team": 1}]
    rows = []
    for side, seeds in zip(sides, np.array_split(range(seed, seed + matches), len(sides))):
        if len(seeds) > 0:
            first = int(seeds[0])
            env = VectorEnv(player.game, len(seeds), player.variant, seed=first, **(chosen | side))
            rows += _first_episodes(player, env)
    signs, scored, conceded = np.array(rows).T
    won, drawn, lost = (int(np.sum(signs == sign)) for sign in (1, 0, -1))
    return Results(won, drawn, lost, float(scored.mean()), float(conceded.mean()))


def _first_episodes(policy: Policy, env: VectorEnv) -> list[tuple[int, int, int]]:
    """For each environment: 1, 0 or -1 for the result, our score, and the best other score."""
    team, results = env.teams[0], dict[int, tuple[int, int, int]]()
    observations, _ = env.reset()
    while len(results) < env.num_envs:
        observations, _, terminated, truncated, info = env._step(policy(observations))
        for index in np.flatnonzero(terminated | truncated):
            winner, score = info["winner"][index], info["score"][index]
            sign = 0 if winner < 0 else 1 if winner == team else -1
            results.setdefault(int(index), (sign, score[team], np.delete(score, team).max()))
    return list(results.values())
