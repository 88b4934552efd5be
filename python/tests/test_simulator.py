import botliga
import numpy as np
import pytest


@pytest.mark.parametrize("game", ["soccer", "rumble", "classic"])
def test_it_plays_on_from_an_environments_observation(game):
    env = botliga.gym_env(game)
    env.reset(seed=1)
    seen = env.raw_observation()
    rollouts = ({"turns": np.int64(turns), "others": "greedy"} for turns in (0, 30))
    now, later = botliga.Simulator(seen).simulate(rollouts)
    assert now["obs"]["you"] == seen["you"]
    assert (now["obs"]["turn"], later["obs"]["turn"]) == (seen["turn"], seen["turn"] + 30)


def test_mistakes_are_named():
    env = botliga.gym_env("soccer")
    numbers, _ = env.reset(seed=1)
    with pytest.raises(ValueError, match="raw_observation"):
        botliga.Simulator(numbers)
    simulator = botliga.Simulator(env.raw_observation())
    with pytest.raises(ValueError, match="`others` must be one of"):
        simulator.simulate([{"turns": 1, "others": "master"}])
    with pytest.warns(UserWarning, match="did you mean `dice`"):
        simulator.simulate([{"turns": 1, "dise": 1}])
