"""The pages of the agenda, the catch-up and the weekly review, and the rows that they share with Today."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from itertools import groupby
from typing import TYPE_CHECKING

from ..overview.agenda import AgendaItem, reference_of
from ..text.quoting import quote
from ..text.strings import one_line
from ..text.wording import dot_join, format_count, long_day, near_day, short_day
from .page import Block, Heading, Page, Paragraph, Row, Rows, Span, rows_section

if TYPE_CHECKING:
    from ..overview.catch_up import CatchUp
    from ..overview.people_to_contact import PersonToContact
    from ..overview.weekly import WeeklyReview

NOTHING_PLANNED = "Nothing is planned."
_KIND_WORDS = {"todo": "to-do", "goal": "goal"}


def format_day_heading(day: date, today: date) -> str:
    """`Today · Tue 10 Nov`, `Tomorrow · Wed 11 Nov`, or the day alone."""
    return dot_join(0 <= (day - today).days <= 1 and near_day(day, today).capitalize(), long_day(day, today))


def time_span(item: AgendaItem, now: datetime) -> Span:
    """An item's time of day, or else what kind of thing it is."""
    if item.at is None:
        return Span(_KIND_WORDS.get(item.kind, ""), "dim")
    return Span(f"{item.at:%H:%M}", "warn" if item.at <= now else "dim")


def item_rows(items: Iterable[AgendaItem], now: datetime, *, dated: bool = False, ids: bool = True) -> list[Row]:
    """Rows that show their record when chosen. They start with the time or, if `dated`, with the day."""
    return [
        Row(
            [
                Span(short_day(item.day, now.date()), "dim") if dated else time_span(item, now),
                one_line(item.title, 200),
                Span(dot_join(item.priority == "high" and "high", one_line(item.detail, 80)), "dim"),
                Span(reference_of(item) if ids else "", "dim"),
            ],
            f"/muse show {reference_of(item)}",
        )
        for item in items
    ]


def people_rows(people: Iterable["PersonToContact"]) -> list[Row]:
    """Rows that show their person's brief when chosen."""
    return [Row([each.name, Span(each.why, "dim")], f"/wechat brief {quote(each.name)}") for each in people]


def agenda_page(items: Sequence[AgendaItem], now: datetime, days: int, older: int) -> Page:
    """The agenda as one table."""
    title = "Today" if days == 1 else f"The next {days} days"
    subtitle = f"{older:,} older: `catch-up` lists them" if older else ""
    return Page(title, [_rows_by_day(items, now)], subtitle)


def format_absence(days_away: int | None) -> str:
    """The title of the catch-up."""
    return f"Welcome back after {format_count(days_away, 'day')}" if days_away else "Catch-up"


def catch_up_page(found: "CatchUp", now: datetime) -> Page:
    """Today, what was missed, the routine and three people."""
    skip = [Row([Span("`catch-up --skip` skips them all", "dim")], "/muse catch-up --skip")]
    blocks: list[Block] = [
        *rows_section("Today", item_rows(found.today, now)),
        *rows_section("Missed", item_rows(found.missed, now, dated=True)),
        *rows_section("Routine", item_rows(found.routine, now, dated=True)),
        *([Rows(skip)] if found.routine else []),
        *rows_section("Worth a word", people_rows(found.people)),
    ]
    return Page(format_absence(found.days_away), blocks or [Paragraph("You are up to date.", "dim")])


def weekly_page(review: "WeeklyReview", now: datetime) -> Page:
    """The three steps of the review, one under another."""
    how = "`weekly --keep ID` keeps one, `reschedule ID WHEN` moves it, and `cancel ID` drops it."
    blocks: list[Block] = [
        Heading(dot_join("Finished", *review.finished.counts)),
        Rows(item_rows(review.finished.items, now, dated=True), empty="Nothing was ticked off."),
        Heading("Not moved"),
        Rows(item_rows(review.stalled, now, dated=True), empty="Everything has moved."),
        *([Paragraph(how, "dim")] if review.stalled else []),
        Heading("Next week"),
        _rows_by_day(review.next_week, now),
    ]
    return Page("Weekly review", blocks, f"since {long_day(review.since, now.date())}")


def _rows_by_day(items: Sequence[AgendaItem], now: datetime) -> Rows:
    rows = [
        Row([Span(long_day(day, now.date()), "dim" if index else "accent"), *row.cells], row.run)
        for day, group in groupby(items, key=lambda item: item.day)
        for index, row in enumerate(item_rows(group, now))
    ]
    return Rows(rows, empty=NOTHING_PLANNED)
