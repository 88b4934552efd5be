"""Carries a bot onto a Botliga server, with nothing but Python's standard library.

    python3 connect.py --server lab:7777 --game soccer --name ada python3 botliga_main.py

The bot is any command that reads an observation a line and prints an action a line.
"""

from __future__ import annotations

import argparse
import base64
import contextlib
import json
import os
import queue
import select
import socket
import ssl
import subprocess
import sys
import threading
import time
import uuid
from typing import Any
from urllib.parse import urlencode, urlsplit

Message = dict[str, Any]

DEFAULT_PORT = 7777
MAX_DATAGRAM_BYTES = 8192
MAX_RECEIVED_BYTES = 65535
NO_ENGINE = {"simulated": None, "error": "connect.py has no engine; use `botliga bot`"}
MAX_LINE_BYTES = 64 * 1024
MAX_LOG_LINE_CHARACTERS = 500
MAX_LOG_LINES_A_TURN = 8
REPEAT_S = 0.5
SILENCE_S = 4.0
FIRST_ANSWER_S = 10.0
CONNECT_S = 10.0
EXIT_GRACE_S = 0.5
ERRORS_THAT_A_JOIN_MENDS = ("unknown_session", "idle", "shutdown")
# Its input closes when the match ends or we die, and it then kills the bot's process group.
KEEPER_SCRIPT = 'read line; kill -s KILL -- "-$0" 2>/dev/null'


def tell(text: str) -> None:
    """Text from the network or a bot must not steer the terminal."""
    sys.stderr.write("".join(c if c.isprintable() else " " for c in text) + "\n")


class Link:
    """A UDP socket to the server. What is lost is repeated, so errors are only silence."""

    def __init__(self, server: str) -> None:
        self.server = server
        try:
            place = urlsplit("//" + server)
            port = place.port or DEFAULT_PORT
            self.page = f"http://{server}" if place.port else f"http://{server}:{port}"
            found = socket.getaddrinfo(place.hostname, port, type=socket.SOCK_DGRAM)
            # A server that listens on one family only is most often on IPv4.
            family, kind, _, _, address = min(found, key=lambda one: one[0] != socket.AF_INET)
            self.socket = socket.socket(family, kind)
            self.socket.connect(address)
        except (OSError, ValueError) as error:
            sys.exit(f"error: cannot reach {server}: {error}; give --server as HOST:PORT")
        self.socket.settimeout(REPEAT_S)

    def send(self, datagram: bytes) -> None:
        with contextlib.suppress(OSError):
            self.socket.send(datagram)

    def start_afresh(self) -> str:
        """Called after a long silence. Returns its cause, as far as that is known."""
        return "is the server running there?"

    def receive(self) -> bytes:
        try:
            return self.socket.recv(MAX_RECEIVED_BYTES)
        except (socket.timeout, ConnectionError):
            # Each datagram that finds no server is reported once, ahead of what waits to be read.
            # Sleeping until the next ping would hide a departed server's last words for ever.
            return b""
        except OSError:
            time.sleep(REPEAT_S)
            return b""


