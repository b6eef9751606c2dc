"""Damaged files, backups, restore and purge."""

from datetime import timedelta

import pytest

from muse.core import Companion, MuseError, StoreError
from muse.core.store.files import remove
from muse.core.store.migrations import FORMAT

DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "another shape": lambda data: b"[]",
    "no header": lambda data: b"{}",
    "a wrong type": lambda data: data.replace(b'"title":"bike"', b'"title":7'),
    "a wrong key": lambda data: data.replace(b'"2":{"id"', b'"two":{"id"'),
    "not UTF-8": lambda data: data.replace(b"bike", b"b\xffke"),
}


def holders(home, words):
    return [path for path in home.rglob("*") if path.is_file() and words.encode() in path.read_bytes()]


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_refused_left_alone_and_mended_whole(muse, line, home, damage):
    muse.goals.add("boat")
    muse.goals.add("bike")
    path = home / "plans.json"
    path.write_bytes(broken := DAMAGE[damage](path.read_bytes()))
    for attempt in (muse.goals.list, lambda: muse.goals.add("more"), lambda: muse.ideas.add("another table")):
        with pytest.raises(StoreError, match=r"plans\.json is damaged.*muse restore"):
            attempt()
    assert path.read_bytes() == broken
    muse.notes.add("Lin", "the other areas keep working")
    assert not line("doctor")["ok"]
    assert muse.today().problems

    (kept,) = line("restore")["kept"]
    assert (home / kept).read_bytes() == broken
    assert [goal.title for goal in muse.goals.list()] == ["bike", "boat"]
    assert len(muse.notes) == 1
    assert line("doctor")["ok"]


def test_restore_falls_back_to_the_newest_good_backup(muse, line, home, clock):
    for title in ("one", "two", "three"):
        muse.goals.add(title)
        clock.advance(timedelta(1))
    newest = muse.store.backups.all()[0]
    for path in (home / "plans.json", home / "spare/plans.json", home / newest.path / "plans.json"):
        path.write_text("{")
    line("restore")
    assert [goal.title for goal in muse.goals.list()] == ["one"]
    assert muse.goals.add("four").id == "goal-4"


def test_a_deleted_file_is_noticed_and_brought_back(muse, line, home):
    muse.goals.add("bike")
    (home / "plans.json").unlink()
    for typed in ("goals", "goal boat"):
        with pytest.raises(StoreError, match=r"is missing.*muse restore"):
            line(typed)
    assert not line("doctor")["ok"]
    line("restore")
    assert muse.goals.get(1).title == "bike"


def test_a_newer_format_is_refused_untouched(muse, line, home):
    muse.goals.add("one")
    muse.goals.add("two")
    path = home / "plans.json"
    path.write_bytes(newer := path.read_bytes().replace(b'"format":%d' % FORMAT, b'"format":99'))
    for typed in ("goals", "goal more", "restore"):
        with pytest.raises(StoreError, match="newer Muse"):
            line(typed)
    assert path.read_bytes() == newer


def test_one_backup_a_day_is_taken_and_fourteen_are_kept(muse, clock):
    for day in range(17):
        muse.goals.add(f"morning {day}")
        muse.goals.add(f"evening {day}")
        clock.advance(timedelta(1))
    days = [backup.day for backup in muse.store.backups.all()]
    assert days == [clock.today() - timedelta(n) for n in range(1, 15)]


@pytest.mark.parametrize("damage", ["empty", "a wrong type"])
def test_the_last_good_copy_of_a_damaged_area_never_ages_out(muse, line, home, clock, damage):
    muse.goals.add("bike")
    muse.notes.add("Lin", "hello")
    (home / "plans.json").write_bytes(DAMAGE[damage]((home / "plans.json").read_bytes()))
    remove(home / "spare")
    for day in range(16):
        clock.advance(timedelta(1))
        muse.notes.add("Lin", f"day {day}")
    line("restore")
    assert muse.goals.get(1).title == "bike"


