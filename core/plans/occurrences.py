"""How a reminder moves from one occurrence to the next.

`due` is the current occurrence. Once that is said or snoozed, `following` holds the next regular one, so that a
repeat fires whether or not the last one was resolved. `moved` holds a snoozed occurrence while regular ones pass it.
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
    """One reminder's occurrences as of the local time `now`. The `*_changes` methods return fields to store."""

    def __init__(self, reminder: Reminder, now: datetime) -> None:
        from ..when import parse_stored_repeat

        self._reminder = reminder
        self._now = now.astimezone(UTC)  # local times compare by their wall clocks, which repeat an hour each autumn
        self._rule = parse_stored_repeat(reminder.every) if reminder.every else None
        self._start = (reminder.start or reminder.due).astimezone(now.tzinfo)

    def current(self) -> datetime | None:
        """The latest occurrence that is due, said or not. Earlier missed ones are skipped."""
        reminder, regular = self._reminder, self.next_regular()
        latest = self._rule.latest(self._start, self._now) if self._rule and regular and regular <= self._now else None
        return max((at for at in (reminder.due, reminder.moved, latest) if at and at <= self._now), default=None)

    def delivery_changes(self) -> dict[str, Any]:
        """The changes that mark the current occurrence as said."""
        following, moved = self._remaining()
        due = self.current() or self._reminder.due
        return {"status": "delivered", "delivered": self._now, "due": due, "following": following, "moved": moved}

    def advance_changes(self) -> dict[str, Any] | None:
        """The changes that move past the current occurrence, or else the next one. None if no other follows."""
        following, moved = self._remaining()
        if moved and (following is None or moved < following):
            return pending_changes(moved) | {"following": following, "moved": moved}
        if following and moved:
            return pending_changes(following) | {"following": self._after(following), "moved": moved}
        return following and pending_changes(following)

    def snooze_changes(self, until: datetime) -> dict[str, Any]:
        """The changes that move the current occurrence, or else the next one, to `until`."""
        return pending_changes(until) | ({"following": self._remaining()[0], "moved": until} if self._rule else {})

    def _remaining(self) -> tuple[datetime | None, datetime | None]:
        """The next regular occurrence and the snoozed one, once the current occurrence is gone."""
        regular, moved = self.next_regular(), self._reminder.moved
        is_spent = moved and (moved <= self._now or (moved == self._reminder.due and not self.current()))
        return self._after(self._now) if regular and regular <= self._now else regular, None if is_spent else moved

    def next_regular(self) -> datetime | None:
        """The first regular (not snoozed) occurrence after the current one."""
        reminder = self._reminder
        if reminder.moved or reminder.status == "delivered":
            return reminder.following
        return self._after(reminder.due)

    def _after(self, moment: datetime) -> datetime | None:
        return self._rule.after(self._start, moment) if self._rule else None
