"""Tasks become to-dos, goals and reminders, and a second import adds nothing.

One that repeats is a reminder. Any other is a to-do or a goal, with a reminder for each time still ahead at which it
asks for attention.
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
from ...plans.records import Goal, Idea, Reminder, Todo, Topic
from ...plans.steps import next_position
from ...store.records import EPOCH
from ...text.strings import one_line, strip_controls
from ..format import ImportJob
from .hierarchy import flatten_as_goals, nest_as_steps
from .task import ImportedTask, calendar_uid, to_date, with_default_time

Imported = Goal | Todo | Reminder

# The fields that follow the source for as long as the user leaves them alone.
_SYNCED_FIELDS = {
    Goal: ("title", "description", "deadline", "tags", "priority", "progress"),
    Todo: ("text", "note", "deadline", "tags", "priority"),
    Reminder: ("text", "note", "start", "every", "tags", "priority"),
}
_OPEN, _CLOSED = "open", "closed"


def prepare_tasks(job: ImportJob, tasks: Iterable[ImportedTask], default: str = "goals") -> Callable[[], None]:
    """Read `tasks` now, and return the function that writes them: as `--as` says, or else as `default`."""
    arrange = nest_as_steps if (job.options.as_ or default) == "todos" else flatten_as_goals
    return partial(_TaskImporter(job).import_all, list(arrange(list(tasks))))


def _lookup_keys(record: Imported | Idea | Topic) -> tuple[str, str]:
    return record.origin, f"{calendar_uid(record)} {strip_controls(record.label)}"


def _digest(record: Imported) -> str:
    values = (getattr(record, name) for name in _SYNCED_FIELDS[type(record)])
    plain = [value.timestamp() if isinstance(value, datetime) else value for value in values]
    return hashlib.sha256(repr(plain).encode()).hexdigest()[:12]


def _is_closed(record: Imported) -> bool:
    return record.status in ("done", "cancelled", "resolved")


class _TaskImporter:
    def __init__(self, job: ImportJob) -> None:
        self._tally = job.result
        self._store = job.muse.store
        self._now = job.muse.clock.now()
        self._goals_by_key: dict[str, str] = {}
        self._positions: dict[str | None, int] = {}
        self._refiled = 0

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
        if self._refiled:
            here = f"{self._refiled:,} of these came in earlier and are records of another kind now."
            self._tally.remarks.append(f"{here} They were left as they are; `refile` moves one.")

    def _import_task(self, task: ImportedTask) -> None:
        if not task.title.strip():
            raise MuseError("it has no title")
        if task.repeat or task.kind == "reminder":
            new = self._to_reminder(task)
        else:
            new = self._to_todo(task) if task.kind == "todo" else self._to_goal(task)
        others = (self._store.table(kind) for kind in (Goal, Todo, Reminder, Idea, Topic) if kind is not type(new))
        if any(table.lookup(_lookup_keys, task.key) for table in others) and not self._find_earlier(new):
            self._refiled += 1
            return
        is_known = bool(self._find_earlier(new))
        record = self._upsert(new, keep_dates=task.is_relative)
        if isinstance(record, Goal):
            self._goals_by_key[task.key] = record.id
        if not isinstance(record, Reminder) and not (is_known and task.is_relative):
            self._update_alarms(task, record)

    def _find_earlier(self, new: Imported) -> list[Any]:
        return self._store.table(type(new)).lookup(_lookup_keys, new.origin)

    def _update_alarms(self, task: ImportedTask, owner: Goal | Todo) -> None:
        link: dict[str, Any] = {"goal_id" if isinstance(owner, Goal) else "todo_id": owner.id}
        times = {*task.alarms, *([task.due] if isinstance(task.due, datetime) else [])}
        ahead = sorted(at for at in times if at > self._now) if not _is_closed(owner) else []
        reminders, prefix = self._store.table(Reminder), f"{task.key}@"
        wanted = {f"{prefix}{at.timestamp():.0f}": at for at in ahead}
        for key, at in wanted.items():
            if not reminders.lookup(_lookup_keys, key):
                reminders.add(Reminder(text=owner.label, due=at, origin=key, **link))
                self._tally.add("reminders")
        for old in reminders.lookup(_owner_key, owner.id):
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

    def _to_todo(self, task: ImportedTask) -> Todo:
        notes = [*task.notes, *([f"progress: {task.progress}%"] if 0 < task.progress < 100 else [])]
        return Todo(
            text=limits.check_title(task.title, "to-do"),
            note=limits.check_text("\n".join(notes), "note", required=False),
            status="open" if task.status == "active" else task.status,
            closed=None if task.status == "active" else task.closed or self._now,
            deadline=task.due and to_date(task.due),
            goal_id=self._goals_by_key.get(task.parent),
            **_common_fields(task),
        )

    def _take_position(self, goal_id: str | None) -> int:
        position = self._positions.get(goal_id) or next_position(self._store, goal_id)
        self._positions[goal_id] = position + 1
        return position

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

    def _upsert(self, new: Any, *, keep_dates: bool) -> Any:
        """Add the record, or bring the one from an earlier import up to date without undoing the user's changes."""
        kind: Any = new.__class__
        table, plural = self._store.table(kind), f"{new.stored_as.noun}s"
        exported_as = re.sub(r"^ical:(?:\d+\.)?", "", new.origin)
        for own in table.lookup(_lookup_keys, f"{exported_as} {new.label}"):
            return own  # this home's own export, coming back
        found = self._find_earlier(new)
        if found and keep_dates and getattr(found[0], "every", None) == getattr(new, "every", None):
            name = "start" if kind is Reminder else "deadline"
            new = replace(new, **{name: getattr(found[0], name) or getattr(new, name)})
        digest, state = _digest(new), _CLOSED if _is_closed(new) else _OPEN
        if not found:
            self._tally.add(plural)
            if kind is Todo or (kind is Reminder and new.goal_id):
                new = replace(new, position=self._take_position(new.goal_id))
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
            names = ("status", "resolution", "resolved") if kind is Reminder else ("status", "closed")
            changes |= {name: getattr(new, name) for name in names}
        self._tally.update(plural, bool(changes))
        return table.update(old, **changes, imported_as=f"{digest} {state}")


def _owner_key(reminder: Reminder) -> tuple[str | None]:
    return (reminder.todo_id or reminder.goal_id,)


def _common_fields(task: ImportedTask) -> dict[str, Any]:
    return {
        "tags": clean_tags(task.tags),
        "priority": task.priority,
        "created": task.created or EPOCH,
        "origin": task.key,
    }
