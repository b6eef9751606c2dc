"""Listing people: everyone, the quiet ones, and what lies ahead."""

from collections.abc import Sequence
from datetime import date

from ...companion import Companion
from ...people.records import Person
from ...text.strings import one_line
from ...text.wording import dot_join, format_count, long_day, near_day
from ...views.page import Page, Row, Rows, Span
from ..declaration import LIMIT, Answer, command, option, text, word


def brief_command(person_id: str) -> str:
    """The line that opens a person's brief. An id is safe from namesakes and odd characters."""
    return f"/wechat brief {person_id}"


def last_contact_cell(person: Person) -> Span:
    """How long ago the last contact was, in a few cells."""
    days = person.days_quiet
    return Span("never" if days is None else f"{days}d" if days else "today", "warn" if person.quiet else "dim")


def quiet_rows(people: Sequence[Person], columns: Sequence[str] = ()) -> Rows:
    """The quiet ones, each with the line worth saying."""
    rows = [
        Row([one_line(each.name, 40), last_contact_cell(each), each.suggestion], brief_command(each.id))
        for each in people
    ]
    return Rows(rows, columns, "Nobody has gone quiet.")


@command(
    "wechat followups",
    option("days", "N", number=True, help="In place of the quiet_days setting"),
    LIMIT,
    aliases=("quiet",),
)
def followups(muse: Companion, days: int | None = None, limit: int | None = None) -> Answer:
    """List who has gone quiet, the quietest first, each with a line worth saying.

    Someone with a rhythm of their own is quiet after that many days.
    """
    people = muse.people.quiet(days, limit=limit)
    return Answer(people, page=lambda: Page("Gone quiet", [quiet_rows(people, ("Who", "Quiet", "Worth saying"))]))


@command(
    "wechat contacts",
    text("word", required=False),
    option("tag", help="Only those with this tag"),
    LIMIT,
    aliases=("people",),
)
def contacts(muse: Companion, word: str = "", tag: str = "", limit: int | None = None) -> Answer:
    """List everyone, last seen first. WORD narrows by name, details or the text of notes."""
    people, today = muse.people.list(word, tag=tag, limit=limit), muse.clock.today()
    empty = (
        "Nobody fits." if word or tag else "Nobody yet. `wechat note NAME TEXT` starts someone, and so does `import`."
    )

    def page() -> Page:
        rows = [
            Row(
                [
                    one_line(each.name, 40),
                    last_contact_cell(each),
                    Span(str(each.notes), "dim"),
                    _format_latest(each, today),
                ],
                brief_command(each.id),
            )
            for each in people
        ]
        return Page("People", [Rows(rows, ("Who", "Seen", "Notes", "Latest"), empty)])

    return Answer(people, page=page)


def _format_latest(person: Person, today: date) -> str:
    birthday = person.next_birthday
    news = dot_join(
        person.waiting and "awaits your reply",
        birthday and (birthday - today).days <= 7 and f"birthday {near_day(birthday, today)}",
        person.subject,
    )
    return news or one_line(dot_join(person.company, *person.phones[:1], *person.emails[:1], ", ".join(person.tags)))


@command("wechat upcoming", word("days", required=False, number=True), LIMIT, aliases=("birthdays",))
def upcoming(muse: Companion, days: int = 30, limit: int | None = None) -> Answer:
    """List the birthdays and plans of the next 30 days, or of DAYS."""
    ahead, today = muse.people.upcoming(days, limit=limit), muse.clock.today()
    rows = [
        Row(
            [
                long_day(each.day, today),
                Span(each.when, "accent" if each.days < 2 else "dim"),
                one_line(each.name, 40),
                each.text,
            ],
            brief_command(each.person_id),
        )
        for each in ahead
    ]
    empty = f"No birthdays or plans in the next {format_count(days, 'day')}."
    return Answer(ahead, page=lambda: Page("Upcoming", [Rows(rows, ("Day", "When", "Who", "What"), empty)]))
