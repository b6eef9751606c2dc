"""`muse_todo`: to-dos, loose or as the steps of a goal."""

import re
from collections.abc import Sequence
from typing import Annotated

from ...companion import Companion
from ...plans.records import PRIORITIES, Goal, Reminder, Todo
from ...text.strings import fold
from ..declaration import Result, Tool
from ..lookup import check_kind
from ..schema import OneOf

TODO = Tool(
    "muse_todo",
    "Things to tick off, loose or as the steps of a goal. For a time of day, keep a reminder with muse_manage.",
    "plans",
    aliases={"title": "text", "due": "deadline", "when": "deadline", "goal": "goal_id", "todo_id": "id"},
)
_TIME_OF_DAY = r"(?i)(?<![\d:+-])(?!00:00|23:59)\d\d?[:：]\d\d|\d ?[ap]m\b|\bnoon\b|[\d一二两三四五六七八九十][点點]"
Priority = Annotated[str, OneOf(PRIORITIES)]
Status = Annotated[str, OneOf(("open", "done", "cancelled"), also={"completed": "done", "canceled": "cancelled"})]


@TODO.action("add")
def add(
    muse: Companion,
    text: str,
    goal_id: str = "",
    deadline: str = "",
    note: str = "",
    tags: Sequence[str] = (),
    priority: Priority = "normal",
) -> Result:
    todo = muse.todos.add(
        text, goal=goal_id or None, deadline=deadline or None, note=note, tags=tags, priority=priority
    )
    siblings = muse.todos.list(goal=todo.goal_id) if todo.goal_id else muse.todos.list_loose()
    say = f"Kept {todo.id}.{describe_doubt(todo)}{describe_dropped_time(deadline)}"
    return Result(todo, say + describe_duplicate(todo, siblings))


@TODO.action("update", hint="status done ticks it")
def update(
    muse: Companion,
    id: str,
    status: Status | None = None,
    text: str | None = None,
    goal_id: str | None = None,
    deadline: str | None = None,
    position: int | None = None,
    note: str | None = None,
    tags: Sequence[str] | None = None,
    priority: Priority | None = None,
    expected_revision: int | None = None,
) -> Result:
    todo = muse.todos.update(
        check_kind(id, "todo"),
        status=status,
        text=text,
        goal=goal_id,
        deadline=deadline,
        position=position,
        note=note,
        tags=tags,
        priority=priority,
        expected_revision=expected_revision,
    )
    say = f"{todo.id} is {todo.status}.{describe_doubt(todo)}{describe_dropped_time(deadline)}"
    if todo.goal_id and (goal := muse.goals.get(todo.goal_id)):
        say += f" {goal.id} has {goal.steps_done} of {goal.steps_total} steps done."
    return Result(todo, say)


def describe_doubt(record: Goal | Todo | Reminder) -> str:
    """A sentence for a record whose time could be read in another way; else nothing."""
    return " Its time is in doubt: see `doubt`, and check it with the user." if record.doubt else ""


def describe_dropped_time(deadline: str | None) -> str:
    """A sentence for a deadline that named a time of day; else nothing."""
    if not re.search(_TIME_OF_DAY, deadline or ""):
        return ""
    return " A deadline is a day, so its time was not kept. For that, add a reminder: muse_manage `notification_add`."


def describe_duplicate(record: Goal | Todo | Reminder, others: Sequence[Goal | Todo | Reminder]) -> str:
    """A sentence for a record that says what one of `others` says; else nothing."""
    label = fold(record.label).rstrip(".!。！")
    same = next((each for each in others if each.id != record.id and fold(each.label).rstrip(".!。！") == label), None)
    return f" {same.id} already says the same: unless the user wants both, `forget` {record.id}." if same else ""
