"""Chats in the store: people, counts, who spoke last, and what is proposed."""

import json
from datetime import datetime, timedelta
from zipfile import ZipFile
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muse.core import Clock, Companion
from muse.core.errors import QuestionError
from muse.core.exchange.chats.proposals import MAX_WAITING, suggest_rhythm
from muse.core.exchange.format import ImportOptions
from muse.core.exchange.importing import import_all, is_chat
from muse.core.exchange.source import ImportSource
from tests.core.exchange.pasting import import_text

from .samples import SAID, SAMPLES, T3, TELEGRAM

START = datetime(2026, 9, 1, 9)


def whatsapp(*messages):
    """Messages as (minutes after START, sender, text)."""
    return "".join(f"{START + timedelta(minutes=at):%Y-%m-%d, %H:%M} - {who}: {text}\n" for at, who, text in messages)


def paste(muse, text, me="Sam", **options):
    return import_text(muse, text, ImportOptions(me=(me,) if me else (), year="2026", **options))


def proposed(muse, kind):
    return [proposal for proposal in muse.review.list() if proposal.kind == kind]


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_keeps_who_when_and_how_many_and_only_once(muse, name):
    result = paste(muse, SAMPLES[name][2], "阿远")
    (person,) = muse.people.list()
    assert (result.format, result.added) == (SAMPLES[name][0], {"messages": 3, "people": 1, "proposals": 1})
    assert (person.name, person.messages, person.last_contact.timestamp()) == ("小满", 3, T3)
    assert (person.awaiting_reply, person.notes, person.quiet) == (True, 0, False)
    assert [proposal.arguments["text"].partition("\n")[0] for proposal in muse.review.list()] == [SAID]
    stamps = muse.store.stamps()
    again = paste(muse, SAMPLES[name][2], me=None)
    assert (again.added, again.updated, muse.store.stamps()) == ({}, {}, stamps)


def test_one_conversation_from_every_wechat_exporter_counts_once(muse):
    for format_name, _, text in SAMPLES.values():
        if format_name not in ("whatsapp", "telegram"):
            paste(muse, text, "阿远")
    assert [(person.name, person.messages) for person in muse.people.list()] == [("小满", 3)]


def test_the_conversation_is_nowhere_in_the_home(muse, home):
    paste(muse, whatsapp((0, "Mia", "the marmalade is burning"), (1, "Sam", "open a window")))
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"Mia" in stored
    assert b"marmalade" not in stored
    assert b"window" not in stored


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from([0, 0, 1, 700]), st.booleans()), min_size=1, max_size=14), st.data())
def test_pieces_of_a_chat_in_any_order_never_count_too_much_and_the_whole_counts_exactly(muse, steps, data):
    minutes = [sum(step for step, _ in steps[: n + 1]) for n in range(len(steps))]
    messages = [(minutes[n], "Sam" if mine else "Mia", f"line {n}") for n, (_, mine) in enumerate(steps)]
    places = st.integers(0, len(messages) - 1)
    seen = set()
    with muse.store.rehearsal():
        for first, last in map(sorted, data.draw(st.lists(st.tuples(places, places), max_size=3))):
            paste(muse, whatsapp(*messages[first : last + 1]), with_="Mia")
            seen |= set(range(first, last + 1))
            assert muse.people.get("Mia").messages == len(seen)
        paste(muse, whatsapp(*messages), with_="Mia")
        mia = muse.people.get("Mia")
        assert (mia.messages, mia.awaiting_reply) == (len(messages), messages[-1][1] == "Mia")


def test_the_same_words_twice_in_a_minute_are_two_messages(muse):
    paste(muse, whatsapp((0, "Mia", "ok"), (0, "Mia", "ok"), (0, "Sam", "ok")))
    assert muse.people.get("Mia").messages == 3


def test_a_longer_export_read_in_another_zone_counts_only_what_is_new(muse, home):
    messages = [(at, "Mia" if at % 2 else "Sam", f"line {at}") for at in (0, 7, 90, 1501, 4000, 9001)]
    paste(muse, whatsapp(*messages[:5]))
    abroad = Companion.open(home, clock=Clock(muse.clock.utc(), ZoneInfo("Europe/Berlin")))
    assert paste(abroad, whatsapp(*messages)).added["messages"] == 1


