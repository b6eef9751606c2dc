"""The pages of reminders."""

from collections.abc import Iterable
from datetime import datetime

from ..plans.occurrences import next_delivery
from ..plans.quotas import count_toward_quota, list_last_turns
from ..plans.records import Goal, Reminder
from ..services import Services
from ..text.wording import dot_join, format_instant, relative_day
from .linked_titles import linked_title
from .page import Fields, Page, Row, Rows, Span, section

_TURN_MARKS = {"done": "●", "missed": "○", "skipped": "·"}


def format_turns(reminder: Reminder, now: datetime, most: int) -> str:
    """A strip of a repeat's last turns, oldest first: ● done, ○ missed, · skipped."""
    turns = list_last_turns(reminder, now)[-most:] if reminder.every else []
    return "".join(_TURN_MARKS[turn.outcome] for turn in turns)


def format_quota(reminder: Reminder, now: datetime) -> str:
    """`2 of 3` for an unresolved repeat such as "3 times a week", and else nothing."""
    count = reminder.every and reminder.status != "resolved" and count_toward_quota(reminder, now)
    return f"{count[0]} of {count[1]}" if count else ""


def _describe_turns(reminder: Reminder, now: datetime) -> str:
    strip = format_turns(reminder, now, 14)
    counts = (f"{strip.count(mark)} {outcome}" for outcome, mark in _TURN_MARKS.items() if mark in strip)
    return strip and f"{strip}  {', '.join(counts)}"


def reminder_state_span(reminder: Reminder, now: datetime) -> Span:
    """Where a reminder stands, in one word."""
    if reminder.status == "pending":
        return Span("due", "warn") if reminder.due <= now else Span("pending", "dim")
    return Span("said", "warn") if reminder.status == "delivered" else Span(reminder.resolution or "resolved", "dim")


def reminder_page(muse: Services, reminder: Reminder) -> Page:
    """One reminder with all its fields, and the briefs of the people whom it names."""
    from .brief import named_brief_blocks

    now = muse.clock.now()
    facts = [
        ("Due", dot_join(format_instant(reminder.due, now), relative_day(muse.clock.day(reminder.due), now.date()))),
        ("Unsure", reminder.doubt or ""),
        ("Repeats", dot_join(reminder.every, format_quota(reminder, now))),
        ("Last turns", _describe_turns(reminder, now)),
        ("Next", format_instant(at, now) if (at := next_delivery(reminder)) and at != reminder.due else ""),
        ("Said", format_instant(reminder.delivered, now) if reminder.delivered else ""),
        ("Toward", linked_title(muse, Goal, reminder.goal_id)),
        ("Priority", "" if reminder.priority == "normal" else reminder.priority),
        ("Tags", ", ".join(reminder.tags)),
    ]
    return Page(
        reminder.text,
        [Fields(facts), *section("Note", reminder.note), *named_brief_blocks(muse, reminder.text)],
        dot_join(reminder.id, reminder_state_span(reminder, now).text),
    )


def reminders_page(muse: Services, title: str, reminders: Iterable[Reminder], empty: str) -> Page:
    """A table of reminders, in which choosing one shows it."""
    now = muse.clock.now()
    rows = [
        Row(
            [
                Span(r.id, "dim"),
                r.text,
                dot_join(format_instant(r.due, now), r.every, format_quota(r, now) or format_turns(r, now, 7)),
                reminder_state_span(r, now),
            ],
            f"/muse show {r.id}",
        )
        for r in reminders
    ]
    return Page(title, [Rows(rows, ("Id", "Reminder", "Due", "State"), empty)])
