"""A loopback stand-in for an OpenAI-compatible endpoint."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HANG = object()


def completion(content, finish_reason="stop", refusal=None):
    """A 200 whose message holds `content`."""
    message = {"role": "assistant", "content": content, "refusal": refusal}
    return 200, json.dumps({"choices": [{"message": message, "finish_reason": finish_reason}]}), {}


def failure(status, message):
    return status, json.dumps({"error": {"message": message}}), {}


class ModelServer(ThreadingHTTPServer):
    """Gives its `replies` in turn, and the last one again: a dict as the model's JSON, a tuple as it is, or HANG."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.replies, self.requests, self.headers = [{"ready": True}], [], []
        self.hung_up = threading.Event()

    def will_say(self, *replies):
        self.replies = list(replies)

    @property
    def sent(self):
        """All that the requests' messages held."""
        return "\n".join(message["content"] for request in self.requests for message in request["messages"])


class _Handler(BaseHTTPRequestHandler):
    def parse_request(self):
        parsed = super().parse_request()
        self.server.headers.append(self.headers)
        return parsed

    def do_POST(self):
        server = self.server
        server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        reply = server.replies.pop(0) if len(server.replies) > 1 else server.replies[0]
        if reply is HANG:
            self.rfile.read(1)
            server.hung_up.set()
            return
        status, body, headers = completion(json.dumps(reply)) if isinstance(reply, dict) else reply
        self.send_response(status)
        for name, value in (
            {"Content-Type": "application/json", "Content-Length": len(body.encode())} | headers
        ).items():
            self.send_header(name, str(value))
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@contextmanager
def serve_model(muse):
    """Run a stand-in, and set it up as the model `tiny` of `muse`."""
    with ModelServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        muse.configure("model.url", server.url)
        muse.configure("model.name", "tiny")
        try:
            yield server
        finally:
            server.shutdown()
