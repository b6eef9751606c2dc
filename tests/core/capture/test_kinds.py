"""Which kind the first offer is, and that keeping it does what it says and loses no word."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muse.core.capture.offers import offer_readings
from muse.core.commands import parse_line
from muse.core.commands.offers import keep_offers
from muse.core.text.tokens import find_tokens

_, *SECTIONS = re.split(r"(?m)^\[(\w+)\]\n", Path(__file__).with_name("kinds.txt").read_text("utf-8"))
SENTENCES = {kind: lines.splitlines() for kind, lines in zip(SECTIONS[::2], SECTIONS[1::2], strict=True)}
PIECES = (
    "remind me to|I want to|todo:|buy|learn|the lamp|Tom|June|周一鸣|#home|!high|--due|by friday|tomorrow|at 7|3/4"
    "|every day|2 weeks before|christmas|28 days later|next blursday|明天|下午三点|月底前|提醒我|记得"
    "|交房租|每周|初五|,|and"
)


@pytest.mark.parametrize("kind", SENTENCES)
def test_the_first_offer_has_the_kind_that_was_meant(friends, kind):
    offered = {words: offer_readings(friends, words)[0].kind for words in SENTENCES[kind]}
    assert offered == dict.fromkeys(offered, kind)


@pytest.mark.parametrize("kind", sorted(SENTENCES.keys() - {"link", "search"}))
def test_the_first_offer_is_kept_with_the_time_that_it_showed(friends, kind):
    for words in SENTENCES[kind]:
        offer = offer_readings(friends, words)[0]
        with friends.store.rehearsal():
            record = keep_offers(friends, [offer]).value
            reminders = [(each.due, each.every) for each in friends.reminders.list()]
        assert getattr(record, "deadline", None) == offer.deadline, words
        assert reminders == ([(offer.due, offer.every)] if offer.due else []), words


@settings(max_examples=200, derandomize=True)
@given(pieces=st.lists(st.sampled_from(PIECES.split("|")), min_size=1, max_size=6), gap=st.sampled_from(["", " "]))
def test_each_word_is_in_the_title_or_in_a_stretch_that_was_read(friends, pieces, gap):
    words = "".join(piece + (" " if piece.isascii() else gap) for piece in pieces).strip()
    for offer in offer_readings(friends, words):
        if offer.kind in ("reminder", "todo", "goal"):
            arguments = parse_line(offer.line).arguments
            title = arguments.get("text") or arguments["title"]
            read = {
                at for start, end, role in offer.stretches if role in ("read", "filler") for at in range(start, end)
            }
            rest = "".join(" " if at in read else char for at, char in enumerate(words))
            assert [each[0] for each in find_tokens(rest) if each[0].strip() not in title] == []


def test_a_deadline_on_an_errand_also_reminds_and_the_reminder_follows_the_todo(muse):
    todo = keep_offers(muse, offer_readings(muse, "send the form by friday 3pm")[:1]).value
    assert (todo.text, str(todo.deadline)) == ("send the form", "2026-11-13")
    muse.todos.update(todo.id, text="post the form", deadline="2026-11-16")
    [alarm] = muse.to_json(muse.reminders.list())
    assert (alarm["text"], alarm["due"]) == ("post the form", "2026-11-16T15:00:00+08:00")
    muse.todos.done(todo.id)
    assert muse.reminders.list() == []


@pytest.mark.parametrize(
    "words", ["#home fix the tap !high", "fix the tap tomorrow #home ！high", "learn Go !高 #home"]
)
def test_tags_and_priority_leave_the_title(muse, words):
    record = keep_offers(muse, offer_readings(muse, words)[:1]).value
    assert (record.tags, record.priority) == (("home",), "high")
    assert record.label in ("fix the tap", "learn Go")


def test_a_number_after_a_hash_is_no_tag(muse):
    assert offer_readings(muse, "review PR #12 in C#!")[0].preview == "To-do · review PR #12 in C#!"


def test_each_reading_of_a_doubtful_time_is_offered(muse):
    first, second, *_ = offer_readings(muse, "dentist on 3/4")
    assert {str(first.due.date()), str(second.due.date())} == {"2027-03-04", "2027-04-03"}
    assert "3/4" in first.doubt
    assert [keep_offers(muse, [each]).value.text for each in (first, second)] == ["dentist on 3/4", "dentist"]


def test_an_offer_kept_a_day_later_keeps_the_time_that_it_showed(muse):
    offer = offer_readings(muse, "call the vet tomorrow at 3")[0]
    muse.clock.advance(offer.due - muse.clock.now())
    assert keep_offers(muse, [offer]).value.due == offer.due


@pytest.mark.parametrize(
    "words", ["today was a lovely day and I felt calm", "今天感觉有点累", "the light on the water"]
)
def test_thinking_aloud_fits_no_kind(muse, words):
    assert offer_readings(muse, words)[0].is_guess


def test_a_link_offers_save_and_subscribe(muse):
    save, subscribe, *_ = offer_readings(muse, "good on pricing: https://example.org/a_(b).")
    assert parse_line(save.line).arguments == {"url": "https://example.org/a_(b)", "why": "good on pricing"}
    assert (subscribe.kind, subscribe.line) == ("link", "/muse subscribe https://example.org/a_(b)")
    assert offer_readings(muse, "https://example.org/feed.xml")[0].label == "Subscribe"


def test_an_address_needs_no_scheme_where_its_ending_is_common(muse):
    assert offer_readings(muse, "example.org/recipes/12")[0].line == "/muse save https://example.org/recipes/12"
    assert all(offer.kind != "link" for offer in offer_readings(muse, "node.js/express upgrade"))
