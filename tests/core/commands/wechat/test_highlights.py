"""Listing a chat's lines, and keeping the chosen ones."""

import json
from datetime import datetime
from io import BytesIO

import pytest

from muse.core.commands import run, run_line
from muse.core.errors import MuseError
from muse.core.exchange.highlights.lines import choose_due

MOVE, PROMISE = "we're moving to Lisbon in March", "I'll send you my cousin's number on November 20"
CHAT = [
    ("Mia", "morning"),
    ("Mia", MOVE),
    ("Sam", "no way, congrats"),
    ("Sam", PROMISE),
    ("Mia", "<Media omitted>"),
    ("Mia", "also I'm allergic to prawns, did I ever say"),
    ("Mia", "我生日是冬月十八"),
]


@pytest.fixture
def write(tmp_path):
    def write(messages):
        lines = (f"2026-11-01, 09:{n:02} - {who}: {text}\n" for n, (who, text) in enumerate(messages))
        (path := tmp_path / "chat.txt").write_text("".join(lines), "utf-8")
        return path

    return write


def keep(muse, lines):
    return run(muse, "wechat keep", path="-", stdin=BytesIO(json.dumps(lines).encode()))


def test_every_text_message_is_listed_and_nothing_changes(muse, line, write):
    long = "so anyway " * 300 + "the end"
    lines = line(f"/wechat highlights {write([*CHAT, ('Mia', long)])} --me Sam")
    assert [(each["speaker"], each["text"]) for each in lines] == [*CHAT[:4], *CHAT[5:], ("Mia", long)]
    assert [each["likely"] for each in lines] == [False, True, False, True, True, True, False]
    assert lines[0]["at"] == "2026-11-01T09:00:00+08:00"
    assert muse.store.stamps() == {}


def test_the_likely_lines_become_notes_a_birthday_and_a_reminder_in_one_change(muse, line, write, home):
    line(f"/muse import {write(CHAT)} --me Sam")
    lines = line(f"/wechat highlights {write(CHAT)}")
    assert keep(muse, lines).say.startswith("Kept 3 notes and 1 reminder")
    assert [note.kind for note in muse.notes.list("Mia")] == ["fact", "fact", "plan"]
    assert [(each.text, str(muse.clock.day(each.due))) for each in muse.reminders.list()] == [
        (f"Promised Mia: {PROMISE}", "2026-11-20")
    ]
    mia = muse.people.get("Mia")
    assert (mia.birthday, mia.lunar, muse.review.list()) == ("--11-18", True, [])
    assert keep(muse, lines).value == []
    assert b"congrats" not in b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    muse.undo()
    assert (muse.notes.list(), muse.reminders.list(), len(muse.review.list())) == ([], [], 3)


def test_an_unticked_line_is_no_longer_proposed(muse, line, write):
    line(f"/muse import {write(CHAT[:3])} --me Sam")
    (proposal,) = muse.review.list()
    assert proposal.why == f"Mia wrote on 1 Nov: “{MOVE}”"
    keep(muse, [each | {"likely": False} for each in line(f"/wechat highlights {write(CHAT[:3])}")])
    assert (muse.review.list(), muse.notes.list()) == ([], [])


def test_a_group_gives_lines_for_known_speakers_and_is_no_contact(muse, line, write):
    muse.people.add("Mia")
    path = write(
        [("Mia", "my knee surgery is on November 5"), ("Kai", "I got a new job, starting in May"), ("Sam", "wow")]
    )
    lines = line(f"/wechat highlights {path} --me Sam")
    assert [each["likely"] for each in lines] == [True, False, False]
    line(f"/muse import {path} --me Sam")
    line("/muse accept --all")
    (mia,) = muse.people.list()
    assert (mia.notes, mia.last_contact, mia.messages) == (1, None, 0)
    assert "ask how it went" in mia.suggestion


def test_what_is_no_chat_or_no_list_of_lines_is_refused(muse, line, tmp_path):
    (card := tmp_path / "card.vcf").write_text("BEGIN:VCARD\nVERSION:3.0\nFN:Noor\nEND:VCARD\n")
    with pytest.raises(MuseError, match="not a chat"):
        line(f"/wechat highlights {card}")
    with pytest.raises(MuseError, match="highlights --json"):
        keep(muse, [{"speaker": "Mia"}])
    assert muse.store.stamps() == {}


def test_a_promise_with_no_day_takes_that_of_the_news_that_it_answers(line, write):
    path = write([("姑姑", "我12月3號飛成都"), ("Sam", "我去接您"), ("姑姑", "謝謝"), ("姑姑", "我提離職了")])
    _, promise, _, news = line(f"/wechat highlights {path} --me Sam")
    assert (promise["due"], news["keep_as"]) == ("2026-12-03T09:00:00+08:00", "fact")


def test_a_plan_still_ahead_stays_in_the_brief_under_newer_notes(muse):
    muse.notes.add("Mia", MOVE, at="-9d")
    for number in range(6):
        muse.notes.add("Mia", f"coffee {number}")
    answer = run(muse, "wechat brief", name="Mia")
    assert [plan.text for plan in answer.value.plans] == [MOVE]
    assert MOVE in str(answer.page())


def test_a_promise_whose_day_has_passed_is_not_ticked(line, write):
    chat = [*CHAT[:3], ("Sam", PROMISE.replace("20", "5")), ("Sam", PROMISE)]
    lines = line(f"/wechat highlights {write(chat)} --me Sam")
    assert [(each["likely"], each["keep_as"]) for each in lines[3:]] == [(False, "reminder"), (True, "reminder")]


def test_an_import_proposes_only_the_surest_of_the_likely_lines(muse, line, write):
    path = write([("Sam", "hi"), ("Mia", MOVE), ("Mia", "we might be moving to Porto in June with my sister")])
    assert [each["likely"] for each in line(f"/wechat highlights {path} --me Sam")] == [False, True, True]
    line(f"/muse import {path} --me Sam")
    assert [each.arguments["text"] for each in muse.review.list() if each.kind == "note"] == [MOVE]


@pytest.mark.parametrize(
    ("promise", "at", "day"),
    [("行吧，初四发群里", "2027-01-29", "2027-02-09"), ("我周末买了寄回去", "2027-01-20", "2027-01-24")],
)
def test_a_chinese_promise_is_due_on_its_own_day(muse, promise, at, day):
    said = datetime.fromisoformat(at).replace(tzinfo=muse.clock.zone)
    assert str(choose_due(promise, said, muse.clock).date()) == day


def test_a_group_of_strangers_that_the_user_wrote_in_opens_for_ticking(muse, write):
    path = write([("Mia", "morning"), ("Kai", "hello"), ("Sam", PROMISE)])
    lines = run_line(muse, f"/muse import {path} --me Sam").highlights()
    assert [each.text for each in lines if each.likely] == [PROMISE]
