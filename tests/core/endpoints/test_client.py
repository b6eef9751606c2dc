"""The client sends only the key that is meant for its endpoint, and words each failure."""

import json
import sys

import pytest

from muse.core.endpoints.client import Endpoint, EndpointError, open_client
from muse.core.errors import MuseError


def call(url, seconds=10):
    with open_client(Endpoint(url, "voice.speech_url", "MUSE_SPEECH_KEY", "voice"), seconds) as client:
        return client.audio.speech.create(input="hello", model="m", voice="v")


def test_only_its_own_key_is_sent(speech, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "MUSE_VOICE_KEY"):
        monkeypatch.setenv(name, "foreign")
    call(speech.url)
    monkeypatch.setenv("MUSE_SPEECH_KEY", "own\n")
    call(speech.url)
    assert not any("foreign" in str(request["headers"]) for request in speech.requests)
    assert speech.requests[1]["headers"]["Authorization"] == "Bearer own"


@pytest.mark.parametrize(
    ("status", "said"),
    [(401, "MUSE_SPEECH_KEY"), (404, "no model for …. Check voice.speech_url"), (429, "later"), (307, "answered 307")],
)
def test_a_refusal_is_one_request_and_one_line_without_the_key(speech, monkeypatch, status, said):
    monkeypatch.setenv("MUSE_SPEECH_KEY", "s3cret")
    speech.status, speech.body = status, json.dumps({"error": {"message": "no model for s3cret"}}).encode()
    with pytest.raises(EndpointError, match=said) as error:
        call(speech.url)
    assert (error.value.status, len(speech.requests)) == (status, 1)
    assert "s3cret" not in str(error.value)


def test_a_silent_endpoint_times_out(speech):
    speech.gate.clear()
    with pytest.raises(EndpointError, match="did not answer in time"):
        call(speech.url, 0.1)


def test_a_stopped_endpoint_is_named_without_its_password(speech):
    speech.shutdown()
    speech.server_close()
    with pytest.raises(EndpointError, match=r"^127\.0\.0\.1 cannot be reached"):
        call(speech.url.replace("//", "//me:s3cret@"))


def test_without_the_client_the_error_names_the_extra(speech, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    with pytest.raises(MuseError, match=r"muse-companion\[voice\]"):
        call(speech.url)
