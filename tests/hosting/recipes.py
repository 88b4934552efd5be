"""The recipes of docs/guides/internet.md, as the manual prints them. `tests/proxies` runs this."""

import http.client
import json
import os
import re
import shlex
import ssl
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"), "debug").resolve()
MANUAL = (ROOT / "docs/guides/internet.md").read_text()
PAGE = "https://example.org/arena"
MATCH = "--seed 7 --set soccer.half_turns=100"
FAST = f"--game soccer --pace fast --set lobby_wait=0 --set turn_timeout_ms=60000 {MATCH}"
# Longer than the 60 s that nginx waits unless it is told otherwise.
SLOW_BUILD = "fn main() { std::thread::sleep(std::time::Duration::from_secs(65)); }"


def recipe(language, word=""):
    blocks = re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)
    return next(block for block in blocks if word in block)


def eventually(attempt):
    deadline = time.monotonic() + 60
    while True:
        try:
            return attempt()
        except (OSError, AssertionError):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.2)


class InAFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        private = ["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"]
        variables = {**os.environ, **dict.fromkeys(private, str(self.folder))}
        variables["PATH"] = f"{PROGRAMS}:{os.environ['PATH']}"
        self.options = {"cwd": self.folder, "env": variables, "text": True}

    def run_line(self, line):
        done = subprocess.run(["sh", "-c", line], capture_output=True, timeout=300, **self.options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def start(self, line):
        log = self.enterContext(open(self.folder / "log", "a"))
        words = shlex.split(line.replace("\\\n", ""))
        streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        process = self.enterContext(subprocess.Popen(words, **streams, **self.options))
        self.addCleanup(process.terminate)

    def make_certificate(self):
        self.run_line(recipe("sh", "openssl").replace("lab", "example.org"))


class OwnCertificate(InAFolder):
    def test_a_self_made_certificate_is_trusted_with_ca_cert(self):
        self.make_certificate()
        self.start(recipe("sh", "--tls-cert"))
        rooms = "botliga rooms --server https://example.org:7777 --ca-cert fullchain.pem"
        self.assertIn("soccer", eventually(lambda: self.run_line(rooms)))


class BehindAProxy:
    def setUp(self):
        super().setUp()
        (self.folder / "properties").write_text(recipe("properties") + "password = sesame\n")
        self.run_line("botliga league init class --game soccer --set soccer.half_turns=10")
        self.token = max(self.run_line("botliga league invite class ada").split(), key=len)
        self.start(f"botliga-server {FAST} --record --league class --cup-at never")
        self.ca_cert = self.start_proxy()
        self.place = f"--server {PAGE} --ca-cert {self.ca_cert}"
        eventually(lambda: self.assertEqual(self.get("/arena/healthz").status, 200))

    def get(self, path, source="192.0.2.2", headers=None):
        context = ssl.create_default_context(cafile=self.ca_cert)
        connection = http.client.HTTPSConnection(
            "example.org", context=context, source_address=(source, 0), timeout=60
        )
        self.addCleanup(connection.close)
        connection.request("GET", path, headers=headers or {})
        return connection.getresponse()

    def test_the_page_is_under_its_prefix_and_metrics_are_hidden(self):
        self.assertRegex(self.get("/arena").headers["location"], "/arena/$")
        self.assertIn(b"<title>Botliga", self.get("/arena/").read())
        self.assertEqual(json.load(self.get("/arena/api/site"))["public_url"], PAGE)
        self.assertEqual(self.get("/arena/metrics").status, 403)
        from_the_page = {
            "Origin": "https://example.org",
            "Connection": "Upgrade",
            "Upgrade": "websocket",
            "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Key": "A" * 22 + "==",
        }
        self.assertEqual(self.get("/arena/ws", headers=from_the_page).status, 101)

    def test_a_bot_and_connect_py_play_the_matches_that_they_play_at_home(self):
        bot, connect = ROOT / "examples/my_bot.py", ROOT / "bots/starters/connect.py"
        flags = f"{self.place} --password sesame --matches 1"
        served = [
            self.run_line(f"botliga bot {bot} {flags} --json"),
            self.run_line(f"{sys.executable} {connect} {flags} --team 0 {sys.executable} {bot}"),
        ]
        local = self.run_line(f"botliga match soccer {bot} greedy {MATCH} --json --no-timeout")
        self.assertEqual(json.loads(served[0])["hash"], json.loads(local)["hash"])
        self.assertEqual(json.loads(served[1])["turns"], 200)

    def test_a_large_upload_with_a_slow_build_is_entered(self):
        self.run_line("botliga new soccer rust ada")
        (self.folder / "ada/build.rs").write_text(SLOW_BUILD)
        (self.folder / "ada/weights.bin").write_bytes(os.urandom(7_000_000))
        began_at = time.monotonic()
        link = f"'{PAGE}/#token={self.token}'"
        said = self.run_line(f"botliga submit ada --token {link} --ca-cert {self.ca_cert}")
        self.assertIn(f"ada has entered version 1: {PAGE}/#bot=", said)
        self.assertGreater(time.monotonic() - began_at, 65)
        stored = sum(path.stat().st_size for path in (self.folder / "class").glob("*.db*"))
        self.assertGreater(stored, 7_000_000)

    def test_a_guesser_who_forges_addresses_locks_out_only_itself(self):
        def status(source, password, forged="198.51.100.1"):
            headers = {"X-Botliga-Password": password.encode().hex(), "X-Forwarded-For": forged}
            return self.get("/arena/api/recordings", source, headers).status

        for guess in range(11):
            status("192.0.2.2", f"guess {guess}", forged=f"198.51.100.{guess}")
        self.assertEqual([status("192.0.2.2", "sesame"), status("192.0.2.3", "sesame")], [401, 200])


class Caddy(BehindAProxy, InAFolder):
    def start_proxy(self):
        offline = "{\nadmin off\nlocal_certs\nskip_install_trust\n}\n"
        (self.folder / "Caddyfile").write_text(offline + recipe("caddyfile"))
        self.start("caddy run")
        return self.folder / "caddy/pki/authorities/local/root.crt"


class Nginx(BehindAProxy, InAFolder):
    def start_proxy(self):
        self.make_certificate()
        site = recipe("nginx").replace("/etc/botliga", str(self.folder))
        kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; user root; pid nginx.pid; events {}\n"
            f"http {{ access_log off; {folders}\n{site}}}"
        )
        self.start(f"nginx -p {self.folder} -c nginx.conf -e stderr")
        return self.folder / "fullchain.pem"
