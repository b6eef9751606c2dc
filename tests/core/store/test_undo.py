"""History, undo and redo."""

from datetime import timedelta

import pytest

from muse.core import MuseError
from muse.core.mind.memory.records import Engagement


def test_undo_and_redo_walk_back_and_forth_with_rising_revisions(muse):
    muse.goals.add("bike")
    muse.goals.update(1, progress=10)
    muse.goals.update(1, progress=20)
    seen = []
    for step in (muse.undo, muse.undo, muse.redo, muse.redo, muse.undo):
        step()
        seen.append((muse.goals.get(1).progress, muse.goals.get(1).revision))
    assert seen == [(10, 4), (0, 5), (10, 6), (20, 7), (10, 8)]


def test_a_forgotten_record_comes_back_whole_in_its_place(muse):
    first = muse.ideas.add("one", why="because")
    muse.ideas.add("two")
    muse.forget(first.id)
    muse.undo()
    assert [(idea.id, idea.rationale, idea.revision) for idea in muse.ideas.list()] == [
        ("idea-2", "", 1),
        ("idea-1", "because", 2),
    ]


def test_a_new_change_ends_what_can_be_redone(muse):
    muse.goals.add("one")
    muse.undo()
    muse.goals.add("two")
    with pytest.raises(MuseError, match="nothing to redo"):
        muse.redo()


def test_bare_undo_never_takes_back_an_agents_change(muse):
    muse.goals.add("mine")
    with muse.acting_as("agent"):
        muse.goals.add("theirs")
    muse.undo()
    assert [goal.title for goal in muse.goals.list()] == ["theirs"]
    with pytest.raises(MuseError, match="no change of yours"):
        muse.undo()
    muse.undo(next(change.id for change in muse.history() if change.actor == "agent"))
    assert muse.goals.list() == []


def test_undo_refuses_to_overwrite_a_later_change_and_names_it(muse):
    muse.goals.add("bike")
    with muse.acting_as("agent"):
        muse.goals.update(1, progress=50)
    with pytest.raises(MuseError, match="undo 2"):
        muse.undo()
    assert muse.goals.get(1).progress == 50


def test_undo_leaves_no_note_without_its_person(muse):
    muse.notes.add("Lin", "first")
    with muse.acting_as("agent"):
        muse.notes.add("Lin", "second")
    with pytest.raises(MuseError, match="without its person"):
        muse.undo()
    assert muse.people.get("Lin").notes == 2


def test_undoing_an_edit_does_not_have_a_reminder_said_again(muse):
    muse.reminders.add("rent")
    muse.reminders.update(1, text="the rent")
    assert len(muse.reminders.say()) == 1
    muse.undo()
    assert muse.reminders.get(1).text == "rent"
    assert not muse.reminders.say()


def test_history_keeps_the_last_hundred_changes(muse):
    for n in range(103):
        muse.goals.add(f"goal {n}")
    assert [change.id for change in muse.history()] == list(range(103, 3, -1))


def test_a_damaged_history_entry_blocks_nothing_else(muse, home):
    muse.goals.add("one")
    muse.goals.add("two")
    muse.store.history.path(1).write_text("{")
    muse.undo()
    assert [goal.title for goal in muse.goals.list()] == ["one"]


def test_undoing_done_does_not_have_a_later_turn_said_again(muse, clock):
    muse.reminders.add("pills", due="10:30", every="day")
    clock.advance(timedelta(hours=1))
    assert muse.reminders.say()
    muse.reminders.resolve(1)
    clock.advance(timedelta(1))
    assert muse.reminders.say()
    muse.undo()
    assert not muse.reminders.say()
    clock.advance(timedelta(1))
    assert muse.reminders.say()


def test_undo_moves_past_a_change_whose_record_went_outside_history(muse):
    muse.goals.add("one")
    aged_out = muse.ideas.add("two")
    with muse.store.unrecorded():
        muse.store.table(type(aged_out)).remove(aged_out)
    assert [muse.undo().id, muse.undo().id] == [2, 1]


def test_what_upkeep_hung_on_a_memory_goes_and_returns_with_it(muse, line):
    memory = line("mind remember the ferry leaves at nine")["id"]
    notes = muse.store.table(Engagement, "companion")
    with muse.store.unrecorded():
        notes.add(Engagement(memory_id=memory, note="seen in a dream"))
    muse.undo()
    assert len(notes) == 0
    muse.redo()
    assert len(notes) == 1


def test_history_says_which_mind_was_changed(line):
    line("config tenants scout")
    line("mind remember the ferry leaves at nine --mind scout")
    assert "of scout" in line("undo")["summary"]


def test_undo_brings_back_no_second_person_of_one_name(muse):
    muse.forget(muse.people.add("Lin"))
    muse.people.add("lin")
    with pytest.raises(MuseError, match="another lin"):
        muse.undo(2)
    muse.people.update("lin", name="Lin Wei")
    muse.undo(2)
    assert len(muse.people) == 2


def test_undoing_again_after_a_redo_keeps_a_reminder_said(muse):
    reminder = muse.reminders.add("call in 5 minutes")
    muse.forget(reminder.id)
    muse.undo()
    muse.clock.advance(timedelta(hours=1))
    assert [each.id for each in muse.reminders.say()] == [reminder.id]
    muse.redo()
    muse.undo()
    assert muse.get(reminder.id).status == "delivered"
    assert muse.reminders.say() == []
