"""Drills, random starts and settings, forms of action, events and pictures."""

import botliga
import botliga.gym
import gymnasium
import numpy as np
import pytest
from botliga import VectorEnv
from gymnasium.utils.env_checker import check_env
from helpers import GAMES, output_of, run


def play_as(bot, env):
    """Returns the last rewards and the last info of the one environment's episode."""
    while True:
        _, rewards, terminated, truncated, info = env.step(env.house_actions(bot))
        if terminated[0] or truncated[0]:
            return rewards, info


@pytest.mark.parametrize(
    ("game", "drill"), [("soccer", "save-a-shot"), ("soccer", "open-goal"), ("classic", "defend")]
)
@pytest.mark.parametrize("bot", ["idle", "pro"])
def test_a_drill_is_judged_as_the_command_judges_it(game, drill, bot):
    ends = [play_as(bot, VectorEnv(game, 1, seed=seed, drill=drill)) for seed in range(1, 11)]
    passed = sum(int(info["is_success"][0]) for _, info in ends)
    assert f" {passed} of 10 passed" in run("drill", game, bot, drill).stdout
    assert sum(rewards[0, 0] for rewards, _ in ends) == passed - (10 - passed)


def test_every_drill_is_a_registered_task():
    names = [name for name in gymnasium.registry if "botliga/" in name]
    assert "botliga/Soccer-OpenGoal-v0" in names and len(names) == 3 + 23
    for name in names:
        env = gymnasium.make(name)
        env.reset(seed=0)
        assert ("is_success" in env.step(env.action_space.sample())[4]) == (name.count("-") == 2)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"drill": "open-gaol"}, "did you mean .open-goal"),
        ({"drill": "open-goal", "variant": "2v2"}, "a drill decides `variant`"),
        ({"drill": "open-goal", "scenario": {}}, "its own start"),
        ({"open_play": 2}, "from 0 to 1"),
        ({"scenario": {"caps": {"max_fwd": 2000}}}, "caps.max_fwd is 2000"),
        ({"setting_ranges": {"soccer.max_fwd": (900, 800)}}, "the lesser first"),
        ({"setting_ranges": {"soccer.max_fwd": (1, 10**6)}}, "soccer.max_fwd"),
        ({"setting_ranges": {"soccer.maxfwd": (1, 2)}}, "soccer.max_fwd"),
        ({"actions": "boxes"}, "continuous, hybrid, discrete"),
    ],
)
def test_a_bad_task_is_refused_with_its_cause(options, words):
    with pytest.raises(ValueError, match=words):
        VectorEnv("soccer", 1, **options)


def test_starts_and_settings_are_drawn_for_each_episode_and_are_recorded():
    ranges = {"soccer.max_fwd": (800, 803)}
    env = VectorEnv("soccer", 200, open_play=0.5, setting_ranges=ranges, max_steps=5)
    seen = [env.raw_observation(index) for index in range(200)]
    in_play = [it for it in seen if it["phase"]["kind"] == "play"]
    assert 70 < len({(it["ball"]["x"], it["robots"][0]["x"]) for it in in_play}) < 130
    assert {it["caps"]["max_fwd"] for it in seen} == {800, 801, 802, 803}
    env.open_play = 1
    env.reset(options={"record": "episode"})
    play_as("greedy", env)
    assert "ok" in output_of("verify", "episode")


@pytest.mark.parametrize("actions", ["hybrid", "discrete"])
def test_a_masked_kick_is_not_made_and_an_allowed_one_lands(actions):
    env = VectorEnv("soccer", 50, "1v1", opponent="idle", actions=actions, events=True)
    for _ in range(200):
        action = env.house_actions("greedy")
        (action["switches"] if actions == "hybrid" else action[..., 3])[...] = 1
        counts = env.step(action)[4]["counts"].sum(axis=(0, 1))
    totals = dict(zip(env.event_names, counts))
    assert totals["kick"] > 100 and totals["whiff"] < totals["kick"] / 20


