"""When a reminder falls within a span of time, with a repeat's turns spelled out."""

from datetime import UTC, datetime, time, timedelta

from ..clock import Clock
from ..errors import MuseError
from .occurrences import Occurrences, next_delivery
from .records import Reminder

_SECOND = timedelta(seconds=1)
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
    current = current_time(reminder, now)
    times = {current}
    if reminder.every and (waiting := next_delivery(reminder)) and waiting < end:
        occurrences = Occurrences(reminder, now)
        if reminder.moved and reminder.moved > now:
            times.add(reminder.moved)
        if (rule := occurrences.rule) and (regular := occurrences.next_regular()):
            began = (reminder.start or reminder.due).astimezone(now.tzinfo)
            after = max(now.astimezone(UTC), regular.astimezone(UTC) - _SECOND, start - _SECOND)
            if frequent := _MINUTES.get(rule.unit, _FREQUENT_MINUTES) * rule.interval < _FREQUENT_MINUTES:
                after = max(after, _end_of_day(current.astimezone(now.tzinfo)))
            while (at := rule.after(began, after)) and at < end:
                times.add(at.astimezone(UTC))
                after = _end_of_day(at) if frequent else at
    return sorted(at for at in times if start <= at < end)


def _end_of_day(local: datetime) -> datetime:
    return datetime.combine(local.date(), time.max, local.tzinfo)


def retime_turn(reminder: Reminder, when: str, clock: Clock) -> datetime | None:
    """A repeat's turn at a new time of day. None if `when` says more than a time, or if any day would do."""
    from ..when import parse_due, parse_stored_repeat
    from ..when.fragments import ReferenceTime
    from ..when.parse import parse_fragment

    now, rule = clock.now(), parse_stored_repeat(reminder.every or "")
    if rule.unit in ("minute", "hour") or (rule.unit, rule.interval, rule.working) == ("day", 1, False):
        return None
    try:
        named = parse_fragment(when, ReferenceTime(now, country=clock.country), "friday")
    except MuseError:
        return None
    if named.instant or named.first or named.weekday is not None or not (named.clock or named.part):
        return None
    turn = reminder.following if reminder.moved and reminder.following else current_time(reminder, now)
    return parse_due(f"{clock.day(turn)} {when}", now, clock.country, as_named=True)
