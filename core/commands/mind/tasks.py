"""Commands and pages for a mind's tasks."""

from typing import Any

from ... import limits
from ...companion import Companion
from ...mind.work.records import PRIORITIES, Task
from ...text.strings import one_line
from ...text.wording import dot_join, format_instant
from ...views.page import Fields, Page, Row, Rows, Span, Tone, section
from ...when.instants import parse_instant as read_moment
from ..declaration import LIMIT, Answer, KindSpec, command, option, switch, text, word
from .memories import footprint_in_mind, listed, titled

TASK = word("task", "ID", completes=("task",))
_TONES: dict[str, Tone] = {"burning": "bad", "high": "warn"}


def state_of(task: Task) -> str:
    """Its status in a word or two, or that it is blocked."""
    return "blocked" if task.blocked and task.status == "open" else task.status.replace("_", " ")


def task_row(muse: Companion, task: Task) -> Row:
    """One task in a listing."""
    elsewhere = task.owner != muse.mind_name
    who = f"from {task.owner}" if elsewhere else task.assigned_tenant and f"for {task.assigned_tenant}"
    when = task.status == "scheduled" and task.scheduled_wake and format_instant(task.scheduled_wake, muse.clock.now())
    cells = [
        Span(task.id, "dim"),
        Span(state_of(task), "accent" if task.status == "in_progress" else "dim"),
        one_line(task.title, 300),
        Span(dot_join(task.priority != "normal" and task.priority, who, when), _TONES.get(task.priority, "dim")),
    ]
    return Row(cells, f"/muse show {task.id}" + f" --mind {task.owner}" * elsewhere)


def _whole(muse: Companion, task: Task) -> Task:
    return muse.mind(task.owner).tasks.get(task.id)


def _page(muse: Companion, task: Task) -> Page:
    task, now = _whole(muse, task), muse.clock.now()
    facts = [
        ("Status", state_of(task)),
        ("Priority", Span(task.priority, _TONES.get(task.priority, "plain"))),
        ("Delegated", task.assigned_tenant and f"by {task.owner} to {task.assigned_tenant}"),
        ("Opens", format_instant(task.scheduled_wake, now) if task.scheduled_wake else ""),
        ("Done", format_instant(task.completed, now) if task.completed else ""),
        ("Artifact", task.artifact_path),
    ]
    known = muse.mind(task.owner).tasks.list(closed=True)
    title, whole = titled(task.title)
    blocks = [
        *whole,
        Fields(facts),
        *section("About", task.description),
        *section("Note", task.completion_note),
        *listed("Waits for", [task_row(muse, each) for each in known if each.id in task.depends_on]),
        *listed("Then", [task_row(muse, each) for each in known if task.id in each.depends_on]),
    ]
    return Page(title, blocks, task.id)


def _edit(muse: Companion, task: Task, changes: dict[str, list[str]]) -> Task:
    renamed = {"for": "assigned_tenant", "at": "scheduled_wake", "after": "depends_on", "note": "completion_note"}
    given: dict[str, Any] = {
        renamed.get(name, name): each if name == "after" else each[-1] for name, each in changes.items()
    }
    if given.get("scheduled_wake"):
        given["scheduled_wake"] = read_moment(given["scheduled_wake"], muse.clock, ahead=True)
    return muse.mind(task.owner).tasks.update(task.id, **given)


TASKS = KindSpec(
    Task,
    _page,
    with_derived=_whole,
    editable=("title", "description", "status", "priority", "for", "at", "after", "note"),
    edit=_edit,
    dependents=footprint_in_mind,
)


@command("mind tasks", switch("closed", flag="all", help="Done and cancelled ones too"), LIMIT)
def list_tasks(muse: Companion, closed: bool = False, limit: int | None = None) -> Answer:
    """List the mind's tasks and those delegated to it, the most pressing first."""
    tasks = limits.first(muse.mind().tasks.list(closed=closed), limit)
    rows = Rows(
        [task_row(muse, task) for task in tasks], ("Id", "Status", "Task", ""), "No tasks. `mind task TITLE` keeps one."
    )
    return Answer(tasks, page=lambda: Page("Tasks", [rows]))


@command(
    "mind task",
    text("title"),
    option("priority", choices=PRIORITIES, help="Which is woken for first"),
    option("assigned_tenant", "MIND", flag="for", help="Another mind to delegate it to"),
    option("at", "WHEN", help="When it opens"),
    option("depends_on", "ID", flag="after", many=True, completes=("task",), help="A task that it waits for"),
    preview=True,
    example="mind task Compare three cargo bikes --at tomorrow 9am",
)
def keep_task(muse: Companion, title: str, at: str = "", **fields: Any) -> Answer:
    """Give the mind something to do at its next duty wake."""
    task = muse.mind().tasks.create(title, scheduled_wake=read_moment(at, muse.clock, ahead=True), **fields)
    when = task.scheduled_wake and format_instant(task.scheduled_wake, muse.clock.now())
    words = dot_join(f"for {task.doer}", when, one_line(task.title, 80))
    return Answer(task, dot_join(f"Kept {task.id}", words), preview=dot_join("Task", words))


@command("mind complete", TASK, text("note", required=False), switch("cancel", help="Give it up instead"), preview=True)
def complete(muse: Companion, task: str, note: str = "", cancel: bool = False) -> Answer:
    """Finish a task yourself."""
    tasks = muse.mind().tasks
    done = (
        tasks.update(task, status="cancelled", completion_note=note or None) if cancel else tasks.complete(task, note)
    )
    return Answer(done, dot_join(done.status.capitalize(), one_line(done.title, 80)))
