"""The index follows the store, and nothing that happens to its file stops a search."""

import random
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from muse.core import Companion
from muse.core.errors import StoreError

from .test_find import ids


@pytest.fixture
def file(muse):
    return muse.store.cache / "search.sqlite"


def test_it_follows_edits_forgetting_undo_and_redo(muse):
    goal = muse.goals.add("Pick a bicycle")
    assert ids(muse, "bicycle") == [goal.id]
    muse.goals.update(goal.id, title="Pick a kayak")
    assert (ids(muse, "bicycle"), ids(muse, "kayak")) == ([], [goal.id])
    muse.forget(goal.id)
    assert ids(muse, "kayak") == []
    muse.undo()
    assert ids(muse, "kayak") == [goal.id]
    muse.redo()
    assert ids(muse, "kayak") == []


def test_it_follows_a_new_article_body_and_outlives_a_lost_one(muse):
    article = muse.feed.add("Boats", "about kayaks")
    assert ids(muse, "kayak") == [article.id]
    muse.feed.update(article.id, content="about canoes")
    assert (ids(muse, "kayak"), ids(muse, "canoe")) == ([], [article.id])
    shutil.rmtree(muse.home / "articles")
    assert ids(muse, "boats") == [article.id]


def test_it_follows_other_processes_whichever_of_them_indexes(muse, shell):
    muse.goals.add("First bicycle")
    assert len(ids(muse, "bicycle")) == 1
    shell("goal", "Second bicycle")
    assert len(shell.json("search", "bicycle")) == 2
    shell("forget", "goal-1")
    muse.goals.add("Third bicycle")
    assert ids(muse, "bicycle") == ["goal-3", "goal-2"]


def test_the_same_id_and_revision_with_other_words_is_indexed_again(muse):
    muse.goals.add("Pick a bicycle")
    assert ids(muse, "bicycle") == ["goal-1"]
    plans = muse.home / "plans.json"
    plans.write_bytes(plans.read_bytes().replace(b"bicycle", b"kayak"))
    assert (ids(muse, "bicycle"), ids(muse, "kayak")) == ([], ["goal-1"])


def test_a_change_that_is_taken_back_leaves_the_index_right(muse):
    goal = muse.goals.add("Pick a bicycle")
    with muse.store.rehearsal():
        muse.goals.update(goal.id, title="Pick a kayak")
        assert ids(muse, "kayak") == [goal.id]
    assert (ids(muse, "bicycle"), ids(muse, "kayak")) == ([goal.id], [])


def test_two_programs_agree_with_the_store_after_any_changes(muse, home, clock):
    chance, programs = random.Random(1), [muse, Companion.open(home, clock=clock)]
    colours = ["red", "green", "blue"]
    for _ in range(80):
        writer, reader = chance.choices(programs, k=2)
        memories = list(writer.mind().memories.all())
        step, colour = chance.random(), chance.choice(colours)
        if step < 0.5 or not memories:
            writer.mind().observe(colour, context=chance.choice(["", "a", "b"]))
        elif step < 0.8:
            writer.mind().edit(chance.choice(memories).id, content=colour, context=chance.choice("ab"))
        else:
            with writer.store.change("forget"):
                writer.mind().memories.table.remove(chance.choice(memories))
        wanted = chance.choice(colours)
        expected = {memory.id for memory in reader.mind().memories.all() if memory.content == wanted}
        assert set(ids(reader, wanted, limit=None)) == expected
        recalled = reader.memory_search.recall(f"{wanted} today", limit=100)
        assert {found.memory.id for found in recalled.results if found.parts["words"]} == expected
    assert recalled == Companion.open(home, clock=clock).memory_search.recall(f"{wanted} today", limit=100)


def test_writers_never_touch_it_and_an_unchanged_store_is_not_indexed_twice(muse, home, file):
    muse.goals.add("Pick a bicycle")
    assert not file.exists()
    muse.search.warm()
    before = file.read_bytes()
    assert ids(Companion.open(home), "bicycle") == ["goal-1"]
    assert file.read_bytes() == before


def test_it_is_private(muse, file):
    muse.goals.add("Pick a bicycle")
    muse.search.warm()
    assert (file.stat().st_mode & 0o777, file.parent.stat().st_mode & 0o777) == (0o600, 0o700)


