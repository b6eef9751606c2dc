"""Two homes that exchange exports never multiply a record, and never overwrite a value in silence."""

import random
from datetime import timedelta

import pytest

from muse.core import Companion
from muse.core.commands import run_line
from muse.core.exchange.exporting import export_text
from muse.core.store.files import remove
from tests.core.exchange.pasting import import_text

EVERYTHING = (
    "goal Learn the cello --deadline 2026-12-31",
    "todo Buy rosin",
    "wechat note Lin likes oolong",
    "wechat note Kai runs marathons",
    "wechat note Lin moved to Chengdu with Kai --with Kai",
    "wechat person Lin --birthday 04-12",
    "wechat date Lin --what wedding --on 06-20",
    "wechat gift Lin teapot --kind given",
    "wechat relate Kai --is brother --of Lin",
    "mind remember Lin prefers mornings",
)


@pytest.fixture
def other(tmp_path, clock):
    return Companion.open(tmp_path / "other", clock=clock)


def do(home, *lines):
    for typed in lines:
        home.clock.advance(timedelta(minutes=1))
        run_line(home, typed)


def send(source, target):
    result = import_text(target, export_text(source))
    assert result.skipped == []
    return result


def exchange(one, two):
    """Each imports what the other had before either imported."""
    exports = export_text(one), export_text(two)
    return import_text(one, exports[1]), import_text(two, exports[0])


def count_records(home):
    return {table.kind: len(table) for area in home.store.stamps() for table in home.store.tables(area)}


def assert_settled(one, two):
    for result in exchange(one, two):
        assert (result.added, result.updated, result.remarks) == ({}, {}, [])
    assert count_records(one) == count_records(two)


@pytest.fixture(params=["same ids", "other ids"])
def pair(request, muse, other):
    if request.param == "other ids":
        do(other, "goal Paint the shed", "todo Buy paint", "wechat note Noor has a kiln")
    do(muse, *EVERYTHING)
    send(muse, other)
    send(other, muse)
    return muse, other


def test_a_renamed_person_stays_one_person_with_all_that_is_theirs(pair):
    a, b = pair
    before = count_records(a)
    do(a, "wechat person Lin --rename 林小满")
    for _ in range(3):
        exchange(a, b)
    assert (count_records(a), b.people.get("Lin").name) == (before, "林小满")
    assert_settled(a, b)


def test_a_person_who_was_added_in_both_homes_follows_a_rename(muse, other):
    do(other, "wechat note Lin has a cat")
    do(muse, "wechat note Lin likes oolong")
    exchange(muse, other)
    do(muse, "wechat person Lin --rename 林小满")
    for _ in range(3):
        exchange(muse, other)
    assert [(each.name, each.notes) for home in (muse, other) for each in home.people.list()] == [("林小满", 2)] * 2
    assert_settled(muse, other)


def test_what_was_cleared_or_corrected_arrives_and_is_named(pair):
    a, b = pair
    do(a, "edit goal-1 --deadline none")
    do(a, "wechat person Lin --birthday 04-21")
    remarks = " ".join(send(a, b).remarks)
    assert (b.goals.get("cello").deadline, b.people.get("Lin").birthday) == (None, "--04-21")
    assert "deadline was “2026-12-31”, now none" in remarks
    assert "birthday was “--04-12”, now “--04-21”" in remarks
    assert_settled(a, b)


def test_going_back_to_an_earlier_value_is_a_change_like_any_other(pair):
    a, b = pair
    for source, target, priority in ((a, b, "high"), (b, a, "normal"), (a, b, "high"), (a, b, "normal")):
        do(source, f"edit {source.goals.get('cello').id} --priority {priority}")
        send(source, target)
        assert target.goals.get("cello").priority == priority
    assert_settled(a, b)


def test_edits_of_different_fields_are_both_kept(pair):
    a, b = pair
    do(a, "edit goal-1 --title Play the cello")
    do(b, f"edit {b.goals.get('cello').id} --deadline none", f"edit {b.goals.get('cello').id} --priority high")
    exchange(a, b)
    for goal in (a.goals.get("cello"), b.goals.get("cello")):
        assert (goal.title, goal.deadline, goal.priority) == ("Play the cello", None, "high")
    assert_settled(a, b)


