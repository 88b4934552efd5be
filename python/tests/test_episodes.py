"""Rewards, scenarios, builds, saved states and recordings."""

import json
from pathlib import Path

import botliga
import numpy as np
import pytest
from botliga import VectorEnv
from helpers import GAMES, ROOT, SHORT, output_of, recorded_result, trace

FIXTURES = Path(__file__).parent / "fixtures"
ABOUT_TO_SCORE = {
    "soccer": {"phase": {"kind": "play"}, "ball": {"x": 8800, "y": 3000, "vx": 4000}},
    "classic": {"mode": "play", "ball": {"x": 4950, "y": 0, "vx": 1500}},
}


def stand_still(env):
    return env.step(np.zeros_like(env.sample_actions()))


@pytest.mark.parametrize("game", ["soccer", "classic"])
@pytest.mark.parametrize("end_on_goal", [False, True])
def test_a_goal_pays_one_team_and_costs_the_other(game, end_on_goal):
    env = VectorEnv(
        game, 1, "1v1", scenario=ABOUT_TO_SCORE[game], shaping=5, end_on_goal=end_on_goal
    )
    _, rewards, terminated, truncated, info = stand_still(env)
    assert (rewards.tolist(), info["score"].tolist()) == ([[1, -1]], [[1, 0]])
    assert (terminated[0], truncated[0]) == (end_on_goal, False)
    assert info["winner"][0] == (0 if end_on_goal else -1)


@pytest.mark.parametrize("shaping", [0, 3])
def test_shaping_pays_for_the_way_to_the_ball(shaping):
    scenario = {
        "phase": {"kind": "play"},
        "robots": [{"seat": 0, "x": 1000, "y": 3000, "heading": 0}],
    }
    env = botliga.gym_env("soccer", "idle", "1v1", scenario=scenario, shaping=shaping)
    env.reset()
    earned = sum(env.step([1, 0, 0, 0, 0, 0, 0])[1] for _ in range(10))
    walked_mm = env.raw_observation()["robots"][0]["x"] - 1000
    assert walked_mm > 500
    assert earned == pytest.approx(shaping * walked_mm / 9000)


