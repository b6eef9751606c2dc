"""The tool for saved conversations."""

from typing import Annotated, Any

from ...companion import Companion
from ...mind.work import contexts
from ...text.wording import format_count
from ..declaration import Result, Tool
from .arguments import Strings

CONTEXT = Tool(
    "mind_context",
    "Where a conversation stands, so that the next can resume it. A recall contract comes back once, when due.",
    "mind",
)


@CONTEXT.action("set")
def set_context(
    muse: Companion,
    summary: str,
    partner: str = "",
    key_points: Strings = (),
    open_threads: Strings = (),
    emotional_state: Annotated[str, "The user's. It needs their consent to emotional_tracking."] = "",
    extract_facts: Annotated[bool, "Propose the decisions and deadlines in it"] = False,
    recall_contracts: tuple[contexts.ContractTerms, ...] = (),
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
