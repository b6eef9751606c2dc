"""What was finished in a period, for the weekly review and the report."""

from collections.abc import Iterator
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from ..plans.records import Goal, Reminder, Todo
from ..services import Services
from ..text.wording import format_count
from .agenda import AgendaItem, record_item


class Finished(Struct, frozen=True, kw_only=True):
    """The goals, to-dos and reminders that were done, each on the day that it was last done."""

    items: list[AgendaItem]
    """Goals, then one-offs, then repeats; each latest first."""
    goals: int
    todos: int
    reminders: int
    """Each turn of a repeat counts."""

    @property
    def counts(self) -> list[str]:
        """The counts that are not zero, in words."""
        counts = {"goal": self.goals, "to-do": self.todos, "reminder": self.reminders}
        return [format_count(count, noun) for noun, count in counts.items() if count]


def gather_finished(muse: Services, since: date) -> Finished:
    """What was done on or after `since`. What was cancelled, dismissed or skipped does not count."""
    items: list[AgendaItem] = []
    counts = {Goal: 0, Todo: 0, Reminder: 0}
    with muse.store.reading():
        for kind in counts:
            for record in muse.store.table(kind).all():
                if days := [day for day in _list_days_done(muse, record) if day >= since]:
                    counts[kind] += len(days)
                    item = record_item(muse, record)
                    items.append(replace(item, day=max(days), detail=f"{len(days)} times" if days[1:] else item.detail))
    items.sort(key=lambda item: (item.repeats, item.kind != "goal", -item.day.toordinal()))
    return Finished(items=items, goals=counts[Goal], todos=counts[Todo], reminders=counts[Reminder])


def _list_days_done(muse: Services, record: Goal | Todo | Reminder) -> Iterator[date]:
    if not isinstance(record, Reminder):
        times = [record.closed] if record.status == "done" else []
    elif record.turns:
        times = [turn.at or turn.due for turn in record.turns if turn.outcome == "done"]
    else:
        times = [record.resolved] if record.resolution == "done" else []
    return (muse.clock.day(at) for at in times if at)
