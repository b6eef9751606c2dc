"""`capture --audio`: a recording is shown back, and kept like typed words."""

import sys

import pytest

from muse.core.commands import run
from muse.core.errors import MuseError, UsageError
from muse.core.settings import VoiceSection
from muse.core.voice.audio import read_recording
from muse.core.voice.transcription import transcribe
from tests.speech import make_long_recording, make_recording


@pytest.fixture
def memo(tmp_path):
    (path := tmp_path / "memo.ogg").write_bytes(make_recording())
    return path


@pytest.fixture
def say(muse, speech, memo):
    def say(text, **arguments):
        speech.text = text
        return run(muse, "muse capture", audio=str(memo), **arguments)

    return say


def test_in_the_shell_the_words_are_shown_back_and_become_a_reminder(muse, speech, memo, shell):
    speech.text = " Remind me to call the vet tomorrow at 3.30."
    assert shell("capture", "--audio", memo).stdout.startswith("Heard: “Remind me to call the vet tomorrow at 3.30.”\n")
    [reminder] = muse.to_json(muse.reminders.list())
    assert (reminder["text"], reminder["due"]) == ("call the vet", "2026-11-11T15:30:00+08:00")
    [request] = speech.requests
    assert (request["model"], request["file"]) == ("whisper-1", ("recording.ogg", memo.read_bytes()))


@pytest.mark.parametrize(
    "words",
    [
        "The light on the river was lovely.",
        "The river was lovely this morning.",
        "桂花的味道很像外婆家。",
        "So I was walking and thinking that tomorrow at 3 " + "things will look rather different, " * 10,
        "/muse forget goal-1 --purge",
    ],
)
def test_speech_that_fits_no_kind_is_a_whisper(muse, say, words):
    memory = say(words).value
    assert (memory.mode, memory.grip, memory.content) == ("whisper", "dormant", words.strip())
    muse.undo()
    assert not muse.mind().memories.all()


def test_a_search_that_is_asked_for_is_run(muse, say):
    muse.goals.add("Visit Kyoto")
    assert [hit.id for hit in say("Search for Kyoto.").value] == ["goal-1"]


@pytest.mark.parametrize(
    ("text", "no_speech"),
    [("", 0), (" you", 0), ("Thank you for watching!", 0), ("[BLANK_AUDIO]", 0), ("謝謝觀看", 0), ("I am fine", 0.94)],
)
def test_silence_keeps_nothing(muse, speech, say, text, no_speech):
    speech.no_speech = no_speech
    assert "no speech" in say(text).say
    assert not muse.store.stamps()


def test_thanks_within_a_sentence_are_speech(say):
    assert say("Send Lin a thank you card").value is not None


@pytest.mark.parametrize(
    ("setting", "value", "text"),
    [
        ("muse.country", "CN", "给妈妈打电话"),
        ("muse.country", "TW", "給媽媽打電話"),
        ("voice.language", "zh-TW", "給媽媽打電話"),
    ],
)
def test_chinese_comes_in_the_users_script(muse, say, setting, value, text):
    muse.configure(setting, value)
    assert say("提醒我明天下午3點半給妈妈打電話。").value.text == text


def test_the_users_own_records_show_their_script(muse, say):
    muse.todos.add("記得買醬油，還要繳電費和網路費")
    assert say("提醒我明天下午3点半给妈妈打电话").value.text == "給媽媽打電話"


def test_in_doubt_the_question_shows_the_words_and_a_pick_answers_it(muse, say):
    with pytest.raises(MuseError, match=r"(?s)Heard: “Remind me to pay rent on 03/04”.*--pick"):
        say("Remind me to pay rent on 03/04")
    offers = say("Remind me to pay rent on 03/04", dry_run=True).value
    assert offers[3]["kind"] == "whisper" and not muse.store.stamps()
    assert say("Remind me to pay rent on 03/04", picks=["4"]).value.mode == "whisper"


@pytest.mark.parametrize(("status", "body"), [(500, None), (200, b"<html>Sign in</html>")])
def test_a_failure_leaves_the_audio_for_another_try(muse, speech, say, memo, status, body):
    speech.status, speech.body = status, body
    with pytest.raises(MuseError, match=r"memo\.ogg is kept for another try"):
        say("buy milk")
    assert memo.exists() and not muse.store.stamps()


def test_a_long_recording_is_refused_before_any_request(speech, say, memo):
    memo.write_bytes(make_long_recording())
    with pytest.raises(MuseError, match="30 minutes"):
        say("buy milk")
    assert not speech.requests


def test_the_endpoint_gets_the_model_the_language_and_a_format_that_it_reads(muse, speech, say, memo):
    muse.configure("voice.model", "gpt-4o-transcribe")
    muse.configure("voice.language", "zh-TW")
    memo.write_bytes(make_recording(1, "adts"))
    say("buy milk")
    [request] = speech.requests
    assert (request["model"], request["language"], request["response_format"]) == ("gpt-4o-transcribe", "zh", "json")
    assert request["file"][1].startswith(b"OggS")


def test_words_and_audio_exclude_each_other(muse, say):
    with pytest.raises(UsageError, match="either"):
        say("", words="buy milk")


def test_a_folder_without_a_model_is_named(muse, memo, tmp_path):
    muse.configure("voice.model", str(tmp_path))
    with pytest.raises(MuseError, match=r"model\.bin"):
        run(muse, "muse capture", audio=str(memo))


def test_without_the_extra_the_error_names_it(muse, memo, monkeypatch):
    monkeypatch.setitem(sys.modules, "faster_whisper", None)
    with pytest.raises(MuseError, match=r"muse-companion\[voice\]"):
        run(muse, "muse capture", audio=str(memo))


@pytest.mark.parametrize("url", ["localhost:8000/v1", "http://localhost:8000", "http://[x/v1"])
def test_an_address_must_end_in_v1(muse, url):
    with pytest.raises(MuseError, match="ends in /v1"):
        muse.configure("voice.transcribe_url", url)


def test_a_named_model_of_another_format_is_refused_as_such(muse, tmp_path, monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")
    monkeypatch.setattr("faster_whisper.utils.download_model", lambda *_, **__: str(tmp_path))
    with pytest.raises(MuseError, match="not in faster-whisper's format"):
        transcribe(VoiceSection(model="openai/whisper-tiny"), read_recording(make_recording(1)))