def test_rumble_pays_its_verdict_and_shaping_follows_damage():
    totals = {}
    for shaping in (0, 1):
        env = botliga.gym_env("rumble", "hammer", shaping=shaping)
        env.reset(seed=1)
        rewards, terminated = [], False
        while not terminated:
            _, reward, terminated, _, info = env.step(np.zeros(3))
            rewards.append(reward)
        assert (rewards[-1], info["winner"]) == (-1, 1)
        totals[shaping] = sum(rewards[len(rewards) // 4 : -1])
    assert totals[1] < totals[0] == 0


def test_a_truncated_fight_has_no_verdict():
    env = VectorEnv("rumble", 1, opponent="greedy", max_steps=1, repeat=30)
    _, rewards, _, truncated, info = stand_still(env)
    assert (truncated[0], info["winner"][0], rewards[0, 0]) == (True, 1, 0)


def test_builds_come_from_names_files_and_dicts():
    file = ROOT / "examples/builds/flipper.json"
    hammer = VectorEnv("rumble", 1, build="hammer").raw_observation()["robots"][1]["spec"]
    env = VectorEnv("rumble", 1, "rumble", seats=[0, 1, 3], build=["grabber", file, hammer])
    kinds = [robot["spec"]["weapon"]["kind"] for robot in env.raw_observation()["robots"]]
    assert kinds == ["grabber", "flipper", "vertical_spinner", "hammer"]


def test_team_mates_and_opponents_have_their_own_house_bots():
    # At a restart, the referee would move an idle robot to the ball.
    settings = {"soccer.restart_turns": 0}
    env = VectorEnv(
        "soccer", 1, seats=[0], teammate="idle", opponent="random", repeat=99, settings=settings
    )
    before = env.raw_observation()["robots"]
    stand_still(env)
    moved = [old != new for old, new in zip(before, env.raw_observation()["robots"])]
    assert moved == [False] * 4 + [True] * 4


def test_the_seed_picks_among_scenarios_and_a_reset_may_bring_its_own():
    def balls():
        return [env.raw_observation(index)["ball"]["x"] for index in range(2)]

    env = VectorEnv("soccer", 2, scenario=[{"ball": {"x": 100}}, {"ball": {"x": np.int64(200)}}])
    assert balls() == [100, 200]
    env.reset(options={"scenario": ROOT / "examples/scenarios/penalty.json"})
    assert balls() == [7500, 7500]
    env.reset(seed=1)
    assert balls() == [200, 100]


def test_a_seed_that_puts_a_robot_in_a_scenarios_way_is_passed_over():
    env = VectorEnv("soccer", 40, "1v1", scenario={"robots": [{"seat": 0, "x": 5300, "y": 3000}]})
    passed_over = env.reset()[1]["seed"] - np.arange(40)
    assert passed_over.min() == 0 < passed_over.max()


def test_an_unknown_setting_is_an_error():
    with pytest.raises(ValueError, match="unknown key; did you mean `soccer.max_fwd`"):
        VectorEnv("soccer", 1, settings={"soccer.max_fw": 5})


def test_what_is_ignored_is_a_warning():
    with pytest.warns(UserWarning, match="did you mean `ball`"):
        VectorEnv("soccer", 1, scenario={"bal": {}})
    with pytest.warns(UserWarning, match="ignores 'recording'"):
        VectorEnv("soccer", 1).reset(options={"recording": "episode"})


def test_settings_come_from_a_servers_file():
    Path("mine.properties").write_text("port = 7000\nsoccer.max_fwd = 1234\n")
    env = VectorEnv("soccer", 1, settings="mine.properties")
    assert env.raw_observation()["caps"]["max_fwd"] == 1234


@pytest.mark.parametrize("game", GAMES)
def test_a_restored_state_goes_on_identically_through_resets(game):
    def make(seed):
        return VectorEnv(game, 3, seed=seed, opponent="pro", max_steps=50, shaping=1)

    env, other = make(1), make(2)
    trace(env, 37)
    other.set_state(env.get_state())
    assert trace(other, 80) == trace(env, 80)


def test_a_state_that_does_not_fit_is_refused_and_changes_nothing():
    env = VectorEnv("soccer", 1)
    state = env.get_state()
    flipped = state[:-50] + bytes([state[-50] ^ 1]) + state[-49:]
    for bad, words in [
        (b"", "damaged"),
        (state[:-1], "damaged"),
        (flipped, "damaged"),
        (VectorEnv("rumble", 1).get_state(), 'game "rumble"'),
        (VectorEnv("soccer", 1, "1v1").get_state(), 'variant "1v1"'),
        (VectorEnv("soccer", 2).get_state(), "num_envs 2"),
        (VectorEnv("soccer", 1, settings={"soccer.accel": 99}).get_state(), "soccer.accel 99"),
    ]:
        with pytest.raises(ValueError, match=words):
            env.set_state(bad)
    assert env.get_state() == state


@pytest.mark.parametrize("game", GAMES)
def test_a_state_of_format_1_still_opens_and_goes_on_under_rules_1(game):
    env = VectorEnv(game, 1, opponent="greedy", repeat=50, settings={"rules": 1})
    stand_still(env)
    stored = VectorEnv(game, 1, opponent="greedy", repeat=50)
    stored.set_state((FIXTURES / f"format-1-{game}.state").read_bytes())
    assert stored.raw_observation() == env.raw_observation()
    assert trace(stored, 3) == trace(env, 3)
    for each in (env, stored):
        each.reset(seed=5)
    assert stored.get_state() == env.get_state()


@pytest.mark.parametrize(("saved", "named"), [(1, 2), (2, 1)])
def test_only_settings_that_name_other_rules_refuse_a_state(saved, named):
    state = VectorEnv("classic", 1, settings={"rules": saved}).get_state()
    with pytest.raises(
        ValueError, match=f"leave `rules` out of the settings, or set it to {saved}"
    ):
        VectorEnv("classic", 1, settings={"rules": named}).set_state(state)
    env = VectorEnv("classic", 1)
    env.set_state(state)
    assert env.raw_observation()["rules"] == saved


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("max_steps", "is_cut"), [(None, False), (20, True)])
def test_a_recorded_episode_verifies(game, max_steps, is_cut):
    env = VectorEnv(game, 2, opponent="greedy", settings=SHORT[game], max_steps=max_steps, repeat=2)
    env.reset(seed=9, options={"record": "episode"})
    ended = False
    while not ended:
        _, _, terminated, truncated, info = env.step(env.sample_actions())
        ended = terminated[0] or truncated[0]
    output_of("verify", "episode")
    result = recorded_result("episode")
    assert (result["seed"], result["score"]) == (9, info["score"][0].tolist())
    assert (result["reason"] == "turn_limit") == is_cut
    assert {seat["name"] for seat in result["seats"]} == {"policy", "greedy"}


@pytest.mark.parametrize("stop", ["close", "reset"])
def test_an_abandoned_recording_is_whole(stop):
    env = botliga.gym_env("soccer", scenario=ROOT / "examples/scenarios/penalty.json")
    env.reset(options={"record": Path("episode")})
    env.step(np.ones(7))
    getattr(env, stop)()
    output_of("verify", "episode")
    assert recorded_result("episode")["turns"] == 1


def test_recording_spares_other_files():
    Path("notes").write_text(json.dumps("mine"))
    env = botliga.gym_env("soccer")
    with pytest.raises(FileExistsError, match="not a recording"):
        env.reset(options={"record": "notes"})
    with pytest.raises(FileNotFoundError, match="absent"):
        env.reset(options={"record": "absent/episode"})
    assert Path("notes").read_text() == '"mine"'
