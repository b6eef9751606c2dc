"""The brief: one person on a page."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from ...companion import Companion
from ...mind.memory.about_person import memories_about
from ...people.records import Person
from ...text.strings import one_line
from ...text.wording import dot_join, format_count, long_day, relative_day, short_day
from ...views.page import Block, Cell, Fields, Heading, Page, Row, Rows, Span, section, spark
from ..declaration import Answer, command, option, text

if TYPE_CHECKING:
    from ...people.summaries import Brief

_MEMORIES = 5
NAME = text("name", completes=("name",))


def format_rhythm(person: Person) -> str:
    """Their own rhythm, if they have one."""
    return (
        "never quiet"
        if person.every == "never"
        else f"every {format_count(person.every, 'day')}"
        if person.every
        else ""
    )


def format_birthday(muse: Companion, person: Person) -> str:
    """Their birthday, when it next is, and the age that it brings."""
    born, day, today = person.born, person.next_birthday, muse.clock.today()
    if not born:
        return ""
    age = born.turning(today)
    return dot_join(
        born, day and born.lunar and long_day(day, today), day and relative_day(day, today), age and f"turns {age}"
    )


def _detail_fields(muse: Companion, person: Person) -> list[tuple[str, Cell]]:
    clock, until = muse.clock, person.snoozed_until
    return [
        ("Birthday", format_birthday(muse, person)),
        ("Rhythm", format_rhythm(person)),
        ("Snoozed", f"until {long_day(clock.day(until), clock.today())}" if until and until > clock.utc() else ""),
        ("Also", ", ".join(alias for alias in person.aliases if alias != person.plain_name)),
        ("Tags", ", ".join(person.tags)),
        ("Work", ", ".join(filter(None, (person.role, person.company)))),
        ("Phone", ", ".join(person.phones)),
        ("Email", ", ".join(person.emails)),
    ]


def whole_brief(muse: Companion, name: str, notes: int | None = None) -> "Brief":
    """A person's brief, with the latest of what the minds remember about them."""
    brief = muse.people.brief(name, notes)
    return replace(brief, memories=memories_about(muse, brief.person.id)[:_MEMORIES])


def _memory_blocks(muse: Companion, brief: "Brief") -> list[Block]:
    if not brief.memories:
        return []
    from ...mind.memory.records import Memory
    from ..mind.memories import memory_row

    rows = [memory_row(muse, memory, "") for memory in brief.memories if isinstance(memory, Memory)]
    return [Heading("Remembered"), Rows(rows)]


def brief_page(muse: Companion, brief: "Brief") -> Page:
    """The line worth saying first, then the notes, the open drafts and the details."""
    person, clock, today = brief.person, muse.clock, muse.clock.today()
    last = person.last_contact and clock.day(person.last_contact)
    seen = "no contact yet" if not last else f"last contact {relative_day(min(last, today), today)}"
    summary = dot_join(
        brief.since and f"{format_count(person.notes, 'note')} since {short_day(brief.since, today)}",
        person.messages and format_count(person.messages, "message"),
        f"quiet {format_count(person.days_quiet, 'day')}" if person.quiet and person.days_quiet else seen,
    )
    months = list(brief.months.values())
    top: list[tuple[str, Cell]] = [
        ("Last 12 months", Span(spark(months) if any(months) else "", "accent")),
        ("Waiting", Span("their message was the last" if person.waiting else "", "warn")),
    ]
    blocks: list[Block] = [Fields(top)] if any(months) or person.waiting else []
    blocks += section("Worth saying", brief.suggestion, "accent")
    notes = [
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
    drafts = [Row([Span(f"#{each.id}", "dim"), one_line(each.text)], f"/muse show #{each.id}") for each in brief.drafts]
    if notes:
        blocks += [
            Heading("Notes" if len(notes) == person.notes else f"Last {format_count(len(notes), 'note')}"),
            Rows(notes),
        ]
    if drafts:
        blocks += [Heading("Drafts not sent"), Rows(drafts)]
    blocks += _memory_blocks(muse, brief)
    if details := [pair for pair in _detail_fields(muse, person) if pair[1]]:
        blocks.append(Fields(details))
    return Page(person.name, [*blocks, *section("About", person.about)], summary)


@command(
    "wechat brief",
    NAME,
    option("notes", "N", number=True, help="In place of the brief_notes setting"),
    example="muse wechat brief lxm",
)
def show_brief(muse: Companion, name: str, notes: int | None = None) -> Answer:
    """Show one person before you talk: the last notes, open drafts and a line worth saying.

    NAME is a name, an alias, a unique piece of one, or its pinyin or initials.
    """
    brief = whole_brief(muse, name, notes)
    return Answer(brief, page=lambda: brief_page(muse, brief))
