"""The page of a person's brief."""

from typing import TYPE_CHECKING

from ..people.records import Person
from ..services import Services
from ..text.strings import one_line
from ..text.wording import dot_join, format_count, long_day, relative_day, short_day
from .page import Block, Cell, Fields, Heading, Page, Row, Rows, Span, section, spark

if TYPE_CHECKING:
    from ..people.summaries import Brief


def brief_page(muse: Services, brief: "Brief") -> Page:
    """Recent contact and the suggestion first, then the notes, open drafts, memories and details."""
    blocks = [
        *_contact_blocks(brief),
        *section("Worth saying", brief.suggestion, "accent"),
        *_note_blocks(muse, brief),
        *_draft_blocks(brief),
        *_memory_blocks(muse, brief),
        *_detail_blocks(muse, brief.person),
        *section("About", brief.person.about),
    ]
    return Page(brief.person.name, blocks, _format_subtitle(muse, brief))


def format_rhythm(person: Person) -> str:
    """Their own rhythm, if they have one."""
    if person.every == "never":
        return "never quiet"
    return f"every {format_count(person.every, 'day')}" if person.every else ""


def format_birthday(muse: Services, person: Person) -> str:
    """Their birthday, when it next is, and the age that it brings."""
    born, day, today = person.born, person.next_birthday, muse.clock.today()
    if not born:
        return ""
    age = born.turning(today)
    return dot_join(
        born, day and born.lunar and long_day(day, today), day and relative_day(day, today), age and f"turns {age}"
    )


def _format_subtitle(muse: Services, brief: "Brief") -> str:
    person, today = brief.person, muse.clock.today()
    last = person.last_contact and muse.clock.day(person.last_contact)
    seen = f"last contact {relative_day(min(last, today), today)}" if last else "no contact yet"
    return dot_join(
        brief.since and f"{format_count(person.notes, 'note')} since {short_day(brief.since, today)}",
        person.messages and format_count(person.messages, "message"),
        f"quiet {format_count(person.days_quiet, 'day')}" if person.quiet and person.days_quiet else seen,
    )


def _contact_blocks(brief: "Brief") -> list[Block]:
    months, waiting = list(brief.months.values()), brief.person.waiting
    fields: list[tuple[str, Cell]] = [
        ("Last 12 months", Span(spark(months) if any(months) else "", "accent")),
        ("Waiting", Span("their message was the last" if waiting else "", "warn")),
    ]
    return [Fields(fields)] if any(months) or waiting else []


def _note_blocks(muse: Services, brief: "Brief") -> list[Block]:
    clock, today = muse.clock, muse.clock.today()
    rows = [
        Row(
            [
                Span(f"#{note.id}", "dim"),
                Span(note.kind, "dim"),
                Span(short_day(clock.day(note.at), today), "dim"),
                one_line(note.text, 400),
            ],
            f"/muse show #{note.id}",
        )
        for note in brief.notes
    ]
    heading = "Notes" if len(rows) == brief.person.notes else f"Last {format_count(len(rows), 'note')}"
    return [Heading(heading), Rows(rows)] if rows else []


def _draft_blocks(brief: "Brief") -> list[Block]:
    rows = [Row([Span(f"#{each.id}", "dim"), one_line(each.text)], f"/muse show #{each.id}") for each in brief.drafts]
    return [Heading("Drafts not sent"), Rows(rows)] if rows else []


def _memory_blocks(muse: Services, brief: "Brief") -> list[Block]:
    if not brief.memories:
        return []
    from ..mind.memory.records import Memory
    from .mind.memories import memory_row

    rows = [memory_row(muse, memory, "") for memory in brief.memories if isinstance(memory, Memory)]
    return [Heading("Remembered"), Rows(rows)]


def _detail_blocks(muse: Services, person: Person) -> list[Block]:
    clock, until = muse.clock, person.snoozed_until
    fields = [
        ("Birthday", format_birthday(muse, person)),
        ("Rhythm", format_rhythm(person)),
        ("Snoozed", f"until {long_day(clock.day(until), clock.today())}" if until and until > clock.utc() else ""),
        ("Also", ", ".join(alias for alias in person.aliases if alias != person.plain_name)),
        ("Tags", ", ".join(person.tags)),
        ("Work", ", ".join(filter(None, (person.role, person.company)))),
        ("Phone", ", ".join(person.phones)),
        ("Email", ", ".join(person.emails)),
    ]
    filled = [(label, value) for label, value in fields if value]
    return [Fields(filled)] if filled else []
