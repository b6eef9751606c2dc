"""The tool for a mind's proposals."""

from typing import Literal

from ...companion import Companion
from ...text.wording import format_count
from ..declaration import Result, Tool
from .arguments import Limit

PROPOSE = Tool(
    "mind_propose",
    "The review queue, which the user sees too. Only they can decide on consent.",
    "mind",
    default="list",
    aliases={"id": "proposal_id", "feedback": "feedback_note", "type": "kind"},
)


@PROPOSE.action("list", "reads")
def list_proposals(
    muse: Companion,
    status: Literal["pending", "accepted", "rejected", "all"] = "pending",
    kind: str = "",
    limit: Limit = 50,
) -> Result:
    """List proposals, oldest first."""
    found = muse.mind().proposals.visible(None if status == "all" else status, kind)
    return Result(found[:limit], f"{len(found[:limit]):,} of {format_count(len(found), 'proposal')}.")


@PROPOSE.action("review")
def review(
    muse: Companion,
    proposal_id: str,
    decision: Literal["accept", "reject", "accepted", "rejected"],
    feedback_note: str = "",
) -> Result:
    """Accept or reject a proposal."""
    decided = muse.mind().proposals.decide(proposal_id, accept=decision.startswith("accept"), feedback=feedback_note)
    return Result(decided, f"{decided.id} is {decided.status}.")


@PROPOSE.action("stats", "reads")
def stats(muse: Companion) -> Result:
    """Count the proposals."""
    return Result(muse.mind().proposals.stats())
