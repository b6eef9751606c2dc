"""Nodecode's files, in and out."""

import copy
import json

import pytest

from muse.core.errors import MuseError
from muse.core.exchange.exporting import export_to
from muse.core.exchange.importing import import_all

from .samples import MEMORY, STATE, write


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "nodecode")


def bring(muse, folder):
    (result,) = import_all(muse, [folder])
    return result


def test_an_empty_store_keeps_ids_and_counters_and_writes_the_same_files_back(muse, line, folder, tmp_path):
    (folder / "other-cell.txt").write_text("(A) 2026-01-01 not Muse's +business")
    result = bring(muse, folder)
    assert (result.format, result.skipped, result.added["goals"], result.added["people"]) == ("nodecode", [], 2, 2)
    export_to(muse, tmp_path / "back", "nodecode")
    assert json.loads((tmp_path / "back/muse/state.json").read_bytes()) == STATE
    assert json.loads((tmp_path / "back/wechat/memory.json").read_bytes()) == MEMORY
    assert line("show goal-4")["deadline_text"] == "before winter"
    assert (line("goal Next")["id"], muse.notes.add("Noor", "hello").id) == ("goal-9", 7)
    assert [person.name for person in muse.people.quiet()] == ["老周"]
    with pytest.raises(MuseError):
        muse.feed.add("Slugs again", "text", key="slugs")


def test_a_used_store_renumbers_clashes_with_their_references(muse, line, folder):
    line("goal Mine")
    line("goal Mine too")
    muse.notes.add("NOOR", "my own note")
    bring(muse, folder)
    assert [line(f"show goal-{n}")["title"] for n in (1, 4, 9)] == ["Mine", "修好屋顶 [WIP]", "Plant the hedge"]
    assert {line(f"show {each}")["goal_id"] for each in ("idea-1", "feed-2", "reminder-1")} == {"goal-9"}
    assert line("show reminder-2")["goal_id"] is None, "its goal was not in the file, and goal-2 here is another"
    assert sorted((note.id, note.text) for note in muse.notes.list("Noor")) == [
        (1, "my own note"),
        (7, "moving in October"),
    ]


@pytest.mark.parametrize("used", [False, True])
def test_a_second_import_adds_nothing_even_after_edits(muse, line, folder, used):
    if used:
        line("goal Mine")
        muse.notes.add("Kai", "my own note")
    bring(muse, folder)
    line(f"edit goal-{9 if used else 1} --title Plant a wall")
    muse.notes.update("龙井", text="喜欢普洱")
    muse.people.merge("老周", "Noor")
    muse.feed.dismiss("feed-2")
    stamps = muse.store.stamps()
    result = bring(muse, folder)
    assert (result.added, result.updated, muse.store.stamps()) == ({}, {}, stamps)


def test_what_changed_in_nodecode_since_is_brought_up_to_date(muse, line, folder):
    bring(muse, folder)
    state = copy.deepcopy(STATE)
    state["goals"][0] |= {"status": "done", "revision": 2, "updated": "2026-11-09T08:00:00Z"}
    result = bring(muse, write(folder, state))
    assert (result.added, result.updated, line("show goal-1")["status"]) == ({}, {"goals": 1}, "done")


def test_ids_are_kept_again_after_an_undo_but_not_over_a_forgotten_record(muse, line, folder):
    bring(muse, folder)
    muse.undo()
    assert (line("goals"), muse.people.list()) == ([], [])
    bring(muse, folder)
    assert line("show goal-1")["title"] == "Plant the hedge"
    muse.undo()
    muse.forget(line("goal Mine")["id"])
    bring(muse, folder)
    assert "goal-1" not in [goal["id"] for goal in line("goals")]


@pytest.mark.parametrize(
    "due", ["2026-11-20T09:00", "2026-11-20T01:00:00.000Z", "2026-11-20 09:00+08:00", "2026-11-20"]
)
def test_times_with_or_without_seconds_or_a_zone(muse, line, folder, due):
    bring(muse, write(folder, STATE | {"reminders": [STATE["reminders"][0] | {"due": due}]}))
    assert line("show reminder-1")["due"] == "2026-11-20T09:00:00+08:00"


def test_a_damaged_entry_is_reported_and_the_rest_come_in(muse, folder):
    goals = [{"id": "goal-2"}, 7, STATE["goals"][0] | {"id": "goal-3", "title": "x" * 2001}, *STATE["goals"]]
    result = bring(muse, write(folder, STATE | {"goals": goals}))
    assert (result.added["goals"], len(result.skipped)) == (2, 3)


def test_a_newer_version_or_a_cut_file_is_refused_whole(muse, folder):
    with pytest.raises(MuseError, match="version 2"):
        bring(muse, write(folder, memory=MEMORY | {"version": 2}))
    (folder / "wechat/memory.json").write_text(json.dumps(MEMORY)[:-20])
    with pytest.raises(MuseError, match="cut short"):
        bring(muse, folder)
    assert muse.store.stamps() == {}


def test_an_article_rewritten_and_then_deleted_in_nodecode_follows(muse, line, folder):
    bring(muse, folder)
    state = copy.deepcopy(STATE)
    state["feed"][1] |= {"content": "Rewritten", "revision": 2, "updated": "2026-11-09T08:00:00Z"}
    bring(muse, write(folder, state))
    assert line("show feed-2")["content"] == "Rewritten"
    state["feed"][1] |= {"deleted": True, "revision": 3, "updated": "2026-11-11T08:00:00Z"}
    bring(muse, write(folder, state))
    assert (line("feed"), muse.feed.find_by_key("yew").article_id) == ([], "feed-2")


def test_articles_reach_the_disk_before_the_lock_is_taken(muse, line, folder, monkeypatch):
    seen, change = [], muse.store.change

    def watched(*arguments, **options):
        seen.append(len(muse.store.bodies.names()))
        return change(*arguments, **options)

    monkeypatch.setattr(muse.store, "change", watched)
    bring(muse, folder)
    assert (seen[0], len(muse.store.bodies.names())) == (1, 1)
    assert line("show feed-2")["content"] == STATE["feed"][1]["content"]


def test_a_goal_reopened_in_nodecode_is_no_longer_closed(muse, line, folder):
    done = STATE["goals"][0] | {"status": "done", "closed": "2026-10-01T08:00:00Z"}
    bring(muse, write(folder, STATE | {"goals": [done]}))
    reopened = STATE["goals"][0] | {"revision": 2, "updated": "2026-11-09T08:00:00Z"}
    bring(muse, write(folder, STATE | {"goals": [reopened]}))
    assert [line("show goal-1")[name] for name in ("status", "closed")] == ["active", None]


def test_fields_that_have_no_place_are_reported(muse, folder):
    (skipped,) = bring(muse, write(folder, STATE | {"goals": [STATE["goals"][0] | {"mood": "keen"}]})).skipped
    assert (skipped.where, skipped.why.endswith("mood")) == ("muse/state.json, goals", True)
