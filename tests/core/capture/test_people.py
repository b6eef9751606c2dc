"""Filing a sentence on the people whom it names."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from muse.core import Companion
from muse.core.capture.offers import offer_readings
from muse.core.clock import Clock
from muse.core.commands.offers import keep_offers


def keep(muse, words):
    return muse.to_json(keep_offers(muse, offer_readings(muse, words)[:1]).value)


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("priya is allergic to nuts", "Priya Nair"),
        ("toms sister is ill", "Tom Becker"),
        ("mom has a new doctor", "Mum"),
        ("Will just bought a house", "Will Hart"),
        ("padraig hates fish", "Pádraig Walsh"),
        ("dr okafor is retiring", "Dr. Okafor"),
        ("姑姑最近腰不好", "台北姑姑"),
        ("王總喜歡普洱", "Kevin 王总"),
        ("怡君养了一只猫", "林怡君"),
        ("周一鸣换了手机号", "周一鸣"),
        ("张伟妈妈住院了", "张伟"),
    ],
)
def test_a_fact_is_filed_by_any_form_of_the_name_and_is_no_contact(friends, words, name):
    friends.people.add("Pádraig Walsh"), friends.people.add("Dr. Okafor")
    note = keep(friends, words)
    assert (note["contact"], note["others"], note["kind"], note["at"][:10]) == (name, [], "fact", "2026-11-10")


def test_a_meeting_is_contact_on_its_day_with_everyone_named(friends):
    note = keep(friends, "had dinner with priya and Tom yesterday")
    assert (note["contact"], note["others"], note["kind"]) == ("Priya Nair", ["Tom Becker"], "said")
    assert note["at"].startswith("2026-11-09")


@pytest.mark.parametrize(
    ("words", "kind"),
    [
        ("頭先同阿輝食咗飯", "note"),
        ("借咗三千蚊俾阿輝", "gift"),
        ("阿輝有咩資料", "brief"),
        ("阿輝係嘉敏嘅老公", "relation"),
    ],
)
def test_written_cantonese_has_its_kind(muse, words, kind):
    muse.people.add("阿輝")
    assert offer_readings(muse, words)[0].kind == kind


def test_a_monthly_rhythm_is_still_one_when_the_next_month_is_too_short(tmp_path):
    muse = Companion.open(tmp_path, clock=Clock(datetime(2027, 1, 30, 13), ZoneInfo("UTC")))
    muse.people.add("Ana")
    assert offer_readings(muse, "call Ana every month")[0].kind == "rhythm"
    assert offer_readings(muse, "call Ana every month on the 30th")[0].kind == "reminder"


def test_a_shared_first_name_is_in_doubt_with_an_offer_for_each(friends):
    friends.people.add("Tom Ito")
    first, second, *_ = offer_readings(friends, "tom got a dog")
    assert first.doubt == "“tom” could be Tom Becker or Tom Ito."
    assert (first.label, second.label) == ("Fact about Tom Becker", "Fact about Tom Ito")
    assert offer_readings(friends, "call tom tomorrow")[0].doubt is None


def test_a_name_is_not_read_as_a_time_nor_a_holiday_as_a_name(friends):
    assert offer_readings(friends, "明天给周一鸣回电话")[0].preview == "Reminder · Wed 11 Nov 09:00 · 给周一鸣回电话"
    assert "Mum" not in str(offer_readings(friends, "flowers on mothers day"))


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("Tom's birthday is May 3rd", {"name": "Tom Becker", "birthday": "--05-03", "lunar": False}),
        ("dana turns 40 on june 2", {"birthday": "1987-06-02"}),
        ("外婆生日是农历正月初九", {"birthday": "--01-09", "lunar": True}),
        ("Zoe's birthday is 9 March", {"name": "Zoe", "birthday": "--03-09"}),
        ("Tom's daughter's birthday is 4 April", {"what": "daughter's birthday", "on": "--04-04"}),
        ("张伟结婚纪念日10月1日", {"contact": "张伟", "what": "结婚纪念日", "on": "--10-01"}),
        ("sam's wife is called ada", {"contact": "Ada", "relation": "wife", "of": "Sam Okafor"}),
        ("王芳是张伟的老婆", {"contact": "王芳", "relation": "老婆", "of": "张伟"}),
        ("lent Sam $200", {"contact": "Sam Okafor", "kind": "lent", "amount": 200, "currency": "$"}),
        ("i owe mum 300", {"kind": "borrowed", "amount": 300}),
        ("表哥结婚我随了2000", {"kind": "given", "amount": 2000, "text": "表哥结婚我随了2000"}),
        ("王总送了两瓶茅台", {"kind": "received", "amount": None}),
        ("gift idea for Priya: pottery class", {"kind": "idea"}),
        ("check in on Sam every 2 weeks", {"name": "Sam Okafor", "every": 14}),
        ("text Tom that I'm running late", {"contact": "Tom Becker", "text": "I'm running late"}),
    ],
)
def test_a_tie_is_kept_with_its_details(friends, words, fields):
    assert fields.items() <= keep(friends, words).items()


@pytest.mark.parametrize(
    "words",
    [
        "Tom's birthday is May 3rd, he hates cake",
        "Mia is Dana's daughter, studying law",
        "Tom's anniversary is 20 June, they go to Rome",
        "catch up with Tom every month once he moves to Leeds",
    ],
)
def test_what_a_tie_has_no_field_for_is_kept_as_a_fact_in_the_same_change(friends, line, words):
    keep(friends, words)
    assert [(note.text, note.kind) for note in friends.notes.list()] == [(words, "fact")]
    line("/muse undo")
    assert friends.notes.list() == []


def test_a_birthday_that_could_be_two_days_is_in_doubt(friends):
    first, second, *_ = offer_readings(friends, "tom bday 3/4")
    assert (first.detail, second.detail) == ("3 Apr", "4 Mar")
    assert first.doubt


def test_paying_back_settles_the_loan(friends):
    keep(friends, "lent Sam $200")
    keep(friends, "sam paid back the $200")
    assert [gift.open for gift in friends.gifts.list()] == [False]


def test_a_festivals_message_is_its_greeting_to_that_person_alone(friends):
    [draft] = keep(friends, "给王总写个拜年消息")
    assert draft["contact"] == "Kevin 王总"
    assert draft["text"] != "拜年消息"
