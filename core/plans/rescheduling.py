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
from .todos import Todos, list_alarms

Planned = Goal | Todo | Reminder
_NEAR_HOURS = 3


def reschedule(store: Store, reference: str, when: str) -> Planned:
    """Set a deadline, or move a reminder's current turn. Given a time of day, a to-do also reminds then."""
    with store.change("move"):
        record = _find(store, reference)
        if isinstance(record, Reminder):
            return Reminders(store).snooze(record.id, parse_new_time(record, when, store.clock))
        if isinstance(record, Goal):
            return Goals(store).update(record.id, deadline=when)
        if not names_time(when, store.clock):
            return Todos(store).update(record.id, deadline=when)
        reminders, alarm = Reminders(store), find_alarm(store, record)
        due = parse_new_time(alarm, when, store.clock) if alarm else (alarm := reminders.add_alarm(record, when)).due
        todo = Todos(store).update(record.id, deadline=store.clock.day(due))
        reminders.snooze(alarm.id, due)
        return todo


def find_alarm(store: Store, todo: Todo) -> Reminder | None:
    """The last open reminder of a to-do."""
    return max(list_alarms(store, todo), key=lambda each: each.due, default=None)


def mark_reviewed(store: Store, reference: str) -> Planned:
    """Record that the user still wants it, which keeps it out of the weekly review for a week."""
    with store.change("keep"):
        record = _find(store, reference)
        return store.table(type(record)).update(record, reviewed=store.clock.utc())


def _find(store: Store, reference: str) -> Planned:
    tables = [store.table(Goal), store.table(Todo), store.table(Reminder)]
    return look_up(tables, reference, is_pending, "agenda")


def is_pending(record: Planned) -> bool:
    """Whether it is open and stands for itself, which a to-do's own reminder does not."""
    is_alarm = isinstance(record, Reminder) and record.todo_id
    return not is_alarm and record.status not in ("done", "cancelled", "resolved")


def names_time(when: str, clock: Clock) -> bool:
    """Whether `when` has a time of day, and not only a day."""
    from ..when import read_sentence

    return read_sentence(when, clock.now(), clock.country).has_time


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
    if not (named.first or named.weekday is not None or current.date() <= now.date()):
        due = parse_due(f"{current.date()} {when}", now, clock.country)
    # Dinner at 19:00 that moves to "8" stays in the evening.
    other = due.replace(hour=(due.hour + 12) % 24)
    is_near = abs(other.hour - current.hour) <= _NEAR_HOURS and other > now
    return other if named.lacks_am_pm and is_near else due