@pytest.mark.parametrize("has_history", [True, False])
@pytest.mark.parametrize(("piece", "field"), [("cello", "title"), ("rosin", "text"), ("with Kai", "text")])
def test_of_two_edits_the_later_stands_and_both_homes_are_told(pair, piece, field, has_history):
    a, b = pair
    before = count_records(a)
    for home, words in ((a, "first words"), (b, "second words")):
        tables = [table for area in ("plans", "people") for table in home.store.tables(area)]
        (record,) = [each for table in tables for each in table.all() if piece in each.label]
        do(home, f"edit {record.reference} --{field} {words}")
        if not has_history:
            remove(home.home / "history")
    into_a, into_b = exchange(a, b)
    assert f"{field} was “first words”, now “second words”" in into_a.remarks[0]
    assert f"{field} stays “second words”; the file has “first words”" in into_b.remarks[0]
    assert count_records(a) == before
    assert_settled(a, b)


def test_within_one_second_a_reworded_record_is_one_and_an_unrelated_one_is_another(muse, other):
    run_line(muse, "goal Learn the cello")
    send(muse, other)
    for home, typed in ((muse, "goal Paint the shed"), (other, "goal File taxes"), (other, "done goal-2")):
        run_line(home, typed)
    run_line(other, "edit goal-1 --title Play the cello")
    send(other, muse)
    assert {goal.title for goal in muse.goals.list(all=True)} == {"Play the cello", "Paint the shed", "File taxes"}


def test_an_old_export_changes_nothing(pair):
    a, b = pair
    old = export_text(a)
    do(
        a,
        "edit goal-1 --deadline none",
        "edit goal-1 --title Play the cello",
        "done todo-1",
        "wechat person Lin --rename Linda",
    )
    send(a, b)
    for home in pair:
        result = import_text(home, old)
        assert (result.added, result.updated, result.remarks) == ({}, {}, [])


def test_a_rename_to_a_name_that_is_taken_here_is_declined_and_named(muse, other):
    do(muse, "wechat note Lin likes oolong")
    send(muse, other)
    do(other, "wechat note Linda has a kiln")
    do(muse, "wechat person Lin --rename Linda")
    assert "name stays “Lin”; the file has “Linda”" in " ".join(send(muse, other).remarks)
    assert sorted((each.name, each.notes) for each in other.people.list()) == [("Lin", 1), ("Linda", 1)]


def test_a_tie_or_a_date_that_both_homes_added_is_one(muse, other):
    for home in (muse, other):
        do(home, *EVERYTHING[2:4], *EVERYTHING[6:7], *EVERYTHING[8:9])
    assert send(muse, other).added == {"notes": 2}


def test_one_undo_takes_back_what_an_import_overwrote(pair):
    a, b = pair
    do(a, "edit goal-1 --title Play the cello")
    send(a, b)
    b.undo()
    assert b.goals.get("cello").title == "Learn the cello"
    send(a, b)
    assert b.goals.get("cello").title == "Play the cello"


@pytest.mark.parametrize("seed", range(6))
def test_homes_agree_after_any_edits_and_exchanges(muse, other, seed):
    pick = random.Random(seed).choice
    do(other, "goal own")
    do(muse, "goal one", "goal two")
    exchange(muse, other)
    for step in range(20):
        home, peer = pick([(muse, other), (other, muse)])
        change = pick([f"--title t{step}", "--priority high", "--priority normal", "--deadline none", "--deadline +9d"])
        do(home, f"edit goal-{pick('123')} {change}")
        if pick([True, False, False]):
            send(home, peer)
    for _ in range(2):
        send(muse, other)
        send(other, muse)
    ours, theirs = ({(g.created, g.title, g.priority, g.deadline) for g in h.goals.list()} for h in (muse, other))
    assert (ours, len(ours)) == (theirs, 3)
