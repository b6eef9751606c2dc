"""Commands for a mind's tasks."""

from typing import Any

from ... import limits
from ...companion import Companion
from ...mind.work.records import PRIORITIES
from ...text.strings import one_line
from ...text.wording import dot_join, format_instant
from ...views.mind.tasks import tasks_page
from ...when.instants import parse_instant
from ..declaration import LIMIT, Answer, command, option, switch, text, word

TASK = word("task", "ID", completes=("task",))


@command("mind tasks", switch("closed", flag="all", help="Done and cancelled ones too"), LIMIT, remote=True)
def list_tasks(muse: Companion, closed: bool = False, limit: int | None = None) -> Answer:
    """List the mind's tasks and those delegated to it, the most pressing first."""
    tasks = limits.take_first(muse.mind().tasks.list(closed=closed), limit)
    return Answer(tasks, page=lambda: tasks_page(muse, tasks))


@command(
    "mind task",
    text("title"),
    option("priority", choices=PRIORITIES, help="Which is woken for first"),
    option("assigned_tenant", "MIND", flag="for", help="Another mind to delegate it to"),
    option("at", "WHEN", help="When it opens"),
    option("depends_on", "ID", flag="after", many=True, completes=("task",), help="A task that it waits for"),
    preview=True,
    remote=True,
    example="mind task Compare three cargo bikes --at tomorrow 9am",
)
def keep_task(muse: Companion, title: str, at: str = "", **fields: Any) -> Answer:
    """Give the mind something to do at its next duty wake."""
    task = muse.mind().tasks.create(title, scheduled_wake=parse_instant(at, muse.clock, ahead=True), **fields)
    when = task.scheduled_wake and format_instant(task.scheduled_wake, muse.clock.now())
    words = dot_join(f"for {task.doer}", when, one_line(task.title, 80))
    return Answer(task, dot_join(f"Kept {task.id}", words), preview=dot_join("Task", words))


@command(
    "mind complete",
    TASK,
    text("note", required=False),
    switch("cancel", help="Give it up instead"),
    preview=True,
    remote=True,
)
def complete(muse: Companion, task: str, note: str = "", cancel: bool = False) -> Answer:
    """Finish a task yourself."""
    tasks = muse.mind().tasks
    done = (
        tasks.update(task, status="cancelled", completion_note=note or None) if cancel else tasks.complete(task, note)
    )
    return Answer(done, dot_join(done.status.capitalize(), one_line(done.title, 80)))
