"""Kind specs for wakes: runs, logs, the policy and triggers."""

from ... import limits
from ...mind.wakes.records import (
    Policy,
    Trigger,
    WakeLog,
    WakeRun,
)
from ...services import Services
from ...views.mind.runs import policy_page, run_page, trigger_page, wake_log_page
from ..mind_removal import select_mind_dependents
from ..spec import KindSpec


def _edit_log(muse: Services, log: WakeLog, changes: dict[str, list[str]]) -> WakeLog:
    summary = limits.check_text(changes["summary"][-1], "summary")
    return muse.store.table(WakeLog, muse.mind_name).update(log, summary=summary)


def _forget_run(muse: Services, run: WakeRun) -> None:
    mind = muse.mind()
    if run.status == "running":
        mind.tasks.move(run.task_id, "in_progress", "open")
    mind.run_log.table.remove(run)


RUNS = KindSpec(WakeRun, run_page, forget=_forget_run)
WAKE_LOGS = KindSpec(WakeLog, wake_log_page, editable=("summary",), edit=_edit_log, dependents=select_mind_dependents)
POLICIES = KindSpec(Policy, policy_page)
TRIGGERS = KindSpec(Trigger, trigger_page)
