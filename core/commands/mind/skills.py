"""Commands and pages for skills."""

from ... import limits
from ...companion import Companion
from ...mind.wakes.records import Skill
from ...text.strings import one_line
from ...text.wording import dot_join, format_count, format_instant
from ...views.page import Fields, Page, Row, Rows, Span, section
from ..declaration import LIMIT, Answer, KindSpec, command, switch, word
from .memories import footprint_in_mind, forget_in_mind, titled


def _record(skill: Skill) -> str:
    failing = skill.failures_in_a_row and f"failed the last {skill.failures_in_a_row}"
    return dot_join(f"worked {format_count(skill.successes, 'time')}", failing)


def _page(muse: Companion, skill: Skill) -> Page:
    now = muse.clock.now()
    facts = [
        ("Origin", dot_join(skill.run_id, skill.task_id)),
        ("Record", _record(skill)),
        ("Last used", format_instant(skill.used, now)),
        ("Reviewed", dot_join(format_instant(skill.reviewed, now), skill.review_note) if skill.reviewed else ""),
    ]
    title, whole = titled(skill.name)
    return Page(title, [*whole, Fields(facts), *section("How", skill.content)], dot_join(skill.id, skill.status))


def _edit(muse: Companion, skill: Skill, changes: dict[str, list[str]]) -> Skill:
    return muse.mind().skills.table.update(
        skill,
        name=limits.title(changes.get("name", [skill.name])[-1], "name"),
        content=limits.text(changes.get("content", [skill.content])[-1], "content", required=False),
    )


SKILLS = KindSpec(
    Skill, _page, editable=("name", "content"), edit=_edit, forget=forget_in_mind, dependents=footprint_in_mind
)


@command("mind skills", switch("retired", flag="all", help="Retired ones too"), LIMIT)
def list_skills(muse: Companion, retired: bool = False, limit: int | None = None) -> Answer:
    """List what successful runs have left, candidates first."""
    skills = limits.first([each for each in muse.mind().skills.list() if retired or each.status != "retired"], limit)
    rows = [
        Row(
            [
                Span(each.id, "dim"),
                Span(each.status, "accent" if each.status == "candidate" else "dim"),
                one_line(each.name),
                Span(_record(each), "dim"),
            ],
            f"/muse show {each.id}",
        )
        for each in skills
    ]
    table = Rows(rows, ("Id", "Status", "Skill", "Record"), "No skills. A successful `mind run` leaves one.")
    return Answer(skills, page=lambda: Page("Skills", [table]))


@command(
    "mind skill",
    word("skill", "ID", completes=("skill",)),
    word("decision", choices=("accept", "degrade", "retire")),
    preview=True,
)
def review(muse: Companion, skill: str, decision: str, proposed: bool = False) -> Answer:
    """Review a skill. An accepted one goes into the prompt for tasks like it."""
    from ...mind.wakes.wake_scheduler import review_skill

    decided = review_skill(muse.mind(), skill, decision, proposed=proposed)
    return Answer(decided, dot_join(decided.status.capitalize(), one_line(decided.name, 80)))
