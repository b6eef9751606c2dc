"""Voice notes to the bot, and from it."""

import os
from datetime import timedelta

import pytest

from muse.core.mind.wakes.check_ins import notify_user
from muse.server.telegram.voice import KeptRecordings
from tests.speech import make_recording
from tests.telegram import buttons

VET = "Remind me to call the vet tomorrow at 3."


@pytest.fixture
def talk(phone, say, speech):
    def talk(words, duration=1, **content):
        speech.text = words
        return say(voice=phone.attach(make_recording(0.2), duration=duration), **content)

    return talk


def notify_from(muse, mind, words):
    muse.mind(mind).consent.set_level("close")
    muse.mind(mind).consent.grant("proactive_check_ins")
    assert notify_user(muse.mind(mind), "a task", words)


def list_reminders(muse):
    return [reminder.text for reminder in muse.reminders.list()]


def test_a_voice_note_is_shown_back_and_kept_with_its_buttons(muse, phone, talk, press):
    assert {"Undo", "Whisper"} <= set(buttons(talk(VET)))
    assert (phone.texts[0], list_reminders(muse)) == (f"Heard: “{VET}”", ["call the vet"])
    press("Whisper")
    assert (list_reminders(muse), [each.mode for each in muse.mind().memories.all()]) == ([], ["whisper"])


def test_speech_is_never_a_command(muse, talk):
    muse.goals.add("Run")
    talk("/forget goal-1")
    assert len(muse.goals.list()) == 1


def test_an_audio_file_sent_as_a_document_is_heard_too(muse, phone, say, speech):
    speech.text = VET
    say(document=phone.attach(make_recording(0.2, "ipod"), "Memo.M4A"))
    assert list_reminders(muse) == ["call the vet"]


def test_a_forwarded_voice_note_is_only_offered(muse, talk):
    assert "Keep this as a note?" in talk(VET, forward_origin={"sender_user_name": "Lin"})["text"]
    assert not muse.history()


def test_silence_keeps_nothing(muse, talk):
    assert "no speech" in talk(" you")["text"]
    assert not muse.history()


def test_a_long_recording_is_refused_before_it_is_downloaded(talk, telegram):
    telegram.fail("getFile", 400)
    assert "30 minutes" in talk(VET, duration=31 * 60)["text"]


def test_a_failed_recording_is_kept_and_taken_once_when_it_can_be(muse, phone, talk, watch, speech):
    speech.status = 503
    assert "kept for another try" in talk(VET)["text"]
    watch()
    assert (len(phone.texts), len(speech.requests), len(list(muse.home.rglob("*.audio")))) == (1, 2, 1)
    speech.status = 200
    watch()
    watch()
    assert (phone.texts[1], list_reminders(muse)) == (f"Heard: “{VET}”", ["call the vet"])
    assert not list(muse.home.rglob("*.audio"))


def test_an_update_that_comes_again_after_its_retry_is_not_taken_twice(muse, phone, talk, watch, speech, monkeypatch):
    def crash_after_keeping(self, *arguments):
        add(self, *arguments)
        raise KeyboardInterrupt

    speech.status, add = 503, KeptRecordings.add
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(KeptRecordings, "add", crash_after_keeping)
        talk(VET)
    speech.status = 200
    watch()
    assert list_reminders(muse) == ["call the vet"]


def test_retries_come_further_and_further_apart(muse, talk, speech, clock):
    speech.status, kept = 503, KeptRecordings(muse)
    talk(VET)
    for _ in range(8):
        assert not list(kept.retry())
        clock.advance(timedelta(minutes=1))
    assert len(speech.requests) == 1 + 3


def test_a_recording_in_the_inbox_is_shown_back_on_the_phone(muse, phone, watch, speech, tmp_path):
    speech.text = VET
    (folder := tmp_path / "inbox").mkdir()
    (folder / "memo.ogg").write_bytes(make_recording(0.2))
    os.utime(folder / "memo.ogg", (0, 0))
    muse.configure("inbox.folder", str(folder))
    watch()
    assert phone.texts[0].startswith(f"Heard: “{VET}”\nKept reminder-1")


def test_the_digest_and_each_mind_speak_and_a_reminder_does_not(muse, phone, watch, speech, line):
    for key, value in {"voice.speech_url": speech.url, "notify.digest": "07:30", "mind.tenants": "scout"}.items():
        muse.configure(key, value)
    line("remind water the ferns")
    notify_from(muse, "scout", "I found the train times")
    watch()
    spoken = {request["voice"]: request["input"] for request in speech.requests}
    assert spoken["onyx"] == "I found the train times"
    assert "water the ferns" in spoken["nova"] and "·" not in spoken["nova"]
    assert (len(phone.texts), sum("voice" in message for message in phone.messages)) == (3, 2)


@pytest.mark.parametrize("failing", ["endpoint", "telegram"])
def test_if_speech_fails_the_text_still_goes_once(muse, phone, telegram, watch, speech, events, failing):
    muse.configure("voice.speech_url", speech.url)
    speech.status = 500 if failing == "endpoint" else 200
    telegram.fail("sendVoice", 500)
    notify_from(muse, "companion", "Awake to explore.")
    watch()
    watch()
    assert [message.get("text") for message in phone.messages] == ["Muse: companion\nAwake to explore."]
    assert sum("without its voice note" in event.text for event in events) == 1