def test_a_discrete_action_is_checked_and_has_a_mask_for_each_level():
    env = botliga.gym_env("soccer", actions="discrete")
    env.reset(seed=0)
    assert env.action_space.nvec.tolist() == [5, 5, 5, 2, 33, 5, 5]
    assert np.flatnonzero(~env.action_masks()).tolist() == [5 + 5 + 5 + 1]
    with pytest.raises(ValueError, match="whole numbers from 0"):
        env.step([0, 0, 0, 2, 0, 0, 0])


def test_events_add_up_to_the_score_and_start_again():
    env = VectorEnv("soccer", 1, "2v2", opponent="idle", events=True)
    _, info = play_as("pro", env)
    totals = dict(zip(env.event_names, info["counts"][0].sum(axis=0)))
    assert 0 < totals["goal"] <= info["score"][0, 0] < totals["kick"]
    assert not env.step(env.house_actions("pro"))[4]["counts"].any()


@pytest.mark.filterwarnings("ignore:.*symmetric and normalized")
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("actions", ["hybrid", "discrete"])
def test_gymnasiums_checks_pass_with_pictures_and_each_form_of_action(game, actions):
    env = botliga.gym_env(game, "idle", render_mode="rgb_array", actions=actions, events=True)
    check_env(env)
    colours = np.unique(env.render().reshape(-1, 3), axis=0).tolist()
    assert [0xFF, 0xB6, 0x27] in colours and [0x4D, 0xB8, 0xFF] in colours


def test_gymnasiums_vector_wrappers_work():
    inner = botliga.gym_vector_env("soccer", 3, "2v2", opponent="idle", max_steps=2, events=True)
    wrappers = gymnasium.wrappers.vector
    env = wrappers.RecordEpisodeStatistics(wrappers.NormalizeObservation(inner))
    assert env.reset(seed=0)[0].shape == (6, 53)
    ends = [env.step(env.action_space.sample())[3:] for _ in range(5)]
    assert [truncated.all() for truncated, _ in ends] == [False, True, False, False, True]
    assert ends[-1][1]["episode"]["l"].tolist() == [2] * 6
    assert inner.state().shape == (6, 4 * 10 + 11 + 4)


def test_the_state_names_every_robot_and_out_takes_the_observations():
    env = VectorEnv("soccer", 2, "1v1", opponent="greedy", repeat=20)
    out = np.zeros((2, 1, 37), np.float32)
    assert env.step(env.sample_actions(), out=out)[0] is out and (out == env.observe()).all()
    state = dict(zip(env.state_names, env.state()[1]))
    assert state["seat1.x"] == env.observe([1])[1, 0, 0] != state["seat0.x"]
    with pytest.raises(ValueError, match="out must be"):
        env.step(env.sample_actions(), out=out[:1])


@pytest.mark.parametrize(
    ("game", "variant"), [("soccer", "2v2"), ("rumble", "duel"), ("classic", "2v2")]
)
def test_a_recording_gives_what_each_seat_saw_and_did(game, variant):
    env = VectorEnv(game, 1, variant, max_steps=80)
    env.reset(options={"record": "episode"})
    seen, done = [], []
    for _ in range(80):
        seen.append(env.observe()[0])
        done.append(env.house_actions("greedy")[0])
        env.step([done[-1]])
    recording = botliga.read_recording("episode")
    assert (recording.game, recording.names[0]) == (game, "policy")
    assert (recording.observations[-80:] == seen).all()
    assert np.allclose(recording.actions[-80:, :, :2], np.array(done)[:, :, :2], atol=0.03)
    with pytest.raises(ValueError, match="nothing cannot be read"):
        botliga.read_recording("nothing")


@pytest.mark.parametrize(("game", "bot"), [("rumble", "pro"), ("soccer", "random")])
def test_a_house_bots_answer_keeps_the_commands_that_it_leaves_standing(game, bot):
    build = {"build": "hammer", "opponent_build": "hammer"} if game == "rumble" else {}
    asked = VectorEnv(game, 1, opponent="idle", **build)
    seated = VectorEnv(game, 1, opponent=bot, team=1, **build)
    for _ in range(60):
        asked.step(asked.house_actions(bot))
        seated.step(np.zeros_like(seated.sample_actions()))
    ours, theirs = (env.raw_observation(0, 0)["robots"][0] for env in (asked, seated))
    assert np.hypot(ours["x"] - theirs["x"], ours["y"] - theirs["y"]) < 100
