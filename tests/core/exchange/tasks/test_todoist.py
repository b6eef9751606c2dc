"""Importing Todoist's CSV."""

from datetime import date, timedelta

import pytest

HEADER = "TYPE,CONTENT,DESCRIPTION,PRIORITY,INDENT,AUTHOR,RESPONSIBLE,DATE,DATE_LANG,TIMEZONE,DEADLINE\n"
PROJECT = HEADER + (
    "meta,view_style=list,,,,,,,,,\n"
    "task,Email kai@example.org @work @急,about the lease,1,1,Mia (1),Kai (22),,en,,\n"
    "note,He is away until Monday,,,,Mia (1),,,,,\n"
    ",,,,,,,,,,\n"
    "section,Spring,,,,,,,,,\n"
    "task,Move house,,4,1,,,2027-03-01,en,,\n"
    "task,Book the van,,4,2,,,tomorrow,en,,\n"
    "task,Get quotes,,4,3,,,,en,,\n"
    "task,Pack a box,,4,2,,,every! 3 days,en,,\n"
    "task,Bins,,4,1,,,every monday at 7am,en,,\n"
)


def dated(phrase, zone="", deadline=""):
    return f'{HEADER}task,Call,,4,1,,,"{phrase}",en,{zone},{deadline}\n'


def test_a_project_becomes_todos_steps_and_reminders(muse, take):
    result = take(PROJECT, "Home [2203306141].csv")
    assert (result.format, result.added, result.skipped) == ("todoist", {"todos": 3, "goals": 1, "reminders": 2}, [])
    email = muse.todos.get("Email")
    assert (email.text, email.tags, email.priority) == ("Email kai@example.org", ("work", "急", "Home"), "high")
    assert email.note == "about the lease\nassigned to: Kai\nHe is away until Monday"
    goal = muse.goals.get("Move")
    assert (goal.tags, goal.deadline, goal.priority) == (("Home", "Spring"), date(2027, 3, 1), "normal")
    assert [step.text for step in muse.goals.list_steps(goal.id)] == ["Book the van", "Get quotes"]
    repeats = {(each.every, each.goal_id) for each in muse.reminders.list()}
    assert repeats == {("every 3 days", goal.id), ("every Monday at 07:00", None)}


def test_a_second_import_on_another_day_changes_nothing(muse, take, clock):
    take(PROJECT, "Home.csv")
    clock.advance(timedelta(9))
    result = take(PROJECT, "Home (1).csv")
    assert (result.added, result.updated) == ({}, {})


def test_the_same_words_in_another_project_are_another_task(muse, take):
    take(dated(""), "Home.csv")
    assert take(dated(""), "Work.csv").added == {"todos": 1}


@pytest.mark.parametrize(
    ("phrase", "day"),
    [
        ("2026-11-20", date(2026, 11, 20)),
        ("Nov 20 2026", date(2026, 11, 20)),
        ("20 Nov", date(2026, 11, 20)),
        ("24 Oct", date(2026, 10, 24)),
        ("5 Jan", date(2027, 1, 5)),
        ("11月20日", date(2026, 11, 20)),
        ("friday", date(2026, 11, 13)),
    ],
)
def test_a_day_is_a_deadline_and_no_reminder(muse, take, phrase, day):
    take(dated(phrase))
    assert muse.todos.get("Call").deadline == day and muse.reminders.list() == []


@pytest.mark.parametrize("phrase", ["2026-11-20 10:00", "20 Nov 10:00", "Nov 20 @ 10am", "2026-11-20T09:00:00Z"])
def test_a_time_is_read_in_the_tasks_zone(muse, take, phrase):
    take(dated(phrase, "Europe/Berlin"))
    assert [f"{each.due:%d %H:%M}" for each in muse.reminders.list()] == ["20 09:00"]


def test_beside_a_deadline_the_date_is_a_reminder(muse, take):
    take(dated("2026-11-20", deadline="2026-11-30"))
    assert muse.todos.get("Call").deadline.day == 30 and muse.reminders.list()[0].due.day == 20


def test_a_date_in_another_language_is_kept_in_words_and_reported(muse, take):
    assert "date" in take(dated("jeden Montag")).skipped[0].why
    assert muse.todos.get("Call").note == "date: jeden Montag"