def test_an_older_export_does_not_change_who_spoke_last_and_a_touch_clears_it(muse):
    paste(muse, whatsapp((5000, "Sam", "hello"), (5001, "Mia", "are you there")))
    paste(muse, whatsapp((0, "Mia", "hi"), (1, "Sam", "hi")))
    assert muse.people.get("Mia").awaiting_reply
    assert not muse.people.touch("Mia").awaiting_reply


def test_a_group_of_strangers_creates_nobody_and_asks_nothing(muse):
    result = paste(muse, whatsapp((0, "Mia", "I'm moving to Oslo"), (1, "Kai", "hi"), (2, "Sam", "hi")), me=None)
    assert (muse.people.list(), muse.review.list(), result.added) == ([], [], {})
    assert "group" in result.skipped[0].why


def test_an_unanswered_question_or_a_wrong_name_changes_nothing(muse):
    for me in (None, "Samuel"):
        with pytest.raises(QuestionError, match="--me"):
            paste(muse, whatsapp((0, "Mia", "hi"), (1, "Sam", "hi")), me)
    assert muse.store.stamps() == {}


def test_with_files_a_chat_under_a_known_person_from_then_on(muse):
    muse.notes.add("Mia Example", "likes tea")
    paste(muse, whatsapp((0, "Mimi", "hi"), (1, "Sam", "hi")), with_="Mia Example")
    paste(muse, whatsapp((9, "Mimi", "hi again")), me=None)
    assert [(person.name, person.messages) for person in muse.people.list()] == [("Mia Example", 3)]


def test_only_my_own_messages_need_with(muse):
    with pytest.raises(QuestionError, match="--with"):
        paste(muse, whatsapp((0, "Sam", "hi")))


def test_a_phone_number_finds_its_owner(muse):
    muse.people.add("Mia", phones=["+447700900123"])
    paste(muse, whatsapp((0, "\u202a+44 7700 900123\u202c", "hi"), (1, "Sam", "hi")))
    assert [(person.name, person.messages) for person in muse.people.list()] == [("Mia", 2)]


def test_two_accounts_with_one_name_are_two_people_even_after_a_rename(muse):
    other = json.loads(json.dumps(TELEGRAM).replace("user42", "user43")) | {"id": 43}
    account = json.dumps({"personal_information": {"user_id": 7}, "chats": {"list": [TELEGRAM, other]}})
    paste(muse, account, me=None)
    muse.people.update("person-1", name="Mango")
    paste(muse, account, me=None)
    assert sorted((person.name, person.messages) for person in muse.people.list()) == [("Mango", 3), ("小满 (2)", 3)]


def test_namesakes_are_asked_about(muse):
    cards = "".join(f"BEGIN:VCARD\nVERSION:3.0\nFN:Mia\nTEL:+4477009001{n}0\nEND:VCARD\n" for n in (1, 2))
    import_text(muse, cards)
    with pytest.raises(QuestionError) as asked:
        paste(muse, whatsapp((0, "Mia", "hi"), (1, "Sam", "hi")))
    paste(muse, whatsapp((0, "Mia", "hi"), (1, "Sam", "hi")), with_=asked.value.choices[1])
    assert [muse.people.get(f"person-{n}").messages for n in (1, 2)] == [0, 2]


def test_an_undated_copy_sets_no_last_contact(muse):
    text = "小满:\n我要搬家了\n\n阿远:\n好\n"
    assert "no dates" in paste(muse, text, "阿远").remarks[0]
    assert paste(muse, text, "阿远").added == {}
    assert (muse.people.get("小满").messages, muse.people.get("小满").last_contact) == (2, None)


def test_an_accepted_line_is_a_dated_plan_and_a_rejected_one_never_returns(muse):
    lines = [(0, "Mia", "My viva is on September 18"), (1, "Sam", "I'm moving to Oslo"), (2, "Mia", "I quit my job")]
    paste(muse, whatsapp(*lines))
    viva, job = proposed(muse, "note")
    muse.review.accept(viva.id)
    muse.review.reject(job.id)
    paste(muse, whatsapp(*lines, (9, "Mia", "anyway")))
    (note,) = muse.notes.list("Mia")
    assert (note.kind, note.source, str(note.day), muse.review.list()) == ("plan", "seen", "2026-09-18", [])
    assert note.at == START.replace(tzinfo=muse.clock.zone)


