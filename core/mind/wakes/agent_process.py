"""Starting the user's own agent for a wake: on request, or on the schedule of `muse watch`."""

import os
import subprocess
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path
from typing import IO

from msgspec.structs import replace

from ...errors import MuseError, Remedy
from ...platform import find_program
from ...store.files import disk_errors, make_folder, new_token
from ...store.lock import hold_lock
from ...text.strings import strip_controls
from ..service import Mind
from .mcp_config import build_mcp_config
from .process_group import terminate_on_exit
from .records import RunStatus, WakeKind, WakeRun
from .runs import run_file
from .wake_scheduler import WakeDecision, log_run, start_wake

_SUMMARY_BYTES = 2_000


def run_agent(mind: Mind, config_path: Path, kind: WakeKind = "duty", *, scheduled: bool = False) -> WakeDecision:
    """Trigger a wake and, if it should run, start the agent and log how that ended."""
    if not mind.settings.mind.command:
        raise MuseError(
            "No agent is set, so nothing was started.",
            Remedy(
                "muse config mind.command",
                arguments="""'["my-agent", "--quiet"]'""",
                lead="Name yours as a list of arguments, like",
                note="It gets the prompt on standard input.",
            ),
        )
    lock = new_token()
    path, tally = run_file(mind.store.home, lock, "lock"), run_file(mind.store.home, lock, "tally")
    with ExitStack() as cleanup:
        with disk_errors(path):
            make_folder(path.parent)
            cleanup.callback(path.unlink, missing_ok=True)
            cleanup.enter_context(hold_lock(path))
            cleanup.callback(tally.unlink, missing_ok=True)
            tally.touch(0o600)
        wake = start_wake(mind, kind, lock=lock, scheduled=scheduled)
        if not (wake.should_run and wake.run):
            return wake
        outcome: tuple[RunStatus, str] = "failed", "It was interrupted."
        try:
            outcome = _run_process(mind, config_path, wake.run, wake.prompt)
        finally:
            # The agent may have logged the run itself, or the user forgotten it.
            mind.store.session.recheck_files()
            run = mind.run_log.table.get(wake.run.id)
            if run and run.status == "running":
                run, _ = log_run(mind, outcome[0], run_id=run.id, summary=outcome[1])
        tasks = [task for task in mind.tasks.visible() if task.id == wake.run.task_id]
        return replace(wake, run=run or wake.run, task=tasks[0] if tasks else wake.task)


def run_scheduled(minds: Iterable[Mind], config_path: Path) -> list[WakeDecision]:
    """Wake each mind whose turn has come: for a task if one is ready, or else for an impulse."""
    wakes: list[WakeDecision] = []
    for mind in minds:
        every = timedelta(minutes=mind.settings.mind.run_every_minutes or 0)
        if mind.settings.mind.command and every and _claim_scheduled_wake(mind, every):
            wake = run_agent(mind, config_path, "duty", scheduled=True)
            wakes.append(wake if wake.should_run else run_agent(mind, config_path, "impulse", scheduled=True))
    return wakes


def _claim_scheduled_wake(mind: Mind, every: timedelta) -> bool:
    def is_due() -> bool:
        last = mind.run_log.session().last_scheduled
        return last is None or abs(mind.store.clock.utc() - last) >= every

    if not is_due():
        return False
    with mind.store.unrecorded():
        if due := is_due():
            mind.run_log.set_session(last_scheduled=mind.store.clock.utc())
    return due


def _run_process(mind: Mind, config_path: Path, run: WakeRun, prompt: str) -> tuple[RunStatus, str]:
    """Run the agent to its end. Files stand in for pipes, which a child that it leaves behind could hold open."""
    home, settings, folder = mind.store.home, mind.settings.mind, run_file(mind.store.home, run.lock, "lock").parent
    variables = {"MUSE_MIND": mind.name, "MUSE_RUN_ID": run.id, "MUSE_TASK_ID": run.task_id}
    if config_path.parent == home:  # the platform's folders keep the two apart, and need no variable
        variables["MUSE_HOME"] = str(home)
    mcp_config = run_file(home, run.lock, "json")
    variables["MUSE_MCP_CONFIG"] = str(mcp_config)
    arguments = [each.replace("{mcp_config}", str(mcp_config)) for each in settings.command[1:]]
    with ExitStack() as files:
        try:
            files.callback(mcp_config.unlink, missing_ok=True)
            mcp_config.write_text(build_mcp_config(home if "MUSE_HOME" in variables else None, mind.name, run.id))
            stdin, stdout, stderr = (files.enter_context(tempfile.TemporaryFile(dir=folder)) for _ in range(3))
            stdin.write(prompt.encode())
            stdin.seek(0)
            agent = subprocess.Popen(
                [find_program(settings.command[0]) or os.path.expanduser(settings.command[0]), *arguments],
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                env=os.environ | variables,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            return "failed", f"The agent could not be started: {reason}. Check mind.command in the settings."
        with terminate_on_exit(agent):
            try:
                code = agent.wait(settings.run_seconds)
            except subprocess.TimeoutExpired:
                return "timed_out", f"It was stopped at the time limit of {settings.run_seconds:,} s."
        if code:
            return "failed", f"It ended with status {code}. {_tail(stderr) or _tail(stdout)}"
        return "succeeded", _tail(stdout)


def _tail(output: IO[bytes]) -> str:
    output.seek(max(output.seek(0, os.SEEK_END) - _SUMMARY_BYTES, 0))
    return strip_controls(output.read(_SUMMARY_BYTES).decode(errors="ignore")).strip()
