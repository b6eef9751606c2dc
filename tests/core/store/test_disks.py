"""Homes with links in them, and disks that fail in mid-commit."""

import errno
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from muse.core import Companion, StoreError
from muse.core.commands import run_line
from tests.conftest import MUSE
from tests.core.store.test_damage import holders


def test_a_linked_file_is_written_through_its_link(muse, home, tmp_path):
    muse.goals.add("zebracorn")
    (home / "plans.json").symlink_to((home / "plans.json").rename(tmp_path / "synced.json"))
    muse.goals.add("innocent")
    muse.forget("goal-1", purge=True)
    assert holders(tmp_path, "zebracorn") == []
    assert "innocent" in (tmp_path / "synced.json").read_text()


def test_a_purge_names_a_linked_cache_and_deletes_nothing_behind_it(muse, home, tmp_path):
    muse.goals.add("one")
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (elsewhere / "someone else's").touch()
    (home / "cache").symlink_to(elsewhere)
    assert str(elsewhere) in run_line(muse, "forget goal-1 --purge").say
    assert (elsewhere / "someone else's").exists()


def test_folders_may_be_on_another_disk(muse, home, tmp_path, monkeypatch):
    other, replace = tmp_path / "other", os.replace

    def within_one_disk(source, target):
        if len({Path(path).resolve().is_relative_to(other) for path in (source, target)}) > 1:
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        replace(source, target)

    monkeypatch.setattr(os, "replace", within_one_disk)
    home.mkdir()
    for name in ("backups", "history", "spare"):
        (other / name).mkdir(parents=True)
        (home / name).symlink_to(other / name)
    muse.goals.add("zebracorn")
    muse.goals.add("innocent")
    assert len(holders(other, "zebracorn")) == 3
    muse.forget("goal-1", purge=True)
    assert holders(tmp_path, "zebracorn") == []
    assert muse.undo().id == 2


@pytest.mark.parametrize("folder", [".", "history"])
def test_a_read_only_folder_refuses_a_change_whole_and_is_still_read(muse, home, folder):
    # Root ignores permissions unless it gives that up.
    as_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if as_user and (not shutil.which("setpriv") or subprocess.run([*as_user, "true"]).returncode):
        pytest.skip("root cannot be made to heed permissions here")
    muse.goals.add("one")
    muse.goals.add("two")
    (home / folder).chmod(0o500)
    writing, reading = (
        subprocess.run([*as_user, MUSE, *argv], capture_output=True, text=True) for argv in (["goal", "x"], ["goals"])
    )
    (home / folder).chmod(0o700)
    assert f"{(home / folder).resolve()}: Permission denied. Nothing was changed" in writing.stderr
    assert (reading.returncode, len(reading.stdout.splitlines()), len(muse.goals.list())) == (0, 2, 2)


@pytest.mark.parametrize("fault", [OSError(errno.EIO, "Input/output error"), KeyboardInterrupt()])
def test_a_fault_at_each_step_leaves_all_or_nothing_and_says_which(muse, home, monkeypatch, fault):
    left, outcomes = [0], set()

    def failing(call):
        def step(*arguments):
            left[0] -= 1
            if not left[0]:
                raise fault
            return call(*arguments)

        return step

    monkeypatch.setattr(os, "fsync", failing(lambda descriptor: None))
    monkeypatch.setattr(os, "replace", failing(os.replace))
    for step in range(1, 20):
        left[0], said = step, "is made"
        try:
            with muse.store.change("both"):
                muse.goals.add(f"n{step}")
                muse.notes.add("Lin", f"n{step}")
        except (StoreError, KeyboardInterrupt) as error:
            said = str(error)
        left[0] = 0
        for reader in (muse, Companion.open(home)):
            titles = {goal.title for goal in reader.goals.list()}
            assert titles == {note.text for note in reader.notes.list()}
            assert not said or ("is made" in said) == (f"n{step}" in titles)
        outcomes.add(f"n{step}" in titles)
    assert outcomes == {True, False}


@pytest.mark.parametrize("swept", [False, True])
def test_bodies_flushed_ahead_are_used_or_cleared(muse, swept):
    with muse.store.bodies.prewrite(["words", "never used"]):
        if swept:
            assert muse.store.bodies.sweep() == 2
        muse.feed.add("piece", "words")
    assert muse.feed.get(1).content == "words"
    assert len(muse.store.bodies.names()) == 1
