"""Telling an unattended run's calls from those of a conversation with the user."""

import os
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext

from ..companion import Companion
from ..errors import MuseError
from ..mind.wakes.run_limits import calling_for_run, identify_caller
from ..store.records import DEFAULT_MIND
from .declaration import Action

_PROCESS_START = time.time()


def adopt_run(muse: Companion, run_id: str, *, is_mind_named: bool) -> None:
    """Take `--run` and `--mind` as this process's own, as if it had inherited them from `mind run`."""
    if run_id:
        if run_id not in (run.id for run in muse.mind().run_limits.list_runs_under_way()):
            raise MuseError(
                f"{muse.mind_name} has no run “{run_id[:40]}” under way. Use the configuration in MUSE_MCP_CONFIG."
            )
        os.environ.update(MUSE_MIND=muse.mind_name, MUSE_RUN_ID=run_id)
    elif is_mind_named:
        os.environ.setdefault("MUSE_MIND", muse.mind_name)


def join_run(muse: Companion, mind: str, run_id: str) -> AbstractContextManager[None]:
    """Take one request as a call of the run `run_id`. An empty id means the run that the mind has under way, if any."""
    runs = muse.mind(mind).run_limits.list_runs_under_way()
    if run_id and run_id not in (run.id for run in runs):
        raise MuseError(f"{mind} has no run “{run_id[:40]}” under way. Name the `run_id` of the last trigger, or none.")
    return calling_for_run(mind, run_id or runs[0].id) if runs else nullcontext()


def check_run(muse: Companion, tool: str, action: Action, *, is_mind_named: bool) -> None:
    """Count a run's call against its limit, and refuse a call that may be meant for another mind."""
    running, run_id = identify_caller()
    if run_id:
        if running in muse.mind_names:  # Its calls count there, whichever mind they are for.
            muse.mind(running).run_limits.count_tool_call(run_id, tool, action.name)
        return
    for mind, run_id in _find_runs_at_start(muse):
        if mind == muse.mind_name != DEFAULT_MIND:
            muse.mind().run_limits.count_tool_call(run_id, tool, action.name)
        elif mind != muse.mind_name and action.areas == ("mind",) and not (running or is_mind_named):
            raise MuseError(
                f"Nothing was done: this started during {run_id} of the mind {mind} and names no mind, so it would "
                f"use {muse.mind_name}. A run's agent starts Muse with the configuration in MUSE_MCP_CONFIG, or with "
                f"--mind {mind} --run {run_id}. Anyone else adds --mind {muse.mind_name}, or waits until the run ends."
            )


def is_user_listening(muse: Companion) -> bool:
    """Whether what this call is told will reach the user. In doubt it will not, and a reminder waits."""
    if muse.mind_name != DEFAULT_MIND or identify_caller()[1] or any(_find_runs_at_start(muse)):
        return False
    if f"mind/{DEFAULT_MIND}" not in muse.store.stamps():
        return True
    # The calls of a run that a scheduler triggered look like any others.
    now = muse.clock.utc()
    return not any(not run.lock and run.expires and run.expires > now for run in muse.mind().run_log.runs("running"))


def _find_runs_at_start(muse: Companion) -> Iterator[tuple[str, str]]:
    """The mind and id of each run that is under way and is older than this process, so may have started it."""
    if any((muse.home / "runs").glob("*.lock")):
        for mind in muse.minds():
            yield from ((mind.name, run.id) for run in mind.run_limits.list_live_runs(before=_PROCESS_START))
