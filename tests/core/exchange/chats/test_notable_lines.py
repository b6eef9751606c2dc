"""Which lines become proposals."""

from datetime import UTC, date, datetime
from pathlib import Path

import pytest

from muse.core.exchange.chats.notable_lines import find_birthday, find_notable

THURSDAY = datetime(2026, 3, 5, 9, tzinfo=UTC)


@pytest.mark.parametrize("name", ["lines_tuned.tsv", "lines_held_out.tsv"])
def test_proposed_lines_are_mostly_right_on_the_model_labelled_sets(name):
    rows = [row.split("\t") for row in Path(__file__).with_name(name).read_text("utf-8").splitlines()[2:]]
    proposed = [label for label, text in rows if find_notable(text, THURSDAY)]
    right, wanted = proposed.count("1"), sum(label == "1" for label, _ in rows)
    print(f"{name}: {len(rows)} lines; precision {right}/{len(proposed)}, recall {right}/{wanted}")
    assert right / len(proposed) >= 0.85
    assert right / wanted >= 0.6


@pytest.mark.parametrize(
    ("text", "sentence", "topic", "day"),
    [
        ("周五去复查\n顺便拿药", "周五去复查", "a health matter", date(2026, 3, 6)),
        ("Hi! I’m moving to Porto. And you?", "I’m moving to Porto.", "a move", None),
        ("my viva is on March 20", "my viva is on March 20", "an exam or interview", date(2026, 3, 20)),
    ],
)
def test_only_the_telling_sentence_is_kept_with_its_day(text, sentence, topic, day):
    found = find_notable(text, THURSDAY)
    assert (found.text, found.topic, found.day) == (sentence, topic, day)


def test_a_plan_is_not_dated_from_an_undated_message():
    assert find_notable("周五去复查", None) is None


@pytest.mark.parametrize(
    ("text", "mine", "day"),
    [
        ("Happy birthday!! 🎂", True, (3, 5)),
        ("生日快乐！", True, (3, 5)),
        ("明天是我生日", False, (3, 6)),
        ("My birthday is on April 12", False, (4, 12)),
        ("Happy birthday!", False, None),
        ("Happy belated birthday", True, None),
        ("happy birthday to your mum", True, None),
        ("提前祝你生日快乐", True, None),
        ("my birthday is next month", False, None),
        ("My birthday is on April 12", True, None),
    ],
)
def test_a_birthday_needs_its_exact_day_and_the_right_person(text, mine, day):
    found = find_birthday(text, THURSDAY, mine=mine)
    assert (found and (found.month, found.day)) == day
