"""The Goals service: adding, listing, editing and closing goals."""

from __future__ import annotations

import builtins
from collections.abc import Iterable
from datetime import date
from typing import Any, Literal

from tinydb import where

from .. import limits
from ..store import Store
from ..store.lookup import check_revision, find
from .fields import clean_tags, has_tag, read_deadline
from .records import GOAL_STATUSES, PRIORITIES, Goal, Idea, LogEntry, Topic, identity_stamp
from .steps import Step, each_with_steps, list_steps, with_steps

SLIPPING_DAYS = 7


def is_active(goal: Goal) -> bool:
    """Whether `goal` is still open."""
    return goal.status == "active"


def is_late(goal: Goal, today: date) -> bool:
    """Whether an active goal's deadline has passed."""
    return is_active(goal) and goal.deadline is not None and goal.deadline < today


def is_slipping(goal: Goal, today: date) -> bool:
    """Whether an active goal is due within a week and is less than half done, with half of its time gone."""
    if not (is_active(goal) and goal.deadline and goal.progress < 50):
        return False
    left = (goal.deadline - today).days
    return 0 <= left <= SLIPPING_DAYS and (today - goal.created.astimezone().date()).days >= max(1, left)


def _urgency_order(goal: Goal) -> tuple[int, date, int]:
    return PRIORITIES.index(goal.priority), goal.deadline or date.max, -goal.number


def _sort_active(goals: Iterable[Goal]) -> list[Goal]:
    return sorted(filter(is_active, goals), key=_urgency_order)


class Goals:
    """The user's goals. A `reference` is an id, a bare number or a unique piece of a title."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._goals = store.table(Goal)

    def add(
        self,
        title: str,
        *,
        criteria: str = "",
        description: str = "",
        deadline: date | str | None = None,
        tags: Iterable[str] = (),
        priority: str = "normal",
    ) -> Goal:
        """Keep a goal. With no `deadline`, one in the title is taken: "by May", "this year", 月底前."""
        return self._add(title, deadline, criteria=criteria, description=description, tags=tags, priority=priority)

    def add_promoted(self, source: Idea | Topic, description: str) -> Goal:
        """Add the goal that an idea or an interest is promoted to. The caller removes `source`."""
        return self._add(source.title, None, description=description, promoted_from=identity_stamp(source))

    def get(self, reference: str | int) -> Goal:
        """One goal."""
        return with_steps(self._store, find(self._goals, reference, is_active, "goals --all"))

    def list(self, *, all: bool = False, tag: str = "", limit: int | None = None) -> builtins.list[Goal]:
        """Active goals, the most pressing first; with `all`, the others after them, last closed first."""
        active, tagged = where("status") == "active", has_tag(tag)
        # Today lists them all after each change to any area, so that order is cached.
        found = _sort_active(self._goals.search(tagged)) if tag else self._goals.cached(_sort_active)
        if all:
            closed = self._goals.search(~active & tagged)
            found = [*found, *sorted(closed, key=lambda goal: goal.closed or goal.updated, reverse=True)]
        with self._store.reading():
            return each_with_steps(self._store, limits.take_first(found, limit))

    def list_steps(self, reference: str | int) -> builtins.list[Step]:
        """A goal's to-dos and one-off reminders in their order, closed ones included."""
        return list_steps(self._store, self.get(reference).id)

    def log(self, reference: str | int, text: str) -> LogEntry:
        """Add a dated line to a goal."""
        with self._store.change("log"):
            entry = LogEntry(goal_id=self.get(reference).id, text=limits.check_text(text, "line"))
            return self._store.table(LogEntry).add(entry)

    def edit_log(self, reference: str | int, text: str) -> LogEntry:
        """Reword a dated line. It keeps its date."""
        with self._store.change("edit"):
            entries = self._store.table(LogEntry)
            return entries.update(find(entries, reference), text=limits.check_text(text, "line"))

    def list_log(self, reference: str | int) -> builtins.list[LogEntry]:
        """A goal's dated lines, oldest first."""
        entries = self._store.table(LogEntry).search(where("goal_id") == self.get(reference).id)
        return sorted(entries, key=lambda entry: entry.created)

    def update(
        self,
        reference: str | int,
        *,
        title: str | None = None,
        status: str | None = None,
        criteria: str | None = None,
        description: str | None = None,
        deadline: date | str | None = None,
        progress: int | Literal["auto"] | None = None,
        note: str | None = None,
        tags: Iterable[str] | None = None,
        priority: str | None = None,
        expected_revision: int | None = None,
    ) -> Goal:
        """Change the fields that are given. An empty `deadline` removes it; `auto` progress follows the steps."""
        changes = self._validate(
            title=title, status=status, criteria=criteria, description=description, deadline=deadline,
            progress=progress, note=note, tags=tags, priority=priority,
        )  # fmt: skip
        verb = {"done": "done", "cancelled": "cancel", "active": "reopen"}.get(changes.get("status", ""), "edit")
        with self._store.change(verb):
            reopening = changes.get("status") == "active"
            goal = find(self._goals, reference, lambda goal: is_active(goal) != reopening, "goals --all")
            check_revision(goal, expected_revision)
            if changes.get("status", goal.status) != goal.status:
                changes["closed"] = None if reopening else self._store.clock.utc()
            return with_steps(self._store, self._goals.update(goal, **changes))

    def done(self, reference: str | int, note: str = "") -> Goal:
        """Close a goal as reached."""
        return self.update(reference, status="done", note=note or None)

    def cancel(self, reference: str | int, note: str = "") -> Goal:
        """Close a goal as given up."""
        return self.update(reference, status="cancelled", note=note or None)

    def reopen(self, reference: str | int) -> Goal:
        """Make a closed goal active again."""
        return self.update(reference, status="active")

    def _add(self, title: str, deadline: date | str | None, **details: Any) -> Goal:
        from ..when import read_title

        title, clock, doubt = limits.check_title(title), self._store.clock, None
        if not deadline:
            reading = read_title(title, clock.now(), clock.country)
            title, deadline, doubt = reading.text, reading.deadline, reading.doubt
        values = self._validate(deadline=deadline, **details)
        values["doubt"] = doubt
        with self._store.change("keep"):
            return self._goals.add(Goal(title=title, **values))

    def _validate(self, **given: Any) -> dict[str, Any]:
        values = {name: value for name, value in given.items() if value is not None}
        for name, value in list(values.items()):
            if name == "title":
                values[name] = limits.check_title(value)
            elif name in ("criteria", "description", "note"):
                values[name] = limits.check_text(value, name, required=False)
            elif name == "status":
                values[name] = limits.check_choice(value, "goal status", GOAL_STATUSES)
            elif name == "priority":
                values[name] = limits.check_choice(value, "priority", PRIORITIES)
            elif name == "progress":
                values["manual_progress"] = value != "auto"
                values[name] = 0 if value == "auto" else limits.check_number(value, "progress", 0, 100)
            elif name == "tags":
                values[name] = clean_tags(value)
            elif name == "deadline":
                values[name] = read_deadline(value, self._store.clock)
                values["deadline_text"] = ""
        return values | ({"doubt": None} if values.keys() & {"title", "deadline"} else {})