def test_searching_an_empty_home_writes_nothing(muse, home):
    assert ids(muse, "bicycle") == muse.memory_search.recall("bicycle").results == []
    assert not home.exists()
    muse.goals.add("Pick a bicycle")
    assert ids(muse, "bicycle") == ["goal-1"]
    assert (home / "cache" / "search.sqlite").exists()


def test_a_purge_leaves_no_word_behind(muse, home):
    goal = muse.goals.add("zanzibar")
    muse.goals.add("Pick a bicycle")
    assert ids(muse, "zanzibar") == [goal.id]
    muse.forget(goal.id, purge=True)
    assert (ids(muse, "zanzibar"), ids(muse, "bicycle")) == ([], ["goal-2"])
    assert not [path for path in home.rglob("*") if path.is_file() and b"zanzibar" in path.read_bytes()]


def test_records_read_before_a_purge_do_not_reach_the_new_index(muse, home, file):
    goal = muse.goals.add("zanzibar")
    muse.goals.add("Pick a bicycle")
    with muse.store.reading():
        muse.goals.list()
        Companion.open(home).forget(goal.id, purge=True)
        assert ids(muse, "zanzibar") == []
    assert b"zanzibar" not in file.read_bytes()


def test_the_cache_may_be_deleted_while_it_is_being_written(muse, monkeypatch):
    article = muse.feed.add("Boats", "about kayaks")
    read, deletions = muse.store.bodies.read, [muse.store.cache]

    def read_and_delete(name):
        if deletions:
            shutil.rmtree(deletions.pop())
        return read(name)

    monkeypatch.setattr(muse.store.bodies, "read", read_and_delete)
    assert ids(muse, "kayak") == ids(muse, "kayak") == [article.id]


def run_sql(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.unlink(),
        lambda file: file.write_bytes(b""),
        lambda file: file.write_bytes(b"not a database" * 500),
        lambda file: file.write_bytes(file.read_bytes()[:5000]),
        lambda file: file.write_bytes(file.read_bytes()[:8192].ljust(file.stat().st_size, b"\xff")),
        lambda file: run_sql(file, "PRAGMA user_version = 99"),
        lambda file: run_sql(file, "DROP TABLE fts_tables"),
        lambda file: run_sql(file, "DELETE FROM fts_tables"),
    ],
)
def test_a_missing_or_damaged_index_is_rebuilt(muse, file, damage):
    muse.goals.add("Pick a bicycle")
    muse.search.warm()
    damage(file)
    assert ids(muse, "bicycle") == ["goal-1"]
    assert b"bicycl" in file.read_bytes()


def test_it_answers_from_memory_where_no_cache_can_be_made(muse):
    muse.goals.add("Pick a bicycle")
    muse.store.cache.write_text("a file in the folder's place")
    assert ids(muse, "bicycle") == ["goal-1"]
    muse.goals.add("Sell a bicycle")
    assert ids(muse, "bicycle") == ["goal-2", "goal-1"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_it_answers_on_a_full_disk(muse):
    muse.goals.add("Pick a bicycle")
    code = (
        "import resource; from muse.core import Companion; resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000));"
        "print(Companion.open().search.find('bicycle')[0].id)"
    )
    assert subprocess.check_output([sys.executable, "-B", "-c", code], text=True) == "goal-1\n"
    assert ids(muse, "bicycle") == ["goal-1"]


def test_a_damaged_area_is_reported_and_the_others_are_searched(muse, shell):
    muse.goals.add("Pick a bicycle")
    muse.notes.add("Lin", "has a bicycle")
    memory = muse.mind().observe("A green bicycle")
    muse.search.warm()
    (muse.home / "people.json").write_bytes(b"")
    skipped = []
    assert ids(muse, "bicycle", skipped=skipped) == ["goal-1", memory.id]
    assert ["people.json" in str(error) for error in skipped] == [True]
    assert "muse restore" in shell("search", "bicycle").stdout
    with pytest.raises(StoreError):
        muse.search.find("bicycle", kinds=["note"])


def test_processes_and_threads_may_build_it_at_once(muse, shell):
    with muse.store.change("fill"):
        for number in range(300):
            muse.notes.add("Lin", f"bicycle {number}")
    searches = [lambda: shell.json("search", "bicycle"), lambda: ids(muse, "bicycle", limit=None)] * 4
    with ThreadPoolExecutor(8) as pool:
        assert [len(hits) for hits in pool.map(lambda search: search(), searches)] == [300] * 8
