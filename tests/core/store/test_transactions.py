"""What a transaction promises within one process."""

import json
import stat
import threading
import time
from datetime import timedelta

import pytest
import tinydb

from muse.core import Companion, MuseError, StoreError
from muse.core.plans.records import Goal
from muse.core.store.lock import BusyError, hold_lock


def titles(muse):
    return sorted(goal.title for goal in muse.goals.list())


def contents(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file() and "backups" not in path.parts}


def test_reading_creates_nothing(muse, home):
    assert muse.today().parts == []
    assert not home.exists()


def test_stock_tinydb_reads_an_area_file(muse, home):
    muse.goals.add("小林🌙")
    with tinydb.TinyDB(home / "plans.json", encoding="utf-8", access_mode="r") as database:
        assert database.table("goals").get(doc_id=1)["title"] == "小林🌙"
    assert "小林🌙" in (home / "plans.json").read_text("utf-8")


def test_instants_are_stored_in_utc_and_days_as_days(muse, home):
    muse.reminders.add("rent", due="2026-11-20T09:00")
    muse.goals.add("bike", deadline="2026-11-30")
    stored = json.loads((home / "plans.json").read_bytes())
    assert stored["reminders"]["1"]["due"] == "2026-11-20T01:00:00Z"
    assert stored["goals"]["1"]["deadline"] == "2026-11-30"


def test_a_change_rewrites_only_its_own_area(muse, home):
    muse.notes.add("Lin", "hello")
    before = (home / "people.json").stat()
    muse.goals.add("bike")
    after = (home / "people.json").stat()
    assert (before.st_ino, before.st_mtime_ns) == (after.st_ino, after.st_mtime_ns)


def test_a_failed_change_leaves_no_trace_in_memory_or_on_disk(muse, home):
    muse.goals.add("kept")
    muse.interests.add("ferns")
    before = contents(home)
    with pytest.raises(MuseError), muse.store.change("several"):
        muse.goals.add("lost")
        muse.forget("goal-1")
        muse.interests.add("mosses")
        muse.feed.add("piece", "words")
        muse.notes.add("Lin", "hello")
        muse.goals.add("")
    assert contents(home) == before
    assert titles(muse) == ["kept"]
    assert len(muse.people) == 0
    assert muse.goals.add("next").id == "goal-2"
    assert muse.interests.add("Mosses").id == "topic-2"


def test_an_error_in_an_inner_change_takes_back_only_that(muse):
    with muse.store.change("outer"):
        muse.goals.add("one")
        with pytest.raises(MuseError), muse.store.change("inner"):
            muse.goals.add("two")
            raise MuseError("no")
        muse.goals.add("three")
    assert titles(Companion.open(muse.home)) == ["one", "three"]
    assert len(muse.history()) == 1


def test_a_rehearsal_changes_nothing(muse, home):
    muse.goals.add("kept")
    before = contents(home)
    with muse.store.rehearsal():
        muse.goals.done(1)
        assert muse.feed.get(muse.feed.add("piece", "words").id).content == "words"
    assert contents(home) == before
    assert muse.goals.get(1).status == "active"


def test_a_record_that_would_not_read_back_is_refused(muse):
    goal = muse.goals.add("bike")
    with pytest.raises(MuseError, match="cannot be stored"), muse.store.change("edit"):
        muse.store.table(Goal).update(goal, progress="half")
    assert Companion.open(muse.home).goals.get(1).progress == 0


def test_ids_are_never_reused(muse, home):
    muse.goals.add("one")
    muse.forget(muse.goals.add("two"))
    muse.goals.add("three")
    muse.undo()
    assert Companion.open(home).goals.add("four").id == "goal-4"


def test_two_openings_see_each_other_even_at_one_size_and_time(muse, home):
    import os

    other = Companion.open(home)
    muse.goals.add("aaa")
    muse.goals.update(1, title="bbb")
    stamp = (home / "plans.json").stat()
    assert titles(other) == ["bbb"]
    muse.goals.update(1, title="ccc")
    os.utime(home / "plans.json", ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert (home / "plans.json").stat().st_size == stamp.st_size
    assert titles(other) == ["ccc"]


def test_a_change_inside_a_long_read_sees_the_newest_file(muse, home):
    with muse.store.reading():
        assert titles(muse) == []
        Companion.open(home).goals.add("theirs")
        muse.goals.add("ours")
    assert titles(Companion.open(home)) == ["ours", "theirs"]


def test_threads_that_share_a_companion_lose_nothing(muse):
    def write(name):
        for n in range(15):
            muse.goals.add(f"{name} {n}")

    threads = [threading.Thread(target=write, args=(name,)) for name in "abcd"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(set(titles(muse))) == 60


def test_a_lock_that_is_not_given_up_is_a_clear_error_and_is_not_kept(tmp_path):
    with (
        hold_lock(tmp_path / "lock"),
        pytest.raises(StoreError, match="Another Muse"),
        hold_lock(tmp_path / "lock", 0.05),
    ):
        pass
    time.sleep(0.05)
    with hold_lock(tmp_path / "lock", 5):
        assert (tmp_path / "lock").exists()


def test_every_file_and_folder_is_private(muse, home, clock):
    muse.feed.add("piece", "words")
    muse.notes.add("Lin", "hello")
    clock.advance(timedelta(1))
    muse.goals.add("bike")
    muse.configure("quiet_days", "30")
    muse.search.find("hello")
    modes = {path: stat.S_IMODE(path.stat().st_mode) for path in [home, *home.rglob("*")]}
    assert modes == {path: 0o700 if path.is_dir() else 0o600 for path in modes}


def test_unused_bodies_are_swept_and_those_that_an_undo_needs_are_not(muse, home):
    muse.feed.add("piece", "words")
    muse.forget("feed-1")
    (home / "articles" / "feed-9.0123456789abcdef.md").write_text("left by a crash")
    assert muse.store.bodies.sweep() == 1
    muse.undo()
    assert muse.feed.get("feed-1").content == "words"


def test_a_hurried_change_gives_up_at_once_and_can_be_tried_again(muse, home):
    muse.goals.add("first")
    with hold_lock(home / "lock"), pytest.raises(BusyError), muse.store.session.lock_timeout(0):
        muse.goals.add("second")
    with muse.store.session.lock_timeout(0):
        assert muse.goals.add("second").id == "goal-2"
