"""Opening a home in an older format, and the first write that upgrades it."""

import json
import shutil
from datetime import timedelta
from itertools import count
from pathlib import Path

import pytest

from muse.core import Companion, StoreError
from muse.core.commands import quote, run_line
from muse.core.store import files, migrations
from muse.core.store.migrations import FORMAT, Migration
from muse.core.store.storage import area_path, list_areas
from tests.core.store.test_processes import DYING, start

FIXTURE = Path(__file__).parents[2] / "promises" / "format-1"
AREAS = list_areas(FIXTURE / "home")


@pytest.fixture
def old_home(home):
    copy_fixture(home)
    return home


@pytest.fixture
def marking_migration(monkeypatch):
    """A migration that adds `!` to each goal's title and criteria, so that missing it or running it twice shows."""

    def mark(goal):
        goal |= {name: f"{goal[name]}!" for name in ("title", "criteria") if name in goal}

    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, Migration(FORMAT, "plans", "goals", mark)])


def copy_fixture(home):
    shutil.rmtree(home, ignore_errors=True)
    shutil.copytree(FIXTURE / "home", home)
    home.chmod(0o700)


def read_areas(folder):
    return {area: area_path(folder, area).read_bytes() for area in list_areas(folder)}


def list_formats(folder):
    return {json.loads(data)["_meta"]["1"]["format"] for data in read_areas(folder).values()}


def list_upgrade_backups(home):
    return [read_areas(folder) for folder in home.glob("backups/*-upgrade")]


def test_reading_rewrites_nothing(old_home, muse, line):
    def read_files():
        found = (path for path in old_home.rglob("*") if path.is_file() and path.name != "lock")
        return {path: path.read_bytes() for path in found if "cache" not in path.parts}

    before = read_files()
    for typed in ("today", "goals", "review", "history", "doctor", "search bike", "wechat brief Lin", "mind", "export"):
        line(typed)
    with muse.store.rehearsal():
        line("goal only a preview")
    assert read_files() == before


@pytest.mark.parametrize("typed", ["goal bike", "undo", "restore 1", "forget goal-9 --purge", "mind remember rain"])
def test_the_first_write_backs_up_and_migrates_every_area(old_home, line, typed):
    line(typed)
    assert (list_areas(old_home), list_formats(old_home)) == (AREAS, {FORMAT})
    assert list_formats(old_home / "spare") == {FORMAT}
    newest = line("backups")[0]
    assert newest["reason"] == ("restore" if "restore" in typed else "upgrade")
    backup, original = read_areas(Path(newest["path"])), read_areas(FIXTURE / "home")
    assert [area for area in AREAS if backup[area] != original[area]] == ["plans"] * ("purge" in typed)
    line("goal later")
    assert len(line("backups")) == 2
    assert line("doctor")["ok"]


def test_a_first_write_that_starts_a_new_area_migrates_the_others(old_home, line):
    (old_home / "people.json").unlink()
    line("wechat note Lin hello")
    assert list_formats(old_home) == {FORMAT}


def test_a_kill_at_each_step_of_the_upgrade_leaves_one_format(home):
    outcomes = []
    for step in count(1, 4):
        copy_fixture(home)
        status = start(DYING, step).wait()
        written = f"n{step}" in [goal.title for goal in Companion.open(home).goals.list()]
        assert list_formats(home) == {FORMAT if written else 1}
        assert list_upgrade_backups(home) in ([[read_areas(FIXTURE / "home")]] + [[]] * (not written))
        outcomes.append(written)
        if status == 0:
            break
    assert outcomes == sorted(outcomes)
    assert outcomes.count(False) > 1 < outcomes.count(True)


