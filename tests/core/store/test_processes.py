"""Real processes on one home: racing, killed, and out of space."""

import json
import os
import random
import resource
import signal
import subprocess
import sys
import time

import pytest

from muse.core import Companion
from tests.conftest import MUSE

WRITER = """
import sys
from muse.core import Companion
muse = Companion.open()
for n in range(int(sys.argv[2])):
    with muse.store.change("both"):
        muse.goals.add(f"{sys.argv[1]}x{n}")
        muse.notes.add("Lin", f"{sys.argv[1]}x{n}")
    print(f"{sys.argv[1]}x{n}", flush=True)
"""
# Dies just before its Nth call that touches the disk's names or flushes it.
DYING = """
import os, sys
from muse.core import Companion
muse, left = Companion.open(), [int(sys.argv[1])]
def counted(call):
    def step(*arguments, **options):
        left[0] -= 1
        if not left[0]:
            os._exit(9)
        return call(*arguments, **options)
    return step
os.fsync, os.replace, os.unlink = map(counted, (os.fsync, os.replace, os.unlink))
with muse.store.change("three"):
    muse.goals.add(f"n{sys.argv[1]}")
    muse.notes.add("Lin", f"n{sys.argv[1]}")
    muse.feed.add(f"n{sys.argv[1]}", "words")
"""


def start(script, *argv):
    return subprocess.Popen([sys.executable, "-c", script, *map(str, argv)], stdout=subprocess.PIPE, text=True)


def written(home):
    muse = Companion.open(home)
    goals, notes = [goal.title for goal in muse.goals.list()], [note.text for note in muse.notes.list()]
    assert sorted(goals) == sorted(notes), "a change was half made"
    return goals


def test_eight_writers_at_once_lose_nothing(home):
    writers = [start(WRITER, f"w{n}", 20) for n in range(8)]
    acknowledged = [word for writer in writers for word in writer.communicate()[0].split()]
    assert len(acknowledged) == 160
    assert sorted(written(home)) == sorted(acknowledged)


def test_kills_at_random_moments_tear_and_lose_nothing(home):
    dice, acknowledged = random.Random(3), set()
    for round_ in range(8):
        writers = [start(WRITER, f"r{round_}w{n}", 10_000) for n in range(2)]
        acknowledged |= {writer.stdout.readline().strip() for writer in writers}
        time.sleep(dice.uniform(0, 0.03))
        for writer in writers:
            writer.send_signal(signal.SIGKILL)
        acknowledged |= {word for writer in writers for word in writer.communicate()[0].split()}
        assert acknowledged <= set(written(home))


def test_a_kill_at_each_step_of_a_commit_leaves_all_or_nothing(home, line):
    outcomes = []
    for step in range(1, 80):
        status = start(DYING, step).wait()
        goals = written(home)
        muse = Companion.open(home)
        assert sorted(muse.feed.get(article.id).title for article in muse.feed.list()) == sorted(goals)
        assert len(muse.history()) == len(goals)
        outcomes.append(f"n{step}" in goals)
        if status == 0:
            break
    assert (outcomes[0], outcomes[-2], outcomes[-1], status) == (False, True, True, 0)
    assert line("doctor")["ok"]


def test_eight_racing_due_commands_say_each_reminder_once(muse):
    ids = [muse.reminders.add(f"errand {n}").id for n in range(5)]
    racers = [subprocess.Popen([MUSE, "due", "--json"], stdout=subprocess.PIPE) for _ in range(8)]
    assert sorted(each["id"] for racer in racers for each in json.loads(racer.communicate()[0])) == ids


def test_a_disk_that_refuses_the_write_is_a_clear_error_and_loses_nothing(muse, home):
    muse.notes.add("Lin", "kept")
    muse.notes.add("Lin", "kept too")
    before = (home / "people.json").read_bytes()
    done = subprocess.run(
        [MUSE, "wechat", "note", "Lin", "long " * 2000],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert "Nothing was changed" in done.stderr
    assert (home / "people.json").read_bytes() == before
    assert list((home / "pending").iterdir()) == []


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=256k", "tmpfs", disk], capture_output=True).returncode:
        pytest.skip("mounting a small disk needs root")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_full_and_then_read_only_disk_lose_nothing(small_disk, shell):
    env = {"MUSE_HOME": str(small_disk / "home")}
    shell("goal", "kept", **env)
    with pytest.raises(OSError), open(small_disk / "filler", "wb") as filler:
        filler.write(bytes(300_000))
    assert "No space left" in shell("goal", "refused", status=1, **env).stderr
    os.unlink(small_disk / "filler")
    shell("goal", "later", **env)
    subprocess.run(["mount", "-o", "remount,ro", small_disk], check=True)
    assert "Read-only" in shell("goal", "refused", status=1, **env).stderr
    assert [goal["title"] for goal in shell.json("goals", **env)] == ["later", "kept"]
