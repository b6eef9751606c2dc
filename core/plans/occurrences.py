"""How a reminder moves from one occurrence to the next.

`due` is the current occurrence. Once that is said or snoozed, `following` holds the next regular one, so that a
repeat fires whether or not the last one was resolved. `moved` holds a snoozed occurrence while regular ones pass it.
"""

from datetime import UTC, datetime, time, timedelta
from typing import Any, Literal

from .records import Reminder, Turn

KEPT_TURNS = 42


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
        self.rule = parse_stored_repeat(reminder.every) if reminder.every else None
        self._start = (reminder.start or reminder.due).astimezone(now.tzinfo)

    def current(self) -> datetime | None:
        """The latest occurrence that is due, said or not. Earlier missed ones are skipped."""
        reminder, regular = self._reminder, self.next_regular()
        latest = self.rule.latest(self._start, self._now) if self.rule and regular and regular <= self._now else None
        return max((at for at in (reminder.due, reminder.moved, latest) if at and at <= self._now), default=None)

    def delivery_changes(self) -> dict[str, Any]:
        """The changes that mark the current occurrence as said."""
        following, moved = self._remaining()
        due = self.current() or self._reminder.due
        said = {"status": "delivered", "delivered": self._now, "due": due}
        return said | {"following": following, "moved": moved, "turns": self.turns()}

    def turns(self, outcome: Literal["done", "skipped"] | None = None) -> tuple[Turn, ...]:
        """A repeat's recorded turns, those missed since and, given its `outcome`, the current or else the next one."""
        turns = [*self._reminder.turns, *(Turn(due, "missed") for due in self._missed())]
        if outcome and self.rule:
            # A quota can be done at any time, and then has no occurrence of its own.
            due = self.current() or (self._now if self.rule.quota and outcome == "done" else self._reminder.due)
            turns.append(Turn(due.astimezone(UTC), outcome, self._now))
        return tuple(turns[-KEPT_TURNS:])

    def count_done(self) -> int:
        """How many turns were done in this day, week or month."""
        began = self._period_start()
        return sum(turn.outcome == "done" and (turn.at or turn.due) >= began for turn in self._reminder.turns)

    def advance_changes(self, *, done: bool) -> dict[str, Any] | None:
        """The changes that move past the current occurrence, or else the next one. None if no other follows."""
        if done and self.rule and self.rule.quota:
            # Doing it counts toward this period alone, and nothing more is said in it once the quota is met.
            ends = self._period_start(1)
            if self.count_done() + 1 >= self.rule.quota or (not self.current() and self._reminder.due >= ends):
                first = self._after(max(ends, self._start) - timedelta(seconds=1))
                return first and pending_changes(first)
        return self._next_occurrence_changes()

    def _next_occurrence_changes(self) -> dict[str, Any] | None:
        following, moved = self._remaining()
        if moved and (following is None or moved < following):
            return pending_changes(moved) | {"following": following, "moved": moved}
        if following and moved:
            return pending_changes(following) | {"following": self._after(following), "moved": moved}
        return following and pending_changes(following)

    def snooze_changes(self, until: datetime) -> dict[str, Any]:
        """The changes that move the current occurrence, or else the next one, to `until`."""
        series = {"following": self._remaining()[0], "moved": until, "turns": self.turns()} if self.rule else {}
        return pending_changes(until) | series

    def _missed(self) -> list[datetime]:
        """The unresolved occurrences that a later one has replaced."""
        reminder, current, regular = self._reminder, self.current(), self.next_regular()
        if not (self.rule and current) or reminder.status == "resolved":
            return []
        passed = self.rule.last_between(self._start, regular, current, KEPT_TURNS) if regular else []
        unresolved = {at.astimezone(UTC) for at in (reminder.due, reminder.moved, *passed) if at}
        return sorted(at for at in unresolved if reminder.created <= at < current)

    def _period_start(self, ahead: int = 0) -> datetime:
        today = self._now.astimezone(self._start.tzinfo).date()
        return datetime.combine(
            self.rule.period_start(today, ahead) if self.rule else today, time(), self._start.tzinfo
        )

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
        return self.rule.after(self._start, moment) if self.rule else None
