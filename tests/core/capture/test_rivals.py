"""Doubt between kinds, and doubt from what is left in a title."""

import pytest

from muse.core.capture.offers import offer_readings
from muse.core.commands.offers import keep_offers


@pytest.mark.parametrize(
    ("words", "kinds", "quoted"),
    [
        ("priya swim kit tomorrow morning", ["note", "reminder"], "tomorrow morning"),
        ("owe Tom 20, pay him friday", ["gift", "reminder"], "friday"),
        ("maybe call the bank tomorrow", ["reminder", "idea"], "tomorrow"),
        ("never book Tom on mondays", ["reminder", "note"], "on mondays"),
        ("今天跟张伟去吃面", ["reminder", "note"], "今天"),
    ],
)
def test_kinds_that_differ_on_whether_to_remind_are_in_doubt_and_side_by_side(friends, words, kinds, quoted):
    offers = offer_readings(friends, words)
    assert [offer.kind for offer in offers[:2]] == kinds
    assert f"“{quoted}”" in offers[0].doubt
    assert bool(offers[0].due) != bool(offers[1].due)


def test_a_reminder_in_doubt_of_its_kind_keeps_its_words_whole(friends):
    offers = offer_readings(friends, "maybe call the bank tomorrow #money")
    assert keep_offers(friends, offers[:1]).value.text == "maybe call the bank tomorrow"


@pytest.mark.parametrize(
    ("words", "quoted"),
    [
        ("Founders Day picnic at 11am", "Founders Day"),
        ("12.3 4pm 和客户开会", "12.3"),
        ("gig on the 14th load in 6", "6"),
        ("committee third Thursday each month", "third"),
        ("sign the lease for 4 June Street", "4 June"),
        ("check the ramp at 1:10 slope", "1:10"),
        ("no sugar for 30 days", "for 30 days"),
        ("swap the tyres when the season ends", "when the season"),
    ],
)
def test_what_may_change_the_time_is_named_in_the_doubt(friends, words, quoted):
    assert f"“{quoted}”" in offer_readings(friends, words)[0].doubt


@pytest.mark.parametrize(
    "words",
    [
        "priya is moving on friday",
        "had coffee with Tom this morning",
        "tell Tom that I'll be late tomorrow",
        "what time is the game saturday",
        "tomorrow read chapter 4",
        "pay rent 1200 every month",
        "at 5pm call about the day rate",
        "下午三点调节空调",
    ],
)
def test_a_plain_sentence_is_in_no_doubt(friends, words):
    assert offer_readings(friends, words)[0].doubt is None


@pytest.mark.parametrize(
    ("words", "due"),
    [
        ("除夕下午五点半吃饭", "2027-02-05 17:30"),
        ("五一早上六点四十出门", "2027-05-01 06:40"),
        ("每天十一点前睡觉", "2026-11-10 23:00"),
        ("pill 6.30 every morning", "2026-11-11 06:30"),
        ("delivery friday between 7 and 8pm", "2026-11-13 19:00"),
    ],
)
def test_an_hour_keeps_the_day_and_the_half_of_it_that_stand_beside_it(friends, words, due):
    assert f"{offer_readings(friends, words)[0].due:%Y-%m-%d %H:%M}" == due


@pytest.mark.parametrize(
    ("words", "kind"),
    [("history of the bicycle", "interest"), ("宋代美学", "interest"), ("spare key in top drawer", "todo")],
)
def test_a_bare_topic_is_an_interest_and_a_bare_thing_a_todo(friends, words, kind):
    assert next(offer for offer in offer_readings(friends, words) if offer.keeps).kind == kind


def test_a_couple_s_anniversary_is_filed_on_both(friends):
    keep_offers(friends, offer_readings(friends, "Priya and Tom's anniversary is June 19")[:1])
    assert sorted((each.contact, each.what) for each in friends.dates.list()) == [
        ("Priya Nair", "anniversary"),
        ("Tom Becker", "anniversary"),
    ]
