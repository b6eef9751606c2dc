"""The table's rows for waking and upkeep."""

from collections.abc import Callable
from typing import Any

from ...declaration import Action
from ..hooks import wakes
from ..route import EVERY_FIELD, Reply, Route, Routes, reply, route, text

_PATTERNS = reply(
    "orphans",
    last_processed="timestamp",
    hot_entities="recurring_entities",
    memory_cascade="recalled_together",
    mood_inference="mood",
    computed_now=True,
)
_RUN = "trigger_mode session_id started_at completed_at next_wake_at error metadata"


def _runtime(action: str, keys: Reply, stores: str = "", hook: Callable[..., Any] = wakes.run_as_tenant) -> Route:
    renames = {"source_task_id": "task_id"} if action in ("log_run", "set_session") else {}
    return route(f"runtime.{action}", keys, stores, renames=renames, hook=hook, one_change=False)


ROUTES: Routes = {
    "wake": {"": route("wake", EVERY_FIELD, hook=wakes.wake, one_change=False)},
    "wake_log": {
        "log": route("wake_log.log", reply("id timestamp", logged=True), "iron_pulls"),
        "read": route("wake_log.read", EVERY_FIELD, hook=wakes.read_wake_log),
    },
    "subconscious": {
        "process": route("subconscious.process", _PATTERNS, hook=wakes.stamp, one_change=False),
        "patterns": route("subconscious.patterns", _PATTERNS, hook=wakes.stamp),
    },
    "maintain": {
        "decay": route("maintain.decay", EVERY_FIELD | reply(action=text("decay")), hook=wakes.stamp, one_change=False),
        "consolidate": route("maintain.consolidate", EVERY_FIELD, hook=wakes.consolidate, one_change=False),
        "full": route("maintain.full", EVERY_FIELD | reply(action=text("full")), hook=wakes.stamp, one_change=False),
    },
    "health": {"": route(Action("health", wakes.report_health, "reads", ("mind",)), EVERY_FIELD)},
    "runtime": {
        "trigger": _runtime("trigger", EVERY_FIELD, "trigger_mode metadata", wakes.trigger),
        "set_policy": _runtime("set_policy", reply(saved=True, policy="."), "metadata updated_by", wakes.set_policy),
        "get_policy": _runtime("get_policy", EVERY_FIELD, hook=wakes.get_policy),
        "log_run": _runtime("log_run", reply(logged=True, run="."), _RUN),
        "list_runs": _runtime("list_runs", EVERY_FIELD, hook=wakes.list_runs),
        "set_session": _runtime("set_session", reply(saved=True, session="."), "trigger_mode metadata last_resumed_at"),
        "get_session": _runtime("get_session", reply(has_session=lambda session: "id" in session, session=".")),
    },
    "skill": {
        "list": route(
            "skill.list",
            reply(count=len, skills="."),
            filters={name: name for name in ("layer", "agent_tenant", "task_type")},
        ),
        "get": route("skill.get", reply(skill=".")),
        "review": route("skill.review", reply(reviewed=True, skill="."), "reviewed_by"),
    },
}
