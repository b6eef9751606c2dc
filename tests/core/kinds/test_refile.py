"""Moving a record to another kind."""

from datetime import date
from itertools import permutations

import pytest

from muse.core import MuseError, NotFoundError
from muse.core.commands import run_line
from muse.core.errors import QuestionError

MAKERS = {
    "todo": lambda muse: muse.todos.add("Sam's dad died", note="zebra"),
    "goal": lambda muse: muse.goals.add("Sam's dad died", criteria="zebra"),
    "reminder": lambda muse: muse.reminders.add("Sam's dad died", note="zebra"),
    "idea": lambda muse: muse.ideas.add("Sam's dad died", sources=["zebra"]),
    "interest": lambda muse: muse.interests.add("Sam's dad died", why="zebra"),
    "note": lambda muse: muse.notes.add("Sam", "Sam's dad died\nzebra"),
}


def refile(muse, line):
    return run_line(muse, f"/muse refile {line}").value


@pytest.mark.parametrize(("source", "kind"), list(permutations(MAKERS, 2)))
def test_every_kind_moves_to_every_other_with_its_words_and_one_undo_takes_it_back(muse, source, kind):
    old = MAKERS[source](muse)
    new = refile(muse, f"{old.reference} {kind}" + " --about Sam" * (kind == "note"))
    assert new.stored_as.noun == kind.replace("interest", "topic") and new.label.startswith("Sam's dad died")
    assert "zebra" in new.label + new.words()
    with pytest.raises(NotFoundError):
        muse.get(old.reference)
    muse.undo()
    assert muse.get(old.reference).label == old.label
    with pytest.raises(NotFoundError):
        muse.get(new.reference)


def test_the_deadline_tags_and_priority_travel(muse):
    muse.goals.add("buy milk by friday", tags=["shop"], priority="high")
    assert refile(muse, "milk todo").deadline == date(2026, 11, 13)
    reminder = refile(muse, "milk reminder")
    assert (f"{reminder.due.astimezone(muse.clock.zone):%d %H}", reminder.tags) == ("13 09", ("shop",))
    assert refile(muse, "milk goal").priority == "high"
    assert {"By 2026-11-13", "#shop"} <= set(refile(muse, "milk idea").rationale.split("\n"))


def test_a_reminder_reads_its_time_from_the_words(muse):
    muse.goals.add("bins every Monday")
    assert refile(muse, "goal-1 reminder").every == "every Monday"


def test_a_step_keeps_its_place_and_its_tick(muse):
    muse.goals.add("Move")
    for text in ("Notice", "Van", "Keys"):
        muse.todos.add(text, goal="Move")
    refile(muse, "Van reminder --due tomorrow 3pm")
    assert [step.id for step in muse.goals.list_steps("Move")] == ["todo-1", "reminder-1", "todo-3"]
    muse.reminders.resolve(1)
    assert refile(muse, "reminder-1 todo").status == "done"


def test_a_goals_steps_become_loose_and_its_log_is_kept(muse):
    muse.goals.add("Move")
    muse.todos.add("Van", goal="Move")
    muse.goals.log("Move", "got quotes")
    assert refile(muse, "goal-1 idea").rationale == "2026-11-10 got quotes"
    assert [todo.goal_id for todo in muse.todos.list()] == [None]


def test_a_long_note_loses_nothing(muse):
    note = muse.notes.add("Sam", text := "word " * 900 + "end")
    assert text in refile(muse, f"#{note.id} todo").note


def test_a_note_needs_a_person_and_a_refusal_changes_nothing(muse):
    muse.people.add("Sam")
    goal = MAKERS["goal"](muse)
    with pytest.raises(QuestionError, match=r"--about \(Sam\)"):
        refile(muse, "goal-1 note")
    for line in ("goal-1 goal", "person-1 todo", "goal-1 todo --about Sam"):
        with pytest.raises(MuseError):
            refile(muse, line)
    assert muse.goals.list() == [goal]


@pytest.mark.parametrize("purged", ["#1", "Sam"])
def test_a_purge_reaches_what_the_record_was_before(muse, home, purged):
    MAKERS["goal"](muse)
    muse.goals.log("goal-1", "the funeral")
    refile(muse, "goal-1 todo")
    refile(muse, "todo-1 note --about Sam")
    muse.forget(purged, purge=True)
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"dad died" not in stored and b"funeral" not in stored
