"""Which memory a question brings back, and why."""

import json
from datetime import timedelta
from pathlib import Path

import pytest

from muse.core.errors import NotFoundError

CHINESE = Path(__file__).parents[4] / "benchmarks" / "recall_chinese.json"


@pytest.fixture
def observe(muse):
    return muse.mind().observe


def recalled(muse, query, **options):
    return [found.memory.id for found in muse.memory_search.recall(query, **options).results]


def test_a_question_finds_its_memory_and_no_other(muse, observe):
    memory = observe("Bought a green bicycle at the market")
    observe("What a day it was, and who did that?")
    (found,) = muse.memory_search.recall("What did I buy at the markets?").results
    assert found.memory.id == memory.id
    assert sum(found.parts.values()) == pytest.approx(found.score, abs=0.001)
    assert recalled(muse, "zeppelin") == recalled(muse, "?") == []


@pytest.mark.parametrize(("asked", "other"), [("bicycle", "bike"), ("painter", "painting"), ("母亲", "妈妈")])
def test_a_word_alike_counts_for_less_than_the_word(muse, observe, asked, other):
    exact, alike = observe(asked), observe(other)
    assert recalled(muse, asked) == [exact.id, alike.id]


def test_the_reply_to_a_matching_question_comes_first(muse, observe):
    observe("Nice weather", context="call")
    asked = observe("What is your cat called?", context="call")
    observe("Somewhere else entirely", context="mail")
    reply = observe("Mochi, as she is so soft", context="call")
    assert recalled(muse, "cat called")[:2] == [reply.id, asked.id]
    assert len(recalled(muse, "cat called")) == 3


def test_a_plain_fact_is_not_crowded_out_by_talk_that_mentions_it(muse, observe):
    fact = observe("The router is behind the bookshelf")
    for day in range(12):
        observe("Hello", context=f"call {day}")
        observe("Sorry, the router dropped out on me again", context=f"call {day}")
    assert fact.id in recalled(muse, "Where is the router?")


def test_outside_a_conversation_a_date_or_a_question_mark_changes_nothing(muse, observe):
    asking = observe("Sell the piano?")
    observe("The piano tuner came last week and charged 80")
    assert recalled(muse, "piano")[0] == asking.id


def test_related_words_are_not_taken_for_each_other(muse, observe):
    blood = observe("Blood type O")
    observe("Blood test, for his wife")
    observe("养了一只狗")
    assert recalled(muse, "blood type")[0] == blood.id
    assert recalled(muse, "husband") == recalled(muse, "猫") == []


def test_neighbours_are_those_in_time_and_need_a_context(muse, observe, clock):
    def at(minute):
        return clock.utc() + timedelta(minutes=minute)

    late = observe("late", context="day", at=at(9))
    for minute in range(1, 6):
        observe("filler", context="day", at=at(minute))
    observe("kayak", context="day", at=at(8))
    observe("kayak")
    observe("alone")
    results = muse.memory_search.recall("kayak").results
    assert results[2].memory.id == late.id
    assert "alone" not in [found.memory.content for found in results]


@pytest.mark.parametrize(
    ("name", "other", "question"),
    [
        ("Ana Souza", "Bob", "Where is Ana's new flat?"),
        ("林小满", "周远", "小满的 flat 在哪里"),
        ("小林妈妈", "小林", "小林妈妈的 flat"),
        ("Will", "Bob", "Does Will have a flat?"),
        ("Bob", "Will", "Will Bob get a flat?"),
    ],
)
def test_the_person_who_is_named_is_favoured(muse, observe, name, other, question):
    theirs, others = observe("Found a flat", about=name), observe("Found a flat", about=other)
    results = muse.memory_search.recall(question).results
    assert [(found.memory.id, found.parts["entity"] > 0) for found in results] == [
        (theirs.id, True),
        (others.id, False),
    ]


def test_a_name_alone_brings_what_is_about_them_and_what_mentions_them(muse, observe):
    about, mention = observe("Likes tea", about="Lin"), observe("Lunch with Lin")
    observe("Likes coffee", about="Bob")
    assert recalled(muse, "Lin") == [about.id, mention.id]


@pytest.mark.parametrize("question", ["the trip in March 2025", "去年三月的 trip", "trip in march last year"])
def test_the_time_that_is_named_is_favoured_in_the_users_zone(muse, observe, question):
    during = observe("A trip", at="2025-03-01T00:30+08:00")
    just_after = observe("A trip", at="2025-04-02T10:00+08:00")
    before = observe("A trip", at="2025-02-28T23:30+08:00")
    assert recalled(muse, question) == [during.id, just_after.id, before.id]


def test_a_time_alone_is_enough(muse, observe, clock):
    memory = observe("Fixed the gate", at=clock.utc() - timedelta(days=1))
    observe("Painted the shed", at=clock.utc() - timedelta(days=30))
    assert recalled(muse, "昨天") == [memory.id]


