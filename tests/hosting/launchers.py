"""The recipes of docs/guides/cluster.md, with a worker killed. `tests/launchers` runs this."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import botliga.cluster
import pytest

MANUAL = (Path(__file__).parents[2] / "docs/guides/cluster.md").read_text()
NODES = ["node1", "node2"]
# It plays only if it gets the environment's own Python.
NEEDS_A_PACKAGE = """import botliga, sys
for line in sys.stdin:
    print("{}", flush=True)
"""
SLURM_CONF = """
ClusterName=test
SlurmctldHost=head
StateSaveLocation=/run/slurm-state
SlurmdSpoolDir=/run/slurm-%n
SlurmdPidFile=/run/slurm-%n.pid
ProctrackType=proctrack/linuxproc
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=node[1-2] CPUs=16 RealMemory=64000
PartitionName=all Nodes=ALL Default=YES State=UP
"""


def run(line, **options):
    return subprocess.check_output(line.split(), text=True, **options)


def run_botliga(line):
    activated = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    return run(f"botliga {line}", env={**os.environ, "PATH": activated})


def start_on(host, line):
    """The program ends with the test's namespace."""
    enter = [] if host == "head" else ["nsenter", f"--net=/run/netns/{host}"]
    name_it = ["unshare", "--uts", "sh", "-c", f"hostname {host} && exec {line}"]
    subprocess.Popen([*enter, *name_it], stdin=subprocess.DEVNULL)


def await_port(host, port):
    for _ in range(300):
        try:
            return socket.create_connection((host, port)).close()
        except ConnectionError:
            time.sleep(0.2)
    pytest.fail(f"nothing listens on {host}:{port}")


def make_league(folder):
    run_botliga(f"league init {folder} --game soccer --variant 1v1 --set soccer.half_turns=150")
    for bot in ["ada", "bob", "package.py", "greedy", "pro", "random"]:
        run_botliga(f"league add {folder} {bot} {bot}")


def outcome_of(folder):
    recordings = {path.name: path.read_bytes() for path in folder.glob("recordings/*/*[0-9]")}
    return json.loads(run_botliga(f"league table {folder} --json")), recordings


@pytest.fixture(scope="module")
def local_outcome(tmp_path_factory):
    os.chdir(tmp_path_factory.mktemp("launchers"))
    run_botliga("new soccer python ada")
    run_botliga("new soccer c bob")
    Path("package.py").write_text(NEEDS_A_PACKAGE)
    make_league("local")
    run_botliga("league cup local --seed 5")
    table, recordings = outcome_of(Path("local"))
    assert len(recordings) >= 36, "every entry played"
    return table, recordings


@pytest.fixture
def follow_recipe(local_outcome, monkeypatch):
    run_cup, killed = botliga.cluster.run_cup, []

    def run_cup_and_kill_a_worker(client, league):
        def kill_a_worker(played, total):
            if played >= total // 2 and not killed:
                busy = next(worker for worker, jobs in client.processing().items() if jobs)
                killed.append(client.run(os.getpid, workers=[busy])[busy])
                os.kill(killed[0], signal.SIGKILL)

        client.wait_for_workers(len(NODES), timeout=300)
        assert set(client.run(socket.gethostname).values()) == set(NODES)
        return run_cup(client, league, seed=5, on_progress=kill_a_worker)

    def follow(launcher):
        shutil.rmtree("class", ignore_errors=True)
        make_league("class")
        monkeypatch.setattr(botliga.cluster, "run_cup", run_cup_and_kill_a_worker)
        blocks = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
        recipe = next(block for block in blocks if launcher in block)
        # Two threads on each node are enough for one computer.
        exec(re.sub(r'(cores=|"nthreads": )\d+', r"\g<1>2", recipe), {"__name__": "__main__"})
        assert killed
        assert outcome_of(Path("class")) == local_outcome

    return follow


def test_a_cup_over_ssh_equals_a_local_one(follow_recipe, monkeypatch):
    keys = Path(".ssh").resolve()
    keys.mkdir()
    for key in ["id_ed25519", "host"]:
        subprocess.run(
            ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", keys / key], check=True
        )
    (keys / "known_hosts").write_text("* " + (keys / "host.pub").read_text())
    monkeypatch.setenv("HOME", str(keys.parent))
    os.mkdir("/run/sshd")
    options = f"-o AuthorizedKeysFile={keys}/id_ed25519.pub -o StrictModes=no"
    for host in ["head", *NODES]:
        start_on(host, f"{shutil.which('sshd')} -D -e -f /dev/null -h {keys}/host {options}")
        await_port(host, 22)
    follow_recipe("SSHCluster")


def test_a_cup_over_slurm_equals_a_local_one(follow_recipe, monkeypatch):
    Path("slurm.conf").write_text(SLURM_CONF)
    monkeypatch.setenv("SLURM_CONF", str(Path("slurm.conf").resolve()))
    os.mkdir("/run/munge")
    run("mungekey --create --keyfile /run/munge/key")
    files = " ".join(f"--{kind}-file /run/munge/{kind}" for kind in ["key", "log", "seed"])
    run(f"munged {files}")
    start_on("head", "slurmctld -D")
    await_port("head", 6817)
    for node in NODES:
        start_on(node, "slurmd -D")
        await_port(node, 6818)
    follow_recipe("SLURMCluster")
