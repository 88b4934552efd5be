import json
import socket
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture
def first_observation():
    def first(*flags):
        call = ["botliga", "pipe", "idle", *flags]
        return json.loads(subprocess.run(call, input=b"", capture_output=True, check=True).stdout)

    return first


@pytest.fixture
def start(tmp_path):
    """Starts programs that use DDS, and ends them after the test."""
    if [name for _, name in socket.if_nameindex() if name != "lo" and is_up(name)]:
        pytest.fail("DDS looks for peers on the whole network, so run this with tests/ros")
    started = []

    def start(*call):
        pipe = subprocess.PIPE
        started.append(subprocess.Popen(call, stdin=pipe, stdout=pipe, text=True, cwd=tmp_path))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def is_up(interface):
    return bool(subprocess.check_output(["ip", "link", "show", "up", "dev", interface]))


@pytest.fixture(scope="session")
def peer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("peer")
    subprocess.run(["fastddsgen", HERE / "peer.idl"], cwd=folder, check=True)
    call = ["c++", "-std=c++17", "-I.", HERE / "peer.cpp", "-o", "peer", "-lfastrtps", "-lfastcdr"]
    subprocess.run(call, cwd=folder, check=True)
    return folder / "peer"