def test_an_upgrade_that_keeps_failing_pushes_no_backup_out(old_home, line, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(files, "commit", refuse)
        for _ in range(3):
            with pytest.raises(StoreError, match="Nothing was changed"):
                line("goal bike")
    assert list_formats(old_home) == {1}
    line("goal bike")
    assert list_formats(old_home) == {FORMAT}
    assert [backup["reason"] for backup in line("backups")] == ["upgrade", "daily"]


def test_a_damaged_area_is_left_alone_and_migrated_when_it_is_restored(old_home, line):
    (old_home / "people.json").write_text("{")
    line("goal bike")
    assert (old_home / "people.json").read_text() == "{"
    line("restore")
    assert list_formats(old_home) == {FORMAT}


def test_an_area_is_migrated_once_whichever_is_written_first(old_home, marking_migration, line, clock):
    for typed in ("today", "wechat note Lin hello", "goal bike", "idea boat"):
        line(typed)
        assert Companion.open(old_home).goals.get(9).title == "Frozen in time!"
        clock.advance(timedelta(1))
    assert line("show bike")["title"] == "bike"


@pytest.mark.parametrize("source", ["spare", "backups/0002-2026-11-10-daily"])
def test_a_spare_and_a_backup_are_migrated(old_home, marking_migration, line, source):
    (old_home / source).mkdir()
    shutil.copy(old_home / "plans.json", old_home / source)
    (old_home / "plans.json").write_text("{")
    assert line("restore")["sources"] == {"plans": Path(source).name}
    assert line("show goal-9")["title"] == "Frozen in time!"


def test_history_images_are_migrated(old_home, marking_migration, line):
    assert line("show goal-9")["criteria"] == "It opens!"
    line("undo 30")
    assert line("show goal-9")["criteria"] == "!"
    line("redo")
    assert line("show goal-9")["criteria"] == "It opens!"


def test_a_removed_record_in_history_is_migrated(old_home, marking_migration, line):
    plans, entry = (json.loads((old_home / name).read_bytes()) for name in ("plans.json", "history/00000030.json"))
    entry["change"] |= {"id": 31, "summary": "forget goal-9 Frozen in time"}
    entry["edits"] = [{"area": "plans", "table": "goals", "removed": {"9": plans["goals"].pop("9")}}]
    (old_home / "plans.json").write_text(json.dumps(plans))
    (old_home / "history/00000031.json").write_text(json.dumps(entry))
    line("undo")
    assert line("show goal-9")["title"] == "Frozen in time!"


def test_an_export_is_migrated_from_its_own_format(marking_migration, line, tmp_path):
    line(f"import {quote(str(FIXTURE / 'export.json'))}")
    line(f"export {quote(str(tmp_path / 'again.json'))}")
    other = Companion.open(tmp_path / "other")
    run_line(other, f"import {quote(str(tmp_path / 'again.json'))}")
    assert line("show goal-9")["title"] == other.goals.get(9).title == "Frozen in time!"


def test_a_record_that_a_migration_cannot_read_is_reported_as_damage(old_home, marking_migration, line):
    plans = json.loads((old_home / "plans.json").read_bytes())
    plans["goals"]["9"] = "no record"
    (old_home / "plans.json").write_text(text := json.dumps(plans))
    for typed in ("goals", "idea another table"):
        with pytest.raises(StoreError, match=r"plans\.json is damaged"):
            line(typed)
    assert (old_home / "plans.json").read_text() == text


def test_old_history_reads_as_it_did(old_home, line):
    stored = [json.loads(path.read_bytes())["change"] for path in sorted(old_home.glob("history/*"), reverse=True)]
    fields = ("id", "actor", "summary", "reverts")
    assert [[each[name] for name in fields] for each in line("history")] == [
        [each[name] for name in fields] for each in stored
    ]


def test_an_undo_made_in_format_1_can_be_redone(old_home, line):
    plans, entry = (json.loads((old_home / name).read_bytes()) for name in ("plans.json", "history/00000030.json"))
    del plans["goals"]["9"]["criteria"]
    entry["change"] |= {"id": 31, "summary": "undo edit goal-9 Frozen in time", "reverts": 30}
    (edits,) = entry["edits"]
    edits["changed"], edits["after"] = edits["after"], edits["changed"]
    (old_home / "plans.json").write_text(json.dumps(plans))
    (old_home / "history/00000031.json").write_text(json.dumps(entry))
    line("redo")
    assert line("show goal-9")["criteria"] == "It opens"
    assert line("history")[0]["summary"] == "redo edit goal-9 Frozen in time"


def test_migrations_are_in_order_and_name_real_tables(muse):
    places = {(kind.stored_as.area, kind.stored_as.table) for kind in muse.store.kinds()}
    formats = [each.to_format for each in migrations.MIGRATIONS]
    assert formats == sorted(formats)
    assert set(formats) <= set(range(2, FORMAT + 1))
    assert {(each.area, each.table) for each in migrations.MIGRATIONS} - places == {(migrations.HISTORY,) * 2}