class WebSocketLink:
    """The same for an https:// or http:// address. It connects again by itself."""

    def __init__(self, server: str, ca_cert: str | None) -> None:
        self.socket: socket.socket | None = None
        self.lock = threading.RLock()  # TLS must not be used by two threads at once.
        self.unread = b""
        self.trouble = "it is silent"
        try:
            self.place = urlsplit(server)
            self.port = self.place.port or {"https": 443, "http": 80}[self.place.scheme]
        except (KeyError, ValueError):
            sys.exit("error: give --server as HOST:PORT, or as an https:// address")
        self.prefix = self.place.path.rstrip("/")
        self.server = self.page = f"{self.place.scheme}://{self.place.netloc}{self.prefix}"
        try:
            self.tls = ssl.create_default_context(cafile=ca_cert)
        except OSError as error:
            sys.exit(f"error: cannot read certificates from {ca_cert}: {error}")

    def send(self, payload: bytes) -> None:
        size, mask = len(payload), os.urandom(4)
        length = bytes([128 + size]) if size < 126 else b"\xfe" + size.to_bytes(2, "big")
        masked = bytes(byte ^ mask[place % 4] for place, byte in enumerate(payload))
        with self.lock:
            try:
                if self.socket:
                    self.socket.settimeout(CONNECT_S)
                    self.socket.sendall(b"\x81" + length + mask + masked)
            except OSError:
                self.start_afresh()

    def start_afresh(self) -> str:
        with self.lock:
            if self.socket:
                self.socket.close()
            self.socket = None
        return self.trouble

    def receive(self) -> bytes:
        try:
            stream = self.socket or self.connect()
            if not (payload := self.take_frame()):
                self.read_more(stream, REPEAT_S)
            return payload
        except ssl.SSLCertVerificationError as error:
            sys.exit(f"error: {self.server}: its certificate is refused: {error.verify_message}")
        except (OSError, ValueError) as error:
            self.trouble = str(error)
            self.start_afresh()
            time.sleep(REPEAT_S)
            return b""

    def connect(self) -> socket.socket:
        stream = socket.create_connection((self.place.hostname, self.port), CONNECT_S)
        stream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if self.place.scheme == "https":
            stream = self.tls.wrap_socket(stream, server_hostname=self.place.hostname)
        key = base64.b64encode(os.urandom(16)).decode()
        stream.sendall(
            f"GET {self.prefix}/ws HTTP/1.1\r\nHost: {self.place.netloc}\r\n"
            "Connection: Upgrade\r\nUpgrade: websocket\r\n"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {key}\r\n\r\n".encode()
        )
        head = b""
        while b"\r\n\r\n" not in head and len(head) < MAX_RECEIVED_BYTES:
            if not (more := stream.recv(MAX_RECEIVED_BYTES)):
                break
            head += more
        if not head.startswith(b"HTTP/1.1 101"):
            status = head.split(b"\r")[0][:80].decode(errors="replace")
            raise OSError(f"a WebSocket was refused: {status}")
        self.socket, self.unread = stream, head.partition(b"\r\n\r\n")[2]
        return stream

    def read_more(self, stream: socket.socket, patience_s: float) -> None:
        if select.select([stream], [], [], patience_s)[0]:
            with self.lock, contextlib.suppress(ssl.SSLWantReadError, BlockingIOError):
                stream.setblocking(False)
                if not (more := stream.recv(MAX_RECEIVED_BYTES)):
                    raise OSError("the connection has closed")
                self.unread += more

    def take_frame(self) -> bytes:
        """The first message that has come whole, or nothing."""
        if len(self.unread) < 2:
            return b""
        start, size = 2, self.unread[1]
        if size > 126:
            raise OSError("a message was too long")
        if size == 126:
            start, size = 4, int.from_bytes(self.unread[2:4], "big")
        if len(self.unread) < start + size:
            return b""
        payload, self.unread = self.unread[start : start + size], self.unread[start + size :]
        return payload


class Pen:
    """A bot's process, which ends with its children even if we are killed. Windows spares those."""

    def __init__(self, command: list[str]) -> None:
        pipe = subprocess.PIPE
        self.keeper: subprocess.Popen[bytes] | None = None
        try:
            self.bot = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
            if os.name == "posix":
                keeper = ["/bin/sh", "-c", KEEPER_SCRIPT, str(self.bot.pid)]
                self.keeper = subprocess.Popen(keeper, stdin=pipe, start_new_session=True)
        except OSError as error:
            sys.exit(f"error: cannot start {command[0]}: {error}")

    def close(self, deadline: float) -> None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.bot.wait(max(0.0, deadline - time.monotonic()))
        if self.keeper:
            self.keeper.communicate()
        self.bot.kill()
        self.bot.wait()


