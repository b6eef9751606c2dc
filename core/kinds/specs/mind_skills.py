"""Kind specs for skills."""

from ... import limits
from ...mind.wakes.records import Skill
from ...services import Services
from ...views.mind.skills import skill_page
from ..mind_removal import forget_mind_record, select_mind_dependents
from ..spec import KindSpec


def _edit(muse: Services, skill: Skill, changes: dict[str, list[str]]) -> Skill:
    return muse.mind().skills.table.update(
        skill,
        name=limits.check_title(changes.get("name", [skill.name])[-1], "name"),
        content=limits.check_text(changes.get("content", [skill.content])[-1], "content", required=False),
    )


SKILLS = KindSpec(
    Skill,
    skill_page,
    editable=("name", "content"),
    edit=_edit,
    forget=forget_mind_record,
    dependents=select_mind_dependents,
)
