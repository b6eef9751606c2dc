"""The page of what needs attention today."""

from typing import TYPE_CHECKING

from ..services import Services
from ..text.quoting import quote
from ..text.wording import format_count, format_instant, long_day, near_day
from .goals import deadline_span
from .page import Block, Heading, Page, Paragraph, Row, Rows, Span

if TYPE_CHECKING:
    from ..overview.today import Today


_SHOWN = 8


def today_page(muse: Services, today: "Today") -> Page:
    """A short table for each thing that needs attention."""
    now, day = muse.clock.now(), today.day

    def person_row(name: str, *cells: str) -> Row:
        return Row([name, *cells], f"/wechat brief {quote(name)}")

    groups = {
        "Reminders": [
            Row(
                [r.text, Span(format_instant(r.due, now), "warn" if r.due <= now else "dim"), Span(r.id, "dim")],
                f"/muse show {r.id}",
            )
            for r in today.reminders + today.later
        ],
        "Goals": [
            Row([g.title, deadline_span(g, day), f"{g.progress}%", Span(g.id, "dim")], f"/muse show {g.id}")
            for g in today.late + today.slipping
        ],
        "Birthdays": [person_row(each.name, near_day(each.day, day), each.text) for each in today.birthdays],
        "Awaiting your reply": [
            person_row(each.name, format_count(each.days_quiet or 0, "day")) for each in today.waiting
        ],
        "Plans that have come due": [person_row(note.contact, note.text) for note in today.plans_due],
        "Quiet": [person_row(each.name, format_count(each.days_quiet or 0, "day")) for each in today.quiet],
        "Review": [Row([f"{format_count(today.to_review, 'proposal')} waiting"], "/muse review")]
        * bool(today.to_review),
        "On the mind": [Row([words], "/mind") for words in today.pulse],
    }
    blocks: list[Block] = [Paragraph(problem, "bad") for problem in today.problems]
    for heading, rows in groups.items():
        if rows:
            more = f", the first {_SHOWN} of {len(rows):,}" if len(rows) > _SHOWN else ""
            blocks += [Heading(heading + more), Rows(rows[:_SHOWN])]
    return Page(long_day(day, day), blocks, today.line)
