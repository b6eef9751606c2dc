"""A goal's steps, which are its to-dos and its one-off reminders: their order, and the progress that they give it."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Literal

from msgspec.structs import replace

from .. import limits
from ..store import Store
from .records import Goal, Reminder, Todo

Step = Todo | Reminder


def step_status(step: Step) -> Literal["open", "done", "cancelled"]:
    """The status of a to-do, or that of a reminder in the same words."""
    if isinstance(step, Todo):
        return step.status
    return "open" if step.status != "resolved" else "done" if step.resolution == "done" else "cancelled"


def list_steps(store: Store, goal_id: str | None) -> list[Step]:
    """The steps of a goal in their order, closed ones included. With no goal, the loose to-dos."""
    reminders = store.table(Reminder).lookup(_one_off_goal_key, goal_id) if goal_id else []
    return sorted([*store.table(Todo).lookup(_goal_key, goal_id), *reminders], key=_step_order)


def next_position(store: Store, goal_id: str | None) -> int:
    """The position after a goal's last step, or after the last loose to-do."""
    return max((step.position for step in list_steps(store, goal_id)), default=0) + 1


def move_step(store: Store, step: Step, place: int) -> None:
    """Make `step` number `place` among its siblings, counted from 1. Past the end, it becomes the last."""
    limits.check_number(place, "position", 1, 10**9)
    steps = list_steps(store, step.goal_id)
    # The same positions are given out again, so that only the steps that it passes are written.
    positions: Sequence[int] = [each.position for each in steps]
    if 0 in positions or len(set(positions)) < len(positions):
        positions = range(1, len(steps) + 1)
    ordered = [each for each in steps if each.id != step.id]
    ordered.insert(place - 1, step)
    for each, position in sorted(zip(ordered, positions, strict=True), key=lambda pair: pair[0] is step):
        store.table(type(each)).update(each, position=position)


def with_steps(store: Store, goal: Goal) -> Goal:
    """`goal` with the count of its steps and, unless it was set by hand, the progress that they give it."""
    steps = [step for step in list_steps(store, goal.id) if step_status(step) != "cancelled"]
    if not steps:
        return goal
    stored = store.table(Goal).get(goal.id) or goal
    remaining = [step for step in steps if step_status(step) == "open"]
    done = len(steps) - len(remaining)
    return replace(
        goal,
        steps_done=done,
        steps_total=len(steps),
        next_step=remaining[0].text if remaining else None,
        progress=stored.progress if stored.progress or stored.manual_progress else done * 100 // len(steps),
    )


def each_with_steps(store: Store, goals: Iterable[Goal]) -> list[Goal]:
    """`with_steps` for a listing, which passes over the goals that have none."""
    todos, reminders = store.table(Todo).index(_goal_key), store.table(Reminder).index(_one_off_goal_key)
    return [with_steps(store, goal) if goal.id in todos or goal.id in reminders else goal for goal in goals]


def _goal_key(todo: Todo) -> Iterable[str | None]:
    return (todo.goal_id,)


def _one_off_goal_key(reminder: Reminder) -> Iterable[str]:
    return (reminder.goal_id,) if reminder.goal_id and not reminder.every else ()


def _step_order(step: Step) -> tuple[int, datetime, int]:
    """Reminders from format 1 have no position: they come first, by their time."""
    return step.position, step.due if isinstance(step, Reminder) else step.created, step.number
