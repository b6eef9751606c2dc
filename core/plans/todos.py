"""The Todos service: adding, listing, editing and closing to-dos, loose or as the steps of a goal."""

from __future__ import annotations

import builtins
from collections.abc import Iterable
from datetime import date
from typing import Any

from tinydb import where

from .. import limits
from ..store import Store
from ..store.lookup import check_revision, find
from .fields import check_details, has_tag, read_deadline
from .goals import Goals, is_active
from .records import PRIORITIES, TODO_STATUSES, Goal, Reminder, Todo
from .steps import list_steps, move_step, next_position


def list_alarms(store: Store, todo: Todo) -> list[Reminder]:
    """The open reminders of a to-do."""
    return store.table(Reminder).search((where("todo_id") == todo.id) & (where("status") != "resolved"))


def _urgency_order(todo: Todo) -> tuple[int, date, int, int]:
    return PRIORITIES.index(todo.priority), todo.deadline or date.max, todo.position, todo.number


class Todos:
    """The user's to-dos. A `reference` is an id, a bare number or a unique piece of the text."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._todos = store.table(Todo)

    def add(
        self,
        text: str,
        *,
        goal: str | int | None = None,
        deadline: date | str | None = None,
        note: str = "",
        tags: Iterable[str] = (),
        priority: str = "normal",
    ) -> Todo:
        """Keep a to-do, as the last step of `goal` if one is given. A day in the text is its deadline."""
        from ..when import read_title

        text, clock, doubt = limits.check_title(text, "to-do"), self._store.clock, None
        if not deadline:
            reading = read_title(text, clock.now(), clock.country, is_errand=True)
            text, deadline, doubt = reading.text, reading.deadline, reading.doubt
        with self._store.change("keep"):
            values = self._validate(text, goal, deadline, note, tags, priority)
            values["doubt"] = doubt
            return self._todos.add(Todo(**values, position=next_position(self._store, values.get("goal_id"))))

    def get(self, reference: str | int) -> Todo:
        """One to-do."""
        return find(self._todos, reference, lambda todo: todo.status == "open", "todos --all")

    def list(
        self, *, all: bool = False, goal: str | int | None = None, tag: str = "", limit: int | None = None
    ) -> builtins.list[Todo]:
        """The open to-dos: loose ones, the most pressing first, then each active goal's in their order.

        With `all`, the closed ones and those of closed goals follow. With `goal`, only its own, in their order.
        """
        if goal:
            steps, tagged = list_steps(self._store, Goals(self._store).get(goal).id), has_tag(tag)
            found = [each for each in steps if isinstance(each, Todo) and (all or each.status == "open")]
            return limits.take_first([todo for todo in found if tagged(todo)], limit)  # pyright: ignore[reportArgumentType]
        tagged, goals = self._todos.search(has_tag(tag)), self._store.table(Goal).all()
        active = {each.id: each.number for each in goals if is_active(each)}
        steps = [todo for todo in tagged if todo.status == "open" and todo.goal_id in active]
        found = self.list_loose(tag) + sorted(steps, key=lambda todo: (active[todo.goal_id or ""], todo.position))
        if all:
            listed = {todo.id for todo in found}
            others = (todo for todo in tagged if todo.id not in listed)
            found += sorted(others, key=lambda todo: todo.closed or todo.updated, reverse=True)
        return limits.take_first(found, limit)

    def list_loose(self, tag: str = "") -> builtins.list[Todo]:
        """The open to-dos that belong to no goal, the most pressing first."""
        loose = (where("status") == "open") & where("goal_id").one_of([None]) & has_tag(tag)
        return sorted(self._todos.search(loose), key=_urgency_order)

    def update(
        self,
        reference: str | int,
        *,
        text: str | None = None,
        status: str | None = None,
        goal: str | int | None = None,
        deadline: date | str | None = None,
        position: int | None = None,
        note: str | None = None,
        tags: Iterable[str] | None = None,
        priority: str | None = None,
        expected_revision: int | None = None,
    ) -> Todo:
        """Change the fields that are given. An empty `goal` or `deadline` removes that; `position` counts from 1."""
        status = None if status is None else limits.check_choice(status, "to-do status", TODO_STATUSES)
        with self._store.change({"done": "done", "cancelled": "cancel", "open": "reopen"}.get(status or "", "edit")):
            reopening = status == "open"
            todo = find(self._todos, reference, lambda each: (each.status == "open") != reopening, "todos --all")
            check_revision(todo, expected_revision)
            changes = self._validate(text, goal, deadline, note, tags, priority)
            if changes.keys() & {"text", "deadline"}:
                changes["doubt"] = None
            if status and status != todo.status:
                changes |= {"status": status, "closed": None if reopening else self._store.clock.utc()}
                self._dismiss_alarms(todo)
            if changes.get("goal_id", todo.goal_id) != todo.goal_id:
                changes["position"] = next_position(self._store, changes["goal_id"])
            self._update_alarms(todo, changes.get("text", todo.text), changes.get("deadline", todo.deadline))
            todo = self._todos.update(todo, **changes)
            if position is not None:
                move_step(self._store, todo, position)
            return self.get(todo.id)

    def done(self, reference: str | int, note: str = "") -> Todo:
        """Tick a to-do. A `note` is added under the one that it has."""
        return self._close(reference, "done", note)

    def cancel(self, reference: str | int, note: str = "") -> Todo:
        """Close a to-do as no longer needed. It stops counting toward its goal."""
        return self._close(reference, "cancelled", note)

    def reopen(self, reference: str | int) -> Todo:
        """Make a closed to-do open again."""
        return self.update(reference, status="open")

    def _update_alarms(self, todo: Todo, text: str, deadline: date | None) -> None:
        """Its reminders follow new words, and move by as many days as its deadline does."""
        if (text, deadline) == (todo.text, todo.deadline):
            return
        if todo.deadline and not deadline:
            self._dismiss_alarms(todo)
        reminders, clock = self._store.table(Reminder), self._store.clock
        for alarm in list_alarms(self._store, todo):
            changes: dict[str, Any] = {"text": text if alarm.text == todo.text else alarm.text}
            if deadline and todo.deadline and deadline != todo.deadline:
                due = alarm.due.astimezone(clock.zone) + (deadline - todo.deadline)
                changes |= {"due": due, "status": "pending", "delivered": None}
            reminders.update(alarm, **changes)

    def _dismiss_alarms(self, todo: Todo) -> None:
        reminders, now = self._store.table(Reminder), self._store.clock.utc()
        for alarm in list_alarms(self._store, todo):
            reminders.update(alarm, status="resolved", resolution="dismissed", resolved=now)

    def _close(self, reference: str | int, status: str, note: str) -> Todo:
        with self._store.change("done" if status == "done" else "cancel"):
            todo = self.get(reference)
            return self.update(todo.id, status=status, note=f"{todo.note}\n{note}")

    def _validate(
        self,
        text: str | None,
        goal: str | int | None,
        deadline: date | str | None,
        note: str | None,
        tags: Iterable[str] | None,
        priority: str | None,
    ) -> dict[str, Any]:
        values = check_details(note, tags, priority)
        if text is not None:
            values["text"] = limits.check_title(text, "to-do")
        if goal is not None:
            values["goal_id"] = Goals(self._store).get(goal).id if goal else None
        if deadline is not None:
            values["deadline"] = read_deadline(deadline, self._store.clock)
        return values
