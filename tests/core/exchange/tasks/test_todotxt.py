"""todo.txt."""

import pytest

from muse.core.errors import MuseError

LIST = """\
(A) 2026-10-01 Renew the passport +travel @town due:2026-12-05
x 2026-10-09 2026-10-01 买菜 @市场 pri:C

(b) xylophone at 10:30, see https://example.org/a+b or ana@example.org +1 by friday
2026-10-01 Water the fern due:2026-11-12 rec:+2w +home
x 2026-10-29 2026-10-01 Water the fern due:2026-10-29 rec:+2w +home
Book a table t:2026-11-18 due:2026-02-30
Book a table
"""


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("gbk", "\n")]
)
def test_each_line_comes_in_once(take, line, encoding, end):
    data = LIST.replace("\n", end).encode(encoding)
    first = take(data)
    assert (first.format, first.added) == ("todotxt", {"goals": 5, "reminders": 2})
    assert sorted(skipped.where[:6] for skipped in first.skipped) == ["line 6", "line 7"]
    assert take(data).added == {}
    passport, food, plain = (line(f"/muse show goal-{number}") for number in (1, 2, 3))
    assert (passport["title"], passport["deadline"]) == ("Renew the passport", "2026-12-05")
    assert (passport["tags"], passport["priority"], passport["created"][:10]) == (
        ["travel", "town"],
        "high",
        "2026-10-01",
    )
    assert (food["title"], food["status"], food["closed"][:10], food["priority"]) == (
        "买菜",
        "done",
        "2026-10-09",
        "low",
    )
    assert (plain["title"], plain["tags"], plain["deadline"]) == (LIST.splitlines()[3], [], None)
    assert [(each["text"], each["due"][:16], each["every"]) for each in line("/muse reminders")] == [
        ("Water the fern", "2026-11-12T09:00", "every 2 weeks"),
        ("Book a table", "2026-11-18T09:00", None),
    ]


def test_a_line_that_was_ticked_off_closes_its_goal(take, line):
    take("(A) 2026-10-01 Renew the passport\n")
    assert take("x 2026-11-09 2026-10-01 Renew the passport pri:A\n").updated == {"goals": 1}
    assert [goal["status"] for goal in line("/muse goals --all")] == ["done"]


def test_plain_lines_are_tasks_only_in_a_file_named_so(take):
    assert take("buy milk\ncall Ana\n", "todo.txt").added == {"goals": 2}
    with pytest.raises(MuseError, match="no format"):
        take("Dear Ana,\nthank you.\n", "letter.txt")


def test_a_repeat_with_no_day_starts_with_its_next_turn(take, line):
    take("2026-01-05 Stretch rec:1w\n", "todo.txt")
    assert line("/muse reminders")[0]["due"][:16] == "2026-11-16T09:00"


def test_odd_spaces_and_terminal_colours_are_not_words(take, line):
    take("\x1b[33m(A)\xa02026-10-01 Renew due:2026-12-05\x1b[0m\n")
    assert [(g["title"], g["priority"], g["deadline"]) for g in line("/muse goals")] == [
        ("Renew", "high", "2026-12-05")
    ]