class Seat:
    """One process of the bot, for one match. A thread feeds it the newest observation."""

    def __init__(self, number: int, client: Client) -> None:
        self.number, self.client = number, client
        self.pen = Pen(client.command)
        self.process = self.pen.bot
        self.asked_tick: int | None = None
        self.lines_this_turn = 0
        self.started_at = time.monotonic()
        self.has_been_warned = False
        self.newest_tick = -1
        self.answer: Message = {}
        self.waiting: queue.Queue[Message | None] = queue.Queue(maxsize=1)
        threading.Thread(target=self.serve, daemon=True).start()
        self.stderr_reader = threading.Thread(target=self.read_stderr, daemon=True)
        self.stderr_reader.start()

    def offer(self, question: Message) -> None:
        if question["tick"] > self.newest_tick:
            self.newest_tick = question["tick"]
            self.replace_waiting(question)
        elif question["tick"] == self.answer.get("tick"):  # Our answer was lost.
            self.client.send(self.answer)
        is_overdue = not self.answer and time.monotonic() - self.started_at > FIRST_ANSWER_S
        if is_overdue and not self.has_been_warned:
            self.has_been_warned = True
            tell(f"warning: seat {self.number} has not answered; make the bot flush each line")

    def replace_waiting(self, question: Message | None) -> None:
        with contextlib.suppress(queue.Empty):
            self.waiting.get_nowait()
        self.waiting.put(question)

    def serve(self) -> None:
        is_alive = True
        while (question := self.waiting.get()) is not None:
            action = None
            self.asked_tick, self.lines_this_turn = question["tick"], 0
            try:
                action = self.ask(question["obs"]) if is_alive else None
            except (OSError, EOFError):
                is_alive = False
                tell(f"warning: seat {self.number} has ended, and misses the rest of the match")
            except (ValueError, RecursionError) as error:
                tell(f"warning: seat {self.number} gave an action that is not JSON: {error}")
            tick = question["tick"]
            self.answer = {"type": "act", "seat": self.number, "tick": tick, "action": action}
            self.client.send(self.answer)
        if self.process.stdin:
            with contextlib.suppress(OSError):
                self.process.stdin.close()

    def ask(self, observation: Message) -> Message:
        assert self.process.stdin and self.process.stdout
        line = json.dumps(observation, separators=(",", ":"), ensure_ascii=False)
        self.process.stdin.write(line.encode() + b"\n")
        self.process.stdin.flush()
        while printed := self.process.stdout.readline(MAX_LINE_BYTES):
            line = printed.decode("utf-8-sig", "replace").rstrip()
            if line.lstrip("{ ").startswith('"simulate"'):
                # The rest of a long request is not needed.
                while printed and not printed.endswith(b"\n"):
                    printed = self.process.stdout.readline(MAX_LINE_BYTES)
                self.process.stdin.write(json.dumps(NO_ENGINE).encode() + b"\n")
                self.process.stdin.flush()
            elif line.startswith("{"):
                action: Message = json.loads(line)
                # A drawing goes by itself, so that one too big for a datagram costs no turn.
                if drawing := action.pop("debug", None):
                    self.send_note({"debug": drawing})
                return action
            else:
                self.log(line)
        raise EOFError

    def read_stderr(self) -> None:
        assert self.process.stderr
        while printed := self.process.stderr.readline(MAX_LINE_BYTES):
            self.log(printed.decode("utf-8", "replace").rstrip())

    def log(self, line: str) -> None:
        tell(f"[seat {self.number}] {line}")
        self.lines_this_turn += 1
        if self.lines_this_turn <= MAX_LOG_LINES_A_TURN:
            self.send_note({"log": line[:MAX_LOG_LINE_CHARACTERS]})

    def send_note(self, note: Message) -> None:
        if (tick := self.asked_tick) is not None:
            self.client.send({"type": "notes", "seat": self.number, "tick": tick, **note})


