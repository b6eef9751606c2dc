"""Commands for skills."""

from ... import limits
from ...companion import Companion
from ...text.strings import one_line
from ...text.wording import dot_join
from ...views.mind.skills import skills_page
from ..declaration import LIMIT, Answer, command, switch, word


@command("mind skills", switch("retired", flag="all", help="Retired ones too"), LIMIT)
def list_skills(muse: Companion, retired: bool = False, limit: int | None = None) -> Answer:
    """List what successful runs have left, candidates first."""
    skills = limits.take_first(
        [each for each in muse.mind().skills.list() if retired or each.status != "retired"], limit
    )
    return Answer(skills, page=lambda: skills_page(skills))


@command(
    "mind skill",
    word("skill", "ID", completes=("skill",)),
    word("decision", choices=("accept", "degrade", "retire")),
    preview=True,
)
def review(muse: Companion, skill: str, decision: str) -> Answer:
    """Review a skill. An accepted one goes into the prompt for tasks like it."""
    from ...mind.wakes.wake_scheduler import review_skill

    decided = review_skill(muse.mind(), skill, decision)
    return Answer(decided, dot_join(decided.status.capitalize(), one_line(decided.name, 80)))
