"""The pages of reminders."""

from collections.abc import Iterable
from datetime import datetime

from ..plans.occurrences import next_delivery
from ..plans.records import Goal, Reminder
from ..services import Services
from ..text.wording import dot_join, format_instant, relative_day
from .linked_titles import linked_title
from .page import Fields, Page, Row, Rows, Span, section


def reminder_state_span(reminder: Reminder, now: datetime) -> Span:
    """Where a reminder stands, in one word."""
    if reminder.status == "pending":
        return Span("due", "warn") if reminder.due <= now else Span("pending", "dim")
    return Span("said", "warn") if reminder.status == "delivered" else Span(reminder.resolution or "resolved", "dim")


def reminder_page(muse: Services, reminder: Reminder) -> Page:
    """One reminder with all its fields."""
    now = muse.clock.now()
    facts = [
        ("Due", dot_join(format_instant(reminder.due, now), relative_day(muse.clock.day(reminder.due), now.date()))),
        ("Repeats", reminder.every or ""),
        ("Next", format_instant(at, now) if (at := next_delivery(reminder)) and at != reminder.due else ""),
        ("Said", format_instant(reminder.delivered, now) if reminder.delivered else ""),
        ("Toward", linked_title(muse, Goal, reminder.goal_id)),
        ("Priority", "" if reminder.priority == "normal" else reminder.priority),
        ("Tags", ", ".join(reminder.tags)),
    ]
    return Page(
        reminder.text,
        [Fields(facts), *section("Note", reminder.note)],
        dot_join(reminder.id, reminder_state_span(reminder, now).text),
    )


def reminders_page(muse: Services, title: str, reminders: Iterable[Reminder], empty: str) -> Page:
    """A table of reminders, in which choosing one shows it."""
    now = muse.clock.now()
    rows = [
        Row(
            [Span(r.id, "dim"), r.text, dot_join(format_instant(r.due, now), r.every), reminder_state_span(r, now)],
            f"/muse show {r.id}",
        )
        for r in reminders
    ]
    return Page(title, [Rows(rows, ("Id", "Reminder", "Due", "State"), empty)])
