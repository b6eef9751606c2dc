"""A mind's health report, with one function for each section."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from .. import limits
from ..store.storage import area_path
from .memory.patterns import find_orphans, summarize_memory
from .service import Mind
from .upkeep import last_round
from .wakes.records import SKILL_STATUSES

HealthSection = dict[str, Any]


def _report_orphans(mind: Mind) -> HealthSection:
    orphans = find_orphans(mind)
    share = round(len(orphans) / (len(mind.memories) or 1), 2)
    return {"count": len(orphans), "share": share, "oldest": list(map(summarize_memory, orphans[:5]))}


def _report_runtime(mind: Mind) -> HealthSection:
    policy, runs = mind.run_log.policy(), mind.run_log.runs()
    return {
        "execution_mode": policy.execution_mode,
        "daily_wake_budget": policy.daily_wake_budget,
        "today": mind.run_log.usage(),
        "runs": Counter(run.status for run in runs),
        "last_run": runs[0] if runs else None,
        "tasks": Counter(task.status for task in mind.tasks.visible()),
        "agent_is_set": bool(mind.settings.mind.command),
    }


def _report_skills(mind: Mind) -> HealthSection:
    failing = [skill.id for skill in mind.skills.list() if skill.failures_in_a_row and skill.status != "retired"]
    return {**{status: len(mind.skills.list(status)) for status in SKILL_STATUSES}, "failing": failing}


def _report_storage(mind: Mind) -> HealthSection:
    area = f"mind/{mind.name}"
    path = area_path(mind.store.home, area)
    counts = {table.kind.stored_as.table: len(table) for table in mind.store.tables(area)}
    return {"file": f"{area}.json", "bytes": path.stat().st_size if path.exists() else 0, **counts}


def _report_upkeep(mind: Mind) -> HealthSection:
    last = last_round(mind.store)
    failed = [each for each in (last.passes if last else ()) if each.error and each.mind == mind.name]
    # An error may quote another mind or a closed area, so an agent learns only which pass it was.
    return {
        "last_round": last.at if last else None,
        "failed": {each.name: each.error if mind.is_user else "see `muse mind upkeep`" for each in failed},
    }


SECTIONS: Mapping[str, Callable[[Mind], HealthSection]] = {
    "proposals": lambda mind: mind.proposals.stats(),
    "orphans": _report_orphans,
    "embeddings": lambda mind: mind.memory_search.embeddings_status(mind.name),
    "runtime": _report_runtime,
    "skills": _report_skills,
    "storage": _report_storage,
    "upkeep": _report_upkeep,
}


def check_health(mind: Mind, section: str = "all") -> dict[str, HealthSection]:
    """One section or all of them, each under its name."""
    section = limits.check_choice(section, "section", ("all", *SECTIONS))
    with mind.store.reading():
        return {name: report(mind) for name, report in SECTIONS.items() if section in ("all", name)}
