"""What other programs and hand edits do to a home: stray copies, files that go back in time, senseless records."""

import json
from datetime import timedelta

import pytest

from muse.core import Companion, StoreError
from muse.core.commands import run_line
from muse.core.exchange.exporting import export_text


def complaints(line):
    return " ".join(check["detail"] for check in line("doctor")["checks"] if not check["ok"])


def titles(muse):
    return {goal.title for goal in muse.goals.list()}


def edit_by_hand(path, table, key, **fields):
    content = json.loads(path.read_bytes())
    content[table][key] |= fields
    path.write_text(json.dumps(content, indent=2))


@pytest.mark.parametrize(
    "name",
    [
        "mind/companion (conflicted copy).json",
        "mind/._companion.json",
        "mind/companion.sync-conflict-20261110-093000-K7.json",
        "mind/companion 2.json",
        "mind/companion-LAPTOP.json",
        "mind/companion.json~",
        "spare/mind/companion (1).json",
        "people 的冲突副本.json",
        ".plans.json.swp",
        "history/00000001 (1).json",
        "mind copy/companion.json",
    ],
)
def test_a_stray_copy_stops_nothing_and_is_named_by_doctor_and_a_purge(muse, line, home, clock, name):
    line("wechat note Lin hello")
    line("mind remember the safe is behind the clock")
    (stray := home / name).parent.mkdir(exist_ok=True)
    stray.write_bytes((home / "mind/companion.json").read_bytes())
    named = name.removesuffix("/companion.json")
    clock.advance(timedelta(1))
    line("goal takes a backup")
    assert named in complaints(line)
    assert "mind/companion" in json.loads(export_text(muse))["areas"]
    assert named in run_line(muse, "forget memory-1 --purge").say
    stray.unlink()
    line("wechat forget Lin --purge")


def test_a_stray_copy_that_reached_the_spares_and_backups_is_no_missing_mind(muse, line, home):
    line("goal one")
    line("wechat note Lin hello")
    for folder in muse.store.backups.folders():
        (folder / "mind").mkdir()
        (folder / "mind/._companion.json").write_bytes(b"\0\5\26\7")
    assert "missing" not in complaints(line)
    assert run_line(muse, "wechat forget Lin --purge").say.count("._companion.json") == 2


def test_exports_and_listed_minds_in_the_home_are_not_stray(muse, line, home):
    muse.configure("tenants", "companion-two")
    run_line(muse.for_mind("companion-two"), "mind remember a second mind")
    line(f"export {home / 'muse.json'}")
    (home / "mind/.DS_Store").touch()
    assert complaints(line) == ""


@pytest.fixture
def rolled_back(muse, home):
    muse.goals.add("old")
    old = (home / "plans.json").read_bytes()
    muse.goals.add("newer")
    (home / "plans.json").write_bytes(old)


def test_restore_brings_back_the_newer_spare_of_a_file_that_went_back_in_time(muse, line, rolled_back):
    muse.notes.add("Lin", "another area")
    assert "back in time" in complaints(line)
    assert "back in time" in muse.today().problems[0]
    line("restore")
    assert (titles(muse), len(muse.notes), complaints(line)) == ({"old", "newer"}, 1, "")


def test_going_on_with_an_older_file_keeps_the_newer_one_and_reuses_no_id(muse, line, rolled_back):
    assert muse.goals.add("since").id == "goal-3"
    muse.goals.add("and again")
    backup = muse.store.backups.all()[0]
    assert f"muse restore {backup.id}" in complaints(line)
    line(f"restore {backup.id}")
    assert (titles(muse), complaints(line), muse.goals.add("last").id) == ({"old", "newer"}, "", "goal-5")


def test_a_purge_reaches_the_newer_copy_too(muse, line, home, rolled_back):
    line("forget goal-1 --purge")
    assert not [path for path in home.rglob("*.json") if b'"old"' in path.read_bytes()]
    line(f"restore {muse.store.backups.all()[0].id}")
    assert titles(muse) == {"newer"}


def test_a_file_that_only_lacks_an_edit_is_noticed(muse, line, home):
    muse.goals.add("one")
    old = (home / "plans.json").read_bytes()
    line("done goal-1")
    (home / "plans.json").write_bytes(old)
    assert "back in time" in complaints(line)


def test_an_old_spare_or_a_sensible_hand_edit_is_no_rollback(muse, line, home):
    muse.goals.add("one")
    old = (home / "spare/plans.json").read_bytes()
    muse.goals.add("two")
    edit_by_hand(home / "plans.json", "goals", "1", title="uno")
    assert complaints(line) == ""
    (home / "spare/plans.json").write_bytes(old)  # as after a kill between the two writes
    assert (complaints(line), titles(muse)) == ("", {"uno", "two"})


@pytest.mark.parametrize(
    ("area", "table", "fields", "named"),
    [
        ("people", "people", {"birthday": "12 April"}, "person-1"),
        ("people", "people", {"birthday": "1990-02-30"}, "person-1"),
        ("people", "people", {"name": "kai"}, "person-2 has the same name"),
        ("people", "people", {"every": -3}, "person-1"),
        ("people", "notes", {"person_id": "person-9"}, "note 1 needs person-9"),
        ("people", "dates", {"on": "June"}, "date-1"),
        ("plans", "goals", {"progress": 140}, "goal-1"),
        ("plans", "reminders", {"every": "now and then"}, "reminder-1"),
        ("plans", "reminders", {"due": "2026-12-01T09:00:00"}, "reminder-1"),
    ],
)
def test_doctor_names_a_senseless_record(muse, line, home, area, table, fields, named):
    for typed in ("wechat note Lin hi", "wechat note Kai hi", "wechat date Lin --what wedding --on 06-20", "goal bike"):
        line(typed)
    muse.reminders.add("rent", due="+2h")
    edit_by_hand(home / f"{area}.json", table, "1", **fields)
    assert named in complaints(line)


def test_a_senseless_birthday_faults_nothing_and_can_be_corrected(muse, line, home):
    line("wechat note Lin hi")
    edit_by_hand(home / "people.json", "people", "1", birthday="12 April")
    for typed in ("today", "agenda", "wechat brief Lin", "wechat contacts", "wechat person Lin --birthday 04-12"):
        line(typed)
    assert complaints(line) == ""


def test_a_record_under_another_key_is_named_and_no_change_lands_on_the_wrong_one(muse, line, home):
    muse.goals.add("boat")
    muse.goals.add("bike")
    edit_by_hand(home / "plans.json", "goals", "1", id="goal-2")
    assert "under the key 1 has the id 'goal-2'" in complaints(line)
    with pytest.raises(StoreError, match="goal-2"):
        line("done boat")
    line("restore")
    assert titles(Companion.open(home)) == {"boat", "bike"}