def test_doctor_names_a_damaged_backup_and_an_emptied_one_is_never_restored(muse, line, home):
    muse.goals.add("one")
    muse.goals.add("two")
    (home / "backups/7-2026-13-45-stray").mkdir()
    (backup,) = line("backups")
    (home / backup["path"] / "plans.json").write_text("{")
    assert [check["name"] for check in line("doctor")["checks"] if not check["ok"]] == ["backups"]
    (home / backup["path"] / "plans.json").unlink()
    for typed in ("restore", f"restore {backup['name']}"):
        with pytest.raises(MuseError, match=r"no good backup|holds no files"):
            line(typed)
    assert len(line("goals")) == 2


def test_a_named_backup_brings_back_its_day_and_the_restore_can_be_reversed(muse, line, clock):
    muse.goals.add("old")
    clock.advance(timedelta(1))
    muse.goals.add("new")
    muse.notes.add("Lin", "new too")
    line(f"restore {line('backups')[0]['name']}")
    assert ([goal.title for goal in muse.goals.list()], len(muse.notes)) == (["old"], 0)
    with pytest.raises(MuseError, match="restore"):
        muse.undo()
    before_restore = line("backups")[0]["name"]
    assert muse.goals.add("newer").id == "goal-3"
    line(f"restore {before_restore}")
    assert ([goal.title for goal in muse.goals.list()], len(muse.notes)) == (["new", "old"], 1)


@pytest.mark.parametrize("forgotten_first", [False, True])
@pytest.mark.parametrize(
    ("make", "change", "reference"),
    [
        ("goal zebracorn", "edit goal-1 --title renamed", "goal-1"),
        ("article piece --content zebracorn", "edit feed-1 --content rewritten", "feed-1"),
        ("wechat note Lin zebracorn", "edit #1 --text reworded", "#1"),
        ("wechat note Zebracorn zebracorn", "wechat draft Zebracorn zebracorn", "zebracorn"),
    ],
)
def test_what_is_purged_is_gone_from_every_file(muse, line, home, clock, make, change, reference, forgotten_first):
    line(make)
    clock.advance(timedelta(1))
    line("idea innocent")
    line("search zebracorn")
    line(change)
    if forgotten_first:
        line(f"forget {reference}")
    assert len(holders(home, "zebracorn")) > 1
    line(f"forget {reference} --purge")
    assert holders(home, "zebracorn") + holders(home, "Zebracorn") == []
    assert line("search zebracorn") == []
    assert Companion.open(home).ideas.get(1).title == "innocent"
    assert line("doctor")["ok"]


@pytest.mark.parametrize("reference", ["1", "bike", "bik", "goal-9"])
def test_purge_takes_only_an_exact_id_or_name(line, reference):
    line("goal bike")
    with pytest.raises(MuseError, match="exact id"):
        line(f"forget {reference} --purge")
    assert len(line("goals")) == 1


def test_a_purge_takes_the_proposals_that_quote_the_record(muse, line, home):
    lin = muse.people.add("Lin")
    muse.review.propose("note", "zebracorn", "add_note", {"name": lin.id, "text": "zebracorn"}, key="k", about=[lin.id])
    line("wechat forget Lin --purge")
    assert holders(home, "zebracorn") == []


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data.replace(b'["1"]', b'["one"]')])
def test_a_purge_takes_a_damaged_history_entry_that_may_quote_the_record(muse, line, home, damage):
    line("goal zebracorn")
    line("goal innocent")
    path = muse.store.history.path(1)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(MuseError, match=r"damaged|no change 1"):
        line("undo 1")
    line("forget goal-1 --purge")
    assert holders(home, "zebracorn") == []
    assert line("undo")["id"] == 2


def test_the_id_of_a_purged_change_is_not_given_out_again(line):
    line("goal one")
    line("goal two")
    line("forget goal-2 --purge")
    line("forget goal-1 --purge")
    line("goal three")
    assert [change["id"] for change in line("history")] == [3]


def test_purging_a_person_spares_a_note_that_was_moved_to_someone_else(line):
    for typed in ("wechat note Lin keep", "wechat note Kai hi", "forget #1", "undo", "edit #1 --contact Kai"):
        line(typed)
    line("wechat forget Lin --purge")
    assert line("show #1")["contact"] == "Kai"


def test_a_restore_does_not_have_a_reminder_said_again(muse, line, clock):
    muse.reminders.add("rent", due="+2h")
    clock.advance(timedelta(1))
    assert len(line("due")) == 1
    line("restore 1")
    assert line("due") == []
    assert muse.reminders.get(1).status == "delivered"