def test_many_chats_do_not_flood_the_queue_and_rhythms_go_to_those_written_to_most(muse):
    def chat(n):
        news = [(k, f"Friend {n:02}", f"I'm moving to Oslo in {k + 2} weeks") for k in range(9)]
        return ImportSource.of_text(whatsapp(*news, *((20 + k, "Sam", "hi") for k in range(n))))

    import_all(muse, [chat(n) for n in range(1, 31)], ImportOptions(me=("Sam",)))
    assert len(proposed(muse, "note")) == MAX_WAITING["note"]
    assert {muse.people.get(each.about[0]).name for each in proposed(muse, "rhythm")} == {
        f"Friend {n}" for n in range(21, 31)
    }


def test_a_rhythm_follows_how_often_the_user_wrote():
    assert [suggest_rhythm(list(range(0, 10 * gap, gap))) for gap in (1, 14, 40, 400)] == [14, 30, 90, 180]


def test_pasted_chats_are_told_from_other_text():
    assert is_chat(SAMPLES["desktop.txt"][2])
    assert not is_chat("buy stamps\ncall Lin on Friday")


def test_an_address_book_and_a_few_chats_lead_through_review_to_what_needs_attention(shell, tmp_path):
    cards = [("Mia", "--11-20"), ("Kai", "1990-03-02"), ("Noor", ""), ("Dentist", "")]
    book = "".join(f"BEGIN:VCARD\nVERSION:3.0\nFN:{name}\nBDAY:{born}\nEND:VCARD\n" for name, born in cards)
    day = 24 * 60

    def weekly(name, weeks):
        return [(week * 7 * day + turn, who, "hello") for week in weeks for turn, who in enumerate((name, "Sam"))]

    files = {
        "book.vcf": book,
        "kai.txt": whatsapp(*weekly("Kai", range(4))),
        "mia.txt": whatsapp(*weekly("Mia", range(10)), (68 * day, "Mia", "free on Sunday?")),
        "noor.txt": whatsapp((-275 * day, "Sam", "Happy birthday!"), *weekly("Noor", range(6, 10))),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    shell("import", *(tmp_path / name for name in reversed(files)), "--me", "Sam")
    assert shell.json("wechat", "quiet") == []
    shell("accept", "--all")
    people = {person["name"]: person for person in shell.json("wechat", "contacts")}
    assert [person["name"] for person in shell.json("wechat", "quiet")] == ["Kai"]
    assert [name for name, person in people.items() if person["awaiting_reply"]] == ["Mia"]
    assert (people["Mia"]["next_birthday"], people["Noor"]["next_birthday"]) == ("2026-11-20", "2026-11-30")
    assert len(people) == 4


@pytest.mark.parametrize("unzipped", [False, True])
def test_wechats_own_zip_finds_the_known_person_and_leaves_sent_files_alone(muse, tmp_path, unzipped):
    muse.people.add("小满")
    with ZipFile(path := tmp_path / "聊天记录_20260306_100000.zip", "w") as archive:
        archive.writestr("聊天记录.txt", SAMPLES["forwarded.txt"][2])
        archive.writestr("聊天记录内的图片、视频和文件/名片.vcf", "BEGIN:VCARD\nVERSION:3.0\nFN:Noor\nEND:VCARD\n")
        archive.extractall(tmp_path / "folder")
    (result,) = import_all(muse, [tmp_path / "folder" if unzipped else path], ImportOptions(me=("阿远",)))
    assert ([(each.name, each.messages) for each in muse.people.list()], result.skipped) == ([("小满", 3)], [])


@pytest.mark.parametrize(
    ("last", "awaits"),
    [
        (["ok good night!"], False),
        (["thanks so much x"], False),
        (["see you friday 👋"], False),
        (["I got the flat", "sticker omitted"], False),
        (["[动画表情]"], False),
        (["好的好的，谢谢啦[抱拳]"], False),
        (["早點休息"], False),
        (["can you lend me the drill?", "👍"], True),
        (["那本书你还要不要", "[动画表情]"], True),
        (["好吗"], True),
        (["好难过"], True),
        (["ok so the boiler died"], True),
        (["<Media omitted>"], True),
    ],
)
def test_a_closing_awaits_no_reply_unless_a_question_came_before_it(muse, last, awaits):
    paste(muse, whatsapp((0, "Mia", "are you up?"), (1, "Sam", "hi"), *((2, "Mia", text) for text in last)))
    assert muse.people.get("Mia").awaiting_reply is awaits
