"""How a reminder moves from one occurrence, a turn, to the next.

`due` is the turn at hand. Once that is said or snoozed, `following` holds the next regular turn, so that a repeat
fires whether or not the last one was resolved. `moved` holds a snoozed turn while regular ones pass it.
"""

from datetime import UTC, datetime
from typing import Any

from .records import Reminder


def next_delivery(reminder: Reminder) -> datetime | None:
    """When `reminder` is next to be said, which may have passed."""
    if reminder.status == "resolved":
        return None
    if not reminder.every:
        return reminder.due if reminder.status == "pending" else None
    waiting = (reminder.due if reminder.status == "pending" else None, reminder.following, reminder.moved)
    return min(filter(None, waiting), default=None)


def pending_changes(due: datetime) -> dict[str, Any]:
    """The changes that make a reminder wait for `due`."""
    return {"status": "pending", "due": due} | dict.fromkeys(
        ("resolution", "delivered", "resolved", "following", "moved")
    )


class Occurrences:
    """One reminder as it stands at the local time `now`. The methods that give a dict give changes to store."""

    def __init__(self, reminder: Reminder, now: datetime) -> None:
        from ..when import parse_stored_repeat

        self._reminder = reminder
        self._now = now.astimezone(UTC)  # local times compare by their wall clocks, which repeat an hour each autumn
        self._rule = parse_stored_repeat(reminder.every) if reminder.every else None
        self._start = (reminder.start or reminder.due).astimezone(now.tzinfo)

    def current(self) -> datetime | None:
        """The last turn that has come, said or not. Those missed before it count for nothing."""
        reminder, regular = self._reminder, self.next_regular()
        latest = self._rule.latest(self._start, self._now) if self._rule and regular and regular <= self._now else None
        return max((at for at in (reminder.due, reminder.moved, latest) if at and at <= self._now), default=None)

    def said(self) -> dict[str, Any]:
        """The current turn has been said."""
        following, moved = self._ahead()
        due = self.current() or self._reminder.due
        return {"status": "delivered", "delivered": self._now, "due": due, "following": following, "moved": moved}

    def moved_on(self) -> dict[str, Any] | None:
        """The current turn is dealt with, or with none, the one ahead. None when no other follows."""
        following, moved = self._ahead()
        if moved and (following is None or moved < following):
            return pending_changes(moved) | {"following": following, "moved": moved}
        if following and moved:
            return pending_changes(following) | {"following": self._after(following), "moved": moved}
        return following and pending_changes(following)

    def snoozed(self, until: datetime) -> dict[str, Any]:
        """The current turn, or with none, the one ahead, is moved to `until`."""
        return pending_changes(until) | ({"following": self._ahead()[0], "moved": until} if self._rule else {})

    def _ahead(self) -> tuple[datetime | None, datetime | None]:
        """The regular turn and the snoozed one that are left once the turn at hand is gone."""
        regular, moved = self.next_regular(), self._reminder.moved
        is_spent = moved and (moved <= self._now or (moved == self._reminder.due and not self.current()))
        return self._after(self._now) if regular and regular <= self._now else regular, None if is_spent else moved

    def next_regular(self) -> datetime | None:
        """The first regular turn after the one at hand."""
        reminder = self._reminder
        if reminder.moved or reminder.status == "delivered":
            return reminder.following
        return self._after(reminder.due)

    def _after(self, moment: datetime) -> datetime | None:
        return self._rule.after(self._start, moment) if self._rule else None
