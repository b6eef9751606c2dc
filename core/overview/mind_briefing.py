"""The briefing that a mind reads when it wakes: its own state and the user's day."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec.structs import replace

from ..mind.memory import maintenance, patterns
from ..mind.service import Mind
from ..mind.wakes import triggers
from ..mind.wakes.wake_log import list_wake_logs
from ..mind.wakes.wake_scheduler import close_dead_runs
from ..mind.work.contexts import latest_context, return_due_contracts
from .today import Today

Depth = Literal["quick", "full", "orientation"]

_LISTED = {"orientation": 3, "quick": 8, "full": 25}


def build_briefing(mind: Mind, read_today: Callable[[], Today], depth: Depth = "quick") -> dict[str, Any]:
    """Identity first, then loops, iron and recent memories, letters, tasks and the user's day. No letter is read."""
    most = _LISTED[depth]
    close_dead_runs(mind)
    return_due_contracts(mind)
    mind.tasks.open_due()
    decayed = maintenance.decay(mind) if depth == "full" else None
    iron = [memory for memory in mind.memories.all() if memory.grip == "iron" and not memory.superseded_by]
    cores = [
        {"id": core.id, "name": core.name, "content": core.content, "category": core.category, "weight": core.weight}
        for core in mind.identity.cores()
    ]
    loops, unread, tasks = mind.loops.list(), mind.letters.received(unread_only=True), mind.tasks.list()
    found: dict[str, Any] = {
        "identity": {
            "mind": mind.name,
            "cores": cores,
            "vows": mind.identity.vows(),
            "state": mind.feelings.state(),
            "relationship": mind.consent.level(),
        },
        "loops": loops[:most],
        "iron_memories": mind.with_names(iron[: -most - 1 : -1]),
        "recent_memories": mind.with_names(mind.memories.recent(most)),
        "letters": unread[:most],
        "tasks": tasks[:most],
        "today": _user_today(mind, read_today(), most),
        "context": latest_context(mind),
        "last_wake": next(iter(list_wake_logs(mind)), None),
        "triggers": [{"id": trigger.id, "why": why} for trigger, why, _ in triggers.find_met_triggers(mind)],
        "counts": {"memories": len(mind.memories), "loops": len(loops), "unread": len(unread), "tasks": len(tasks)},
    }
    if depth != "quick":
        found |= {"desires": mind.feelings.desires()[:most], "feelings": mind.list_feelings()[:most]}
    return found | ({"decay": decayed, "subconscious": patterns.find_patterns(mind)} if decayed else {})


def restrict_today(mind: Mind, today: Today) -> Today:
    """The user's Today, without the areas that are closed and the other minds' proposals."""
    areas = {
        "plans": ("planned", "older", "reminders", "later", "late", "slipping"),
        "people": ("quiet", "plans_due", "birthdays", "dates", "waiting"),
    }
    closed: dict[str, list[Any]] = {
        part: [] for area, parts in areas.items() if not mind.can_access(area) for part in parts
    }
    return replace(today, to_review=len(mind.proposals.visible()), problems=[], **closed)


def _user_today(mind: Mind, today: Today, most: int) -> dict[str, Any]:
    today = restrict_today(mind, today)
    return {
        "day": today.day,
        "line": today.line,
        "reminders_due": [
            {"id": each.id, "text": each.text[:240], "said": each.status == "delivered"}
            for each in today.reminders[:most]
        ],
        "goals_behind": [{"id": each.id, "title": each.title} for each in [*today.late, *today.slipping][:most]],
        "quiet": [each.name for each in today.quiet[:most]],
        "ask_after": [
            {"name": each.contact, "about": each.text[:240], "day": each.day} for each in today.plans_due[:most]
        ],
        "awaiting_reply": [each.name for each in today.waiting[:most]],
        "birthdays": [{"name": each.name, "day": each.day} for each in today.birthdays[:most]],
        "pulse": today.pulse[:most],
    }
