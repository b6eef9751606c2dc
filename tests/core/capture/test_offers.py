"""Plain words in the palette."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muse.core.capture.offers import offer_readings
from muse.core.commands import parse_line


@pytest.fixture
def known(muse):
    with muse.store.change("note"):
        for name in ("Lin", "Ana Souza", "小林", "小林妈妈", "Will"):
            muse.people.add(name)
    return muse


@pytest.mark.parametrize(
    ("words", "kind", "result"),
    [
        ("I want to pick a bicycle by month-end", "goal", {"title": "pick a bicycle", "deadline": "2026-11-30"}),
        ("I'd like to learn Spanish next year", "goal", {"title": "learn Spanish next year"}),
        ("finish the draft by friday", "todo", {"text": "finish the draft", "deadline": "2026-11-13"}),
        ("我想月底前写完论文", "goal", {"title": "写完论文", "deadline": "2026-11-30"}),
        ("paint the back fence", "todo", {"text": "paint the back fence"}),
        ("learn piano", "goal", {"title": "learn piano"}),
        ("想学吉他", "goal", {"title": "想学吉他"}),
        ("todo: fix the tap", "todo", {"text": "fix the tap"}),
        ("note: buy more eggs", "todo", {"text": "note: buy more eggs"}),
        ("reading about sourdough", "interest", {"title": "sourdough"}),
        ("I have to pay rent every month", "reminder", {"text": "pay rent", "every": "every month"}),
        ("will do the taxes friday", "reminder", {"text": "will do the taxes"}),
        ("Ana got a new job", "note", {"contact": "Ana Souza", "text": "Ana got a new job"}),
        ("had coffee with Ana", "note", {"contact": "Ana Souza"}),
        ("I keep reading about cargo bikes", "interest", {"title": "cargo bikes"}),
        ("最近对手冲咖啡很感兴趣", "interest", {"title": "手冲咖啡"}),
        ("最近老在看阳台种菜", "interest", {"title": "阳台种菜"}),
        ("我最近在研究露营", "interest", {"title": "露营"}),
        ("idea: a shared shed", "idea", {"title": "a shared shed"}),
        ("明天下午三点提醒我交房租", "reminder", {"text": "交房租", "due": "2026-11-11T15:00:00+08:00"}),
        ("remind me to buy 3 stamps", "reminder", {"text": "buy 3 stamps"}),
        ("I need to call Lin tomorrow at 5", "reminder", {"text": "call Lin", "due": "2026-11-11T17:00:00+08:00"}),
        ("每周一倒垃圾", "reminder", {"text": "倒垃圾", "every": "every Monday"}),
        ("Lin is moving in March", "note", {"contact": "Lin", "kind": "plan"}),
        ("小林妈妈下周手术", "note", {"contact": "小林妈妈", "text": "下周手术", "kind": "plan"}),
        ("小林 妈妈下周手术", "note", {"contact": "小林", "text": "妈妈下周手术"}),
        ("had lunch with Ana Souza", "note", {"contact": "Ana Souza", "text": "had lunch with Ana Souza"}),
        ("昨天和小林聊了很久", "note", {"contact": "小林"}),
        ("Mei Chen: likes oolong", "note", {"contact": "Mei Chen", "text": "likes oolong"}),
        ("Lin says --kind fact is text", "note", {"text": "says --kind fact is text", "kind": "said"}),
    ],
)
def test_the_first_offer_is_what_the_words_seem_to_be(known, line, words, kind, result):
    first, *others = offer_readings(known, words)
    assert first.kind == kind
    assert result.items() <= line(first.line).items()
    assert "search" in [offer.kind for offer in others]


@pytest.mark.parametrize("words", ["bicycle", "cargo bikes", "复查", "when is Lin moving?", "search for the red tent"])
def test_a_few_words_or_a_question_are_a_search(known, words):
    assert offer_readings(known, words)[0].kind == "search"


def test_a_name_alone_offers_the_brief(known):
    assert offer_readings(known, "ana souza")[0][:2] == ("brief", "/wechat brief Ana Souza")


def test_an_ordinary_word_is_not_taken_for_a_name(known):
    assert "note" not in [offer.kind for offer in offer_readings(known, "it will rain")]


def test_a_preview_gives_the_time_and_nothing_is_written(muse, home):
    assert (
        offer_readings(muse, "renew the passport on friday")[0].preview
        == "Reminder · Fri 13 Nov 09:00 · renew the passport"
    )
    assert offer_readings(muse, "  ") == []
    assert not home.exists()


def test_words_too_long_for_a_title_are_still_a_note_or_a_search(known):
    assert [offer.kind for offer in offer_readings(known, "Lin " + "la " * 1000)] == ["note", "search"]


def test_a_damaged_people_file_leaves_the_other_offers(known, home):
    (home / "people.json").write_text("{")
    assert offer_readings(known, "I want to swim")[0].kind == "goal"


@settings(max_examples=150)
@given(words=st.lists(st.sampled_from([*"\"'“”\\ \n", "--due", "－－json", "x", "[/]", "字"]), min_size=1).map("".join))
def test_a_line_carries_the_words_exactly(muse, words):
    for offer in offer_readings(muse, words):
        request = parse_line(offer.line)
        assert not request.json
        assert (
            next(iter(request.arguments[name] for name in ("text", "title", "words") if name in request.arguments))
            == words.strip()
        )
