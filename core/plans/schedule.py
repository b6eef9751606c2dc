"""When a reminder falls within a span of time, with a repeat's turns spelled out."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from itertools import takewhile
from typing import TYPE_CHECKING

from .occurrences import Occurrences, next_delivery
from .records import Reminder

if TYPE_CHECKING:
    from ..when import Repeat

_MINUTES = {"minute": 1, "hour": 60}
_FREQUENT_MINUTES = 4 * 60
"""A repeat that comes round sooner than this is listed once a day."""


def current_time(reminder: Reminder, now: datetime) -> datetime:
    """The time that resolving or snoozing `reminder` acts on: its latest turn that is due, or else its next."""
    waiting = next_delivery(reminder)
    if not reminder.every or waiting is None or waiting > now:
        return reminder.due
    return (Occurrences(reminder, now).current() or reminder.due).astimezone(UTC)


def list_times(reminder: Reminder, now: datetime, start: datetime, end: datetime) -> list[datetime]:
    """The times of an unresolved reminder from `start` until before `end`, without the turns that were missed."""
    times = {current_time(reminder, now)}
    if reminder.every and (waiting := next_delivery(reminder)) and waiting < end:
        occurrences = Occurrences(reminder, now)
        if reminder.moved and reminder.moved > now:
            times.add(reminder.moved)
        if occurrences.rule and (regular := occurrences.next_regular()):
            began = (reminder.start or reminder.due).astimezone(now.tzinfo)
            after = max(now.astimezone(UTC), min(regular.astimezone(UTC), end) - timedelta(seconds=1))
            turns = _iterate_turns(occurrences.rule, began, max(after, start - timedelta(seconds=1)))
            times.update(takewhile(lambda at: at < end, turns))
    return sorted(at for at in times if start <= at < end)


def _iterate_turns(rule: "Repeat", began: datetime, after: datetime) -> Iterator[datetime]:
    frequent = _MINUTES.get(rule.unit, _FREQUENT_MINUTES) * rule.interval < _FREQUENT_MINUTES
    while at := rule.after(began, after):
        yield at.astimezone(UTC)
        after = datetime.combine(at.date(), time.max, at.tzinfo) if frequent else at
