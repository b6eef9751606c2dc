"""Starting and ending wakes: whether one runs, on which task, and its outcome."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

import msgspec

from ... import limits
from ...errors import MuseError, NotFoundError, StoreError
from ...store.lock import hold_lock
from ...store.lookup import find
from ...text.strings import one_line
from ..proposals import ProposalDraft
from ..service import Mind
from ..work.contexts import return_due_contracts
from ..work.pulse import Pulse
from ..work.records import Task
from .check_ins import notify_run_ended, notify_user
from .prompt import build_prompt
from .records import RunStatus, Skill, WakeKind, WakeRun
from .runs import run_file, tally_file

_GRACE = timedelta(minutes=1)
_TRIES_BEFORE_ROTATING = 3


class WakeDecision(msgspec.Struct, frozen=True, kw_only=True):
    """Whether a wake runs, and with which task and prompt."""

    should_run: bool
    reason: str
    task: Task | None
    prompt: str
    intention_pulse: Pulse
    run: WakeRun | None
    """None only for a scheduled wake that was refused, which is not logged."""


def start_wake(
    mind: Mind,
    kind: WakeKind = "duty",
    *,
    lock: str = "",
    scheduled: bool = False,
    claim: bool = True,
    delegated: bool = True,
) -> WakeDecision:
    """Decide on a wake. All of it is one transaction, so two triggers never share a task or a last wake.

    It stays out of history: no undo gives a wake back. Without `claim`, the task keeps the status open for the agent to
    change. Without `delegated`, other minds' tasks are passed over.
    """
    run_log, tasks = mind.run_log, mind.tasks
    close_dead_runs(mind)  # outside the transaction, where it can notify
    with mind.store.unrecorded():
        return_due_contracts(mind)
        tasks.open_due()
        # Its owner may have set a task to open again while a run is still at it.
        claimed = {run.task_id for run in run_log.runs("running")}
        ready = [task for task in tasks.ready() if task.id not in claimed and (delegated or task.owner == mind.name)]
        pulse = mind.pulse()
        underway = [task for task in tasks.list("in_progress") if task.doer == mind.name]
        refusal = run_log.refusal_reason(kind, [*ready, *underway])
        if not refusal and kind == "duty" and not ready:
            refusal = "No task is ready: none is open, or all are blocked or taken."
        if refusal:
            refused = WakeRun(wake_kind=kind, status="deferred", reason=refusal, spent=False)
            run = None if scheduled else run_log.record(refused)
            return WakeDecision(should_run=False, reason=refusal, task=None, prompt="", intention_pulse=pulse, run=run)
        task = _next_task(mind, ready) if kind == "duty" else None
        if task and claim:
            tasks.move(task.id, "open", "in_progress")
            task = tasks.get(task.id)
        reason = _describe_reason(mind, task)
        run = run_log.record(
            WakeRun(
                wake_kind=kind,
                status="running",
                reason=reason,
                task_id=task.id if task else "",
                expires=_expiry(mind),
                lock=lock,
            )
        )
        prompt = build_prompt(mind, run, task, pulse)
    notify_user(mind, "a wake", f"Awake for: {task.title}" if task else "Awake to explore.")
    return WakeDecision(should_run=True, reason=reason, task=task, prompt=prompt, intention_pulse=pulse, run=run)


def _next_task(mind: Mind, ready: Sequence[Task]) -> Task:
    """The first, unless runs keep leaving it unfinished: one hard task must not take every wake from the rest."""
    touched = {task.id: task.touched for task in ready}
    runs = (run for run in mind.run_log.runs() if run.spent and run.task_id in touched)
    tries = Counter(run.task_id for run in runs if run.created >= touched[run.task_id])
    return min(ready, key=lambda task: tries[task.id] // _TRIES_BEFORE_ROTATING)


def _expiry(mind: Mind) -> datetime:
    return mind.store.clock.utc() + timedelta(seconds=mind.settings.mind.run_seconds) + _GRACE


def _describe_reason(mind: Mind, task: Task | None) -> str:
    if task is None:
        return "There is room for an impulse."
    return f"{task.id} is ready" + ("." if task.owner == mind.name else f", delegated by {task.owner}.")


def log_run(
    mind: Mind,
    status: RunStatus,
    *,
    run_id: str = "",
    task_id: str = "",
    wake_kind: WakeKind | None = None,
    summary: str = "",
) -> tuple[WakeRun, Skill | None]:
    """End the run that is named, or else the latest that fits; with none, add one that happened elsewhere.

    A task that the run left unfinished is open again. A success leaves a skill candidate, which is returned if new.
    """
    summary = limits.check_text(summary, "summary", required=False)
    run_log, now = mind.run_log, mind.store.clock.utc()
    with mind.store.unrecorded():
        task_id = task_id.strip() and mind.tasks.get(task_id).id
        matching = (
            r for r in run_log.runs("running") if task_id in ("", r.task_id) and wake_kind in (None, r.wake_kind)
        )
        run = find(run_log.table, run_id, listing="mind runs") if run_id.strip() else next(matching, None)
        if run and run.status not in ("running", "died"):
            raise MuseError(f"{run.id} has ended already, as {run.status}. Leave run_id out to log another run.")
        if run is None:
            external = WakeRun(
                wake_kind=wake_kind or "duty",
                status="running",
                task_id=task_id,
                spent=status != "deferred",
                expires=_expiry(mind),
            )
            run = run_log.record(external)
            if status == "running":
                mind.tasks.move(task_id, "open", "in_progress")
        elif status != "running" and run.status == "running":
            mind.tasks.move(run.task_id, "in_progress", "open")
        if status == "running":
            return run_log.table.update(run, summary=summary or run.summary), None
        run = run_log.table.update(run, status=status, summary=summary or run.summary, finished=now)
        skill = None if status == "deferred" else mind.skills.learn(run, _find_task(mind, run))
        skill = skill if skill and skill.run_id == run.id and status == "succeeded" else None
        mind.proposals.offer("skill", [skill_proposal(skill)] if skill and skill.task_id else [])
    if not run.lock:
        with suppress(OSError):
            tally_file(mind.store.home, mind.name, run).unlink()
    notify_run_ended(mind, run, _find_task(mind, run), skill)
    return run, skill


def skill_proposal(skill: Skill) -> ProposalDraft:
    """The proposal to accept a candidate. It is made only for a skill from a task, which can help with later tasks."""
    return ProposalDraft(
        title=f"Accept the skill “{one_line(skill.name, 80)}”",
        action="review_skill",
        arguments={"skill": skill.id, "decision": "accept", "proposed": True},
        key=f"{skill.id} accept",
        why=f"It worked in {skill.run_id}. An accepted skill goes into the prompt for tasks like it.",
        about=[skill.id],
    )


def review_skill(mind: Mind, reference: str, decision: str, note: str = "", *, proposed: bool = False) -> Skill:
    """Decide on a skill. Unless a proposal is being accepted, the proposals about it have nothing left to ask."""
    with mind.store.change("review"):
        if not proposed:
            mind.proposals.withdraw({mind.skills.get(reference).id})
        return mind.skills.review(reference, decision, note)


def close_dead_runs(mind: Mind) -> int:
    """End the runs whose Muse is gone or whose time is up, and free their tasks. Return how many."""

    def find_dead() -> list[WakeRun]:
        return [run for run in mind.run_log.runs("running") if _is_dead(mind, run)]

    if not find_dead():
        return 0
    ended: list[WakeRun] = []
    with mind.store.unrecorded():
        for run in find_dead():
            mind.tasks.move(run.task_id, "in_progress", "open")
            ended.append(mind.run_log.table.update(run, status="died", finished=mind.store.clock.utc()))
            with suppress(OSError):
                run_file(mind.store.home, run.lock, "lock").unlink(missing_ok=True)
                run_file(mind.store.home, run.lock, "json").unlink(missing_ok=True)
                tally_file(mind.store.home, mind.name, run).unlink()
    for run in ended:
        notify_run_ended(mind, run, _find_task(mind, run))
    return len(ended)


def _is_dead(mind: Mind, run: WakeRun) -> bool:
    path = run_file(mind.store.home, run.lock, "lock")
    # With sync, a run whose lock is not here may be another machine's.
    if not run.lock or (mind.store.peers.joined and not path.exists()):
        return run.expires is None or run.expires <= mind.store.clock.utc()
    if not path.exists():
        return True
    try:
        with hold_lock(path, 0):
            return True
    except (StoreError, OSError):
        return False


def _find_task(mind: Mind, run: WakeRun) -> Task | None:
    with suppress(NotFoundError):
        return mind.tasks.get(run.task_id) if run.task_id else None
    return None
