"""The tool for tasks."""

from typing import Any, Literal

from ...companion import Companion
from ...mind.service import Mind
from ...mind.wakes.check_ins import notify_task_done
from ...mind.work.records import Priority, Task, TaskStatus
from ...when.instants import parse_instant
from ..declaration import Result, Tool
from .arguments import Limit, Strings, When

TASK = Tool(
    "mind_task",
    "Tasks. `assigned_tenant` delegates one to another mind, which may claim and complete it but not rewrite it.",
    "mind",
    aliases={"task_id": "id", "note": "completion_note", "reviewer": "reviewer_tenant", "assignee": "assigned_tenant"},
)


@TASK.action("create")
def create_task(
    muse: Companion,
    title: str,
    description: str = "",
    priority: Priority = "normal",
    assigned_tenant: str = "",
    scheduled_wake: When = "",
    depends_on: Strings = (),
    status: TaskStatus | None = None,
) -> Result:
    """Keep a task."""
    wake = parse_instant(scheduled_wake, muse.clock, ahead=True)
    fields: dict[str, Any] = {"description": description, "priority": priority, "assigned_tenant": assigned_tenant}
    return Result(muse.mind().tasks.create(title, status=status, scheduled_wake=wake, depends_on=depends_on, **fields))


@TASK.action("create_dual", hint="with a review that waits for it: by you if it is delegated, else by the other mind")
def create_dual(
    muse: Companion,
    title: str,
    description: str = "",
    priority: Priority = "normal",
    assigned_tenant: str = "",
    reviewer_tenant: str = "",
    scheduled_wake: When = "",
    depends_on: Strings = (),
) -> Result:
    """Keep a task and its review."""
    wake = parse_instant(scheduled_wake, muse.clock, ahead=True)
    fields: dict[str, Any] = {"description": description, "priority": priority, "assigned_tenant": assigned_tenant}
    work, review = muse.mind().tasks.create_dual(
        title, reviewer_tenant, scheduled_wake=wake, depends_on=depends_on, **fields
    )
    return Result(muse.to_json(work) | {"review": review}, f"Kept {work.id}; {review.id} waits for it.")


@TASK.action("list", "reads", "yours and those delegated to you; unfinished ones, unless a status is given")
def list_tasks(
    muse: Companion,
    status: Literal[TaskStatus, "all"] | None = None,
    priority: Priority | None = None,
    assigned_tenant: str = "",
    limit: Limit = 100,
) -> Result:
    """List tasks, the most pressing first."""
    found = muse.mind().tasks.list(None if status == "all" else status, closed=bool(status))
    return Result([t for t in found if priority in (None, t.priority) and assigned_tenant in ("", t.doer)][:limit])


@TASK.action("get", "reads")
def get_task(muse: Companion, id: str) -> Result:
    """Show one task; a review comes with the work that it is of."""
    tasks = muse.mind().tasks
    work = tasks.reviewed_by(task := tasks.get(id))
    return Result(muse.to_json(task) | ({"reviewing": work} if work else {}))


@TASK.action("update", hint="status in_progress claims it")
def update_task(
    muse: Companion,
    id: str,
    status: TaskStatus | None = None,
    title: str | None = None,
    description: str | None = None,
    priority: Priority | None = None,
    assigned_tenant: str | None = None,
    scheduled_wake: When | None = None,
    depends_on: Strings | None = None,
    completion_note: str | None = None,
    artifact_path: str | None = None,
) -> Result:
    """Change a task."""
    mind = muse.mind()
    before = mind.tasks.get(id)
    task = mind.tasks.update(
        before.id,
        status=status,
        title=title,
        description=description,
        priority=priority,
        assigned_tenant=assigned_tenant,
        scheduled_wake=scheduled_wake and parse_instant(scheduled_wake, muse.clock, ahead=True),
        depends_on=depends_on,
        completion_note=completion_note,
        artifact_path=artifact_path,
    )
    return _completed_result(mind, task) if task.status == "done" != before.status else Result(task)


@TASK.action("complete", hint="a delegated one sends its owner a handoff letter")
def complete(muse: Companion, id: str, completion_note: str = "", artifact_path: str = "") -> Result:
    """Finish a task."""
    mind = muse.mind()
    return _completed_result(mind, mind.tasks.complete(id, completion_note, artifact_path))


def _completed_result(mind: Mind, task: Task) -> Result:
    notify_task_done(mind, task)
    return Result(task, f"{task.id} is done." + (" Its owner has a handoff letter." if task.owner != mind.name else ""))
