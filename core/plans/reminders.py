"""Reminders: kept, said once, and resolved."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from .. import limits
from ..errors import MuseError
from ..store import Store
from ..store.lookup import check_revision, find
from ..when import first_occurrence, next_occurrence, parse_due, parse_repeat, split_reminder
from .goals import Goals
from .records import RESOLUTIONS, Reminder


def is_open(reminder: Reminder) -> bool:
    """Whether `reminder` is not resolved yet."""
    return reminder.status != "resolved"


def is_unsaid(reminder: Reminder, now: datetime) -> bool:
    """Whether `reminder` has come due and nobody has said it."""
    if reminder.status == "pending":
        return reminder.due <= now
    return reminder.status == "delivered" and reminder.following is not None and reminder.following <= now


class Reminders:
    """The user's reminders. A time is an aware datetime or a phrase such as `tomorrow 3pm`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._reminders = store.table(Reminder)

    def add(
        self, text: str, *, due: datetime | str | None = None, every: str | None = None, goal: str | int | None = None
    ) -> Reminder:
        """Keep a reminder. With no `due`, a date or repeat phrase in `text` is its time; with none, it is due now."""
        text, now = limits.title(text, "reminder"), self._store.clock.now()
        if due:
            due = self._instant(due)
        else:
            timed = split_reminder(text, now)
            text, due, every = timed.text, timed.due, every or timed.every
        if every:
            due, every = due or first_occurrence(every, now), parse_repeat(every)
        with self._store.change("remind"):
            goal_id = Goals(self._store).get(goal).id if goal else None
            start = due if every else None
            return self._reminders.add(
                Reminder(text=text, due=due or now, every=every or None, start=start, goal_id=goal_id)
            )

    def get(self, reference: str | int) -> Reminder:
        """One reminder, by its id, its number or a piece of its text."""
        return find(self._reminders, reference, is_open, "reminders --all")

    def list(self, *, resolved: bool = False) -> list[Reminder]:
        """Unresolved reminders by due time; with `resolved`, all."""
        return sorted((each for each in self._reminders.all() if resolved or is_open(each)), key=lambda each: each.due)

    def unsaid(self) -> Collection[Reminder]:
        """The reminders that came due and wait to be said. Looking claims none."""
        now = self._store.clock.utc()
        return sorted((each for each in self._reminders.all() if is_unsaid(each, now)), key=lambda each: each.due)

    def say(self, only: Collection[str] | None = None) -> Collection[Reminder]:
        """Claim the reminders that came due, or those of them with an id in `only`. Each goes to exactly one caller."""
        if not any(only is None or each.id in only for each in self.unsaid()):
            return []
        with self._store.unrecorded():
            return [self._said(each) for each in self.unsaid() if only is None or each.id in only]

    def resolve(self, reference: str | int, how: str = "done", *, expected_revision: int | None = None) -> Reminder:
        """Mark a reminder done, dismissed or snoozed. A repeat moves on to its next time unless `how` is `stop`."""
        how = limits.choice(how, "resolution", RESOLUTIONS)
        if how == "snoozed":
            return self.snooze(reference, expected_revision=expected_revision)
        with self._store.change(how):
            reminder, now = self.get(reference), self._store.clock.utc()
            check_revision(reminder, expected_revision)
            if not is_open(reminder):
                raise MuseError(f"{reminder.id} is resolved already. `snooze {reminder.id} WHEN` brings it back.")
            if how != "stop" and (following := self._after(reminder, max(now, reminder.due))):
                return self._reminders.update(reminder, **_pending(following))
            return self._reminders.update(reminder, status="resolved", resolution=how, resolved=now, following=None)

    def snooze(
        self, reference: str | int, until: datetime | str | None = None, *, expected_revision: int | None = None
    ) -> Reminder:
        """Make a reminder pending again until then; by default for one day."""
        with self._store.change("snooze"):
            reminder, clock = self.get(reference), self._store.clock
            check_revision(reminder, expected_revision)
            due = (
                self._instant(until) if until else max(clock.utc(), reminder.due).astimezone(clock.zone) + timedelta(1)
            )
            return self._reminders.update(reminder, **_pending(due))

    def update(
        self,
        reference: str | int,
        *,
        text: str | None = None,
        due: datetime | str | None = None,
        every: str | None = None,
        goal: str | None = None,
    ) -> Reminder:
        """Change the fields that are given. A new time makes it pending; an empty `every` or `goal` removes that."""
        with self._store.change("edit"):
            reminder = self.get(reference)
            changes: dict[str, Any] = {}
            if text is not None:
                changes["text"] = limits.title(text, "reminder")
            if goal is not None:
                changes["goal_id"] = Goals(self._store).get(goal).id if goal else None
            if every is not None and (rule := parse_repeat(every) if every else None) != reminder.every:
                changes |= {"every": rule, "start": None, "following": None}
                due = due or (first_occurrence(every, self._store.clock.now()) if every else None)
            if due and ((due := self._instant(due)) != reminder.due or "every" in changes):
                changes |= _pending(due) | {"start": due if changes.get("every", reminder.every) else None}
            return self._reminders.update(reminder, **changes)

    def _instant(self, when: datetime | str) -> datetime:
        if isinstance(when, str):
            return parse_due(when, self._store.clock.now())
        return when if when.tzinfo else when.replace(tzinfo=self._store.clock.zone)

    def _after(self, reminder: Reminder, instant: datetime) -> datetime | None:
        zone = self._store.clock.zone
        start = (reminder.start or reminder.due).astimezone(zone)
        return next_occurrence(reminder.every, start, instant.astimezone(zone)) if reminder.every else None

    def _said(self, reminder: Reminder) -> Reminder:
        now = self._store.clock.utc()
        due = reminder.following if reminder.status == "delivered" else reminder.due
        return self._reminders.update(
            reminder, status="delivered", delivered=now, due=due, following=self._after(reminder, now)
        )


def _pending(due: datetime) -> dict[str, Any]:
    return {"status": "pending", "due": due, "resolution": None, "delivered": None, "resolved": None, "following": None}
