"""These need `botliga[sb3]`. The command `tests/torch` installs it and runs them."""

import json
from pathlib import Path

import botliga
import numpy as np
import pytest
import stable_baselines3 as sb3
import torch
from botliga.portable.network import Network
from torch import nn


def exported_action(policy, env, observation):
    folder = botliga.export_bot(policy, "learner", env)
    layers = json.loads(Path(folder, "policy.json").read_text())["layers"]
    return np.array(Network(layers)(observation.tolist()))


@pytest.mark.parametrize("algorithm", ["PPO", "A2C", "SAC", "TD3"])
def test_a_model_is_exported_as_it_acts(algorithm):
    env = botliga.gym_env("rumble")
    model = getattr(sb3, algorithm)("MlpPolicy", env, policy_kwargs={"net_arch": [16]})
    observation, _ = env.reset(seed=0)
    expected = model.predict(observation, deterministic=True)[0]
    assert np.allclose(exported_action(model, model.get_env(), observation), expected, atol=1e-5)


@pytest.mark.parametrize("name", ["Tanh", "ReLU", "LeakyReLU", "ELU", "GELU", "SiLU", "Sigmoid"])
def test_each_activation_is_torchs(name):
    env = botliga.gym_env("soccer")
    module = nn.Sequential(nn.Linear(85, 16), getattr(nn, name)(), nn.Linear(16, 7, bias=False))
    observation, _ = env.reset(seed=0)
    expected = module(torch.tensor(observation)).tolist()
    assert np.allclose(exported_action(module, env, observation), expected, atol=1e-5)


def test_what_the_layers_do_not_tell_is_refused():
    env = botliga.gym_env("soccer")
    with pytest.raises(ValueError, match="does more than"):
        botliga.export_bot(nn.Sequential(nn.LeakyReLU(0.9), nn.Linear(85, 7)), "learner", env)
    with pytest.raises(TypeError, match="LayerNorm"):
        botliga.export_bot(nn.Sequential(nn.LayerNorm(85), nn.Linear(85, 7)), "learner", env)


def test_the_adapter_trains_a_whole_team_and_tells_truncation():
    from botliga.sb3 import SB3VecEnv

    env = SB3VecEnv(botliga.VectorEnv("soccer", 2, opponent="greedy", max_steps=1))
    env.reset()
    _, _, dones, infos = env.step(np.zeros((8, 7)))
    assert dones.tolist() == [info["TimeLimit.truncated"] for info in infos] == [True] * 8
    roles = [info["terminal_observation"][9] for info in infos]
    assert roles == [0, 0.25, 0.5, 0.75] * 2

    normalized = sb3.common.vec_env.VecNormalize(env)
    model = sb3.PPO("MlpPolicy", normalized, n_steps=8).learn(64)
    assert model.ep_info_buffer[0]["l"] == 1
    observation = env.reset()[0]
    expected = model.predict(normalized.normalize_obs(observation), deterministic=True)[0]
    assert np.allclose(botliga.freeze(model, normalized)(observation), expected, atol=1e-4)
    model.save("model")
    with pytest.raises(ValueError, match="VecNormalize"):
        botliga.export_bot(sb3.PPO.load("model"), "learner", env)


def test_the_usual_first_lines_work():
    name = "botliga.gym:botliga/Soccer-v0"
    sb3.PPO("MlpPolicy", name, n_steps=64).learn(64)
    env = sb3.common.env_util.make_vec_env(name, 2, env_kwargs={"actions": "discrete"})
    model = sb3.PPO("MlpPolicy", env, n_steps=32).learn(64)
    assert botliga.freeze(model, env)(env.reset()).shape == (2, 7)


@pytest.mark.filterwarnings("ignore")
def test_a_module_is_exported_through_onnx():
    env = botliga.gym_env("soccer")
    module = nn.Sequential(nn.Linear(85, 16), nn.ReLU(), nn.Linear(16, 7), nn.Tanh())
    observation, _ = env.reset(seed=0)
    torch.onnx.export(module, (torch.tensor(observation[None]),), "p.onnx", dynamo=False)
    expected = module(torch.tensor(observation)).tolist()
    assert np.allclose(exported_action("p.onnx", env, observation), expected, atol=1e-5)
