"""Which lines of a chat give a birthday."""

from datetime import UTC, datetime

import pytest

from muse.core.exchange.chats.birthday_lines import find_birthday

THURSDAY = datetime(2026, 3, 5, 9, tzinfo=UTC)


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


@pytest.mark.parametrize(
    ("text", "born"),
    [
        ("我生日是冬月十八，别记错", (11, 18, None, True)),
        ("我的生日是農曆8月15", (8, 15, None, True)),
        ("我过农历生日，腊月初八", (12, 8, None, True)),
        ("我生日是11月18号", (11, 18, None, False)),
    ],
)
def test_a_lunar_day_is_a_lunar_birthday(text, born):
    assert find_birthday(text, THURSDAY, mine=False) == born
