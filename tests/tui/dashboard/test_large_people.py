"""A large People file is saved and read again on another thread, while the dashboard answers keys."""

import errno
import threading

import pytest

from muse.core import Companion
from muse.core.store import files, storage
from muse.tui import people_worker

NAMES = ["Ana", "Bo", "Cy", "Di"]


@pytest.fixture
def large(muse, monkeypatch):
    """Four quiet people, in a file that counts as large."""
    monkeypatch.setattr(people_worker, "LARGE_BYTES", 0)
    for number, name in enumerate(NAMES):
        muse.notes.add(name, "Met at the market", at=f"-{400 - number}d")
    muse.goals.add("Swim")
    return muse


class Disk:
    """Holds the commits of other threads until `go_on` is set, and can then refuse them."""

    def __init__(self, monkeypatch):
        self.go_on, self.is_full, self.threads, commit = threading.Event(), False, [], files.commit

        def commit_later(*arguments):
            self.threads.append(threading.current_thread())
            assert threading.current_thread() is threading.main_thread() or self.go_on.wait(30)
            if self.is_full:
                raise OSError(errno.ENOSPC, "No space left on device")
            commit(*arguments)

        monkeypatch.setattr(files, "commit", commit_later)


@pytest.fixture
def disk(large, monkeypatch):
    yield (disk := Disk(monkeypatch))
    disk.go_on.set()


def read_notes(muse):
    return [note.text for note in Companion.open(muse.home).notes.list()]


async def test_keys_work_while_a_note_is_saved_and_it_is_confirmed_only_then(large, dashboard, disk):
    async with dashboard(large) as ui:
        await ui.type("4nlikes walnuts\n")
        assert ui.app.screen is ui.app.dashboard and "Saving…" in ui.text
        await ui.press("j", "j")
        assert ui.app.dashboard.active.current.name == "Cy"
        assert not ui.toasts and "likes walnuts" not in read_notes(large)
        disk.go_on.set()
        await ui.finish()
        assert "Noted" in ui.toasts[0] and "Saving…" not in ui.text and read_notes(large).count("likes walnuts") == 1
        pane = ui.app.dashboard.active
        assert pane.current.name == "Cy" and [each.name for each in pane.items] == NAMES[1:]
        assert threading.main_thread() not in disk.threads


async def test_keys_work_during_a_purge_and_it_leaves_no_trace(large, dashboard, disk):
    async with dashboard(large) as ui:
        await ui.type("4/people forget Ana --purge\n")
        assert ui.app.screen is ui.app.dashboard and "Saving…" in ui.text
        await ui.press("j", "j")
        ui.app.poll_changes()
        assert ui.app.dashboard.active.current.name == "Cy" and not ui.toasts
        disk.go_on.set()
        await ui.finish()
        assert "Purged" in ui.toasts[0] and [each.name for each in ui.app.dashboard.active.items] == NAMES[1:]
        assert threading.main_thread() not in disk.threads
    assert not [path for path in large.home.rglob("*") if path.is_file() and b"Ana" in path.read_bytes()]


async def test_keys_typed_ahead_mean_what_they_would_slowly(large, dashboard, disk):
    disk.go_on.set()
    async with dashboard(large) as ui:
        await ui.press("4", "t", "t", "t", "u", "u")
        await ui.finish()
        assert [each.name for each in ui.app.dashboard.active.items] == NAMES[1:]
        assert len(large.history()) == len(NAMES) + 1 + 5


async def test_a_refusal_stays_in_its_form(large, dashboard, disk):
    async with dashboard(large) as ui:
        await ui.type("/wechat snooze Nobody\n")
        assert ui.app.recovery.typed == "/wechat snooze Nobody" and not disk.threads


@pytest.mark.parametrize("typed", ["4nlikes walnuts\n", "/wechat note Bo likes walnuts\n"])
async def test_text_comes_back_when_the_disk_refuses_it(large, dashboard, disk, typed):
    async with dashboard(large) as ui:
        await ui.type(typed)
        ui.app.poll_changes()
        assert ui.app.screen is ui.app.dashboard
        assert "likes walnuts" in next(large.store.cache.glob("unsaved-*.json")).read_text()
        disk.is_full = True
        disk.go_on.set()
        await ui.finish()
        assert "No space left" in ui.toasts[0] and "likes walnuts" in ui.app.recovery.typed
        assert len(large.notes) == len(NAMES)
        disk.is_full = False
        await ui.press("enter")
        await ui.finish()
        assert read_notes(large).count("likes walnuts") == 1 and not ui.app.recovery.typed


async def test_quitting_saves_the_change_without_a_question(large, dashboard, disk):
    disk.go_on.set()
    async with dashboard(large) as ui:
        await ui.type("4nlikes walnuts\nq")
        assert ui.app._exit and "likes walnuts" in read_notes(large)


async def test_other_areas_are_written_at_once(large, dashboard, disk):
    async with dashboard(large) as ui:
        await ui.press("d")
        assert not large.goals.list() and disk.threads == [threading.main_thread()]


async def test_another_programs_change_is_read_on_another_thread(large, dashboard, monkeypatch):
    async with dashboard(large) as ui:
        Companion.open(large.home, clock=large.clock).notes.add("Ana", "from the shell")
        go_on, threads, decode = threading.Event(), set(), storage.decode_table

        def decode_later(raw, kind, earlier):
            if kind.stored_as.area == "people":
                threads.add(threading.current_thread())
                assert go_on.wait(30)
            return decode(raw, kind, earlier)

        monkeypatch.setattr(storage, "decode_table", decode_later)
        await ui.press("4", "j")
        ui.app.poll_changes()
        await ui.press("j")
        pane = ui.app.dashboard.active
        assert pane.current.name == "Cy" and len(pane.items) == 4
        go_on.set()
        await ui.finish()
        assert [each.name for each in pane.items] == NAMES[1:] and threading.main_thread() not in threads


async def test_a_change_keeps_what_another_program_wrote_unseen(large, dashboard):
    async with dashboard(large) as ui:
        Companion.open(large.home, clock=large.clock).notes.add("Di", "from the shell")
        await ui.type("4nlikes walnuts\n")
        await ui.finish()
        assert read_notes(large)[:2] == ["likes walnuts", "from the shell"]


async def test_damage_shows_in_the_pane(large, dashboard):
    async with dashboard(large) as ui:
        (large.home / "people.json").write_text('{"people": ')
        await ui.until("cannot be read")
