"""The dialect's meanings for waking, for unattended runs and for upkeep."""

from typing import Annotated

from ....companion import Companion
from ....errors import MuseError
from ....mind.health import SECTIONS, check_health
from ....mind.memory import maintenance
from ....mind.memory.patterns import find_patterns
from ....mind.wakes import wake_scheduler
from ....mind.wakes.wake_log import list_wake_logs
from ....text.strings import fold
from ....text.wording import format_count
from ....views.mind.json_rows import wake_row
from ...declaration import Result
from ...schema import OneOf
from ..adapter import Call
from ..rows import Json, save_details, translate
from .identity import describe_hour
from .memories import shorten


def wake(call: Call, run_decay: bool | None = None, run_consolidate: bool = False) -> Json:
    """The briefing. Consolidation is a preview, as it is for any agent."""
    mind, to_json = call.mind, call.muse.to_json
    is_full = call.read().get("depth") == "full"
    if is_full and run_decay is False:
        call.values["depth"] = "quick"  # the full briefing always runs decay
    upkeep = {"decay": maintenance.decay(mind)} if run_decay and not is_full else {}
    if run_consolidate:
        upkeep["consolidate"] = maintenance.consolidate(mind)
    found = translate(mind, call.run())
    counts, last = found["counts"], next(iter(list_wake_logs(mind)), None)
    novel = sorted((each for each in mind.memories.all() if each.novelty), key=lambda each: -each.novelty)[:5]
    new = sum(last is None or each.created > last.created for each in mind.memories.all())
    state: Json = found["identity"]["state"] or {}
    dialect = {
        "timestamp": call.muse.clock.utc(),
        "state": state | {"current_mood": state.get("mood"), "energy_level": state.get("energy")},
        "circadian": describe_hour(call),
        "recent": list(map(shorten, found.pop("recent_memories"))),
        "pulling": list(map(shorten, found.pop("iron_memories"))),
        "novelty": list(map(shorten, translate(mind, to_json(novel)))),
        "unread_letters": counts["unread"],
        "subconscious": found.get("subconscious"),
        "territories": mind.memories.count_by_territory(),
        "summary": counts,
        "delta": {"since": last and last.created, "new_observations": new},
    }
    return found | to_json(upkeep | dialect)


def read_wake_log(call: Call) -> Json:
    """Also counts them all."""
    return {"wakes": (rows := call.run()), "count": len(rows), "total": len(list_wake_logs(call.mind))}


def run_as_tenant(call: Call, agent_tenant: str = "") -> Json:
    """A call stays in the mind that its token, header or server chose."""
    _check_tenant(call, agent_tenant)
    return call.run()


def _check_tenant(call: Call, tenant: str) -> None:
    if fold(tenant) not in ("", fold(call.mind.name)):
        raise MuseError(
            f"This call is in the mind “{call.mind.name}”, and `agent_tenant` cannot change that. "
            "Choose another with the X-Brain-Tenant header, or with --mind."
        )


def set_policy(call: Call, agent_tenant: str = "") -> Json:
    """The answer has no id, so the details are kept here."""
    details, call.details = call.details, {}
    found = run_as_tenant(call, agent_tenant)
    return found | save_details(call.mind, call.muse.to_json(call.mind.run_log.policy()), details) if details else found


def get_policy(call: Call, agent_tenant: str = "") -> Json:
    """Also says whether one was ever set."""
    stored = call.mind.run_log.policy()
    return {"has_policy": bool(stored.id), "policy": run_as_tenant(call, agent_tenant) | (stored.details or {})}


def list_runs(call: Call, agent_tenant: str = "") -> Json:
    """Also names the mind."""
    return {"agent_tenant": call.mind.name, "runs": (runs := run_as_tenant(call, agent_tenant)), "count": len(runs)}


