"""The parts of the people's report that come from the plans area."""

from datetime import date
from typing import TYPE_CHECKING

from ..errors import StoreError
from ..services import Services
from .finished import Finished, gather_finished

if TYPE_CHECKING:
    from ..plans.records import Goal


def list_goals_closed(muse: Services, since: date) -> "list[Goal]":
    """The goals closed on or after `since`, latest first. A damaged plans file gives none, not an error."""
    try:
        goals = muse.goals.list(all=True)
    except StoreError:
        return []
    closed = [goal for goal in goals if goal.closed and muse.clock.day(goal.closed) >= since]
    return sorted(closed, key=lambda goal: goal.closed or goal.updated, reverse=True)


def count_finished(muse: Services, since: date) -> Finished:
    """What was done on or after `since`. A damaged plans file gives nothing, not an error."""
    try:
        return gather_finished(muse, since)
    except StoreError:
        return Finished(items=[], goals=0, todos=0, reminders=0)
