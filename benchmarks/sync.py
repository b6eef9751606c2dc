"""Sync at the heavy size, against a throw-away PostgreSQL on this machine: `python -m benchmarks.sync`."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from tests.postgres import Postgres, Relay

from .stores import build, environment, open_home
from .terminal import MUSE, TimedProgram

_RUNS = 31
_missed: list[str] = []


def report(name: str, value: float, most: float, unit: str) -> None:
    """Print one figure beside its target."""
    print(f"{name:58}{value:7.2f}{unit:3} at most {most:g}{unit}", flush=True)
    if value > most:
        _missed.append(name)


def time_command(home: Path, *argv: str) -> float:
    """Seconds until `muse` has answered and ended."""
    started = time.perf_counter()
    subprocess.run([MUSE, *argv], env=environment(home), check=True, capture_output=True)
    return time.perf_counter() - started


def time_launch(home: Path) -> float:
    """Seconds until the dashboard shows its rows."""
    with TimedProgram([MUSE], environment(home)) as dashboard:
        return dashboard.wait_for("Aim", "Piece", "Pal") - dashboard.started


def compare_homes(measure: Callable[[Path], float], joined: Path, alone: Path) -> float:
    """The median ratio of runs that are made back to back."""
    ratios: list[float] = []
    for _ in range(_RUNS):
        measure(alone)  # the first run after a pause is slower
        baseline = measure(alone)
        ratios.append(measure(joined) / baseline)
        time_command(joined, "sync")  # lets the round that it started end
        time.sleep(0.5)
    return statistics.median(ratios)


def time_arrival(here: Path, there: Path) -> float:
    """The median seconds from a change under one open dashboard until another shows it."""
    muse, times = open_home(here), list[float]()
    with TimedProgram([MUSE], environment(here)) as ours, TimedProgram([MUSE], environment(there)) as theirs:
        for dashboard in (ours, theirs):
            dashboard.wait_for("Aim", "Piece", "Pal")
            dashboard.wait_until_quiet(3)
        for _ in range(5):
            muse.feed.update(muse.feed.list(limit=1)[0].id, title=(word := f"Piece{os.urandom(3).hex()}"))
            started = time.perf_counter()
            times.append(theirs.wait_for(word) - started)
            ours.wait_until_quiet(1)
    return statistics.median(times)


def measure(folder: Path, server: Postgres) -> None:
    """Print every figure."""
    first, second, alone, url = folder / "first", folder / "second", folder / "alone", server.create_database()
    build("heavy", first)
    shutil.copytree(first, alone)
    os.environ |= {"MUSE_SYNC_URL": url, "MUSE_SYNC_PASSPHRASE": "a passphrase to measure with"}
    report("The first upload", time_command(first, "sync", "join", "--name", "first"), 20, " s")
    report("A join", time_command(second, "sync", "join", "--name", "second"), 20, " s")
    with Relay(url) as relay:
        open_home(first).goals.add("Aim to count round trips")
        os.environ["MUSE_SYNC_URL"] = relay.url
        time_command(first, "sync")
        report("Round trips of a round with one change, with connecting", relay.round_trips, 10, "")
    for name, address in (("directly", url), ("through PgBouncer", server.start_pooler(url))):
        os.environ["MUSE_SYNC_URL"] = address
        report(f"A change on another open dashboard, {name}", time_arrival(first, second), 2, " s")
    for name, timed in (("`goal X`", lambda home: time_command(home, "goal", "X")), ("Launch", time_launch)):
        report(f"{name}, with sync against without", compare_homes(timed, first, alone), 1.1, "x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="muse-bench-") as scratch, Postgres(durable=True) as postgres:
        measure(Path(scratch), postgres)
    sys.exit(f"Missed: {'; '.join(_missed)}" if _missed else 0)
