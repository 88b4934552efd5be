"""The numbers that a policy sees, in Rust and in the copy that its bot carries."""

import numpy as np
import pytest
from botliga import VectorEnv, portable
from botliga.portable.player import as_float32
from botliga.portable.vectors import HALF_TURN_MRAD
from helpers import ROOT, VARIANTS


def assert_encodings_agree(env, observations, index=0, referee=False):
    for row, seat in enumerate(env.seats):
        features = portable.features(env.game, env.raw_observation(index, seat), referee)
        expected = dict(zip(features, as_float32(features.values(), portable.OBSERVATION_BOUND)))
        assert dict(zip(env.observation_names, observations[index, row].tolist())) == expected


@pytest.mark.parametrize(("game", "variant"), VARIANTS)
@pytest.mark.parametrize("team", [0, 1])
def test_rust_and_python_encode_alike(game, variant, team):
    options = {"build": ["hammer", "grabber"][team]} if game == "rumble" else {}
    opponent = ["flipper", "lifter"][team] if game == "rumble" else "pro"
    env = VectorEnv(game, 1, variant, opponent=opponent, team=team, repeat=7, **options)
    for _ in range(120):
        assert_encodings_agree(env, env.step(env.sample_actions())[0])


@pytest.mark.parametrize("repeat", [1, 3])
@pytest.mark.parametrize(
    ("game", "variant"), [("soccer", "2v2"), ("rumble", "duel"), ("classic", "2v2")]
)
def test_they_agree_on_the_referee_and_on_masks(game, variant, repeat):
    referee, encoding = game == "soccer", portable.ENCODINGS[game]
    env = VectorEnv(game, 1, variant, repeat=repeat, referee=referee, actions="hybrid")
    masks_seen = set()
    for _ in range(400):
        assert_encodings_agree(env, env.step(env.house_actions("pro"))[0], referee=referee)
        for seat, masks in enumerate(env.action_masks()[0]):
            useless = encoding.useless_switches(env.raw_observation(0, seat), repeat)
            assert masks.tolist() == [name not in useless for name in encoding.switches]
            masks_seen.update(masks.tolist())
    assert game == "rumble" or masks_seen == {False, True}


def test_they_agree_on_every_heading():
    headings = range(-HALF_TURN_MRAD, HALF_TURN_MRAD + 1)
    scenarios = [{"robots": [{"seat": 0, "heading": heading}]} for heading in headings]
    env = VectorEnv("soccer", len(scenarios), "1v1", seats=[0], scenario=scenarios)
    observations, _ = env.reset()
    for index in range(env.num_envs):
        assert_encodings_agree(env, observations, index)


def test_an_extreme_position_stays_inside_the_space():
    env = VectorEnv("soccer", 1, scenario={"ball": {"z": 25_000}, "score": [1000, 0]})
    observations, _ = env.reset()
    assert (observations.min(), observations.max()) == (-10, 10)
    assert_encodings_agree(env, observations)


def soccer_position(team):
    def placed(x, y, **turned):
        sign = 1 - 2 * team
        speeds = {name: sign * speed for name, speed in turned.items()}
        return {"x": 4500 + sign * x, "y": 3000 + sign * y, **speeds}

    return {
        "phase": {"kind": "play"},
        "score": [2, 1] if team == 0 else [1, 2],
        "last_toucher": team,
        "ball": placed(700, -300, vx=-400, vy=90),
        "robots": [
            {"seat": team, **placed(350, -320, vx=200), "heading": 300 + 3142 * team},
            {"seat": 1 - team, **placed(2000, 900), "heading": -2000 + 3142 * team},
        ],
    }


def test_soccer_is_the_same_from_either_side():
    left, right = (
        VectorEnv("soccer", 1, "1v1", seats=[team, 1 - team], scenario=soccer_position(team))
        for team in (0, 1)
    )
    for _ in range(40):
        actions = left.sample_actions()
        assert np.array_equal(left.step(actions)[0], right.step(actions)[0])


def test_classic_is_the_same_from_either_side():
    def make(team):
        sign = 1 - 2 * team
        players = [
            {"seat": team, "x": 900 * sign, "y": 450 * sign},
            {"seat": 1 - team, "x": 3000 * sign, "y": -800 * sign},
        ]
        scenario = {"mode": "play", "ball": {"x": 1000 * sign, "y": 500 * sign}, "players": players}
        calm = {"random_p": 0, "random_b": 0, "kick_random": 0}
        return VectorEnv(
            "classic", 1, "1v1", seats=[team, 1 - team], scenario=scenario, settings=calm
        )

    left, right = make(0), make(1)
    for _ in range(40):
        actions = left.sample_actions()
        assert np.allclose(left.step(actions)[0], right.step(actions)[0], atol=0.01)


def test_a_number_means_what_its_name_says():
    scenario = {
        "ball": {"x": 4500, "y": 3900},
        "robots": [{"seat": 1, "x": 5400, "y": 3000, "heading": 3142}],
    }
    env = VectorEnv("soccer", 1, "1v1", seats=[1], scenario=scenario)
    seen = dict(zip(env.observation_names, env.reset()[0][0, 0]))
    names = ["me.x", "me.cos", "ball.ahead", "ball.left", "their_goal.ahead", "own_goal.ahead"]
    assert [seen[name] for name in names] == pytest.approx([-0.2, 1, 0.2, -0.2, 1.2, -0.8])


def test_with_vision_a_seat_gets_its_sightings_and_a_critic_gets_the_truth():
    env = VectorEnv("soccer", 1, "kid-4v4-vision", open_play=1)
    exact = VectorEnv("soccer", 1, "kid-4v4", open_play=1)
    for _ in range(30):
        actions = env.house_actions("pro")
        assert_encodings_agree(env, env.step(actions)[0])
        exact.step(actions[..., :7])
    names = env.observation_names
    assert env.observe()[..., names.index("heard.is_there")].any()
    assert not np.array_equal(env.observe()[..., :85], exact.observe())
    assert np.array_equal(env.observe(exact=True)[..., :85], exact.observe())
    assert np.array_equal(env.state(), exact.state())


@pytest.mark.parametrize(
    ("game", "variant"), [("soccer", "kid-4v4-vision"), ("rumble", None), ("classic", None)]
)
def test_the_manual_names_every_number(game, variant):
    manual = (ROOT / "docs/python.md").read_text("utf-8")
    env = VectorEnv(game, 1, variant)
    names = {name.split(".")[1] for name in env.observation_names} | set(env.action_names)
    assert [name for name in sorted(names) if f"`{name}`" not in manual] == []
