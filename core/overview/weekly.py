"""The weekly review: what was finished, what has not moved, and next week."""

from collections.abc import Collection
from datetime import date, datetime, timedelta

from msgspec import Struct
from msgspec.structs import replace

from ..plans.records import Goal, Reminder, Todo
from ..services import Services
from .agenda import AGENDA_AREAS, WEEK, AgendaItem, gather_agenda, record_item
from .finished import Finished, gather_finished


class WeeklyReview(Struct, frozen=True, kw_only=True):
    """The last seven days, counting today, and the seven after them."""

    since: date
    finished: Finished
    stalled: list[AgendaItem]
    """What has not moved for a week: goals first, then the longest still. Each is on the day that it last moved."""
    next_week: list[AgendaItem]


def gather_weekly(muse: Services, areas: Collection[str] = AGENDA_AREAS) -> WeeklyReview:
    """Gather the review, with next week's items of `areas`. It changes nothing."""
    today = muse.clock.today()
    since = today - timedelta(WEEK - 1)
    with muse.store.reading():
        # A to-do with a deadline ahead is planned. A step is reviewed with its goal, and a reminder with its to-do.
        todos = [each for each in muse.todos.list_loose() if not each.deadline or each.deadline < today]
        reminders = [each for each in muse.reminders.list() if not (each.every or each.todo_id)]
        days = [(muse.clock.day(_last_moved(muse, each)), each) for each in (*muse.goals.list(), *todos, *reminders)]
        stalled = [replace(record_item(muse, each), day=day) for day, each in days if day < since]
        return WeeklyReview(
            since=since,
            finished=gather_finished(muse, since),
            stalled=sorted(stalled, key=lambda item: (item.kind != "goal", item.day)),
            next_week=gather_agenda(muse, WEEK, today + timedelta(1), areas=areas),
        )


def _last_moved(muse: Services, record: Goal | Todo | Reminder) -> datetime:
    if isinstance(record, Reminder):  # being said changes it, but is no progress
        return max(record.due, record.reviewed or record.due)
    if isinstance(record, Todo):
        return record.updated
    steps = muse.goals.list_steps(record.id)
    changes = [each.updated if isinstance(each, Todo) else each.resolved or each.created for each in steps]
    return max([record.updated, *changes, *(entry.created for entry in muse.goals.list_log(record.id))])