def trigger(
    call: Call,
    agent_tenant: str = "",
    session_id: str = "",
    auto_claim_task: bool = True,
    include_assigned: bool = True,
    enforce_policy: bool = True,
    preview_limit: int = 10,
) -> Json:
    """Muse's own answer, and what the wake script reads. No caller can switch the policy off."""
    _check_tenant(call, agent_tenant)
    mind, to_json, tasks = call.mind, call.muse.to_json, call.mind.tasks
    kind = call.read().get("wake_kind", "duty")
    call.ignored += [] if enforce_policy else ["enforce_policy"]
    session = mind.run_log.set_session(session_id=session_id) if session_id else mind.run_log.session()
    due_opened = tasks.open_due()
    decision = wake_scheduler.start_wake(mind, kind, claim=auto_claim_task, delegated=include_assigned)
    found = wake_row(mind, decision)
    found["run"] = save_details(mind, found["run"], {"trigger_mode": "schedule"} | call.details)
    waiting = [task for task in tasks.list("open") if include_assigned or task.owner == mind.name]
    own = [task for task in waiting if task.doer == mind.name]
    runnable, resume = [task for task in own if not task.blocked], session.session_id or None
    contract = {"should_run": decision.should_run, "prompt": decision.prompt, "task": found["task"]}
    dialect = {
        "triggered": decision.should_run,
        "deferred": not decision.should_run,
        "defer_reasons": [] if decision.should_run else [decision.reason],
        "runner_contract": contract | {"resume_session_id": resume, "run_id": found["run_id"]},
        "agent_tenant": mind.name,
        "trigger_mode": found["run"]["details"]["trigger_mode"],
        "wake_kind": kind,
        "due_opened": due_opened,
        "open_task_count": len(waiting),
        "actionable_open_task_count": len(own),
        "runnable_open_task_count": len(runnable),
        "blocked_open_task_count": len(own) - len(runnable),
        "delegated_open_task_count": sum(task.owner != mind.name for task in own),
        "delegated_away_open_task_count": len(waiting) - len(own),
        "high_priority_pending": sum(task.priority in ("burning", "high") for task in runnable),
        "policy": mind.run_log.policy(),
        "usage": mind.run_log.usage(),
        "resolved_session_id": resume,
        "session_source": "provided" if session_id else "stored" if resume else "none",
        "session": session if session.id else None,
        "recommended_task": found["task"],
        "claimed_task": found["task"] if auto_claim_task else None,
        "skill_candidate": None,  # only a run that succeeded leaves one
        "captured_skill": None,
        "open_tasks_preview": waiting[:preview_limit],
    }
    return found | to_json(dialect)


def stamp(call: Call) -> Json:
    """Muse's answer with the time and the part of the day."""
    now = {"timestamp": call.muse.to_json(call.muse.clock.utc()), "phase": describe_hour(call)["phase"]}
    return call.run() | now | {"seed_territory": call.values.get("seed_territory")}


def consolidate(call: Call) -> Json:
    """Memories that are nearly the same may differ in a fact: they are the dialect's contradictions."""
    found = stamp(call)
    return found | {
        "action": "consolidate",
        "consolidation_window": "all",
        "observations_analyzed": len(call.mind.memories),
        "patterns": found["groups"],
        "contradictions_found": len(found["nearly_the_same"]),
        "contradictions": found["nearly_the_same"],
        "synthesis_suggestion": f"{format_count(found['repeats'], 'repeat')} to merge." if found["repeats"] else None,
    }


def report_health(
    muse: Companion, section: Annotated[str, OneOf(("all", *SECTIONS, "cascade", "dispatch"))] = "all"
) -> Result:
    """Muse's sections, the memories that are recalled together (`cascade`), and the delegated tasks (`dispatch`)."""
    mind = muse.mind()
    found = {} if section in ("cascade", "dispatch") else check_health(mind, section)
    if section in ("all", "cascade"):
        found["cascade"] = {"top_pairs": find_patterns(mind)["recalled_together"]}
    if section in ("all", "dispatch"):
        delegated = [task.owner == mind.name for task in mind.tasks.list() if task.assigned_tenant]
        found["dispatch"] = {"delegated_away": sum(delegated), "delegated_here": len(delegated) - sum(delegated)}
    return Result({"tenant": mind.name, **found})
