"""The policy's limits within one run: tool calls and delegations.

They hold for calls that Muse can tell are the run's own: those from a process that inherited the agent's variables.
"""

import os
from collections.abc import Generator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ...errors import MuseError
from ...store.files import disk_errors
from ...text.wording import format_count
from ..service import Mind
from .records import WakeRun
from .wake_scheduler import run_file

if TYPE_CHECKING:
    from ...companion import Companion

_CALL = "call"
# A run that has spent its calls can still say what it did.
_ALWAYS_ALLOWED = {("mind_task", "complete"), ("mind_wake_log", "log"), ("mind_runtime", "log_run")}


def count_tool_call(muse: "Companion", tool: str, action: str) -> None:
    """Count a tool call toward the run that it belongs to, and refuse it past `max_tool_calls_per_run`."""
    if (tool, action) in _ALWAYS_ALLOWED or not (found := _current_run(muse)):
        return
    mind, run = found
    most = mind.run_log.policy().max_tool_calls_per_run
    if _tally(mind, run, _CALL).count(_CALL) > most:
        raise MuseError(
            f"{run.id} has used its {format_count(most, 'tool call')}. Finish now: "
            "mind_task `complete`, mind_wake_log `log` and mind_runtime `log_run` still work."
        )


@contextmanager
def delegating(mind: Mind) -> Generator[None]:
    """Around a change to tasks: take it back if a run would have more than `max_parallel_delegations` unfinished."""
    found = _current_run(mind.muse)
    if not found or found[0].name != mind.name:
        yield
        return
    run, most = found[1], mind.run_log.policy().max_parallel_delegations
    with mind.store.change("task"):
        before = _delegated(mind)
        yield
        now = _delegated(mind)
        if fresh := now - before:
            if len(fresh | now.intersection(_tally(mind, run))) > most:
                raise MuseError(
                    f"{run.id} may have {format_count(most, 'delegated task')} unfinished at a time. "
                    "Keep this one without assigned_tenant; a later wake can delegate it."
                )
            _tally(mind, run, *fresh)


def _delegated(mind: Mind) -> set[str]:
    """A review waits for its work, so it never runs beside it."""
    own = (task for task in mind.tasks.list() if task.owner == mind.name)
    return {task.id for task in own if task.assigned_tenant and not task.review_of}


def _current_run(muse: "Companion") -> tuple[Mind, WakeRun] | None:
    name, run_id = os.environ.get("MUSE_MIND"), os.environ.get("MUSE_RUN_ID")
    if not (run_id and name in muse.mind_names):
        return None
    mind = muse.mind(name)
    run = mind.run_log.table.get(run_id)
    # The run lasts while its agent does, whatever outcome that has logged.
    return (mind, run) if run and run_file(mind, run.lock, "tally").exists() else None


def _tally(mind: Mind, run: WakeRun, *lines: str) -> list[str]:
    """Add `lines` to a run's calls and delegations, and give them all. A file spares a read the mind's rewriting."""
    path = run_file(mind, run.lock, "tally")
    with disk_errors(path), open(os.open(path, os.O_RDWR | os.O_APPEND), "r+b") as file:
        file.write("".join(f"{line}\n" for line in lines).encode())
        file.seek(0)
        return file.read().decode("ascii", "ignore").split()