class Client:
    """Joins, keeps its session alive, and gives each observation to its seat."""

    def __init__(self, link: Link | WebSocketLink, join: Message, command: list[str]) -> None:
        self.link, self.join, self.command = link, join, command
        self.token: str | None = None
        self.last_token: str | None = None
        self.seats: dict[int, Seat] = {}
        self.playing_match = 0
        self.last_ended_match = 0
        self.matches_played = 0
        self.has_refused_a_message = False

    def send(self, message: Message) -> None:
        if self.token:
            self.transmit({**message, "token": self.token})

    def transmit(self, message: Message) -> None:
        datagram = json.dumps(message, separators=(",", ":")).encode()
        if len(datagram) <= MAX_DATAGRAM_BYTES:
            self.link.send(datagram)
        elif not self.has_refused_a_message:
            self.has_refused_a_message = True
            tell(f"warning: an action or drawing over {MAX_DATAGRAM_BYTES} bytes is not sent")

    def receive(self) -> Message:
        try:
            message = json.loads(self.link.receive())
        except (ValueError, RecursionError):
            return {}
        return message if isinstance(message, dict) else {}

    def play(self, matches: int | None) -> None:
        heard_at = time.monotonic()
        sent_at = heard_at - REPEAT_S
        while matches is None or self.matches_played < matches:
            now = time.monotonic()
            if now - heard_at > SILENCE_S:
                tell(f"waiting: no answer from {self.link.server}; {self.link.start_afresh()}")
                heard_at, self.token = now, None
            if now - sent_at >= REPEAT_S:
                sent_at = now
                self.transmit({"type": "ping", "token": self.token} if self.token else self.join)
            if message := self.receive():
                heard_at = time.monotonic()
                try:
                    self.handle(message)
                except (KeyError, TypeError):
                    tell(f"warning: {self.link.server} sent a message that cannot be read")

    def handle(self, message: Message) -> None:
        kind = message["type"]
        if kind == "challenge":
            self.join["cookie"] = message["cookie"]
            self.transmit(self.join)
        elif kind == "welcome":
            self.take_welcome(message)
        elif kind == "obs" and self.token and message["match"] > self.last_ended_match:
            self.take_observation(message)
        elif kind == "end" and message["match"] > self.last_ended_match:
            self.last_ended_match = message["match"]
            self.matches_played += 1
            print(json.dumps(message["result"]), flush=True)
            self.dismiss_bots()
        elif kind == "warning":
            tell(f"warning: {message['message']}")
        elif kind == "error":
            self.take_error(message)

    def take_welcome(self, welcome: Message) -> None:
        self.token = welcome["token"]
        if self.token != self.last_token:
            # A new session may be on a restarted server, which counts matches and ticks afresh.
            self.dismiss_bots()
            self.last_token, self.last_ended_match = self.token, 0
            tell(f"joined room {welcome['room']} in team {welcome['team']}")
            if key := welcome.get("key"):
                place = urlencode({"watch": welcome["room"], "key": key})
                link = f"{self.link.page}/#{place}"
                tell(f"watch it with its log and drawings, privately: {link}")

    def take_observation(self, message: Message) -> None:
        if message["match"] != self.playing_match:
            self.dismiss_bots()
            self.playing_match = message["match"]
        number = message["seat"]
        if number not in self.seats:
            self.seats[number] = Seat(number, self)
        self.seats[number].offer(message)

    def take_error(self, error: Message) -> None:
        if error["code"] == "finished":
            sys.exit(0)
        tell(f"error: {error['message']}")
        if error["code"] in ERRORS_THAT_A_JOIN_MENDS:
            self.token = None
        elif error["code"] != "bad_message" or not self.token:
            sys.exit(1)

    def dismiss_bots(self) -> None:
        seats, self.seats = self.seats.values(), {}
        for seat in seats:
            seat.replace_waiting(None)
        deadline = time.monotonic() + EXIT_GRACE_S
        for seat in seats:
            seat.pen.close(deadline)
            seat.stderr_reader.join(EXIT_GRACE_S)


def seat_count(text: str) -> int | str:
    return text if text == "all" else int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--server", default=f"localhost:{DEFAULT_PORT}", help="or https://...")
    parser.add_argument("--ca-cert", metavar="FILE", help="the certificates to trust for https://")
    parser.add_argument("--name", default=os.path.basename(os.getcwd()), help="what others see")
    parser.add_argument("--game")
    parser.add_argument("--variant")
    parser.add_argument("--room")
    parser.add_argument("--team", type=int)
    parser.add_argument("--seats", type=seat_count, metavar="N|all", default="all")
    parser.add_argument("--password")
    parser.add_argument("--id", help="a secret with which a restart gets the same seats back")
    parser.add_argument("--matches", type=int, metavar="N", help="leave after this many")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="the command that runs the bot")
    arguments = parser.parse_args()
    if not arguments.command:
        parser.error("give the bot's command last, as in: python3 botliga_main.py")
    if arguments.ca_cert and not arguments.server.lower().startswith("https://"):
        parser.error("with --ca-cert, --server must begin with https://")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    join = {"type": "join", "v": 1, "role": "player", "id": arguments.id or uuid.uuid4().hex}
    for field in ("name", "game", "variant", "room", "team", "seats", "password"):
        if getattr(arguments, field) is not None:
            join[field] = getattr(arguments, field)
    if os.name == "nt":
        os.environ["PYTHONUTF8"] = "1"  # Otherwise a Python bot reads an old code page.
    server = arguments.server
    link = WebSocketLink(server, arguments.ca_cert) if "://" in server else Link(server)
    client = Client(link, join, arguments.command)
    try:
        with contextlib.suppress(KeyboardInterrupt):
            client.play(arguments.matches)
    finally:
        client.send({"type": "bye"})
        client.dismiss_bots()


if __name__ == "__main__":
    main()
