"""A real scheduler and two worker processes. `tests/cluster` gives them a network of their own."""

import json
import os
import socket
import subprocess
import sys
from concurrent.futures import CancelledError
from pathlib import Path

import pytest
from helpers import SHORT, output_of, recorded_result, run, set_flags

if [name for _, name in socket.if_nameindex()] != ["lo"]:
    pytest.skip("Dask runs only under tests/cluster", allow_module_level=True)

pytestmark = pytest.mark.filterwarnings("default")

# The bots that the test makes lie only in its own folder, which no worker's sandbox shows.
SPY = """import os, sys
for line in sys.stdin:
    print("sees the secret:", os.path.exists({secret!r}), file=sys.stderr)
    print("{{}}", flush=True)
"""


class Cluster:
    def __init__(self, folder):
        from distributed import Client

        self.folder, self.workers = folder, []
        self.file = str(folder / "scheduler.json")
        self.scheduler = self.start(
            "scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0"
        )
        self.client = Client(scheduler_file=self.file, timeout=120)

    def start(self, *arguments, **variables):
        command = [sys.executable, "-m", "dask", *arguments, "--no-dashboard"]
        command += ["--host", "127.0.0.1", "--scheduler-file", self.file]
        variables = {**os.environ, "TMPDIR": str(self.folder), **variables}
        return subprocess.Popen(command, cwd=self.folder, env=variables)

    def add_workers(self, count, **variables):
        for _ in range(count):
            self.workers.append(self.start("worker", "--no-nanny", "--nthreads", "1", **variables))
        self.client.wait_for_workers(len(self.workers), timeout=120)

    def close(self):
        self.client.close()
        for process in [*self.workers, self.scheduler]:
            process.kill()
            process.wait()


@pytest.fixture
def cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    yield cluster
    cluster.close()


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    doctor = subprocess.run([sys.executable, "-m", "botliga", "doctor"], capture_output=True)
    if b"Sandbox: none" in doctor.stdout:
        pytest.skip("this system has no sandbox")
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    cluster.add_workers(2)
    yield cluster
    cluster.close()


def make_league(folder):
    settings = set_flags({"soccer.half_turns": 150})
    output_of("league", "init", folder, "--game", "soccer", "--variant", "1v1", *settings)
    for language in ["python", "c"]:
        if not Path(language).exists():
            output_of("new", "soccer", language, language)
    # It answers once, so that it is not barred and its matches are played.
    Path("crash.py").write_text("input(); print('{}', flush=True); input(); 1 / 0")
    for bot in ["python", "c", "crash.py", "greedy", "pro", "random"]:
        output_of("league", "add", folder, bot, bot)


def table_of(folder):
    return json.loads(output_of("league", "table", folder, "--json"))


def recordings_of(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("recordings/*/*[0-9]")}


@pytest.mark.usefixtures("shared")
def test_a_cup_with_a_worker_killed_halfway_equals_a_local_one(cluster):
    from botliga.cluster import run_cup

    make_league("local")
    make_league("remote")
    output_of("league", "cup", "local", "--seed", 5)
    cluster.add_workers(2)

    def kill_a_worker(played, total):
        if played == total // 2 and cluster.workers[0].poll() is None:
            assert all(cluster.client.processing().values()), "both workers have matches in hand"
            cluster.workers[0].kill()
            cluster.workers[0].wait()

    table = run_cup(cluster.client, "remote", seed=5, on_progress=kill_a_worker)
    assert len(cluster.client.nthreads()) == 1
    assert table == table_of("remote") == table_of("local")
    assert len(recordings_of("remote")) >= 36
    assert recordings_of("remote") == recordings_of("local")


def test_a_ladder_equals_a_local_one_and_feeds_a_swiss_cup_of_its_best(shared):
    from botliga.cluster import run_cup, run_ladder

    for folder in ["local", "remote"]:
        output_of("league", "init", folder, "--game", "rumble", *set_flags(SHORT["rumble"]))
        for bot in ["greedy", "random", "rookie"]:
            output_of("league", "add", folder, bot, bot)
    output_of("league", "ladder", "local", "--seed", 5, "--matches", 12)
    ladder = run_ladder(shared.client, "remote", seed=5, matches=12)
    assert ladder == json.loads(output_of("league", "table", "local", "--ladder", "--json"))
    assert all(row["played"] for row in ladder)

    table = run_cup(shared.client, "remote", format="swiss", top=2)
    assert {row["name"] for row in table if row["played"]} == {row["name"] for row in ladder[:2]}