def test_texture_and_age_break_only_near_ties(muse, observe, clock):
    old = clock.utc() - timedelta(days=400)
    weak = {"grip": "dormant", "vividness": "faded", "salience": "archive", "at": old}
    best = observe("red kayak paddle", **weak)
    iron = observe("red kayak trailer", grip="iron", salience="foundational")
    new, aged = observe("red kayak trailer"), observe("red kayak trailer", at=old)
    faded = observe("red kayak trailer", **weak)
    assert recalled(muse, "red kayak paddle") == [best.id, iron.id, new.id, aged.id, faded.id]


def test_a_recency_boost_lifts_a_weaker_new_match_over_many_old_ones(muse, observe, clock):
    new = observe("kayak")
    with muse.store.change("fill"):
        for _ in range(80):
            observe("red kayak", at=clock.utc() - timedelta(days=400))
    assert new.id not in recalled(muse, "red kayak")
    assert recalled(muse, "red kayak", recency_boost=1)[0] == new.id


def test_a_filter_applies_before_the_limit(muse, observe):
    craft = observe("Built a wooden kayak over the whole long winter", territory="craft")
    with muse.store.change("fill"):
        for _ in range(80):
            observe("kayak")
    assert recalled(muse, "kayak", limit=1, keep=lambda memory: memory.territory == "craft") == [craft.id]
    assert len(recalled(muse, "kayak", limit=500)) == 81


def test_the_threshold_drops_weak_answers_and_shadow_mode_only_marks_them(muse, observe):
    full, part = observe("red kayak paddle"), observe("red shoes")
    strict = muse.memory_search.recall("red kayak paddle", confidence_threshold=0.6)
    assert ([found.memory.id for found in strict.results], strict.below_threshold) == ([full.id], 1)
    shadow = muse.memory_search.recall("red kayak paddle", confidence_threshold=0.6, shadow_mode=True)
    assert [(found.memory.id, found.below_threshold) for found in shadow.results] == [(full.id, False), (part.id, True)]


def test_one_mind_neither_shows_in_another_nor_shifts_its_scores(muse, observe):
    muse.configure("mind.tenants", '["scout"]')
    observe("red kayak", context="a")
    observe("red shoes", context="a")
    before = muse.memory_search.recall("red kayak"), muse.search.find("kayak")
    with muse.acting_as("agent", mind="scout"), muse.store.change("fill"):
        for _ in range(20):
            muse.mind().observe("kayak secret", context="a")
        muse.review.propose("link", "kayak secret", "add_goal", {"title": "x"}, key="k", mind="scout")
    with muse.acting_as("agent", mind="scout"):
        assert len(muse.search.find("secret", limit=None)) == 21
        assert recalled(muse, "red") == []
    assert (muse.memory_search.recall("red kayak"), muse.search.find("kayak")) == before
    assert muse.search.find("secret") == []


def test_similar_memories_come_with_their_likeness(muse, observe):
    first = observe("Lin is moving to Berlin in spring")
    same, near = observe("lin is moving to berlin in spring!"), observe("Berlin is cold in spring, says Bob")
    observe("The kettle is broken")
    found = muse.memory_search.similar(first.id)
    assert [each.memory.id for each in found] == [same.id, near.id]
    assert found[0].likeness == 1 > found[1].likeness > 0
    with pytest.raises(NotFoundError):
        muse.memory_search.similar("memory-99")


def test_chinese_questions_find_their_evidence(muse, observe):
    (talk,) = json.loads(CHINESE.read_bytes())
    with muse.store.change("fill"):
        kept = {
            turn["id"]: observe(turn["content"], about=turn["entity_name"], context=turn["context"], at=turn["at"]).id
            for turn in talk["turns"]
        }
    shares = [
        len({kept[turn] for turn in each["evidence"]} & set(recalled(muse, each["query"]))) / len(each["evidence"])
        for each in talk["questions"]
    ]
    assert sum(shares) / len(shares) >= 0.85


def test_a_short_list_is_the_start_of_a_long_one(muse, observe):
    for number in range(40):
        words = ["violin", "lesson", "teacher", "concert"][: number % 4 + 1]
        detail = " yesterday with Ana" * (number % 3 == 0)
        observe(" ".join(words) + detail + " and so on" * (number % 7), context=f"talk {number // 5}")
    weak = observe("A concert" + " and so on" * 30)
    observe("Something else entirely", supersedes=[weak.id])
    everything = muse.memory_search.recall("violin lesson teacher concert", limit=100).results
    for limit in (1, 3, 10):
        assert muse.memory_search.recall("violin lesson teacher concert", limit=limit).results == everything[:limit]
