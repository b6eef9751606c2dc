"""Pages and rows that list people: everyone, the quiet ones, and upcoming birthdays and plans."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

from ..people.records import Person
from ..text.quoting import quote
from ..text.strings import one_line
from ..text.wording import dot_join, format_count, long_day, near_day
from .page import Page, Row, Rows, Span

if TYPE_CHECKING:
    from ..people.summaries import Upcoming
    from ..people.tags import PeopleTag


def brief_command(person_id: str) -> str:
    """The line that opens a person's brief. An id is safe from namesakes and odd characters."""
    return f"/wechat brief {person_id}"


def format_rhythm(every: int | str | None) -> str:
    """`every 30 days` or `never quiet`; nothing where there is no rhythm."""
    return f"every {format_count(every, 'day')}" if isinstance(every, int) else "never quiet" if every else ""


def last_contact_cell(person: Person) -> Span:
    """How long ago the last contact was: `12d`, `today` or `never`."""
    days = person.days_quiet
    return Span("never" if days is None else f"{days}d" if days else "today", "warn" if person.quiet else "dim")


def quiet_rows(people: Sequence[Person], columns: Sequence[str] = ()) -> Rows:
    """A table of quiet people, each with their suggestion."""
    rows = [
        Row([one_line(each.name, 40), last_contact_cell(each), each.suggestion], brief_command(each.id))
        for each in people
    ]
    return Rows(rows, columns, "Nobody has gone quiet.")


def quiet_page(people: Sequence[Person]) -> Page:
    """The quiet list."""
    return Page("Gone quiet", [quiet_rows(people, ("Who", "Quiet", "Worth saying"))])


def contacts_page(people: Sequence[Person], today: date, *, filtered: bool) -> Page:
    """A table of people. `filtered` says that a word or a tag narrowed it, which changes the text of an empty one."""
    rows = [
        Row(
            [
                one_line(person.name, 40),
                last_contact_cell(person),
                Span(str(person.notes), "dim"),
                _format_latest(person, today),
            ],
            brief_command(person.id),
        )
        for person in people
    ]
    empty = "Nobody fits." if filtered else "Nobody yet. `wechat note NAME TEXT` starts someone, and so does `import`."
    return Page("People", [Rows(rows, ("Who", "Seen", "Notes", "Latest"), empty)])


def upcoming_page(events: "Sequence[Upcoming]", today: date, days: int) -> Page:
    """The birthdays, yearly dates and plans of the next `days`."""
    rows = [
        Row(
            [
                long_day(event.day, today),
                Span(event.when, "accent" if event.days < 2 else "dim"),
                one_line(", ".join((event.name, *event.others)), 40),
                event.text,
            ],
            brief_command(event.person_id),
        )
        for event in events
    ]
    empty = f"No birthdays or plans in the next {format_count(days, 'day')}."
    return Page("Upcoming", [Rows(rows, ("Day", "When", "Who", "What"), empty)])


def tags_page(tags: "Sequence[PeopleTag]") -> Page:
    """People's tags, in which choosing one lists who has it."""
    rows = [
        Row(
            [one_line(each.tag, 40), Span(f"{each.people:,}", "dim"), format_rhythm(each.every)],
            f"/wechat contacts --tag {quote(each.tag)}",
        )
        for each in tags
    ]
    return Page("Tags", [Rows(rows, ("Tag", "People", "Rhythm"), "No tags yet. `wechat tag TAG NAME` gives one.")])


def _format_latest(person: Person, today: date) -> str:
    birthday = person.next_birthday
    news = dot_join(
        person.waiting and "awaits your reply",
        birthday and (birthday - today).days <= 7 and f"birthday {near_day(birthday, today)}",
        person.subject,
    )
    return news or one_line(dot_join(person.company, *person.phones[:1], *person.emails[:1], ", ".join(person.tags)))
