"""Learns 1 v 1 Soccer with PPO, and writes the policy as a bot.

pip install "./python[sb3]"
python python/examples/train.py learner
botliga match soccer learner random --variant 1v1 --games 100
"""

import sys
import time

import botliga
import numpy as np
import torch
from botliga.sb3 import SB3VecEnv
from stable_baselines3 import PPO

ROUNDS = 10
STEPS_A_ROUND = 2**17
# The policy decides on every third turn.
REPEAT = 3


def report(model: PPO, seconds: float) -> None:
    """Plays whole matches against `random`, on seeds that training does not use."""
    env = botliga.VectorEnv("soccer", 200, "1v1", seed=10**6, opponent="random", repeat=REPEAT)
    observations, info = env.reset()
    terminated = np.array([False])
    while not terminated.all():
        actions, _ = model.predict(observations[:, 0], deterministic=True)
        observations, _, terminated, _, info = env.step(actions[:, None])
    won, lost = (np.sum(info["winner"] == team) for team in (0, 1))
    scored, conceded = info["score"].mean(axis=0)
    print(
        f"{seconds:4.0f} s {model.num_timesteps:9,} steps: won {won:3}, lost {lost:3} of 200, "
        f"goals {scored:.2f} to {conceded:.2f}",
        flush=True,
    )


def main(folder: str) -> None:
    # The network is too small to gain from a second thread.
    torch.set_num_threads(1)
    env = botliga.VectorEnv("soccer", 256, "1v1", opponent="random", repeat=REPEAT, shaping=2.0)
    model = PPO(
        "MlpPolicy",
        SB3VecEnv(env),
        n_steps=32,
        batch_size=1024,
        n_epochs=4,
        learning_rate=1e-3,
        gamma=0.98,
        policy_kwargs={"log_std_init": -0.5},
        seed=0,
        device="cpu",
    )
    start = time.monotonic()
    report(model, 0)
    for _ in range(ROUNDS):
        model.learn(STEPS_A_ROUND, reset_num_timesteps=False)
        report(model, time.monotonic() - start)
    print("The bot is in", botliga.export_bot(model, folder, env))


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "learner")
