"""Under rules 1, a seed gives the same match as in the release."""

import json

import pytest
from builds import CURRENT, RELEASED

VARIANTS = {
    "soccer": ["kid-4v4", "1v1", "adult-3v3"],
    "rumble": ["duel", "ffa", "rumble", "1v3"],
    "classic": [f"{size}v{size}" for size in range(1, 12)],
}
LADDER = ["idle", "random", "greedy", "pro"]
DESIGNS = ["horizontal", "vertical", "flipper", "hammer", "grabber", "lifter", "wedge"]


@pytest.mark.parametrize(
    ("game", "variant"), [(game, variant) for game in VARIANTS for variant in VARIANTS[game]]
)
def test_every_released_house_bot_gives_the_released_results(game: str, variant: str) -> None:
    bots = LADDER + DESIGNS if game == "rumble" else LADDER
    teams = 4 if variant == "ffa" else 2
    games = 1 if game == "classic" else 5
    for first in range(len(bots)):
        sides = " ".join(bots[(first + team) % len(bots)] for team in range(teams))
        call = f"match {game} {sides} --variant {variant} --seed {first} --games {games} --json"
        released = RELEASED.run(call).splitlines()
        current = CURRENT.run(f"{call} --set rules=1").splitlines()
        assert len(released) == len(current) == games
        for old, new in zip(map(json.loads, released), map(json.loads, current)):
            assert (new["hash"], new["score"]) == (old["hash"], old["score"]), call
