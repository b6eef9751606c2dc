"""The agenda, and moving what is on it."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from muse.core import Clock, Companion
from muse.core.errors import MuseError
from muse.core.overview.agenda import find_next, gather_agenda


def times(muse, days=7):
    return [f"{item.at:%d %H:%M}" for item in gather_agenda(muse, days)]


def test_every_kind_is_listed_in_time_order(muse, line):
    muse.goals.add("Move house", deadline="2026-11-16")
    muse.todos.add("打包", goal="goal-1", deadline="2026-11-11")
    muse.reminders.add("Dentist", due="2026-11-11 15:00")
    muse.reminders.add("Too late to be listed", due="2026-11-17 00:00")
    muse.reminders.add("Earlier today", due="2026-11-10 00:00")
    muse.reminders.add("Yesterday", due="2026-11-09 23:59")
    plan = muse.notes.add("Lin", "exam on 14 Nov", kind="plan")
    muse.people.update("Lin", birthday="1992-11-13")
    muse.dates.add("Lin", "wedding", "11-12")
    listed = line("agenda")
    assert [(each["day"][-2:], each["kind"], each["id"], each["title"]) for each in listed] == [
        ("10", "reminder", "reminder-3", "Earlier today"),
        ("11", "todo", "todo-1", "打包"),
        ("11", "reminder", "reminder-1", "Dentist"),
        ("12", "date", "date-1", "Lin: wedding"),
        ("13", "birthday", "person-1", "Lin's birthday"),
        ("14", "plan", plan.id, "Lin: exam on 14 Nov"),
        ("16", "goal", "goal-1", "Move house"),
    ]
    assert [each["at"] for each in listed[1:3]] == [None, "2026-11-11T15:00:00+08:00"]
    assert (len(line("agenda 1")), len(line("agenda 8"))) == (1, 8)


def test_what_is_closed_is_left_out(muse, line):
    muse.goals.add("Move house", deadline="tomorrow")
    muse.todos.add("A step of a cancelled goal", goal="goal-1", deadline="tomorrow")
    muse.goals.cancel("goal-1")
    muse.todos.done(muse.todos.add("Ticked", deadline="tomorrow").id)
    muse.reminders.resolve(muse.reminders.add("Stopped", every="daily").id, "stop")
    assert line("agenda") == []


@pytest.mark.parametrize("days", [0, 367])
def test_the_days_have_a_limit(muse, days):
    with pytest.raises(MuseError, match="from 1 to 366"):
        gather_agenda(muse, days)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("every day at 8am and 8pm", ["10 20:00", "11 08:00", "11 20:00", "12 08:00", "12 20:00"]),
        ("every day at 8pm, 2 times", ["10 20:00", "11 20:00"]),
        ("every day at 8pm until 2026-11-11", ["10 20:00", "11 20:00"]),
        ("every 10 minutes", ["10 10:10", "11 00:00", "12 00:00"]),
    ],
)
def test_a_repeat_is_spelled_out(muse, rule, expected):
    muse.reminders.add("Pills", every=rule)
    assert times(muse, 3) == expected


@pytest.mark.parametrize("said", [False, True])
def test_missed_turns_are_not_listed(muse, clock, said):
    muse.reminders.add("Pills", every="every day at 8am")
    clock.advance(timedelta(10))
    if said:
        muse.reminders.say()
    assert times(muse, 2) == ["20 08:00", "21 08:00"]


def test_a_snoozed_turn_stands_where_it_was_put(muse):
    muse.reminders.add("Pills", every="every day at 8pm")
    muse.reminders.snooze("reminder-1", "2026-11-11 22:00")
    assert times(muse, 3) == ["11 20:00", "11 22:00", "12 20:00"]


def test_a_repeat_keeps_its_hour_when_the_clocks_change(home):
    muse = Companion.open(home, clock=Clock(datetime(2026, 10, 31, 6), ZoneInfo("America/New_York")))
    muse.reminders.add("Pills", every="every day at 11:30pm")
    assert times(muse, 3) == ["31 23:30", "01 23:30", "02 23:30"]


def test_the_next_thing_is_a_reminder_or_an_earlier_deadline(muse):
    assert find_next(muse) is None
    muse.reminders.add("Overdue", due="2026-11-01")
    muse.reminders.add("Dentist", due="2026-11-20 15:00")
    assert find_next(muse).title == "Dentist"
    muse.todos.add("Pack", deadline="2026-11-12")
    assert find_next(muse).title == "Pack"


@pytest.mark.parametrize(
    ("when", "due"),
    [("friday", "13T15:00"), ("friday 8am", "13T08:00"), ("明天晚上八点", "11T20:00"), ("in 2 hours", "10T12:00")],
)
def test_a_moved_reminder_keeps_its_hour_unless_another_is_named(muse, line, when, due):
    muse.reminders.add("Dentist", due="2026-11-02 15:00")
    assert line(f"reschedule dentist {when}")["due"] == f"2026-11-{due}:00+08:00"


def test_deadlines_are_moved_and_undone(muse, line):
    muse.goals.add("Move house", deadline="tomorrow")
    muse.todos.add("Pack")
    assert [line(f"reschedule {id} friday")["deadline"] for id in ("goal-1", "todo-1")] == ["2026-11-13"] * 2
    muse.undo()
    assert muse.todos.get("todo-1").deadline is None
