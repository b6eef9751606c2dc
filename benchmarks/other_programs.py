"""dooit and Taskwarrior, where they are on `PATH`, holding a store's goals and reminders as their tasks."""

import json
import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from datetime import UTC, datetime, time, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .stores import open_home
from .terminal import TimedProgram
from .timing import IMPORT_TINYDB, STATIC_APP, compare, report_ratio, time_launch, time_process

_RUNS = 5
_MOST_DOOIT_TASKS = 5_000  # beyond this its launches would take minutes


class Task(NamedTuple):
    """A goal or a reminder, as far as the others can hold it."""

    text: str
    due: datetime
    is_open: bool


def measure_other_programs(home: Path) -> None:
    """Print their ratios to the baselines that Muse has. They have no targets."""
    for name, measure in (("task", _measure_taskwarrior), ("dooit", _measure_dooit)):
        if program := shutil.which(name):
            with tempfile.TemporaryDirectory() as folder:
                # Neither may read or write the user's own tasks and settings.
                env = {key: value for key, value in os.environ.items() if not key.startswith(("TASK", "XDG_"))}
                measure(program, _list_tasks(home), env | {"HOME": folder})
        else:
            print(f"  `{name}` is not installed")


def _list_tasks(home: Path) -> list[Task]:
    """They read the real clock, so each date is moved to lie as far ahead as it does for Muse."""
    muse = open_home(home)
    shift = timedelta((datetime.now(UTC) - muse.clock.utc()).days)
    goals = [
        Task(goal.title, datetime.combine(goal.deadline, time(), UTC) + shift, goal.status == "active")
        for goal in muse.goals.list(all=True)
        if goal.deadline
    ]
    return goals + [Task(each.text, each.due + shift, True) for each in muse.reminders.list()]


def _measure_taskwarrior(program: str, tasks: list[Task], env: dict[str, str]) -> None:
    Path(env["HOME"], ".taskrc").write_text("confirmation=off\n")
    Path(env["HOME"], ".task").mkdir()
    rows = [
        {"description": text, "due": f"{due:%Y%m%dT%H%M%SZ}", "status": "pending" if is_open else "completed"}
        for text, due, is_open in tasks
    ]
    run = partial(subprocess.run, env=env, check=True, capture_output=True, text=True)
    run([program, "import"], input=json.dumps(rows))
    version = run([program, "--version"]).stdout.strip()
    for words in ("add X", "due.before:7d list"):
        ours = partial(time_process, [program, *words.split()], env)
        figure = compare(ours, partial(time_process, IMPORT_TINYDB, env), _RUNS)
        report_ratio(f"Taskwarrior {version}, {len(tasks):,} tasks: {words}", figure)


def _measure_dooit(program: str, tasks: list[Task], env: dict[str, str]) -> None:
    if len(tasks) > _MOST_DOOIT_TASKS:
        return
    version = subprocess.run([program, "--version"], env=env, check=True, capture_output=True, text=True).stdout
    time_launch([program], env, "Workspaces")  # makes its tables
    with closing(sqlite3.connect(next(Path(env["HOME"]).rglob("dooit.db")))) as database, database:
        add_workspace = (
            "INSERT INTO workspace (order_index, description, is_root, parent_workspace_id) VALUES (0, ?, ?, ?)"
        )
        root = database.execute("SELECT id FROM workspace WHERE is_root").fetchone()
        root = root[0] if root else database.execute(add_workspace, ("", True, None)).lastrowid
        workspace = database.execute(add_workspace, ("Everything", False, root)).lastrowid
        database.executemany(
            "INSERT INTO todo (order_index, description, due, pending, effort, urgency, parent_workspace_id) "
            "VALUES (?, ?, ?, ?, 0, 1, ?)",
            [(n, text, f"{due:%Y-%m-%d %H:%M:%S}", is_open, workspace) for n, (text, due, is_open) in enumerate(tasks)],
        )

    def launch() -> float:
        with TimedProgram([program], env) as dooit:
            dooit.wait_for("Everything")
            dooit.send("j")  # it opens with no workspace chosen
            return dooit.wait_for("Aim") - dooit.started

    figure = compare(launch, partial(time_launch, STATIC_APP, env, "ready"), _RUNS)
    report_ratio(f"dooit {version.split()[-1]}, {len(tasks):,} tasks: launch", figure)
