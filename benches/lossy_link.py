"""A real-time match across a bad link: `python3 benches/lossy_link.py`. It needs Linux and `ip`.

The server and the bots are in two network namespaces that reach nothing else. This program is the
wire between them, and loses and delays packets both ways. The match takes two minutes.
"""

from __future__ import annotations

import collections
import fcntl
import json
import os
import random
import select
import struct
import subprocess
import sys
import time
from pathlib import Path

LOSS = 0.10
DELAY_S = 0.020
TIME_LIMIT_S = 180
SERVER_IP, BOTS_IP = "10.78.0.1", "10.78.0.2"
TUNSETIFF, IFF_TUN_WITHOUT_HEADER = 0x400454CA, 0x1001
ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release"


class Host:
    """A namespace whose only way out is a device that this program reads and writes."""

    def __init__(self, name: str, ip: str) -> None:
        self.device = os.open("/dev/net/tun", os.O_RDWR)
        request = struct.pack("16sH22x", name.encode(), IFF_TUN_WITHOUT_HEADER)
        fcntl.ioctl(self.device, TUNSETIFF, request)
        keeper = subprocess.Popen(["unshare", "--net", "sleep", str(TIME_LIMIT_S)])
        self.processes = [keeper]
        self.namespace = f"/proc/{keeper.pid}/ns/net"
        while os.readlink(self.namespace) == os.readlink("/proc/self/ns/net"):
            time.sleep(0.01)
        subprocess.run(["ip", "link", "set", name, "netns", str(keeper.pid)], check=True)
        self.start(f"ip address add {ip}/24 dev {name}".split()).wait()
        self.start(f"ip link set {name} up".split()).wait()

    def start(self, command: list[str], stdout: int | None = None) -> subprocess.Popen[bytes]:
        entering = ["nsenter", f"--net={self.namespace}"]
        process = subprocess.Popen(entering + command, stdin=subprocess.DEVNULL, stdout=stdout)
        self.processes.append(process)
        return process

    def stop(self) -> None:
        for process in self.processes:
            process.kill()


def carry(one_end: int, other_end: int, server: subprocess.Popen[bytes]) -> None:
    """Passes packets until the server exits, and says how many were lost."""
    chance, give_up_at = random.Random(1), time.monotonic() + TIME_LIMIT_S
    in_flight: collections.deque[tuple[float, int, bytes]] = collections.deque()
    packets = lost = 0
    while server.poll() is None and time.monotonic() < give_up_at:
        wait_s = max(0.0, in_flight[0][0] - time.monotonic()) if in_flight else 0.1
        for end in select.select([one_end, other_end], [], [], wait_s)[0]:
            packet = os.read(end, 65536)
            packets += 1
            if chance.random() < LOSS:
                lost += 1
            else:
                far_end = other_end if end == one_end else one_end
                in_flight.append((time.monotonic() + DELAY_S, far_end, packet))
        while in_flight and in_flight[0][0] <= time.monotonic():
            os.write(*in_flight.popleft()[1:])
    print(f"the link lost {lost} of {packets} packets, and held each for {DELAY_S * 1000:.0f} ms")


def play() -> None:
    at_server, at_bots = Host("server", SERVER_IP), Host("bots", BOTS_IP)
    try:
        serving = [str(PROGRAMS / "botliga-server"), "--bind", SERVER_IP, "--matches", "1"]
        server = at_server.start(serving, subprocess.PIPE)
        for _ in range(2):
            joining = [str(PROGRAMS / "botliga"), "bot", "greedy", "--server", SERVER_IP]
            at_bots.start(joining, subprocess.DEVNULL)
        carry(at_server.device, at_bots.device, server)
    finally:
        at_server.stop()
        at_bots.stop()
    result = json.loads(server.communicate()[0].splitlines()[-1])
    turns = result["turns"] * len(result["seats"])
    for outcome in ("missed", "late"):
        count = sum(seat[outcome] for seat in result["seats"])
        print(f"{outcome}: {count} of {turns} turns, {count / turns:.2%}")


if __name__ == "__main__":
    if sys.argv[1:] == ["inside"]:
        play()
    else:
        subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
        isolated = ["unshare", "--map-root-user", "--net", sys.executable, __file__, "inside"]
        sys.exit(subprocess.run(isolated).returncode)
