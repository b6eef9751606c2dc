"""Made-up recordings, and a loopback stand-in for an endpoint that transcribes and speaks."""

import io
import json
import threading
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

_CODECS = {"ogg": "libopus", "mp3": "libmp3lame", "ipod": "aac", "adts": "aac", "wav": "pcm_s16le", "flac": "flac"}


def make_recording(seconds=1.0, container="ogg", *, pitch=440, rate=16_000, layout="mono", codec=None):
    """A tone, or with `pitch=0` silence. The container `ipod` is M4A."""
    import av
    import numpy as np

    samples = (np.sin(np.arange(int(seconds * rate)) * (2 * np.pi * pitch / rate)) * 9000).astype(np.int16)
    frame = av.AudioFrame.from_ndarray(samples[None], "s16", "mono")
    frame.sample_rate = rate
    with av.open(encoded := io.BytesIO(), "w", format=container) as file:
        stream = file.add_stream(codec or _CODECS[container], rate, layout=layout)
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return encoded.getvalue()


def make_long_recording():
    """Thirty-one minutes, at a rate so low that it is quick to make."""
    return make_recording(31 * 60, "wav", rate=100)


class SpeechServer(ThreadingHTTPServer):
    """Hears `text` in every recording, and speaks a tone. `requests` has each one's fields, path and headers."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.text, self.no_speech, self.status, self.body = "", 0.02, 200, None
        self.requests = []
        self.gate = threading.Event()
        self.gate.set()

    def handle_error(self, request, client_address):
        """A client that timed out has hung up."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, sent = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        if self.path == "/v1/audio/speech":
            fields, body = json.loads(sent), make_recording(0.2, "wav")
        else:
            fields, answer = self._read_form(sent), {"text": server.text}
            if fields["response_format"] == "verbose_json":
                answer["segments"] = [{"text": server.text, "no_speech_prob": server.no_speech}]
            body = json.dumps(answer).encode()
        server.requests.append(fields | {"path": self.path, "headers": self.headers})
        server.gate.wait(60)
        body = body if server.body is None else server.body
        self.send_response(server.status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Location", f"{server.url}/elsewhere")
        self.end_headers()
        self.wfile.write(body)

    def _read_form(self, sent):
        fields = {}
        for part in message_from_bytes(
            f"Content-Type: {self.headers['Content-Type']}\n\n".encode() + sent
        ).get_payload():
            name, value = part.get_param("name", header="content-disposition"), part.get_payload(decode=True)
            fields[name] = (part.get_filename(), value) if name == "file" else value.decode()
        return fields

    def log_message(self, *_):
        pass


@pytest.fixture
def speech(muse):
    """A running stand-in, named as `voice.transcribe_url`."""
    server = SpeechServer()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    muse.configure("voice.transcribe_url", server.url)
    yield server
    server.gate.set()
    server.shutdown()
    server.server_close()
