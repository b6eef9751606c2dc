"""`muse watch`, as real processes."""

import subprocess

import pytest

from tests.conftest import MUSE

from .conftest import SECRET

MONDAY = "2026-11-16T09:00:30+08:00"


@pytest.fixture
def start():
    started = []

    def start(*flags):
        started.append(subprocess.Popen([MUSE, "watch", *flags], stdout=subprocess.PIPE, text=True))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def test_a_weekly_reminder_reaches_the_receiver_once(muse, shell, receiver, start, monkeypatch):
    muse.reminders.add("take the bins out every Monday")
    shell("watch", "--once")
    assert receiver.messages == []
    monkeypatch.setenv("MUSE_NOW", MONDAY)
    watchers = [start(), start()]
    assert all("Watching" in watcher.stdout.readline() for watcher in watchers)
    assert receiver.called.wait(60)
    for watcher in watchers:
        watcher.terminate()
    assert [watcher.wait(60) for watcher in watchers] == [0, 0]
    shell("watch", "--once")
    assert receiver.messages == ["take the bins out"]
    assert [each["text"] for each in shell.json("due")] == ["take the bins out"]


def test_a_failed_send_is_retried_and_no_secret_is_shown_or_stored(muse, home, shell, receiver):
    muse.reminders.add("stretch")
    receiver.status = 503
    failed = shell("watch", "--once", status=1)
    assert "Could not notify target 1 (json://…) of reminder-1" in failed.stderr
    receiver.status = 200
    sent = shell("watch", "--once")
    assert receiver.messages == ["stretch"]
    assert SECRET not in failed.stdout + failed.stderr + sent.stdout + sent.stderr
    holding = [path.name for path in home.rglob("*") if path.is_file() and SECRET.encode() in path.read_bytes()]
    assert holding == ["config.toml"]


def test_a_watcher_that_dies_while_sending_loses_nothing(muse, shell, receiver, start):
    muse.reminders.add("stretch")
    receiver.gate.clear()
    watcher = start("--once")
    assert receiver.called.wait(60)
    watcher.kill()
    watcher.wait()
    receiver.gate.set()
    shell("watch", "--once")
    assert receiver.messages == ["stretch", "stretch"]


def test_a_test_notification_needs_a_place_to_go(shell, receivers):
    assert "notify.desktop" in shell("watch", "--test", status=1).stderr
    (receiver,) = receivers(1)
    assert [event["kind"] for event in shell.json("watch", "--test")] == ["sent"]
    assert len(receiver.messages) == 1
