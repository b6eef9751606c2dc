"""The agenda: what falls on each day, from the plans and from people."""

from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import takewhile
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace
from tinydb import where

from .. import limits
from ..plans.records import PRIORITIES, Goal, Reminder, Todo
from ..plans.reminders import find_next_delivery
from ..plans.schedule import current_time, list_times
from ..plans.steps import with_steps
from ..services import Services
from ..text.wording import dot_join

if TYPE_CHECKING:
    from ..people.summaries import Upcoming

WEEK = 7
AGENDA_AREAS = ("plans", "people")
_ALL_DAY = datetime.min.replace(tzinfo=UTC)


class AgendaItem(Struct, frozen=True, kw_only=True):
    """Something that falls on a day: one turn of a reminder, a deadline, or a day of someone's."""

    day: date
    at: datetime | None = None
    """Local time; None for what takes the whole day."""
    kind: Literal["reminder", "todo", "goal", "birthday", "date", "plan"]
    id: str | int
    """Of its record: the person's for a birthday, and the note's for a plan."""
    title: str
    detail: str = ""
    """A repeat's rule, a step's goal, a goal's next step or an age."""
    priority: str = "normal"
    repeats: bool = False
    person_id: str | None = None


def gather_agenda(
    muse: Services, days: int = WEEK, first: date | None = None, *, areas: Collection[str] = AGENDA_AREAS
) -> list[AgendaItem]:
    """The agenda of `days` days from `first` or today, in time order. A day's untimed items lead it."""
    today = muse.clock.today()
    first = first or today
    last = first + timedelta(limits.check_number(days, "days", 1, limits.AGENDA_DAYS) - 1)
    with muse.store.reading():
        events = muse.people.upcoming((last - today).days) if "people" in areas else []
        planned = list_planned(muse, first, last) if "plans" in areas else []
        return sorted([*planned, *(event_item(each) for each in events if each.day >= first)], key=time_order)


def list_busy_days(muse: Services, first: date, last: date) -> set[date]:
    """The days from `first` to `last` with more than repeats on them."""
    with muse.store.reading():
        days = {muse.clock.day(each.due) for each in muse.reminders.list() if not each.every}
        days |= {each.day for each in muse.people.upcoming((last - muse.clock.today()).days)}
        return {day for day in days if first <= day <= last} | {each.day for each in _list_deadlines(muse, first, last)}


def list_planned(muse: Services, first: date, last: date) -> list[AgendaItem]:
    """The reminders and deadlines from `first` to `last`, in no order.

    A to-do that reminds on its last day is one item, at that time.
    """
    now = muse.clock.now()
    start, end = (datetime.combine(day, time(), now.tzinfo).astimezone(UTC) for day in (first, last + timedelta(1)))
    near = (each for each in muse.reminders.list() if each.every or each.due < end)
    deadlines = {item.id: item for item in _list_deadlines(muse, first, last)}
    reminders: list[AgendaItem] = []
    for reminder, at in ((each, at) for each in near for at in list_times(each, now, start, end)):
        item, todo = record_item(muse, reminder, at), deadlines.get(reminder.todo_id or "")
        if todo and todo.day == item.day and not todo.at:
            deadlines[todo.id] = replace(todo, at=item.at)
        else:
            reminders.append(item)
    return [*reminders, *deadlines.values()]


def list_overdue(muse: Services) -> list[AgendaItem]:
    """The reminders and deadlines of days before today that are still open, the most important first.

    A to-do with a deadline is late by that alone, so its reminders are left out.
    """
    now, today = muse.clock.now(), muse.clock.today()
    turns = ((each, current_time(each, now)) for each in takewhile(lambda each: each.due < now, muse.reminders.list()))
    past = ((each, at) for each, at in turns if muse.clock.day(at) < today and not _has_deadline(muse, each))
    reminders = [record_item(muse, each, at) for each, at in past]
    return sorted([*reminders, *_list_deadlines(muse, date.min, today - timedelta(1))], key=importance_order)


