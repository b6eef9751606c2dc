"""A real voice, through the bot and a real Whisper model. `make test-voice` fetches both and runs this."""

import json
import os
from pathlib import Path

import pytest

from muse.core.voice.audio import read_recording
from muse.core.voice.offers import hear
from muse.core.voice.speech import speak
from tests.server.telegram.test_voice import notify_from
from tests.speech import make_recording

pytestmark = pytest.mark.whisper


@pytest.fixture(autouse=True)
def models(muse):
    folder = Path(os.environ["VOICE_MODELS"])
    [voice] = folder.glob("voices/**/*.onnx")
    # Without its noise, Piper says a sentence the same way each time.
    steady = ["--noise-scale", "0", "--noise-w-scale", "0"]
    command = [str(folder / "piper/bin/piper"), "--model", "{voice}", "--output-file", "{output}", *steady]
    muse.configure("voice.speech_command", json.dumps(command))
    muse.configure("voice.voices", f"{{companion = {json.dumps(str(voice))}}}")
    muse.configure("voice.model", str(folder / "whisper"))


def test_a_spoken_sentence_becomes_the_right_reminder(muse, phone, shell):
    note = speak(muse.settings, "Remind me to call the dentist tomorrow at three thirty.")
    assert b"OpusHead" in note[:100]
    phone.send(voice=phone.attach(note, duration=4))
    shell("watch", "--once")
    [reminder] = shell.json("reminders")
    assert (reminder["text"], reminder["due"]) == ("call the dentist", "2026-11-11T15:30:00+08:00")
    assert phone.texts[0].startswith("Heard: “Remind me to call the dentist")


def test_a_minds_voice_note_says_its_words(muse, phone, watch):
    notify_from(muse, "companion", "The train leaves in the morning.")
    watch()
    assert hear(muse, read_recording(phone.messages[-1]["voice"])) == "The train leaves in the morning."


@pytest.mark.parametrize("pitch", [0, 440], ids=["silence", "a tone"])
def test_what_is_not_speech_keeps_nothing(muse, phone, say, pitch):
    assert "no speech" in say(voice=phone.attach(make_recording(3, pitch=pitch), duration=3))["text"]
    assert not muse.history()
