"""Text becomes a voice note, in the voice of its mind."""

import json
import sys

import pytest

from muse.core.errors import MuseError
from muse.core.voice.speech import can_speak, speak
from tests.speech import make_recording

# Notes its voice and its input, then writes the sound to the file that it is given or to standard output.
SPEAKER = """
import pathlib, sys
folder = pathlib.Path(sys.argv[1])
(folder / "said").write_bytes(sys.argv[2].encode() + b": " + sys.stdin.buffer.read())
(open(sys.argv[3], "wb") if sys.argv[3:] else sys.stdout.buffer).write((folder / "tone.wav").read_bytes())
"""


def test_at_an_endpoint_each_mind_has_a_voice_of_its_own(muse, speech):
    assert not can_speak(muse.settings)
    muse.configure("voice.speech_url", speech.url)
    muse.configure("mind.tenants", "scout owl")
    muse.configure("voice.voices", '{owl = "sage"}')
    assert all(speak(muse.settings, "早安" * 5_000, mind).startswith(b"OggS") for mind in muse.mind_names)
    assert [request["voice"] for request in speech.requests] == ["nova", "onyx", "sage"]
    assert speech.requests[0]["input"] == "早安" * 1_000


@pytest.mark.parametrize("output", [[], ["{output}"]])
def test_a_program_gets_the_voice_as_an_argument_and_the_text_as_input(muse, tmp_path, output):
    (tmp_path / "tone.wav").write_bytes(make_recording(0.2, "wav"))
    command = [sys.executable, "-c", SPEAKER, str(tmp_path), "{voice}", *output]
    muse.configure("voice.speech_command", json.dumps(command))
    muse.configure("voice.voices", '{companion = "amy", scout = "joe"}')
    assert speak(muse.settings, "--help $(date) 早安", "scout").startswith(b"OggS")
    assert (tmp_path / "said").read_text("utf-8") == "joe: --help $(date) 早安"


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (["no-such-speaker"], "cannot be started"),
        ([sys.executable, "-c", "raise SystemExit(3)"], "status 3"),
        ([sys.executable, "-c", "print('words')"], "gave no sound"),
        (["speaker", "{voice}"], "names none for companion"),
    ],
)
def test_a_program_that_fails_is_named(muse, command, said):
    muse.configure("voice.speech_command", json.dumps(command))
    with pytest.raises(MuseError, match=said):
        speak(muse.settings, "hello")
