"""The tool for skills."""

from typing import Annotated

from ...companion import Companion
from ...mind.wakes import wake_scheduler
from ...mind.wakes.records import SkillStatus
from ...mind.wakes.skills import DECISIONS
from ..declaration import Result, Tool
from ..schema import OneOf
from .arguments import Limit

Decision = Annotated[str, OneOf(("accepted", "degraded", "retired"), also=dict(DECISIONS))]

SKILL = Tool(
    "mind_skill",
    "What successful runs leave. Only a review promotes a candidate.",
    "mind",
    aliases={"skill_id": "id", "review_note": "note", "feedback_note": "note"},
)


@SKILL.action("list", "reads")
def list_skills(muse: Companion, status: SkillStatus | None = None, limit: Limit = 50) -> Result:
    """List skills, candidates first."""
    return Result(muse.mind().skills.list(status)[:limit])


@SKILL.action("get", "reads")
def get_skill(muse: Companion, id: str) -> Result:
    """Show one skill."""
    return Result(muse.mind().skills.get(id))


@SKILL.action("review")
def review_skill(muse: Companion, id: str, decision: Decision, note: str = "") -> Result:
    """Decide on a skill."""
    return Result(wake_scheduler.review_skill(muse.mind(), id, decision, note))
