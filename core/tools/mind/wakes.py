"""The tools for waking: the briefing, its log, the conversation to resume, and triggers."""

from typing import Annotated, Any

from ...companion import Companion
from ...mind.wakes import triggers
from ...mind.wakes.records import TriggerType
from ...mind.wakes.wake_log import list_wake_logs, log_wake
from ...mind.work import contexts
from ...overview.mind_briefing import Depth, build_briefing
from ...text.wording import format_count
from ..declaration import Result, Tool, tool
from .arguments import EntityName, Limit, Strings

WAKE_LOG = Tool("mind_wake_log", "Your own account of each wake.", "mind")
CONTEXT = Tool(
    "mind_context",
    "Where a conversation stands, so that the next can resume it. A recall contract comes back once, when due.",
    "mind",
)
TRIGGER = Tool(
    "mind_trigger",
    "Conditions to watch. Config: no_contact {days or hours}, presence_transition {from, to}, "
    "time_window {start, end}; each may have a message for the user.",
    "mind",
    aliases={"trigger_type": "type", "entity_name": "entity"},
)


@tool("mind_wake", "mind")
def wake(muse: Companion, depth: Depth = "quick") -> Result:
    """Begin here: who you are, then loops, iron and recent memories, unread letters, tasks, and the user's day.
    `orientation` lists fewer, and adds feelings and desires; `full` lists more, and also runs decay."""
    return Result(build_briefing(muse.mind(), muse.today, depth), echoes=("updated", "revision"))


@WAKE_LOG.action("log")
def log(muse: Companion, summary: str, actions: Strings = (), mood: str = "") -> Result:
    """Write what a wake did."""
    return Result(log_wake(muse.mind(), summary, actions, mood))


@WAKE_LOG.action("read", "reads")
def read(muse: Companion, limit: Limit = 10) -> Result:
    """List the latest."""
    return Result(list_wake_logs(muse.mind())[:limit])


@CONTEXT.action("set")
def set_context(
    muse: Companion,
    summary: str,
    partner: str = "",
    key_points: Strings = (),
    open_threads: Strings = (),
    emotional_state: Annotated[str, "The user's. It needs their consent to emotional_tracking."] = "",
    extract_facts: Annotated[bool, "Propose the decisions and deadlines in it"] = False,
    recall_contracts: tuple[contexts.Terms, ...] = (),
) -> Result:
    """Save a conversation."""
    context, contracts, proposals = contexts.set_context(
        muse.mind(),
        summary,
        partner=partner,
        key_points=key_points,
        open_threads=open_threads,
        emotional_state=emotional_state,
        extract_facts=extract_facts,
        contracts=recall_contracts,
    )
    say = f"Kept {context.id}, with {format_count(len(proposals), 'proposal')}." if extract_facts else ""
    return Result(muse.to_json(context) | {"recall_contracts": contracts, "proposals": proposals}, say)


@CONTEXT.action("get", "reads", "the latest, or the latest with `partner`")
def get_context(muse: Companion, partner: str = "") -> Result:
    """Take a conversation up again."""
    mind = muse.mind()
    context = contexts.latest_context(mind, partner)
    found: dict[str, Any] = muse.to_json(context) if context else {"summary": ""}
    return Result(found | {"recall_contracts": contexts.waiting_contracts(mind)}, "" if context else "None is set.")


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
