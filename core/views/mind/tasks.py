"""Pages for a mind's tasks."""

from collections.abc import Sequence

from ...mind.work.records import Task
from ...services import Services
from ...text.strings import one_line
from ...text.wording import Tone, dot_join, format_instant
from ..page import Fields, Page, Row, Rows, Span, rows_section, section, split_title

_TONES: dict[str, Tone] = {"burning": "bad", "high": "warn"}


def _format_status(task: Task) -> str:
    """Its status in a word or two, or that it is blocked."""
    return "blocked" if task.blocked and task.status == "open" else task.status.replace("_", " ")


def task_row(muse: Services, task: Task) -> Row:
    """One task in a listing."""
    elsewhere = task.owner != muse.mind_name
    who = f"from {task.owner}" if elsewhere else task.assigned_tenant and f"for {task.assigned_tenant}"
    when = task.status == "scheduled" and task.scheduled_wake and format_instant(task.scheduled_wake, muse.clock.now())
    cells = [
        Span(task.id, "dim"),
        Span(_format_status(task), "accent" if task.status == "in_progress" else "dim"),
        one_line(task.title, 300),
        Span(dot_join(task.priority != "normal" and task.priority, who, when), _TONES.get(task.priority, "dim")),
    ]
    return Row(cells, f"/muse show {task.id}" + f" --mind {task.owner}" * elsewhere)


def task_page(muse: Services, task: Task) -> Page:
    """A task, with those that it waits for and those that wait for it."""
    task, now = muse.mind(task.owner).tasks.get(task.id), muse.clock.now()
    facts = [
        ("Status", _format_status(task)),
        ("Priority", Span(task.priority, _TONES.get(task.priority, "plain"))),
        ("Delegated", task.assigned_tenant and f"by {task.owner} to {task.assigned_tenant}"),
        ("Opens", format_instant(task.scheduled_wake, now) if task.scheduled_wake else ""),
        ("Done", format_instant(task.completed, now) if task.completed else ""),
        ("Artifact", task.artifact_path),
    ]
    known = muse.mind(task.owner).tasks.list(closed=True)
    title, overflow = split_title(task.title)
    blocks = [
        *overflow,
        Fields(facts),
        *section("About", task.description),
        *section("Note", task.completion_note),
        *rows_section("Waits for", [task_row(muse, each) for each in known if each.id in task.depends_on]),
        *rows_section("Then", [task_row(muse, each) for each in known if task.id in each.depends_on]),
    ]
    return Page(title, blocks, task.id)


def tasks_page(muse: Services, tasks: Sequence[Task]) -> Page:
    """A table of tasks."""
    rows = Rows(
        [task_row(muse, task) for task in tasks], ("Id", "Status", "Task", ""), "No tasks. `mind task TITLE` keeps one."
    )
    return Page("Tasks", [rows])
