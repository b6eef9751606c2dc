"""To-dos become goals and reminders, and a second import adds nothing.

One that repeats is a reminder. Any other is a goal, with a reminder for each time still ahead at which it asks for
attention.
"""

import hashlib
import re
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial
from typing import Any

from msgspec.structs import replace

from ... import limits
from ...errors import MuseError
from ...plans.fields import clean_tags
from ...plans.occurrences import pending_changes
from ...plans.records import Goal, Reminder
from ...store.records import EPOCH
from ...text.strings import one_line, strip_controls
from ..format import ImportJob
from .task import ImportedTask, calendar_uid, to_date, with_default_time

# The fields that follow the source for as long as the user leaves them alone.
_SYNCED_FIELDS = {
    Goal: ("title", "description", "deadline", "tags", "priority", "progress"),
    Reminder: ("text", "note", "start", "every", "tags", "priority"),
}
_OPEN, _CLOSED = "open", "closed"


def prepare_tasks(job: ImportJob, tasks: Iterable[ImportedTask]) -> Callable[[], None]:
    """Read `tasks` now, and return the function that writes them."""
    return partial(_TaskImporter(job).import_all, list(tasks))


def _lookup_keys(record: Goal | Reminder) -> tuple[str, str]:
    return record.origin, f"{calendar_uid(record)} {strip_controls(record.label)}"


def _digest(record: Goal | Reminder) -> str:
    values = (getattr(record, name) for name in _SYNCED_FIELDS[type(record)])
    plain = [value.timestamp() if isinstance(value, datetime) else value for value in values]
    return hashlib.sha256(repr(plain).encode()).hexdigest()[:12]


def _is_closed(record: Goal | Reminder) -> bool:
    return record.status in ("done", "cancelled", "resolved")


class _TaskImporter:
    def __init__(self, job: ImportJob) -> None:
        self._tally = job.result
        self._store = job.muse.store
        self._now = job.muse.clock.now()
        self._goals_by_key: dict[str, str] = {}

    def import_all(self, tasks: list[ImportedTask]) -> None:
        seen: set[str] = set()
        for task in tasks:
            where = f"{task.where} ({one_line(task.title, 40)})" if task.title.strip() else task.where
            try:
                if task.key in seen:
                    raise MuseError("it is in the file twice")
                seen.add(task.key)
                self._import_task(task)
            except MuseError as error:
                self._tally.skip(where, str(error))
            else:
                for why in task.omitted:
                    self._tally.skip(where, why)

    def _import_task(self, task: ImportedTask) -> None:
        if not task.title.strip():
            raise MuseError("it has no title")
        if task.repeat or task.is_reminder:
            self._upsert(self._to_reminder(task))
            return
        goal = self._upsert(self._to_goal(task))
        self._goals_by_key[task.key] = goal.id
        times = {*task.alarms, *([task.due] if isinstance(task.due, datetime) else [])}
        ahead = sorted(at for at in times if at > self._now) if goal.status == "active" else []
        reminders, prefix = self._store.table(Reminder), f"{task.key}@"
        wanted = {f"{prefix}{at.timestamp():.0f}": at for at in ahead}
        for key, at in wanted.items():
            if not reminders.lookup(_lookup_keys, key):
                reminders.add(Reminder(text=goal.title, due=at, goal_id=goal.id, origin=key))
                self._tally.add("reminders")
        for old in reminders.lookup(_goal_key, goal.id):
            # The to-do was finished or moved since, and nobody has touched its reminder.
            if old.origin.startswith(prefix) and old.origin not in wanted and old.revision == 1 and old.due > self._now:
                reminders.update(old, status="resolved", resolution="dismissed", resolved=self._now)
                self._tally.update("reminders")

    def _to_goal(self, task: ImportedTask) -> Goal:
        return Goal(
            title=limits.check_title(task.title),
            description=limits.check_text("\n".join(task.notes), "description", required=False),
            status=task.status,
            closed=None if task.status == "active" else task.closed or self._now,
            deadline=task.due and to_date(task.due),
            progress=task.progress,
            **_common_fields(task),
        )

    def _to_reminder(self, task: ImportedTask) -> Reminder:
        due = with_default_time(task.due or task.created or self._now.date(), self._now)
        start = with_default_time(task.first_due, self._now) if task.first_due else due
        is_open = task.status == "active"
        if task.repeat and not task.due:
            # With no day of its own it has missed nothing.
            following = task.repeat.after(start, self._now)
            due, is_open = following or due, is_open and following is not None
        return Reminder(
            text=limits.check_title(task.title, "reminder"),
            note=limits.check_text("\n".join(task.notes), "note", required=False),
            due=due,
            every=str(task.repeat) if task.repeat else None,
            start=start if task.repeat else None,
            status="pending" if is_open else "resolved",
            resolution=None if is_open else "dismissed" if task.status == "cancelled" else "done",
            resolved=None if is_open else task.closed or self._now,
            goal_id=self._goals_by_key.get(task.parent),
            **_common_fields(task),
        )

    def _upsert(self, new: Any) -> Any:
        """Add the record, or bring the one from an earlier import up to date without undoing the user's changes."""
        kind: Any = new.__class__
        table, plural = self._store.table(kind), f"{new.stored_as.noun}s"
        digest, state = _digest(new), _CLOSED if _is_closed(new) else _OPEN
        exported_as = re.sub(r"^ical:(?:\d+\.)?", "", new.origin)
        for own in table.lookup(_lookup_keys, f"{exported_as} {new.label}"):
            return own  # this home's own export, coming back
        found: list[Any] = table.lookup(_lookup_keys, new.origin)
        if not found:
            self._tally.add(plural)
            return table.add(replace(new, imported_as=f"{digest} {state}"))
        old = found[0]
        old_digest, _, old_state = old.imported_as.partition(" ")
        changes: dict[str, Any] = {}
        if old_digest != digest and old_digest == _digest(old):
            changes = {name: getattr(new, name) for name in _SYNCED_FIELDS[kind]}
            if kind is Reminder and not _is_closed(old) and (old.start, old.every) != (new.start, new.every):
                changes |= pending_changes(new.due)
        digest = digest if changes else old_digest
        if state != old_state and _is_closed(old) != _is_closed(new):
            names = ("status", "closed") if kind is Goal else ("status", "resolution", "resolved")
            changes |= {name: getattr(new, name) for name in names}
        self._tally.update(plural, bool(changes))
        return table.update(old, **changes, imported_as=f"{digest} {state}")


def _goal_key(reminder: Reminder) -> tuple[str | None]:
    return (reminder.goal_id,)


def _common_fields(task: ImportedTask) -> dict[str, Any]:
    return {
        "tags": clean_tags(task.tags),
        "priority": task.priority,
        "created": task.created or EPOCH,
        "origin": task.key,
    }
