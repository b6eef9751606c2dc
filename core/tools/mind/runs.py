"""The tool for unattended runs: their policy, their log and the session to resume."""

from typing import Annotated, cast, get_args

from ...companion import Companion
from ...mind.wakes import wake_scheduler
from ...mind.wakes.records import POLICY_FIELDS, ExecutionMode, RunStatus, WakeKind
from ...views.mind.json_rows import wake_row
from ..declaration import Result, Tool
from ..schema import OneOf
from .arguments import Limit

_STATUS_SYNONYMS = dict.fromkeys(("success", "completed", "done", "ok"), "succeeded") | {
    "error": "failed",
    "started": "running",
}
RunStatusWord = Annotated[str, OneOf(get_args(RunStatus), also=_STATUS_SYNONYMS)]

RUNTIME = Tool(
    "mind_runtime",
    "Unattended wakes, within a daily budget. A duty wake serves a task; an impulse wake explores.",
    "mind",
    aliases={"id": "run_id", "kind": "wake_kind", "mode": "execution_mode"},
)


@RUNTIME.action("trigger", hint="if it should run, its task is claimed until you call log_run")
def trigger(muse: Companion, wake_kind: WakeKind = "duty") -> Result:
    """Ask whether to run now, and on what."""
    mind = muse.mind()
    return Result(wake_row(mind, wake_scheduler.start_wake(mind, wake_kind)))


@RUNTIME.action("set_policy", hint="a mode sets every figure; the others then change single ones")
def set_policy(
    muse: Companion,
    execution_mode: ExecutionMode | None = None,
    daily_wake_budget: int | None = None,
    impulse_wake_budget: int | None = None,
    reserve_wakes: int | None = None,
    min_impulse_interval_minutes: int | None = None,
    max_tool_calls_per_run: int | None = None,
    max_parallel_delegations: int | None = None,
    require_priority_clear_for_impulse: bool | None = None,
) -> Result:
    """Change the policy."""
    muse.mind().run_log.set_policy(
        execution_mode,
        daily_wake_budget=daily_wake_budget,
        impulse_wake_budget=impulse_wake_budget,
        reserve_wakes=reserve_wakes,
        min_impulse_interval_minutes=min_impulse_interval_minutes,
        max_tool_calls_per_run=max_tool_calls_per_run,
        max_parallel_delegations=max_parallel_delegations,
        require_priority_clear_for_impulse=require_priority_clear_for_impulse,
    )
    return get_policy(muse)


@RUNTIME.action("get_policy", "reads")
def get_policy(muse: Companion) -> Result:
    """Show the policy, and what today has spent."""
    run_log = muse.mind().run_log
    policy = run_log.policy()
    return Result({name: getattr(policy, name) for name in POLICY_FIELDS} | {"spent_today": run_log.usage()})


@RUNTIME.action("log_run", hint="ends a run and frees a task that it left unfinished")
def log_run(
    muse: Companion,
    status: RunStatusWord = "succeeded",
    run_id: str = "",
    task_id: str = "",
    wake_kind: WakeKind | None = None,
    summary: str = "",
) -> Result:
    """Say how a run ended."""
    run, skill = wake_scheduler.log_run(
        muse.mind(), cast(RunStatus, status), run_id=run_id, task_id=task_id, wake_kind=wake_kind, summary=summary
    )
    return Result(muse.to_json(run) | {"skill": skill}, f"{skill.id} is a candidate." if skill else "")


@RUNTIME.action("list_runs")
def list_runs(muse: Companion, status: RunStatusWord | None = None, limit: Limit = 50) -> Result:
    """List the runs, newest first."""
    mind = muse.mind()
    wake_scheduler.close_dead_runs(mind)
    return Result(mind.run_log.runs(status)[:limit])


@RUNTIME.action("set_session", hint="your own session's id, for the next wake to resume")
def set_session(
    muse: Companion, session_id: str | None = None, task_id: str | None = None, summary: str | None = None
) -> Result:
    """Keep the session."""
    mind = muse.mind()
    return Result(
        mind.run_log.set_session(session_id=session_id, task_id=task_id and mind.tasks.get(task_id).id, summary=summary)
    )


@RUNTIME.action("get_session", "reads")
def get_session(muse: Companion) -> Result:
    """Show the session."""
    session = muse.mind().run_log.session()
    return Result(session if session.id else {"session_id": ""})
