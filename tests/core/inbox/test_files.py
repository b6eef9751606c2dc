"""Chats, contact cards and recordings in the inbox, and the files that it leaves alone."""

import io
import zipfile
from datetime import timedelta

import pytest

from muse.core.errors import MuseError
from tests.speech import make_long_recording, make_recording

CARD = "BEGIN:VCARD\r\nVERSION:3.0\r\nFN:Lin Wei\r\nBDAY:1990-03-05\r\nEND:VCARD\r\n"
CHAT = (
    "[05/10/2026, 09:07:00] Dana: Morning, are you up?\n"
    "[05/10/2026, 09:08:00] Sam: Just about\n"
    "[06/10/2026, 09:09:00] Dana: I start my new job next Monday\n"
)


def list_names(muse):
    return [person.name for person in muse.people.list()]


def test_a_card_is_imported_once_under_any_name(muse, folder):
    assert "1 person" in folder.send("Lin.vcf", CARD)
    muse.forget("person-1")
    assert folder.send("Lin copy.txt", CARD) == ""
    assert list_names(muse) == []


def test_a_zipped_chat_asks_in_review_until_it_has_every_answer(muse, folder, line, todos):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("_chat.txt", CHAT)
        archive.writestr("voice.opus", make_recording())
    assert "waits in review" in folder.send("chat.zip", packed.getvalue())
    with pytest.raises(MuseError, match="--text ANSWER"):
        line("accept proposal-1")
    line("accept proposal-1 --text Sam, dmy")
    assert (list_names(muse), todos(), folder.take()) == (["Dana"], [], "")


def test_a_chat_in_a_text_file_is_imported_and_not_read_as_lines(muse, folder, line, todos):
    folder.send("chat.txt", CHAT.replace("06/10", "26/10"))
    line("accept proposal-1 --text Sam")
    assert "waits" not in folder.send("later.txt", CHAT.replace("06/10", "27/10"))
    assert (list_names(muse), todos()) == (["Dana"], [])


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("photo.png", b"\x89PNG\r\n\x1a\n\0\0\1\2\3\4" * 20, "no text, chat"),
        ("feeds.opml", '<opml version="2.0"><body><outline xmlUrl="http://a.test/f"/></body></opml>', "muse import"),
        ("memo.m4a", b"not sound", "not a recording"),
    ],
)
def test_any_other_file_is_reported_once_and_left(muse, folder, name, content, said):
    assert said in folder.send(name, content)
    assert (folder.take(), muse.history()) == ("", [])
    assert (folder.path / name).exists()


def test_a_recording_is_heard_once_and_shown_back_but_not_logged(muse, folder, speech, receiver):
    speech.text = "Remind me to call the vet tomorrow at 3."
    assert folder.send("memo.m4a", memo := make_recording(1, "ipod")) == "Inbox: memo.m4a: kept reminder-1"
    assert receiver.messages[0].startswith(f"Heard: “{speech.text}”\nKept reminder-1")
    assert folder.send("renamed.m4a", memo) == ""
    assert (len(speech.requests), len(muse.reminders.list())) == (1, 1)


def test_speech_becomes_a_whisper_or_a_proposal_and_silence_nothing(muse, folder, speech):
    for pitch, speech.text in enumerate(
        ["Why do old songs sound like home?", "Remind me to pay rent on 03/04.", " you"]
    ):
        folder.send(f"{pitch}.ogg", make_recording(0.2, pitch=pitch * 100))
    assert "no speech" in folder.log[0]
    assert [memory.mode for memory in muse.mind().memories.all()] == ["whisper"]
    assert len(muse.review.list()) == 1


def test_a_failed_recording_is_tried_again_later_and_holds_back_no_line(muse, folder, speech, clock, todos):
    speech.status, speech.text = 503, "Buy eggs."
    folder.write("memo.ogg", make_recording())
    assert "memo.ogg is kept for another try" in folder.send("inbox.txt", "buy milk\n")
    speech.status = 200
    assert (folder.take(), todos()) == ("", ["buy milk"])
    clock.advance(timedelta(minutes=1))
    folder.take()
    assert todos() == ["Buy eggs", "buy milk"]


def test_a_long_recording_is_refused_without_a_request(folder, speech):
    assert "30 minutes" in folder.send("lecture.wav", make_long_recording())
    assert not speech.requests


@pytest.mark.parametrize("words", ["Stamps done.", "Never mind the stamps.", "Delete that."])
def test_a_transcript_changes_nothing_that_is_kept(muse, folder, speech, words):
    todo, speech.text = muse.todos.add("buy stamps"), words
    assert "kept" in folder.send("memo.ogg", make_recording())
    assert muse.todos.get(todo.id) == todo