def _has_deadline(muse: Services, reminder: Reminder) -> bool:
    todo = muse.store.table(Todo).get(reminder.todo_id) if reminder.todo_id else None
    return bool(todo and todo.deadline)


def find_next(muse: Services) -> AgendaItem | None:
    """The next reminder to come due or, if that is sooner, the first deadline after today."""
    coming, tomorrow = find_next_delivery(muse.store), muse.clock.today() + timedelta(1)
    soonest = [record_item(muse, coming[1], coming[0])] if coming else []
    last = soonest[0].day - timedelta(1) if soonest else date.max
    return min([*soonest, *_list_deadlines(muse, tomorrow, last)], key=time_order, default=None)


def record_item(muse: Services, record: Goal | Todo | Reminder, at: datetime | None = None) -> AgendaItem:
    """A goal or a to-do on its deadline, or a reminder at `at`. With neither, it is on the day it last changed."""
    if isinstance(record, Goal):
        kind, day, detail = "goal", record.deadline, record.next_step and f"next: {record.next_step}"
    else:
        goal = muse.store.table(Goal).get(record.goal_id) if record.goal_id else None
        toward = goal and goal.title
        if isinstance(record, Todo):
            kind, day, detail = "todo", record.deadline, toward
        else:
            kind, day, detail = "reminder", at and muse.clock.day(at), dot_join(record.every, toward)
    return AgendaItem(
        day=day or muse.clock.day(record.updated),
        at=at and at.astimezone(muse.clock.zone),
        kind=kind,
        id=record.id,
        title=record.label,
        detail=detail or "",
        priority=record.priority,
        repeats=isinstance(record, Reminder) and bool(record.every),
    )


def event_item(event: "Upcoming") -> AgendaItem:
    """A birthday, a yearly date or a plan of someone's."""
    if event.kind == "birthday":
        title, detail = f"{event.name}'s birthday", f"turning {event.turning}" if event.turning else ""
    else:
        title, detail = f"{', '.join([event.name, *event.others])}: {event.text}", ""
    record_id = event.note_id or event.date_id or event.person_id
    return AgendaItem(
        day=event.day, kind=event.kind, id=record_id, title=title, detail=detail, person_id=event.person_id
    )


def reference_of(item: AgendaItem) -> str:
    """The id of an item's record, as a command takes it."""
    return item.id if isinstance(item.id, str) else f"#{item.id}"


def time_order(item: AgendaItem) -> tuple[date, datetime, int]:
    """By day, with untimed items first."""
    return item.day, item.at or _ALL_DAY, PRIORITIES.index(item.priority)


def importance_order(item: AgendaItem) -> tuple[int, bool, bool, date, bool, datetime]:
    """By priority; then one-offs, people's days and repeats; then by day, as goals, reminders by time and to-dos."""
    rank = PRIORITIES.index(item.priority)
    return rank, item.repeats, bool(item.person_id), item.day, item.kind == "todo" and not item.at, item.at or _ALL_DAY


def first_turns(items: Iterable[AgendaItem]) -> list[AgendaItem]:
    """`items` with only the first turn of each repeat."""
    kept: dict[object, AgendaItem] = {}
    for item in items:
        kept.setdefault(item.id, item)
    return list(kept.values())


def _list_deadlines(muse: Services, first: date, last: date) -> Iterator[AgendaItem]:
    """Counting steps is most of what listing goals costs, so only those in the range are counted."""
    active = {goal.id: goal for goal in muse.store.table(Goal).search(where("status") == "active")}
    todos = muse.store.table(Todo).search(where("status") == "open")
    for each in (*active.values(), *(todo for todo in todos if not todo.goal_id or todo.goal_id in active)):
        if each.deadline and first <= each.deadline <= last:
            yield record_item(muse, with_steps(muse.store, each) if isinstance(each, Goal) else each)
