"""Pages for skills."""

from collections.abc import Sequence

from ...mind.wakes.records import Skill
from ...services import Services
from ...text.strings import one_line
from ...text.wording import dot_join, format_count, format_instant
from ..page import Fields, Page, Row, Rows, Span, section, split_title


def _format_track_record(skill: Skill) -> str:
    failing = skill.failures_in_a_row and f"failed the last {skill.failures_in_a_row}"
    return dot_join(f"worked {format_count(skill.successes, 'time')}", failing)


def skill_page(muse: Services, skill: Skill) -> Page:
    """A skill, its origin and its track record."""
    now = muse.clock.now()
    facts = [
        ("Origin", dot_join(skill.run_id, skill.task_id)),
        ("Record", _format_track_record(skill)),
        ("Last used", format_instant(skill.used, now)),
        ("Reviewed", dot_join(format_instant(skill.reviewed, now), skill.review_note) if skill.reviewed else ""),
    ]
    title, overflow = split_title(skill.name)
    return Page(title, [*overflow, Fields(facts), *section("How", skill.content)], dot_join(skill.id, skill.status))


def skills_page(skills: Sequence[Skill]) -> Page:
    """A table of skills."""
    rows = [
        Row(
            [
                Span(each.id, "dim"),
                Span(each.status, "accent" if each.status == "candidate" else "dim"),
                one_line(each.name),
                Span(_format_track_record(each), "dim"),
            ],
            f"/muse show {each.id}",
        )
        for each in skills
    ]
    table = Rows(rows, ("Id", "Status", "Skill", "Record"), "No skills. A successful `mind run` leaves one.")
    return Page("Skills", [table])
