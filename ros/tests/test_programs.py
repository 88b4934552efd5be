"""The bridge on real DDS: against Fast DDS, and against itself."""

import json
import signal
import sys
from pathlib import Path

import pytest

BRIDGE = [sys.executable, "-m", "botliga_ros"]
# It waits for each answer, so that a busy computer changes nothing.
SEAT = f"{' '.join(BRIDGE)} seat --wait 0.9"
PROFILE = Path(__file__).parents[2] / "properties/booster.properties"
EAGER_BOT = """
import os

def bl_act(seen):
    if os.path.exists("crash"):
        os._exit(1)
    assert (seen["robots"][0]["x"], seen["ball"]["y"]) == (3000, 3750)
    return {"cmd_vel": {"vx": 5000, "wz": -9000}, "shoot": {"power": 400, "loft": 200},
            "get_up": True, "head": {"yaw": 3000}}
"""
WALKING, STOPPED = "cmd_vel 1.2 0 -1.2", "cmd_vel 0 0 0"


def read_until(process, *lines):
    """`tests/ros` ends a test that waits for ever."""
    missing = set(lines)
    while missing:
        line = process.stdout.readline()
        assert line, f"it ended before {missing}"
        missing.discard(line.strip())


def match(start, *arguments):
    call = ["botliga", "match", "soccer", *arguments, "--seed", "1", "--no-timeout", "--json"]
    return json.loads(start(*call).stdout.read())


def test_a_fast_dds_node_plays_a_seat_of_the_second_team(start, peer, tmp_path):
    scenario = {"phase": {"kind": "play"}, "ball": {"x": 2000, "y": 4000}}
    scenario["robots"] = [
        {"seat": 0, "x": 600, "y": 0},
        {"seat": 3, "x": 3500, "y": 4000, "heading": 3142, "mode": "fallen"},
    ]
    (tmp_path / "start.json").write_text(json.dumps(scenario))
    # Only the team's first robot is played by the node.
    (tmp_path / "team.sh").write_text(
        f"""read -r line
        case $line in *'"you":3,'*) (echo "$line"; cat) | {SEAT}; exit;; esac
        echo {{}}; while read -r line; do echo {{}}; done"""
    )
    node = start("sh", "-c", f"exec {peer} player /robot3 > heard")
    flags = ["--variant", "adult-3v3-vision", "--scenario", "start.json", "--turns", "90"]
    flags += ["--set", "soccer.robot_r=200", "--set", "soccer.kick_range=450"]
    assert match(start, "idle", "team.sh", *flags)["score"] == [0, 1]
    node.kill()
    heard = (tmp_path / "heard").read_text().splitlines()
    assert {"odom 3.5 0.5 0", "head_yaw 0.25"} <= set(heard)
    games = [json.loads(line[5:]) for line in heard if line.startswith("game ")]
    assert games[-1]["score"] == [0, 1]


@pytest.mark.parametrize(
    "ending", ["poses", "crash", signal.SIGINT, signal.SIGTERM, signal.SIGTSTP]
)
def test_a_bot_drives_a_fast_dds_robot_which_is_stopped_at_the_end(start, peer, tmp_path, ending):
    (tmp_path / "eager.py").write_text(EAGER_BOT)
    robot = start(peer, "robot", "/lab/t1")
    flags = ["--namespace", "lab/t1", "--variant", "1v1", "--properties", PROFILE]
    bridge = start(*BRIDGE, "drive", "eager.py", *flags)
    read_until(robot, WALKING, "kick 2 0 1", "get_up", "head_yaw 1.1")
    read_until(robot, WALKING)
    if ending == "poses":
        print(file=robot.stdin, flush=True)
    elif ending == "crash":
        (tmp_path / "crash").touch()
        assert bridge.wait() == 1
    else:
        bridge.send_signal(ending)
        assert bridge.wait() == 0
    read_until(robot, STOPPED)


def test_a_log_that_nobody_reads_holds_nothing_up(start):
    code = """
import logging, os
from botliga_ros.background_log import start_log
os.dup2(os.pipe()[1], 2)
start_log()
for number in range(5000):
    logging.warning(f"{number:100}")
print("done", flush=True)"""
    read_until(start(sys.executable, "-c", code), "done")


def test_a_bot_that_plays_through_both_directions_still_wins(start):
    flags = ["--variant", "1v1", "--set", "soccer.half_turns=300"]
    start(*BRIDGE, "drive", "greedy", *flags)
    bridged, direct = (match(start, bot, "random", *flags)["score"] for bot in (SEAT, "greedy"))
    assert direct[0] >= 4 and bridged[0] - bridged[1] >= direct[0] / 2
