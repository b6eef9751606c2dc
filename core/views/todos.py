"""The pages and rows of to-dos, and of a goal's steps."""

from collections.abc import Iterable
from datetime import date, datetime

from ..plans.records import Goal, Todo
from ..plans.steps import Step, step_status
from ..services import Services
from ..text.wording import dot_join, long_day, near_day, relative_day
from .linked_titles import linked_title
from .page import Fields, Page, Row, Rows, Span, section

_BOXES = {"open": Span("☐"), "done": Span("✓", "good"), "cancelled": Span("✗", "dim")}


def box_span(step: Step) -> Span:
    """The box of a checklist: empty, ticked or crossed out."""
    return _BOXES[step_status(step)]


def todo_deadline_span(todo: Todo, today: date) -> Span:
    """An open to-do's deadline in a few cells: `by Friday`, or `2d late`."""
    if todo.deadline is None or todo.status != "open":
        return Span("")
    if todo.deadline < today:
        return Span(f"{(today - todo.deadline).days}d late", "warn")
    return Span(f"by {near_day(todo.deadline, today)}", "accent" if todo.deadline == today else "dim")


def step_time_span(step: Step, now: datetime) -> Span:
    """When an open step is to be done: a to-do's deadline, or a reminder's time."""
    if isinstance(step, Todo):
        return todo_deadline_span(step, now.date())
    if step_status(step) != "open":
        return Span("")
    local = step.due.astimezone(now.tzinfo)
    return Span(f"{near_day(local.date(), now.date())} {local:%H:%M}", "warn" if step.due <= now else "dim")


def step_rows(steps: Iterable[Step], now: datetime, *, ids: bool = True) -> list[Row]:
    """A goal's checklist, in which choosing a step shows it."""
    return [
        Row(
            [
                box_span(step),
                Span(step.text, "plain" if step_status(step) == "open" else "dim"),
                step_time_span(step, now),
                *([Span(step.id, "dim")] if ids else []),
            ],
            f"/muse show {step.id}",
        )
        for step in steps
    ]


def todo_page(muse: Services, todo: Todo) -> Page:
    """One to-do with all its fields."""
    today, deadline = muse.clock.today(), todo.deadline
    by = deadline and dot_join(long_day(deadline, today), todo.status == "open" and relative_day(deadline, today))
    facts = [
        ("Deadline", by or ""),
        ("Unsure", todo.doubt or ""),
        ("Step of", linked_title(muse, Goal, todo.goal_id)),
        ("Priority", "" if todo.priority == "normal" else todo.priority),
        ("Tags", ", ".join(todo.tags)),
        ("Kept", long_day(muse.clock.day(todo.created), today)),
        ("Closed", long_day(muse.clock.day(todo.closed), today) if todo.closed else ""),
    ]
    return Page(todo.text, [Fields(facts), *section("Note", todo.note)], dot_join(todo.id, todo.status))


def todos_page(muse: Services, todos: Iterable[Todo]) -> Page:
    """A table of to-dos, in which choosing one shows it."""
    today = muse.clock.today()
    with muse.store.reading():
        rows = [
            Row(
                [
                    Span(todo.id, "dim"),
                    f"{box_span(todo).text} {todo.text}",
                    todo_deadline_span(todo, today),
                    Span(linked_title(muse, Goal, todo.goal_id), "dim"),
                    Span(dot_join(todo.priority != "normal" and todo.priority, ", ".join(todo.tags)), "dim"),
                ],
                f"/muse show {todo.id}",
            )
            for todo in todos
        ]
    return Page("To-dos", [Rows(rows, ("Id", "To-do", "Deadline", "Goal", "Tags"), "None. `todo TEXT` keeps one.")])
