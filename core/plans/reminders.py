"""Reminders: kept, said once, and resolved."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Any

from .. import limits
from ..errors import MuseError
from ..store import Store
from ..store.lookup import check_revision, find
from ..text import fold
from ..when import begin_series, parse_due, parse_repeat, read_repeat, split_reminder, stored_repeat
from .goals import Goals, clean_tags
from .records import PRIORITIES, RESOLUTIONS, Reminder
from .turns import Turns, next_said, pending


def is_open(reminder: Reminder) -> bool:
    """Whether `reminder` is not resolved yet."""
    return reminder.status != "resolved"


def is_unsaid(reminder: Reminder, now: datetime) -> bool:
    """Whether `reminder` has come due and nobody has said it."""
    at = next_said(reminder)
    return at is not None and at <= now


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
            every, due = begin_series(every, now, due) if every else (None, due)
        else:
            text, due, in_text = split_reminder(text, now)
            every, due = begin_series(every, now, due) if every else (in_text, due)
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
            claimed = [each for each in self.unsaid() if only is None or each.id in only]
            return [self._reminders.update(each, **self._turns(each).said()) for each in claimed]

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
            if how != "stop" and (moved_on := self._turns(reminder).moved_on()):
                return self._reminders.update(reminder, **moved_on)
            return self._reminders.update(
                reminder, status="resolved", resolution=how, resolved=now, following=None, moved=None
            )

    def snooze(
        self, reference: str | int, until: datetime | str | None = None, *, expected_revision: int | None = None
    ) -> Reminder:
        """Make a reminder pending again until then; by default for one day. Of a repeat, only one occurrence moves."""
        with self._store.change("snooze"):
            reminder, clock = self.get(reference), self._store.clock
            check_revision(reminder, expected_revision)
            due = (
                self._instant(until) if until else max(clock.utc(), reminder.due).astimezone(clock.zone) + timedelta(1)
            )
            return self._reminders.update(reminder, **self._turns(reminder).snoozed(due))

    def update(
        self,
        reference: str | int,
        *,
        text: str | None = None,
        due: datetime | str | None = None,
        every: str | None = None,
        goal: str | None = None,
        note: str | None = None,
        tags: Iterable[str] | None = None,
        priority: str | None = None,
    ) -> Reminder:
        """Change the fields that are given. A new time makes it pending; an empty `every` or `goal` removes that."""
        with self._store.change("edit"):
            reminder = self.get(reference)
            changes: dict[str, Any] = {}
            if text is not None:
                changes["text"] = limits.title(text, "reminder")
            if goal is not None:
                changes["goal_id"] = Goals(self._store).get(goal).id if goal else None
            if note is not None:
                changes["note"] = limits.text(note, "note", required=False)
            if tags is not None:
                changes["tags"] = clean_tags(tags)
            if priority is not None:
                changes["priority"] = limits.choice(priority, "priority", PRIORITIES)
            return self._reminders.update(reminder, **changes, **self._retimed(reminder, due, every))

    def _instant(self, when: datetime | str) -> datetime:
        if isinstance(when, str):
            return parse_due(when, self._store.clock.now())
        return when if when.tzinfo else when.replace(tzinfo=self._store.clock.zone)

    def _turns(self, reminder: Reminder) -> Turns:
        return Turns(reminder, self._store.clock.now())

    def _retimed(self, reminder: Reminder, due: datetime | str | None, every: str | None) -> dict[str, Any]:
        """The changes for a new time or rule. Either one starts the series afresh."""
        now = self._store.clock.now()
        due = self._instant(due) if due else None
        due = None if due == reminder.due else due
        every = "" if every and fold(every) in ("none", "never") else every
        if every is not None and (parse_repeat(every, now) if every else None) != reminder.every:
            if not every:
                return {"every": None, "start": None, "following": None, "moved": None} | (pending(due) if due else {})
            # A new rule keeps the reminder's time of day, unless it names its own.
            local = (reminder.start or reminder.due).astimezone(now.tzinfo)
            if not (due or read_repeat(every, now).times) and read_repeat(every, now).unit not in ("minute", "hour"):
                today = datetime.combine(now.date(), local.time(), now.tzinfo)
                due = reminder.due if reminder.due > now else today if today > now else today + timedelta(1)
            every, due = begin_series(every, now, due)
            return pending(due) | {"every": every, "start": due}
        if due and reminder.every:
            rule = stored_repeat(reminder.every)
            if len(rule.times) == 1:
                rule = rule._replace(times=(due.astimezone(now.tzinfo).time().replace(second=0),))
            return pending(due) | {"every": str(rule), "start": due}
        return pending(due) if due else {}
