"""Commands for to-dos."""

from typing import Any

from ...companion import Companion
from ...plans.records import PRIORITIES, Goal, Reminder, Todo
from ...text.strings import one_line
from ...text.wording import dot_join, format_instant, long_day
from ...views.goals import format_progress
from ...views.linked_titles import linked_title
from ...views.page import Page, Rows
from ...views.todos import step_rows, todos_page
from ...when.almanac import describe_lunar_day
from ..declaration import LIMIT, Answer, command, option, switch, text


def new_todo_answer(muse: Companion, todo: Todo, alarm: Reminder | None = None) -> Answer:
    """The answer for a new to-do."""
    by = todo.deadline and f"by {long_day(todo.deadline, muse.clock.today())}"
    goal = todo.goal_id and f"a step of {one_line(linked_title(muse, Goal, todo.goal_id), 40)}"
    words, reminds = one_line(todo.text), alarm and f"reminds {format_instant(alarm.due, muse.clock.now())}"
    preview = dot_join(
        "To-do", by, todo.deadline and describe_lunar_day(todo.deadline, muse.clock.country), words, goal, reminds
    )
    return Answer(todo, dot_join(f"Kept {todo.id}", words, by, goal, reminds), preview=preview, warning=todo.doubt)


@command(
    "muse todo",
    text("text"),
    option("goal", "ID", completes=("goal",), help="The goal that it is a step of"),
    option("deadline", "WHEN", flag="by", help="The day to have it done by"),
    option("remind", "WHEN", help="Also keep a reminder. Finishing either one closes the other."),
    option("tags", flag="tag", many=True, phrase=False, help="A tag; give it again for more"),
    option("priority", choices=PRIORITIES, help="Where it sorts"),
    option("note", help="More about it"),
    preview=True,
    remote=True,
    example="muse todo book the van --goal move --by friday",
)
def keep_todo(muse: Companion, text: str, remind: str = "", **details: Any) -> Answer:
    """Keep a to-do: something to tick off, which is never said unless you add --remind.

    A day in the text, such as "by Friday" or 月底前, leaves it and becomes the deadline.
    """
    with muse.store.change("keep"):
        todo = muse.todos.add(text, **details)
        alarm = muse.reminders.add_alarm(todo, remind) if remind else None
    return new_todo_answer(muse, todo, alarm)


@command(
    "muse todos",
    switch("all", help="Closed ones too"),
    option("goal", "ID", completes=("goal",), help="Only this goal's"),
    option("tag", help="Only this tag"),
    LIMIT,
    remote=True,
)
def list_todos(muse: Companion, all: bool = False, goal: str = "", tag: str = "", limit: int | None = None) -> Answer:
    """List the open to-dos: the loose ones, then each goal's in their order."""
    todos = muse.todos.list(all=all, goal=goal, tag=tag, limit=limit)
    return Answer(todos, page=lambda: todos_page(muse, todos))


@command("muse steps", text("id", "ID", completes=("goal",)), remote=True, example="muse steps move")
def list_goal_steps(muse: Companion, id: str) -> Answer:
    """Show a goal's checklist: its to-dos and one-off reminders, in their order."""
    goal = muse.goals.get(id)
    steps = muse.goals.list_steps(goal.id)
    rows = Rows(step_rows(steps, muse.clock.now()), empty=f"No steps. `todo TEXT --goal {goal.id}` adds one.")
    return Answer(steps, page=lambda: Page(goal.title, [rows], format_progress(goal, 10)), view="checklist")
