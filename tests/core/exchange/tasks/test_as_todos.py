"""`import --as todos`, and to-dos in every export."""

import json
from datetime import date

import pytest

from muse.core import Companion
from muse.core.commands import run_line
from muse.core.exchange.exporting import export_text, export_to

TASK = {"uuid": "a1", "status": "pending", "entry": "20260301T000000Z", "description": "Mow"}
FILES = {
    "tasks.json": json.dumps([TASK | {"due": "20261204T160000Z"}, TASK | {"uuid": "b", "recur": "weekly"}]),
    "todo.txt": "(A) Mow due:2026-12-05\nRake rec:1w\n",
    "list.ics": "BEGIN:VCALENDAR\nBEGIN:VTODO\nUID:1\nSUMMARY:Mow\nDUE;VALUE=DATE:20261205\nEND:VTODO\n"
    "BEGIN:VTODO\nUID:2\nSUMMARY:Rake\nRRULE:FREQ=WEEKLY\nEND:VTODO\nEND:VCALENDAR\n",
}


def import_file(muse, path, text, flags=""):
    path.write_text(text, "utf-8")
    return run_line(muse, f"/muse import {path.as_posix()} {flags}").value


@pytest.mark.parametrize("name", FILES)
def test_as_todos_makes_no_goal_and_the_default_stays(muse, tmp_path, name):
    assert import_file(muse, tmp_path / name, FILES[name], "--dry-run").added == {"goals": 1, "reminders": 1}
    assert import_file(muse, tmp_path / name, FILES[name], "--as todos").added == {"todos": 1, "reminders": 1}
    assert [(todo.text, todo.deadline) for todo in muse.todos.list()] == [("Mow", date(2026, 12, 5))]
    again = import_file(muse, tmp_path / name, FILES[name])
    assert again.added == {} and "another kind" in again.remarks[0]


def test_a_calendars_subtasks_become_steps(muse, tmp_path):
    parts = ("UID:2\nSUMMARY:Van\nRELATED-TO:1", "UID:1\nSUMMARY:Move\nRELATED-TO;RELTYPE=CHILD:2")
    text = "".join(f"BEGIN:VTODO\n{part}\nEND:VTODO\n" for part in parts)
    import_file(muse, tmp_path / "a.ics", f"BEGIN:VCALENDAR\n{text}END:VCALENDAR\n", "--as todos")
    assert [(goal.title, goal.next_step) for goal in muse.goals.list()] == [("Move", "Van")]


def test_a_refiled_import_does_not_come_back(muse, tmp_path):
    import_file(muse, tmp_path / "todo.txt", "Buy milk\n")
    run_line(muse, "/muse refile goal-1 idea")
    assert import_file(muse, tmp_path / "todo.txt", "Buy milk\n").added == {}


@pytest.fixture
def planned(muse):
    muse.goals.add("Move house")
    muse.todos.done(muse.todos.add("Give notice", goal="Move").id)
    muse.todos.add("Book the *van*", goal="Move", deadline="2026-11-20", tags=["car"], note="a big one")
    muse.goals.log("Move", "got three quotes")
    muse.todos.add("买牛奶", priority="high")
    muse.reminders.add("run 3 times a week")
    return muse


@pytest.fixture
def second(tmp_path, clock):
    muse = Companion.open(tmp_path / "second", clock=clock)
    muse.goals.add("Something else")
    return muse


@pytest.mark.parametrize("name", ["muse.json", "muse.ics"])
def test_steps_follow_their_goal_into_another_home(planned, second, tmp_path, name):
    export_to(planned, tmp_path / name, None)
    run_line(second, f"/muse import {(tmp_path / name).as_posix()}")
    fields = [(each.text, each.goal_id, each.deadline, each.tags, each.note) for each in second.todos.list()]
    assert fields == [
        ("买牛奶", None, None, (), ""),
        ("Book the *van*", "goal-2", date(2026, 11, 20), ("car",), "a big one"),
    ]
    assert run_line(planned, f"/muse import {(tmp_path / name).as_posix()}").value.added == {}


def test_a_calendar_has_a_quotas_days_and_as_events_only_dated_todos(planned):
    events = export_text(planned, "ical-events")
    assert "BYDAY=MO,WE,FR" in events and "Book the" in events and "买牛奶" not in events and "VTODO" not in events


def test_markdown_has_checklists_and_the_log(planned):
    text = export_text(planned, "markdown")
    assert "  - [x] Give notice (todo-1)" in text and "  - [ ] Book the \\*van\\* (todo-2)" in text
    assert "  - 2026-11-10: got three quotes" in text and "## To-dos\n\n- [ ] 买牛奶 (todo-3)" in text


def test_nodecode_keeps_the_words_in_goals(planned, tmp_path):
    export_to(planned, tmp_path / "out", "nodecode")
    state = json.loads((tmp_path / "out" / "muse" / "state.json").read_text("utf-8"))
    move, milk = state["goals"]
    assert "- [ ] Book the *van* · 2026-11-20 · a big one\n2026-11-10 got three quotes" in move["description"]
    assert (milk["id"], milk["title"], state["next"]["goal"]) == ("goal-2", "买牛奶", 3)
