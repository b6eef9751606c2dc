"""The Reminders service: adding, delivering ("saying"), snoozing and resolving reminders."""

from __future__ import annotations

import builtins
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from itertools import takewhile
from typing import Any

from .. import limits
from ..errors import MuseError, Remedy
from ..store import Store
from ..store.lookup import check_revision, find
from ..text.strings import fold
from .fields import check_details
from .goals import Goals
from .occurrences import Occurrences, next_delivery, pending_changes
from .records import RESOLUTIONS, Reminder, Todo
from .schedule import retime_turn
from .steps import move_step, next_position
from .todos import Todos


def is_open(reminder: Reminder) -> bool:
    """Whether `reminder` is not resolved yet."""
    return reminder.status != "resolved"


def is_unsaid(reminder: Reminder, now: datetime) -> bool:
    """Whether `reminder` has come due and nobody has said it."""
    at = next_delivery(reminder)
    return at is not None and at <= now


def _sort_by_due(reminders: Iterable[Reminder]) -> list[Reminder]:
    return sorted(reminders, key=lambda each: each.due)


def _sort_unresolved(reminders: Iterable[Reminder]) -> list[Reminder]:
    return _sort_by_due(each for each in reminders if each.status != "resolved")


def _sort_by_next_delivery(reminders: Collection[Reminder]) -> list[tuple[datetime, Reminder]]:
    """Every tool call and every tick of the dashboard asks what has come due, so the order is cached."""
    return sorted(((at, each) for each in reminders if (at := next_delivery(each))), key=lambda waiting: waiting[0])


def find_next_delivery(store: Store) -> tuple[datetime, Reminder] | None:
    """The first reminder that is to be said after now, and when."""
    now = store.clock.utc()
    return next((each for each in store.table(Reminder).cached(_sort_by_next_delivery) if each[0] > now), None)


