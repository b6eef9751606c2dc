"""The policy's limits within one run: tool calls and delegations.

They hold for calls that Muse can tell are the run's own: those from a process or request that was given its id.
"""

import math
import os
from collections.abc import Generator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from ...errors import MuseError, StoreError
from ...store import Store
from ...store.files import disk_errors, make_folder
from ...store.lock import hold_lock
from ...text.wording import format_count
from .records import WakeRun
from .runs import RunLog, tally_file

_CALL = "call"
# A run that has spent its calls can still say what it did.
_ALWAYS_ALLOWED = {("mind_task", "complete"), ("mind_wake_log", "log"), ("mind_runtime", "log_run")}
_REQUEST_RUN = ContextVar[tuple[str, str] | None]("request_run", default=None)


@contextmanager
def calling_for_run(mind: str, run_id: str) -> Generator[None]:
    """Take the calls inside as that run's, in a server that answers others too."""
    token = _REQUEST_RUN.set((mind, run_id))
    try:
        yield
    finally:
        _REQUEST_RUN.reset(token)


def identify_caller() -> tuple[str, str]:
    """The mind and the run that this request or process was given. Either may be empty."""
    return _REQUEST_RUN.get() or (os.environ.get("MUSE_MIND", ""), os.environ.get("MUSE_RUN_ID", ""))


class RunLimits:
    """Counts what this process's run of one mind has used. Outside such a run, nothing is counted or refused."""

    def __init__(self, store: Store, mind: str, run_log: RunLog) -> None:
        self._store = store
        self._mind = mind
        self._run_log = run_log

    def list_live_runs(self, before: float = math.inf) -> list[WakeRun]:
        """The runs whose agent is at work on this machine, and began before that Unix time."""
        locks = {path.stem: path for path in (self._store.home / "runs").glob("*.lock")}
        return [run for run in self._run_log.runs() if run.lock in locks and _is_held(locks[run.lock], before)]

    def list_runs_under_way(self) -> list[WakeRun]:
        """The live runs, and those that a trigger started and that have neither ended nor run out of time."""
        return [*self.list_live_runs(), *filter(self._is_triggered, self._run_log.runs("running"))]

    def count_tool_call(self, run_id: str, tool: str, action: str) -> None:
        """Count a tool call, and refuse it past `max_tool_calls_per_run`."""
        if (tool, action) in _ALWAYS_ALLOWED or not (run := self._find_run(run_id)):
            return
        most = self._run_log.policy().max_tool_calls_per_run
        if self._tally(run, _CALL).count(_CALL) > most:
            raise MuseError(
                f"{run.id} has used its {format_count(most, 'tool call')}. Finish now: "
                "mind_task `complete`, mind_wake_log `log` and mind_runtime `log_run` still work."
            )

    def check_delegations(self, new: set[str], unfinished: set[str]) -> None:
        """Count the `new` delegated tasks, and refuse them if more than `max_parallel_delegations` are unfinished."""
        if not (run := self._find_current_run()):
            return
        most = self._run_log.policy().max_parallel_delegations
        if len(new | unfinished.intersection(self._tally(run))) > most:
            raise MuseError(
                f"{run.id} may have {format_count(most, 'delegated task')} unfinished at a time. "
                "Keep this one without assigned_tenant; a later wake can delegate it."
            )
        if not self._store.session.rehearsing:
            self._tally(run, *new)

    def _find_current_run(self) -> WakeRun | None:
        mind, run_id = identify_caller()
        return self._find_run(run_id) if run_id and mind == self._mind else None

    def _is_triggered(self, run: WakeRun) -> bool:
        in_time = run.expires is not None and run.expires > self._store.clock.utc()
        return not run.lock and run.status == "running" and in_time

    def _find_run(self, run_id: str) -> WakeRun | None:
        run = self._run_log.table.get(run_id)
        # The run lasts while its agent does, whatever outcome that has logged.
        has_agent = run and run.lock and tally_file(self._store.home, self._mind, run).exists()
        return run if run and (has_agent or self._is_triggered(run)) else None

    def _tally(self, run: WakeRun, *lines: str) -> list[str]:
        """Append `lines` to the run's tally and return all its lines. It is a file so that reads rewrite no area."""
        path = tally_file(self._store.home, self._mind, run)
        if not run.lock:
            with disk_errors(path):
                make_folder(path.parent)
                path.touch(0o600)
        with disk_errors(path), open(os.open(path, os.O_RDWR | os.O_APPEND), "r+b") as file:
            file.write("".join(f"{line}\n" for line in lines).encode())
            file.seek(0)
            return file.read().decode("ascii", "ignore").split()


def _is_held(lock: Path, before: float) -> bool:
    try:
        if lock.stat().st_mtime >= before:
            return False
        with hold_lock(lock, 0):
            return False
    except StoreError:
        return True
    except OSError:  # The run has just ended.
        return False
