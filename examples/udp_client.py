"""Plays one Soccer match straight over UDP: python3 udp_client.py [HOST [PORT]]."""

import json
import math
import socket
import sys
from typing import Any

host = sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1"
port = int(sys.argv[2]) if len(sys.argv) > 2 else 7777
link = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
link.settimeout(1)
join = {"type": "join", "v": 1, "role": "player", "name": "udp_client", "game": "soccer"}
token = None


def send(message: dict[str, Any]) -> None:
    link.sendto(json.dumps(message).encode(), (host, port))


def act(seen: dict[str, Any]) -> dict[str, Any]:
    me, ball = seen["robots"][seen["you"]], seen["ball"]
    dx, dy = ball["x"] - me["x"], ball["y"] - me["y"]
    turn = math.remainder(math.atan2(dy, dx) - me["heading"] / 1000, math.tau)
    kick = {"power": 1000} if math.hypot(dx, dy) < 400 else None
    return {"cmd_vel": {"vx": 1000, "wz": 5000 * turn}, "shoot": kick, "get_up": True}


send(join)
while True:
    try:
        message = json.loads(link.recv(65535))
    except (socket.timeout, ConnectionError):  # A join is always safe to repeat.
        send(join)
        continue
    if message["type"] == "challenge":
        join["cookie"] = message["cookie"]
        send(join)
    elif message["type"] == "welcome":
        token = message["token"]
    elif token is None and message["type"] != "error":  # The welcome was lost.
        send(join)
    elif message["type"] == "lobby":
        send({"type": "ping", "token": token})
    elif message["type"] == "obs":
        action = act(message["obs"])
        send({"type": "act", "token": token, "tick": message["tick"], "action": action})
    elif message["type"] == "end":
        send({"type": "bye", "token": token})
        print(json.dumps(message["result"]))
        break
    elif message["type"] == "error":
        sys.exit(message["message"])
