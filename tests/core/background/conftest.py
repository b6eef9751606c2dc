"""A loopback receiver for notifications."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

SECRET = "s3cret-token"


class Receiver(ThreadingHTTPServer):
    """Answers Apprise's `json://` with `status`, once `gate` is open, and keeps the messages that it accepted."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.messages, self.status = [], 200
        self.called, self.gate = threading.Event(), threading.Event()
        self.gate.set()
        self.address = f"json://me:{SECRET}@127.0.0.1:{self.server_port}/{SECRET}"

    def handle_error(self, request, client_address):
        """A sender that a test killed has hung up."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["message"]
        if self.server.status == 200:
            self.server.messages.append(message)
        self.server.called.set()
        self.server.gate.wait(60)
        self.send_response(self.server.status)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def receivers(muse, monkeypatch):
    """Start this many receivers, and name them in the settings."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    started = []

    def start(count):
        started.extend(Receiver() for _ in range(count))
        for server in started:
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        muse.configure("notify.targets", json.dumps([server.address for server in started]))
        return started

    yield start
    for server in started:
        server.gate.set()
        server.shutdown()
        server.server_close()


@pytest.fixture
def receiver(receivers):
    return receivers(1)[0]
