"""Moving a goal, a to-do or a reminder to another day, or keeping it as it is."""

from datetime import datetime

from ..clock import Clock
from ..errors import MuseError
from ..store import Store
from ..store.lookup import look_up
from .goals import Goals
from .records import Goal, Reminder, Todo
from .reminders import Reminders
from .schedule import current_time
from .todos import Todos

Planned = Goal | Todo | Reminder


def reschedule(store: Store, reference: str, when: str) -> Planned:
    """Set a deadline, or move a reminder's current turn."""
    with store.change("move"):
        record = _find(store, reference)
        if isinstance(record, Reminder):
            return Reminders(store).snooze(record.id, parse_new_time(record, when, store.clock))
        return (Goals(store) if isinstance(record, Goal) else Todos(store)).update(record.id, deadline=when)


def mark_reviewed(store: Store, reference: str) -> Planned:
    """Record that the user still wants it, which keeps it out of the weekly review for a week."""
    with store.change("keep"):
        record = _find(store, reference)
        return store.table(type(record)).update(record, reviewed=store.clock.utc())


def _find(store: Store, reference: str) -> Planned:
    tables = [store.table(Goal), store.table(Todo), store.table(Reminder)]
    return look_up(tables, reference, lambda each: each.status not in ("done", "cancelled", "resolved"), "agenda")


def parse_new_time(reminder: Reminder, when: str, clock: Clock) -> datetime:
    """`when` for a reminder that has a time. A day alone keeps its time of day, and a time alone its day, if ahead."""
    from ..when.fragments import ReferenceTime
    from ..when.parse import parse_due, parse_fragment

    now = clock.now()
    due, current = parse_due(when, now, clock.country), current_time(reminder, now).astimezone(clock.zone)
    try:
        named = parse_fragment(when, ReferenceTime(now, country=clock.country), "friday")
    except MuseError:  # a form that only `parse_due` reads is exact
        return due
    if named.instant:
        return due
    if not (named.clock or named.part):
        kept = datetime.combine(due.date(), current.time(), clock.zone)
        return kept if kept > now else due
    if named.first or named.weekday is not None or current.date() <= now.date():
        return due
    return parse_due(f"{current.date()} {when}", now, clock.country)
