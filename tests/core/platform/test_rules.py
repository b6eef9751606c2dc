"""The rules of macOS and Windows, each patched in on the system that runs the tests."""

import errno
import fcntl
import os
import shutil
import subprocess
from datetime import UTC, date, datetime
from pathlib import Path
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest

from muse.core import StoreError, platform
from muse.core.mind.wakes.agent_process import run_agent
from muse.tui.external import edit_text
from muse.tui.paste import dropped_file
from tests.conftest import MUSE

F_FULLFSYNC = 51


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(platform, "sys", SimpleNamespace(platform="win32"))


@pytest.fixture
def pathext(windows, monkeypatch, tmp_path):
    """Makes a `.cmd` program, which only a search that knows the suffix finds."""
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: which(name) or which(f"{name}.cmd"))
    (folder := tmp_path / "Program Files").mkdir()
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")

    def make(name, script):
        (folder / f"{name}.cmd").write_text(f"#!/bin/sh\n{script}\n")
        (folder / f"{name}.cmd").chmod(0o700)
        return folder / f"{name}.cmd"

    return make


@pytest.mark.parametrize("supported", [True, False])
def test_macos_flushes_the_drive_and_uses_fsync_only_where_it_cannot(muse, monkeypatch, supported):
    full, plain = [], []

    def full_sync(descriptor, command):
        full.append(command)
        if not supported:
            raise OSError(errno.ENOTSUP, "Operation not supported")

    monkeypatch.setattr(platform, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", F_FULLFSYNC, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", full_sync)
    monkeypatch.setattr(os, "fsync", plain.append)
    muse.goals.add("bike")
    assert set(full) == {F_FULLFSYNC}
    assert len(plain) == (0 if supported else len(full))


def test_windows_never_opens_a_folder_to_flush_it(muse, windows, monkeypatch):
    real = os.open

    def open_files_only(path, *arguments):
        assert not os.path.isdir(path)
        return real(path, *arguments)

    monkeypatch.setattr(os, "open", open_files_only)
    assert muse.goals.add("bike").id == "goal-1"


@pytest.mark.parametrize("refusals", [3, 1000])
def test_a_write_waits_a_moment_for_a_reader_but_not_for_ever(muse, home, windows, monkeypatch, refusals):
    left, waits = {}, []

    def while_open(call):
        def change(*paths, **options):
            target = Path(paths[-1])
            left[target] = left.get(target, refusals) - 1
            if target.name == "plans.json" and target.exists() and left[target] >= 0:
                raise PermissionError(errno.EACCES, "Access is denied", str(target))
            return call(*paths, **options)

        return change

    muse.goals.add("boat")
    with monkeypatch.context() as patch:
        patch.setattr(platform, "time", SimpleNamespace(sleep=waits.append))
        patch.setattr(os, "replace", while_open(os.replace))
        patch.setattr(os, "unlink", while_open(os.unlink))
        if refusals == 3:
            muse.goals.add("bike")
            assert b"bike" in (home / "spare/plans.json").read_bytes()
        else:
            with pytest.raises(StoreError, match="The change is made"):
                muse.goals.add("bike")
    assert 0 < sum(waits) < 2
    assert len(muse.goals.list()) == 2


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        (r"C:\Users\lin\agent.exe --quiet", (r"C:\Users\lin\agent.exe", "--quiet")),
        (r"C:\Users\O'Neil\agent.exe", (r"C:\Users\O'Neil\agent.exe",)),
        (r'"C:\Program Files\agent.exe" -p', (r"C:\Program Files\agent.exe", "-p")),
        (r'"C:\new\tool.exe"', (r"C:\new\tool.exe",)),
        (r'["C:\Users\lin\agent.exe", "-p"]', (r"C:\Users\lin\agent.exe", "-p")),
        (r'["C:\\new\\tool.exe"]', (r"C:\new\tool.exe",)),
        (r"['C:\new\tool.exe']", (r"C:\new\tool.exe",)),
    ],
)
def test_a_windows_path_keeps_its_backslashes_as_the_agent(muse, windows, typed, command):
    muse.configure("mind.command", typed)
    assert muse.settings.mind.command == command


def test_an_agent_that_is_a_cmd_file_is_found(muse, pathext):
    pathext("my-agent", "echo woke")
    muse.configure("mind.command", "my-agent")
    run = run_agent(muse.mind(), muse.config_path, "impulse").run
    assert (run.status, run.summary) == ("succeeded", "woke")


@pytest.mark.parametrize("spelling", ['"{path}" --wait', "{path}", "my-editor --wait"])
def test_an_editor_runs_quoted_bare_or_as_a_cmd_file(pathext, monkeypatch, spelling):
    path = pathext("my-editor", 'for last; do :; done; printf "edited\\r\\n" > "$last"')
    monkeypatch.setenv("EDITOR", spelling.format(path=path))
    assert edit_text("before") == "edited"


def test_a_dropped_windows_path_keeps_its_backslashes(windows, tmp_path):
    (path := tmp_path / r"share\\my contacts.vcf").touch()
    assert dropped_file(f'"{path}"') == path


def test_windows_has_a_named_zone_that_knows_days_before_1970(windows, monkeypatch):
    monkeypatch.setattr("tzlocal.get_localzone", lambda: ZoneInfo("Asia/Tokyo"))
    assert platform.from_timestamp(-86_400 * 365) == datetime(1969, 1, 1, tzinfo=UTC)
    assert datetime(1958, 3, 1, 20, tzinfo=UTC).astimezone(platform.read_system_zone()).date() == date(1958, 3, 2)


def test_piped_output_is_utf8_whatever_the_code_page(muse):
    muse.goals.add("学大提琴")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    for arguments in (["goals"], ["show", "没有"]):
        done = subprocess.run([MUSE, *arguments], env=environment, capture_output=True)
        assert any(word in (done.stdout + done.stderr).decode() for word in ("学大提琴", "没有"))


@pytest.mark.parametrize("flags", [["--once"], []])
def test_watch_says_that_a_bare_path_lacks_the_agent_and_exits_with_1(muse, tmp_path, flags):
    muse.configure("mind.command", "my-agent")
    muse.configure("mind.run_every_minutes", "30")
    environment = os.environ | {"PATH": str(tmp_path)}
    done = subprocess.run([MUSE, "watch", *flags], env=environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "“my-agent” was not found" in done.stderr) == (1, True)
