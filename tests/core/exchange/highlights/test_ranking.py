"""Which lines are likely."""

from pathlib import Path

import pytest

from muse.core.exchange.highlights.ranking import SpokenLine, is_sure, score_lines


def score(*lines):
    """Scores of lines a minute apart. The user's start with `>`."""
    spoken = [SpokenLine(text[0] == ">", 60 * n, text.lstrip(">"), text[0] == ">") for n, text in enumerate(lines)]
    return [each.score for each in score_lines(spoken)]


@pytest.fixture
def rows():
    return [row.split("\t") for row in Path(__file__).with_name("lines.tsv").read_text("utf-8").splitlines()[1:]]


def test_lines_that_are_proposed_unticked_are_mostly_right(rows):
    proposed = [label for label, text in rows if is_sure(text, round(score(text)[0], 2))]
    assert proposed.count("1") / len(proposed) >= 0.85
    assert proposed.count("1") / sum(label == "1" for label, _ in rows) >= 0.6


def test_single_lines_are_told_from_near_misses(rows):
    picked = [label for label, text in rows if score(text)[0] > 0]
    assert picked.count("1") / len(picked) >= 0.6
    assert picked.count("1") / sum(label == "1" for label, _ in rows) >= 0.8


def test_a_line_scores_the_same_in_either_script():
    assert score("我們過完年要搬到台中") == score("我们过完年要搬到台中")


def test_the_day_of_news_is_likely_when_it_was_asked_for():
    assert score("我日子定了！！", ">啊啊啊哪天", "2月27")[2] > 0 > score("电影不错", ">哪天看的", "2月27")[2]


def test_the_answer_to_a_line_counts_towards_it():
    line = "so that is that with the bakery, we are done"
    assert score(">how's things", line, ">oh no, I'm so sorry")[1] > 0 > score(line, ">pub?")[0]


@pytest.mark.parametrize(
    ("line", "likely"),
    [
        (">I'll send you the landlord's number next week", True),
        (">报价单我下周五前发您", True),
        (">I'm moving to Oslo in March with my wife", False),
        (">I'll be there in 5 minutes", False),
    ],
)
def test_of_the_users_own_lines_only_a_promise_is_likely(line, likely):
    assert (score(line)[0] > 0) is likely


def test_news_of_the_readers_own_family_is_likely_and_a_bare_request_for_secrecy_is_not():
    assert min(score("你爸血糖又高了 甜的别买")[0], score("你外婆正月初六做八十")[0]) > 0
    assert score("约了下周三胃镜", "别跟我妈说", ">放心")[1] < 0
