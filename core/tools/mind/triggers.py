"""The tool for triggers."""

from typing import Any

from ...companion import Companion
from ...mind.wakes import triggers
from ...mind.wakes.records import TriggerType
from ..declaration import Result, Tool
from .arguments import EntityName

TRIGGER = Tool(
    "mind_trigger",
    "Conditions to watch. Config: no_contact {days or hours}, presence_transition {from, to}, "
    "time_window {start, end}; each may have a message for the user.",
    "mind",
    aliases={"trigger_type": "type", "entity_name": "entity"},
)


@TRIGGER.action("set", hint="`active` false turns it off")
def set_trigger(
    muse: Companion,
    type_: TriggerType,
    entity: EntityName = "",
    config: dict[str, Any] | None = None,
    active: bool = True,
) -> Result:
    """Watch for something."""
    return Result(triggers.set_trigger(muse.mind(), type_, entity, config or {}, active=active))


@TRIGGER.action("check", hint="those that hold now; `presence` reports where `entity` is")
def check(muse: Companion, entity: EntityName = "", presence: str = "", config: dict[str, Any] | None = None) -> Result:
    """Look at the triggers."""
    reported = presence or next((str(v) for key, v in (config or {}).items() if key in ("presence", "state", "to")), "")
    fired = triggers.fire_triggers(muse.mind(), entity, reported)
    return Result([muse.to_json(e.trigger) | {"why": e.why, "new": e.new, "notified": e.notified} for e in fired])


@TRIGGER.action("list", "reads")
def list_triggers(muse: Companion) -> Result:
    """List the triggers."""
    return Result(triggers.list_triggers(muse.mind()))
