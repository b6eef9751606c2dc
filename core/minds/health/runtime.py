"""Health: wakes and tasks."""

from collections import Counter
from typing import Any

from ..mind import Mind


def report(mind: Mind) -> dict[str, Any]:
    """The policy, what today has spent, how the runs in the ledger ended, and the tasks by status."""
    policy, runs = mind.ledger.policy(), mind.ledger.runs()
    return {
        "execution_mode": policy.execution_mode,
        "daily_wake_budget": policy.daily_wake_budget,
        "today": mind.ledger.usage(),
        "runs": Counter(run.status for run in runs),
        "last_run": runs[0] if runs else None,
        "tasks": Counter(task.status for task in mind.tasks.visible()),
        "agent_is_set": bool(mind.muse.settings.mind.command),
    }
