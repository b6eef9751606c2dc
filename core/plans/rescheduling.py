"""Moving a goal, a to-do or a reminder to another day, or keeping it as it is."""

from datetime import datetime

from ..store import Store
from ..store.lookup import look_up
from .goals import Goals
from .records import Goal, Reminder, Todo
from .reminders import Reminders
from .schedule import current_time
from .todos import Todos

Planned = Goal | Todo | Reminder


def reschedule(store: Store, reference: str, when: str) -> Planned:
    """Set a deadline, or move a reminder's current turn. Given only a day, a reminder keeps its time of day."""
    with store.change("move"):
        record = _find(store, reference)
        if isinstance(record, Reminder):
            return Reminders(store).snooze(record.id, _parse_new_time(record, when, store.clock.now()))
        return (Goals(store) if isinstance(record, Goal) else Todos(store)).update(record.id, deadline=when)


def mark_reviewed(store: Store, reference: str) -> Planned:
    """Record that the user still wants it, which keeps it out of the weekly review for a week."""
    with store.change("keep"):
        record = _find(store, reference)
        return store.table(type(record)).update(record, reviewed=store.clock.utc())


def _find(store: Store, reference: str) -> Planned:
    tables = [store.table(Goal), store.table(Todo), store.table(Reminder)]
    return look_up(tables, reference, lambda each: each.status not in ("done", "cancelled", "resolved"), "agenda")


def _parse_new_time(reminder: Reminder, when: str, now: datetime) -> datetime:
    from ..when.fragments import ReferenceTime
    from ..when.parse import parse_due, parse_fragment

    due = parse_due(when, now)
    named = parse_fragment(when, ReferenceTime(now), "friday")
    if named.instant or named.clock or named.part:
        return due
    kept = datetime.combine(due.date(), current_time(reminder, now).astimezone(now.tzinfo).time(), now.tzinfo)
    return kept if kept > now else due
