import botliga
import numpy as np
import pytest


def step_with_an_array():
    env = botliga.parallel_env("soccer", "1v1")
    env.reset()
    env.step(np.zeros((2, 7)))


@pytest.mark.parametrize(
    ("mistake", "remedy"),
    [
        (step_with_an_array, "a dict by agent"),
        (lambda: botliga.gym_env("soccer", seats=[0]), "give seat="),
        (lambda: botliga.VectorEnv("soccer", 1, max_steps=1e3), "a whole number"),
        (lambda: botliga.VectorEnv("soccer", 1, opponent=print), "a house bot's name"),
        (lambda: botliga.VectorEnv("soccer", 1, team=[0, 1]), "give their `seats`"),
        (lambda: botliga.freeze("model.zip", botliga.gym_env("soccer")), "its own library"),
        (lambda: botliga.VectorEnv("soccer", 1).set_state("state.bin"), "bytes from get_state"),
        (lambda: botliga.run_bot([np.zeros((2, 2)), np.tanh], None), "a pair"),
    ],
)
def test_a_usual_mistake_is_answered_with_its_remedy(mistake, remedy):
    with pytest.raises(TypeError, match=remedy):
        mistake()
