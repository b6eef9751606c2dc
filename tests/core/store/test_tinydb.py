"""The tables are real TinyDB tables, used through its public interface."""

import ast
from collections import Counter
from pathlib import Path

import pytest
import tinydb
from tinydb import Query, where

import muse.core
from muse.core import Companion
from muse.core.plans.records import Goal
from muse.core.store.area import AreaDatabase
from muse.core.store.record_table import RecordTable
from muse.core.store.storage import AreaStorage

WRITES = ("insert_multiple", "update", "remove")


def live_goals(muse):
    return muse.store.session.area("plans").table("goals")


def titles(records):
    return [record["title"] for record in records]


def test_a_live_table_answers_tinydbs_queries(muse, home):
    for title in ("boat", "bike", "小林"):
        muse.goals.add(title)
    muse.goals.done("boat")
    for table in (live_goals(muse), live_goals(Companion.open(home))):
        assert isinstance(table, tinydb.table.Table)
        assert titles(table.search(Query().status == "active")) == ["bike", "小林"]  # a default, so not in the file
        assert titles(table.search(where("title").matches("b") & (where("number") > 1))) == ["bike"]
        assert titles([table.get(where("id") == "goal-3"), table.get(doc_id=1)]) == ["小林", "boat"]
        assert (len(table), table.count(where("status") == "done"), table.contains(doc_id=4)) == (3, 1, False)
        assert titles(table.all()) == ["boat", "bike", "小林"]


@pytest.mark.parametrize(
    "read",
    [
        lambda table: len(table.search(where("title") == "bike")),
        lambda table: table.contains(where("title") == "bike"),
        lambda table: table.contains(doc_id=2),
        lambda table: len(table.get(doc_ids=[2])),
        lambda table: len(table.all()) - 1,
        lambda table: len(table) - 1,
    ],
)
def test_a_read_sees_the_open_transaction_and_then_its_rollback(muse, read):
    muse.goals.add("boat")
    table = live_goals(muse)
    assert read(table) == 0
    with muse.store.rehearsal():
        muse.goals.add("bike")
        assert read(table) == 1
    assert read(table) == 0


def test_a_query_sees_another_programs_write(muse, home):
    goals, query = muse.store.table(Goal), where("title") == "bike"
    muse.goals.add("boat")
    assert goals.search(query) == []
    Companion.open(home).goals.add("bike")
    assert (goals.first(query).id, goals.count(query)) == ("goal-2", 1)


def test_a_misspelt_field_is_an_error_and_not_an_empty_answer(muse):
    muse.goals.add("boat")
    with pytest.raises(AttributeError, match="titel"):
        muse.store.table(Goal).search(where("titel") == "boat")


def test_many_writes_are_one_call_of_each_tinydb_method(muse, home, monkeypatch):
    goals, calls = muse.store.table(Goal), Counter()
    with muse.store.change("add"):
        old = [goals.add(Goal(title=f"old {n}")) for n in range(40)]

    def count_calls(name, method):
        return lambda *arguments, **options: calls.update([name]) or method(*arguments, **options)

    for name in WRITES:
        monkeypatch.setattr(tinydb.table.Table, name, count_calls(name, getattr(tinydb.table.Table, name)))
    with muse.store.change("several"):
        for n in range(20):
            goals.add(Goal(title="new"))
            goals.update(old[n], title="changed")
            goals.remove(old[20 + n])
    assert calls == dict.fromkeys(WRITES, 1)
    assert Counter(titles(Companion.open(home).store.table(Goal).all())) == {"new": 20, "changed": 20}


@pytest.mark.parametrize(
    ("method", "typed"), zip(WRITES, ["goal bike", "edit goal-1 --title bike", "forget goal-1"], strict=True)
)
def test_a_write_interrupted_inside_tinydb_changes_nothing(muse, line, home, monkeypatch, method, typed):
    muse.goals.add("boat")
    original = getattr(tinydb.table.Table, method)

    def interrupt(*arguments, **options):
        original(*arguments, **options)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(tinydb.table.Table, method, interrupt)
        line(typed)
    muse.ideas.add("another table")
    assert titles(live_goals(muse)) == titles(live_goals(Companion.open(home))) == ["boat"]


def test_records_stay_in_order_and_a_reader_is_not_disturbed(muse):
    goals = muse.store.table(Goal)
    with muse.store.change("add"):
        for number in (10, 2):
            goals.add(Goal(title=str(number)), number)
        before = goals.all()
        for number in (11, 9):
            goals.add(Goal(title=str(number)), number)
    assert (titles(before), titles(goals.all())) == (["2", "10"], ["2", "9", "10", "11"])


def test_no_private_name_of_tinydb_is_used_or_overridden():
    with tinydb.TinyDB(storage=tinydb.storages.MemoryStorage) as database:
        theirs = {*dir(database), *dir(database.table("any"))}
    private = {name for name in theirs if name.startswith("_") and not name.endswith("__")}
    assert {"_read_table", "_storage", "_tables"} <= private
    assert [name for ours in (AreaDatabase, RecordTable, AreaStorage) for name in private & vars(ours).keys()] == []
    for path in Path(muse.core.__file__).with_name("store").glob("*.py"):
        used = {node.attr for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Attribute)}
        assert used & private == set(), path.name
