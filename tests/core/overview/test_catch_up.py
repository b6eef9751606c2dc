"""Coming back after days away."""

from datetime import timedelta

import pytest

from muse.core import Companion
from muse.core.overview.visits import record_visit


def titles(items):
    return [each["title"] for each in items]


@pytest.fixture
def away(muse, clock):
    muse.reminders.add("Vitamins", every="every day at 8am")
    muse.reminders.add("Bins", every="every monday at 8pm")
    muse.reminders.add("Insulin", every="every day at 9pm", priority="high")
    muse.reminders.add("Rent", every="every month on the 1st")
    muse.reminders.add("Dentist", due="2026-11-12 15:00")
    muse.reminders.add("Taxes", due="2026-12-10 09:00")
    muse.todos.add("Return the drill", deadline="2026-11-20")
    muse.people.add("Mei", birthday="11-13")
    muse.people.add("Kai", birthday="11-09")
    clock.advance(timedelta(30))
    return muse


@pytest.mark.parametrize("said", [False, True])
def test_today_comes_first_then_what_was_missed_then_the_routine(away, line, said):
    if said:
        away.reminders.say()
    found = line("catch-up")
    assert found["days_away"] == 30
    assert titles(found["today"]) == ["Insulin", "Taxes"]
    assert titles(found["missed"]) == ["Insulin", "Dentist", "Return the drill", "Rent", "Mei's birthday"]
    assert sorted(titles(found["routine"])) == ["Bins", "Vitamins"]


def test_one_command_skips_the_routine_and_one_undo_takes_it_back(away, line):
    before = line("reminders")
    assert len(line("catch-up --skip")) == 2
    assert line("catch-up")["routine"] == line("catch-up --skip") == []
    away.undo()
    assert [each["due"] for each in line("reminders")] == [each["due"] for each in before]


def test_a_missed_birthday_goes_with_contact(away, line):
    assert record_visit(away)
    away.people.touch("Mei")
    found = line("catch-up")
    assert found["days_away"] == 30 and "Mei's birthday" not in titles(found["missed"])


def test_a_repeat_that_was_kept_up_is_part_of_today(muse, clock, line):
    muse.reminders.add("Vitamins", every="every day at 8am")
    clock.advance(timedelta(1))
    found = line("catch-up")
    assert (found["days_away"], titles(found["today"]), found["routine"]) == (None, ["Vitamins"], [])


@pytest.mark.parametrize(("days", "returns"), [(4, False), (5, True)])
def test_a_return_is_noticed_once(muse, clock, days, returns):
    muse.goals.add("Move house")
    clock.advance(timedelta(days))
    assert [record_visit(muse), record_visit(muse)] == [returns, False]


def test_looking_and_the_shell_count_as_being_here_but_an_agent_does_not(muse, clock, home):
    agent = Companion.open(home, clock=clock, actor="agent")
    muse.goals.add("Move house")
    for use, returns in (
        (record_visit, False),
        (lambda _: muse.todos.add("a"), False),
        (lambda _: agent.todos.add("b"), True),
    ):
        clock.advance(timedelta(3))
        use(muse)
        clock.advance(timedelta(3))
        assert record_visit(muse) is returns


def test_a_damaged_note_of_visits_is_replaced(away, home):
    (home / "cache").mkdir(exist_ok=True)
    (home / "cache" / "visits.json").write_bytes(b"\xff{")
    assert [record_visit(away), record_visit(away)] == [True, False]
