"""Importing TickTick's backup."""

import csv
import io
from datetime import date

import pytest

from muse.core.errors import MuseError, QuestionError

COLUMNS = [
    "Folder Name", "List Name", "Title", "Kind", "Tags", "Content", "Is Check list", "Start Date", "Due Date",
    "Reminder", "Repeat", "Priority", "Status", "Created Time", "Completed Time", "Order", "Timezone", "Is All Day",
    "Is Floating", "Column Name", "taskId", "parentId",
]  # fmt: skip


def backup(*tasks):
    out = io.StringIO()
    out.write('\ufeff"Date: 2026-11-09+0000"\n"Version: 7.1"\n"Status: \n0 Normal\n1 Completed\n2 Archived"\n')
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    for number, task in enumerate(tasks, 1):
        usual = {"list_name": "Inbox", "status": 0, "created_time": "2026-10-01T08:00:00+0000", "taskid": number}
        writer.writerow((usual | task).get(column.lower().replace(" ", "_"), "") for column in COLUMNS)
    return out.getvalue()


def steps(muse, goal):
    return [(step.text, step.status) for step in muse.goals.list_steps(goal)]


def test_a_task_is_a_todo_with_its_fields(muse, take):
    milk = {"title": "买牛奶", "content": "two\nlitres", "tags": "shop, 家", "list_name": "Errands", "priority": 5}
    done = {"title": "Pay", "status": 2, "completed_time": "2026-10-02T09:00:00+0000", "priority": 1}
    result = take(backup(milk, done, {"title": "Never mind", "status": -1}))
    assert (result.format, result.added, result.skipped) == ("ticktick", {"todos": 3}, [])
    milk, done, dropped = (muse.todos.get(number) for number in (1, 2, 3))
    assert (milk.note, milk.tags, milk.priority) == ("two\nlitres", ("shop", "家", "Errands"), "high")
    assert (done.status, done.closed.date(), done.tags, done.priority) == ("done", date(2026, 10, 2), (), "low")
    assert dropped.status == "cancelled" and muse.goals.list(all=True) == []


def test_subtasks_at_any_depth_are_steps_in_their_order(muse, take):
    take(
        backup(
            {"title": "Van", "parentid": 3, "order": 7},
            {"title": "Notice", "parentid": 3, "order": -1099511627776, "status": 1},
            {"title": "Move house"},
            {"title": "Quotes", "parentid": 1},
            {"title": "Orphan", "parentid": 99},
        )
    )
    assert steps(muse, "Move") == [("Notice", "done"), ("Van", "open"), ("Quotes", "open")]
    assert muse.todos.get("Quotes").note == "part of: Van" and muse.todos.get("Orphan").goal_id is None


def test_tasks_that_are_each_others_parents_all_come_in(muse, take):
    assert take(backup({"title": "A", "parentid": 2}, {"title": "B", "parentid": 1})).added == {"goals": 1, "todos": 1}


def test_a_checklist_is_a_goal(muse, take):
    take(backup({"title": "Pack", "kind": "CHECKLIST", "content": "For Friday\r▪Passport\r▫充电器"}))
    assert steps(muse, "Pack") == [("Passport", "done"), ("充电器", "open")]
    assert muse.goals.get("Pack").description == "For Friday"


@pytest.mark.parametrize(
    ("due", "zone"),
    [
        ("2026-11-19T23:00:00+0000", "Europe/Berlin"),
        ("2026-11-20 08:00:00", "America/Los_Angeles"),
        ("2026-11-19T23:00:00+0000", ""),
        ("2026-11-19T11:00:00+0000", "Pacific/Auckland"),
    ],
)
def test_an_all_day_date_is_its_own_zones_day(muse, take, due, zone):
    take(backup({"title": "Rent", "due_date": due, "timezone": zone, "is_all_day": "true"}))
    assert muse.todos.get("Rent").deadline == date(2026, 11, 20) and muse.reminders.list() == []


def test_a_time_ahead_gets_reminders_that_close_with_the_todo(muse, take):
    dentist = {"title": "Dentist", "due_date": "2026-11-20T07:00:00+0000", "is_all_day": "false"}
    take(backup(dentist | {"reminder": "TRIGGER:-PT30M\nTRIGGER:PT0S"}))
    assert [f"{each.due:%H:%M}" for each in muse.reminders.list()] == ["06:30", "07:00"]
    muse.todos.done("Dentist")
    assert muse.reminders.list() == []
    muse.undo()
    muse.reminders.resolve("reminder-1")
    assert muse.todos.list() == [] and muse.reminders.list() == []
    muse.forget("todo-1")
    assert muse.reminders.list(all=True) == []


def test_repeats(muse, take):
    day = {"due_date": "2026-11-15T16:00:00+0000", "timezone": "Asia/Shanghai", "is_all_day": "true"}
    result = take(
        backup(
            day | {"title": "Bins", "repeat": "RRULE:FREQ=WEEKLY;INTERVAL=1;BYDAY=MO"},
            day | {"title": "Bins", "repeat": "FREQ=WEEKLY;INTERVAL=1;BYDAY=MO", "status": 2},
            day | {"title": "妈妈生日", "repeat": "LUNAR:FREQ=YEARLY;INTERVAL=1;BYMONTH=10;BYMONTHDAY=8"},
            day | {"title": "Words", "repeat": "ERULE:NAME=FORGETTINGCURVE;CYCLE=0"},
        )
    )
    assert [each.every for each in muse.reminders.list()] == ["every Monday", "every year on lunar month 10 day 8"]
    assert "FORGETTINGCURVE" in muse.todos.get("Words").note and len(result.skipped) == 2


def test_a_later_backup_with_other_row_numbers_adds_only_what_is_new(muse, take):
    take(backup({"title": "Move"}, {"title": "Van", "parentid": 1}))
    result = take(
        backup({"title": "Boxes", "parentid": 2}, {"title": "Move"}, {"title": "Van", "parentid": 2, "status": 1})
    )
    assert (result.added, result.updated) == ({"todos": 1}, {"todos": 1})
    assert steps(muse, "Move") == [("Van", "done"), ("Boxes", "open")]
    muse.undo()
    assert steps(muse, "Move") == [("Van", "open")]


def test_dates_that_a_spreadsheet_rewrote(muse, take):
    with pytest.raises(QuestionError, match="day or the month"):
        take(backup({"title": "A", "due_date": "03/12/2026"}))
    take(backup({"title": "A", "due_date": "03/12/2026"}, {"title": "B", "due_date": "11/25/2026"}))
    assert muse.todos.get("A").deadline == date(2026, 3, 12)


def test_numbers_that_a_spreadsheet_rewrote(muse, take):
    result = take(backup({"title": "Move", "priority": "5.0"}, {"title": "Van", "parentid": "1.0", "status": "２"}))
    assert steps(muse, "Move") == [("Van", "done")] and muse.goals.get(1).priority == "high" and not result.skipped


def test_a_backup_without_its_titles_is_told_what_it_lacks(take):
    with pytest.raises(MuseError, match="no header row with List Name, Title and Status"):
        take("List Name,Is Check list,Status,taskId\nInbox,N,0,1\n", "backup.csv")
