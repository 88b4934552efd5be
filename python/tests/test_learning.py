"""The baseline, the shipped policies, and models from other libraries."""

import subprocess
import sys

import botliga
import gymnasium
import numpy as np
import onnx
import pytest
from helpers import ROOT, output_of, random_layers


@pytest.mark.parametrize(
    ("game", "variant", "flags"),
    [
        ("soccer", "2v2", []),
        ("soccer", "adult-3v3-vision", ["--imitate", "greedy"]),
        ("soccer", "1v1", ["--imitate", "pro"]),
        ("rumble", "duel", ["--imitate", "pro"]),
    ],
)
def test_the_baseline_trains_and_its_bot_plays(game, variant, flags):
    flags = [*flags, "--game", game, "--variant", variant, "--against", "greedy"]
    flags += ["--minutes", "0.02", "--reports", "1", "--matches", "2"]
    script = ROOT / "python/examples/ppo.py"
    subprocess.run([sys.executable, "-W", "error", script, "learner", *flags], check=True)
    flags = ["--variant", variant, "--turns", 20, "--no-timeout", "--json"]
    result = output_of("match", game, "learner", "idle", *flags)
    assert '"missed":20' not in result and '"invalid":0' in result


@pytest.mark.parametrize(
    ("policy", "opponent", "matches"),
    [("ppo-1v1", "pro", 40), ("ppo-4v4", "greedy", 4), ("ppo-duel", "club", 20)],
)
def test_a_shipped_policy_still_wins(policy, opponent, matches):
    build = "hammer" if policy == "ppo-duel" else None
    won, _, lost, *_ = botliga.evaluate(policy, opponent, matches, opponent_build=build)
    assert won > 2 * lost


def test_a_normalizing_wrapper_is_exported_and_another_is_refused():
    plain = botliga.gym_env("soccer", variant="1v1")
    env = gymnasium.wrappers.NormalizeObservation(plain)
    env.reset(seed=0)
    for _ in range(50):
        normalized = env.step(np.array([1, 0, 1, 0, 0, 0, 0], np.float32))[0]
    layers, raw = random_layers(plain), plain._match.observe()[0, 0]
    expected = botliga.freeze(layers, plain)(normalized)
    assert np.allclose(botliga.freeze(layers, env)(raw), expected, atol=1e-3)
    doubled = gymnasium.wrappers.TransformObservation(plain, lambda it: 2 * it, None)
    with pytest.raises(ValueError, match="TransformObservation changes the observations"):
        botliga.freeze(layers, doubled)


def write_onnx(nodes, constants):
    tensor = onnx.helper.make_tensor_value_info
    graph = onnx.helper.make_graph(
        [onnx.helper.make_node(kind, given, [made], **more) for kind, given, made, more in nodes],
        "policy",
        [tensor("seen", onnx.TensorProto.FLOAT, [None, 37])],
        [tensor("action", onnx.TensorProto.FLOAT, [None, 7])],
        [onnx.numpy_helper.from_array(np.float32(it), name) for name, it in constants.items()],
    )
    onnx.save(onnx.helper.make_model(graph), "policy.onnx")


def test_an_onnx_file_is_exported_or_its_odd_part_is_named():
    env = botliga.VectorEnv("soccer", 1, "1v1")
    (w1, b1), _, (w2, b2) = layers = random_layers(env)
    constants = {"w1": w1, "b1": b1, "w2": w2.T, "b2": b2, "half": np.array([0.5])}
    nodes = [
        ("Div", ["seen", "half"], "doubled", {}),
        ("Gemm", ["doubled", "w1", "b1"], "sums", {"transB": 1}),
        ("Tanh", ["sums"], "hidden", {}),
        ("MatMul", ["hidden", "w2"], "product", {}),
        ("Add", ["product", "b2"], "action", {}),
    ]
    write_onnx(nodes, constants)
    seen = env.observe()
    exported = botliga.Policy.load(botliga.export_bot("policy.onnx", "learner", env))
    assert np.allclose(exported(seen), botliga.freeze(layers, env)(2 * seen), atol=1e-5)
    nodes[2] = ("Softmax", *nodes[2][1:])
    write_onnx(nodes, constants)
    with pytest.raises(TypeError, match="Softmax cannot be exported"):
        botliga.freeze("policy.onnx", env)
