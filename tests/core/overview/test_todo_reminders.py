"""A to-do and its own reminder are one thing to the user."""

from datetime import timedelta

import pytest

from muse.core.clock import Clock
from muse.core.commands import run_line
from muse.core.companion import Companion
from muse.core.overview.catch_up import gather_catch_up
from muse.core.overview.weekly import gather_weekly


@pytest.fixture
def budget(line):
    line('/todo send the budget --by thursday --remind "thursday 9am"')


def days_later(muse, days):
    return Companion.open(muse.home, clock=Clock(muse.clock.now() + timedelta(days), muse.clock.zone))


def test_the_agenda_lists_them_once_with_the_time(budget, line):
    assert [(item["id"], item["at"][11:16]) for item in line("/agenda")] == [("todo-1", "09:00")]


def test_a_reminder_ahead_of_the_deadline_has_its_own_day_and_is_never_late(muse, line):
    line('/todo get quotes --by sunday --remind "tomorrow 9am"')
    assert [item["id"] for item in line("/agenda")] == ["reminder-1", "todo-1"]
    assert days_later(muse, 3).today().older == []


def test_they_are_missed_and_reviewed_once(budget, muse):
    later = days_later(muse, 12)
    assert [item.id for item in gather_catch_up(later).missed] == ["todo-1"]
    assert [item.id for item in gather_weekly(later).stalled] == ["todo-1"]


def test_their_words_name_the_todo(budget, muse, line):
    assert line("/reschedule budget friday")["id"] == "todo-1"
    assert line("/done budget")["id"] == "todo-1"
    assert muse.reminders.list() == []


@pytest.mark.parametrize("kept", ['--by thursday --remind "thursday 9am"', "--by thursday", ""])
def test_a_todo_moved_to_a_time_of_day_reminds_then(muse, line, kept):
    line(f"/todo send the budget {kept}")
    said = run_line(muse, "/reschedule budget friday at 10").say
    assert said == "Moved · send the budget · to Fri 13 Nov · reminds Fri 13 Nov 10:00"
    assert len(muse.reminders.list()) == 1


def test_several_ids_are_ticked_as_one_change(budget, muse, line):
    line("/remind timesheet friday 4pm")
    line("/done todo-1 reminder-2")
    assert (muse.todos.list(), muse.reminders.list()) == ([], [])
    muse.undo()
    assert len(muse.reminders.list()) == 2


def test_using_the_phone_is_no_absence(budget, muse):
    later = days_later(muse, 8)
    with later.acting_as("telegram", role="user"):
        later.todos.add("buy tape")
    assert gather_catch_up(days_later(muse, 9)).days_away is None