def test_a_cup_that_is_interrupted_is_resumed_from_the_command_line(shared):
    from botliga.cluster import run_cup

    def interrupt(played, _total):
        if played == 3:
            raise KeyboardInterrupt

    make_league("class")
    with pytest.raises(KeyboardInterrupt):
        run_cup(shared.client, "class", seed=1, on_progress=interrupt)
    assert sum(row["played"] for row in table_of("class")) == 6

    address = shared.client.scheduler.address
    command = [sys.executable, "-m", "botliga.cluster", "cup", "class", "--scheduler", address]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert "wins cup 1 (seed 1)" in done.stdout, done.stderr


def test_a_batch_equals_local_matches_and_brings_its_recordings_back(shared):
    from botliga.cluster import play_matches

    output_of("new", "rumble", "python", "ada")
    bots, settings = ["ada", "greedy", "random"], SHORT["rumble"]
    flags = ["--variant", "ffa", "--games", 4, "--seed", 7, "--json", *set_flags(settings)]
    local = [json.loads(line) for line in output_of("match", "rumble", *bots, *flags).splitlines()]
    options = {"variant": "ffa", "games": 4, "seed": 7, "settings": settings}
    results = play_matches(shared.client, "rumble", bots, record_dir="saved", **options)

    assert results == [{**result, "forfeits": [None] * 3} for result in local]
    assert recorded_result("saved/match-10") == local[3]
    assert run("verify", "saved/match-7").returncode == 0


def test_a_batch_longer_than_the_window_of_open_jobs_is_whole_and_in_order(shared):
    from botliga.cluster import play_matches

    results = play_matches(shared.client, "soccer", ["idle", "idle"], games=300, seed=0, turns=1)
    assert [result["seed"] for result in results] == list(range(300))


@pytest.mark.parametrize("sandbox", [True, False])
def test_a_worker_runs_bots_in_the_sandbox_unless_it_is_told_not_to(shared, sandbox):
    from botliga.cluster import play_matches

    Path("secret").write_text("x")
    Path("spy.py").write_text(SPY.format(secret=str(Path("secret").resolve())))
    options = {"variant": "1v1", "seed": 0, "turns": 1, "record_dir": ".", "sandbox": sandbox}
    play_matches(shared.client, "soccer", ["spy.py", "idle"], **options)
    assert f"sees the secret: {not sandbox}" in Path("match-0.notes").read_text()


def test_a_crash_is_a_forfeit_and_a_wrong_call_names_its_cause(shared):
    from botliga.cluster import play_matches

    Path("crash.py").write_text("1 / 0")
    Path("broken.c").write_text("int main(")
    [result] = play_matches(shared.client, "soccer", ["crash.py", "idle"], variant="1v1")
    assert (result["winner"], result["reason"]) == (1, "forfeit")
    assert "ZeroDivisionError" in result["forfeits"][0]["detail"]
    for bots, words in [
        (["idle", "broken.c"], "team 1 does not build"),
        (["idle"], "needs 2 bots, not 1"),
        (["idle", "gredy"], "did you mean `greedy`"),
    ]:
        with pytest.raises(ValueError, match=words):
            play_matches(shared.client, "soccer", bots)


def test_a_worker_without_a_sandbox_stops_the_cup_and_costs_no_bot_a_match(cluster):
    from botliga.cluster import run_cup

    make_league("class")
    cluster.add_workers(1, PATH=str(cluster.folder))
    with pytest.raises(RuntimeError, match=r"the worker on .*no sandbox"):
        run_cup(cluster.client, "class")
    assert [row["played"] for row in table_of("class")] == [0] * 6


@pytest.mark.usefixtures("shared")
def test_a_scheduler_that_dies_ends_the_call_and_the_cup_goes_on_locally(cluster):
    from botliga.cluster import run_cup

    def kill_the_scheduler(played, _total):
        if played == 2:
            cluster.scheduler.kill()

    make_league("class")
    cluster.add_workers(1)
    with pytest.raises((CancelledError, OSError)):
        run_cup(cluster.client, "class", seed=1, on_progress=kill_the_scheduler)
    assert "wins cup 1 (seed 1)" in output_of("league", "cup", "class")