class Reminders:
    """The user's reminders. A time is an aware datetime or a phrase such as `tomorrow 3pm`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._reminders = store.table(Reminder)

    def add(
        self,
        text: str,
        *,
        due: datetime | str | None = None,
        every: str | None = None,
        goal: str | int | None = None,
        note: str = "",
        tags: Iterable[str] = (),
        priority: str = "normal",
    ) -> Reminder:
        """Keep a reminder. With no `due`, a date or repeat phrase in `text` is its time; with none, it is due now."""
        from ..when import begin_series, parse_due, read_sentence

        text, now, in_text = limits.check_title(text, "reminder"), self._store.clock.now(), None
        country, doubt = self._store.clock.country, None
        if due:
            due = parse_due(due, now, country, as_named=bool(every))
        else:
            reading = read_sentence(text, now, country, as_named=bool(every))
            text, due, in_text, doubt = reading.text, reading.due, reading.every, reading.doubt
        every, due = begin_series(every, now, due, country) if every else (in_text, due)
        with self._store.change("remind"):
            details = self._validate(text, goal, note, tags, priority)
            details["doubt"] = doubt
            if goal:
                details["position"] = next_position(self._store, details["goal_id"])
            return self._reminders.add(Reminder(due=due or now, every=every, start=due if every else None, **details))

    def add_alarm(self, todo: Todo, due: datetime | str) -> Reminder:
        """Keep a reminder of a to-do. Finishing either one closes the other, and it moves with the deadline."""
        from ..when import parse_due

        due = parse_due(due, self._store.clock.now(), self._store.clock.country)
        with self._store.change("remind"):
            return self._reminders.add(Reminder(text=todo.text, due=due, todo_id=todo.id))

    def get(self, reference: str | int) -> Reminder:
        """One reminder, by its id, its number or a piece of its text."""
        return find(self._reminders, reference, is_open, "reminders --all")

    def list(self, *, all: bool = False, limit: int | None = None) -> builtins.list[Reminder]:
        """Unresolved reminders by due time; with `all`, the resolved ones too."""
        return limits.take_first(self._reminders.cached(_sort_by_due if all else _sort_unresolved), limit)

    def unsaid(self) -> builtins.list[Reminder]:
        """The reminders that came due and wait to be said. Unlike `say`, it marks none as delivered."""
        now = self._store.clock.utc()
        came = takewhile(lambda waiting: waiting[0] <= now, self._reminders.cached(_sort_by_next_delivery))
        return sorted((reminder for _, reminder in came), key=lambda each: (each.due, each.number))

    def say(self, only: Collection[str] | None = None) -> builtins.list[Reminder]:
        """Claim the reminders that came due, or those of them with an id in `only`. Each goes to exactly one caller."""
        if not (ours := self._claim(only)):
            return []
        with self._store.unrecorded():
            claimed = {name: each for each in self.unsaid() if (name := self._name_turn(each)) in ours}
            said = [
                self._reminders.update(each, **self._occurrences(each).delivery_changes()) for each in claimed.values()
            ]
        if self._store.session.transaction is None:
            self._store.peers.spend(claimed)
        return said

    def _claim(self, only: Collection[str] | None) -> Collection[str]:
        """The due occurrences that no other machine says. The network is never asked under the lock, or to rehearse."""
        names = {self._name_turn(each) for each in self.unsaid() if only is None or each.id in only}
        session = self._store.session
        return names if session.is_locked or session.rehearsing else self._store.peers.claim(names)

    def _name_turn(self, reminder: Reminder) -> str:
        return f"say {reminder.id} {(self._occurrences(reminder).current() or reminder.due).timestamp():.0f}"

    def resolve(self, reference: str | int, how: str = "done", *, expected_revision: int | None = None) -> Reminder:
        """Mark a reminder done, dismissed or snoozed. A repeat moves on to its next time unless `how` is `stop`."""
        how = limits.check_choice(how, "resolution", RESOLUTIONS)
        if how == "snoozed":
            return self.snooze(reference, expected_revision=expected_revision)
        with self._store.change(how):
            reminder, now = self.get(reference), self._store.clock.utc()
            check_revision(reminder, expected_revision)
            if not is_open(reminder):
                raise MuseError(
                    f"{reminder.id} is resolved already.",
                    Remedy("snooze", "brings it back", arguments=f"{reminder.id} WHEN"),
                )
            if how == "done" and reminder.todo_id and self._store.table(Todo).get(reminder.todo_id):
                Todos(self._store).done(reminder.todo_id)
            occurrences = self._occurrences(reminder)
            turns = occurrences.turns(None if how == "stop" else "done" if how == "done" else "skipped")
            if how != "stop" and (changes := occurrences.advance_changes(done=how == "done")):
                return self._reminders.update(reminder, **changes, turns=turns)
            return self._reminders.update(
                reminder, status="resolved", resolution=how, resolved=now, following=None, moved=None, turns=turns
            )

    def reopen(self, reference: str | int) -> Reminder:
        """Make a resolved reminder unresolved at its own time. What was said is not said again."""
        with self._store.change("reopen"):
            reminder = find(self._reminders, reference, lambda each: not is_open(each), "reminders --all")
            if is_open(reminder):
                return reminder
            status = "delivered" if reminder.delivered and not reminder.every else "pending"
            turns = tuple(turn for turn in reminder.turns if turn.due < reminder.due)
            return self._reminders.update(reminder, status=status, resolution=None, resolved=None, turns=turns)

    def snooze(
        self, reference: str | int, until: datetime | str | None = None, *, expected_revision: int | None = None
    ) -> Reminder:
        """Make a reminder pending again until then; by default for one day. Of a repeat, only one occurrence moves."""
        from ..when import parse_due

        with self._store.change("snooze"):
            reminder, now = self.get(reference), self._store.clock.now()
            check_revision(reminder, expected_revision)
            since = max(reminder.due, now) if is_open(reminder) else now
            due = parse_due(until or since.astimezone(now.tzinfo) + timedelta(1), now, self._store.clock.country)
            return self._reminders.update(reminder, doubt=None, **self._occurrences(reminder).snooze_changes(due))

    def update(
        self,
        reference: str | int,
        *,
        text: str | None = None,
        due: datetime | str | None = None,
        every: str | None = None,
        goal: str | int | None = None,
        note: str | None = None,
        tags: Iterable[str] | None = None,
        priority: str | None = None,
        position: int | None = None,
        expected_revision: int | None = None,
    ) -> Reminder:
        """Change the fields that are given. A new time makes it pending; an empty `every` or `goal` removes that."""
        with self._store.change("edit"):
            reminder = self.get(reference)
            check_revision(reminder, expected_revision)
            changes = self._validate(text, goal, note, tags, priority)
            if text or due or every is not None:
                changes["doubt"] = None
            if changes.get("goal_id") not in (None, reminder.goal_id):
                changes["position"] = next_position(self._store, changes["goal_id"])
            reminder = self._reminders.update(reminder, **changes, **self._reschedule_changes(reminder, due, every))
            if position is not None:
                if reminder.every or not reminder.goal_id:
                    raise MuseError(f"{reminder.id} has no position: only a one-off reminder toward a goal is a step.")
                move_step(self._store, reminder, position)
            return self.get(reminder.id)

    def _validate(
        self,
        text: str | None,
        goal: str | int | None,
        note: str | None,
        tags: Iterable[str] | None,
        priority: str | None,
    ) -> dict[str, Any]:
        values = check_details(note, tags, priority)
        if text is not None:
            values["text"] = limits.check_title(text, "reminder")
        if goal is not None:
            values["goal_id"] = Goals(self._store).get(goal).id if goal else None
        return values

    def _occurrences(self, reminder: Reminder) -> Occurrences:
        return Occurrences(reminder, self._store.clock.now())

    def _reschedule_changes(self, reminder: Reminder, due: datetime | str | None, every: str | None) -> dict[str, Any]:
        """The changes for a new time or rule. Either one starts the series afresh."""
        from ..when import begin_series, parse_due, parse_repeat, parse_stored_repeat

        now, country = self._store.clock.now(), self._store.clock.country
        snoozed = None
        is_same_series = reminder.every and every in (None, reminder.every)
        if isinstance(due, str) and is_same_series and (turn := retime_turn(reminder, due, self._store.clock)):
            due, snoozed = turn, reminder.moved if reminder.following else None
        due = parse_due(due, now, country, as_named=bool(every or reminder.every)) if due else None
        due = None if due == reminder.due else due
        if every is not None and fold(every) in ("", "none", "never"):
            return dict.fromkeys(("every", "start", "following", "moved")) | (pending_changes(due) if due else {})
        if every and str(rule := parse_repeat(every, now, country)) != reminder.every:
            # A new rule keeps the time of day that the reminder was given, unless it names its own.
            given = reminder.start or (reminder.due if reminder.due != reminder.created else None)
            if given and not (due or rule.times or rule.unit in ("minute", "hour")):
                today = datetime.combine(now.date(), given.astimezone(now.tzinfo).time(), now.tzinfo)
                due = reminder.due if reminder.due > now else today if today > now else today + timedelta(1)
            every, due = begin_series(every, now, due, country)
            return pending_changes(due) | {"every": every, "start": due}
        if due and reminder.every:
            rule = parse_stored_repeat(reminder.every)
            if len(rule.times) == 1:
                rule = rule._replace(times=(due.astimezone(now.tzinfo).time().replace(second=0),))
            changes = pending_changes(due) | {"every": str(rule), "start": due}
            # The turn that was put off is still to be done.
            return changes | ({"due": min(due, snoozed), "following": due, "moved": snoozed} if snoozed else {})
        return pending_changes(due) if due else {}
