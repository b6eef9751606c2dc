"""A pattern is ruled out only where it cannot match."""

import random
import re

import pytest

from muse.core.text.patterns import has_required_literals, is_worth_trying

ATOMS = ["a", "b", "ab", "ba", "1", ",", "中", ".", "[ab]", "[^]a]", "[(|)]", r"\(", r"\|", r"\x61", r"\w", r"\u4e2d"]
ATOMS += ["[0-2]", "[a^]", "[^a]", r"[\d中]", "[]a]", "[中,]"]
GROUPS = ["(", "(?:", "(?>", "(?=", "(?!", "(?i:"]
COUNTS = ["", "", "", "?", "*", "+", "??", "*+", "{2}", "{0,2}", "{,1}", "{1,}", "{0}"]


def make_pattern(dice, depth=0):
    def make_item():
        is_group = depth < 2 and dice.random() < 0.4
        item = f"{dice.choice(GROUPS)}{make_pattern(dice, depth + 1)})" if is_group else dice.choice(ATOMS)
        return item + dice.choice(COUNTS)

    return "|".join("".join(make_item() for _ in range(dice.randint(1, 3))) for _ in range(dice.randint(1, 2)))


def test_nothing_that_matches_is_ruled_out():
    dice, ruled_out = random.Random(5), 0
    for _ in range(1_500):
        pattern = make_pattern(dice)
        for text in ("".join(dice.choices("abA1,中(|", k=dice.randint(0, 4))) for _ in range(8)):
            if not has_required_literals(pattern, text):
                assert not re.search(pattern, text, re.ASCII), (pattern, text)
                ruled_out += 1
    assert ruled_out > 500


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        (r"\b(?:lent|owes?) (?P<who>\w+)", "call Ana", False),
        (r"\b(?:lent|owes?) (?P<who>\w+)", "I owe Ana", True),
        (r"(?<!not )done(?: with)?", "done", True),
        (r"(?<=已)完成", "完成", False),
        (r"(?P<word>a)(?P=word)", "aa", True),
        (r"(?P<word>a)(?P=word)", "bb", False),
        ("[王李]总", "总结", False),
        ("[王李]?总", "总结", True),
        (r"\N{DIGIT ONE}\061", "11", True),
    ],
)
def test_what_a_pattern_requires(pattern, text, expected):
    assert has_required_literals(pattern, text) is expected


def test_a_pattern_that_is_often_asked_for_is_no_longer_checked():
    answers = [is_worth_trying("asked for often", "other words") for _ in range(12)]
    assert answers == [False] * 10 + [True] * 2
