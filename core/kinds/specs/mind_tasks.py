"""Kind specs for a mind's tasks."""

from typing import Any

from ...mind.work.records import Task
from ...services import Services
from ...views.mind.tasks import task_page
from ...when.instants import parse_instant
from ..mind_removal import select_mind_dependents
from ..spec import KindSpec


def _with_derived(muse: Services, task: Task) -> Task:
    return muse.mind(task.owner).tasks.get(task.id)


def _edit(muse: Services, task: Task, changes: dict[str, list[str]]) -> Task:
    renamed = {"for": "assigned_tenant", "at": "scheduled_wake", "after": "depends_on", "note": "completion_note"}
    given: dict[str, Any] = {
        renamed.get(name, name): each if name == "after" else each[-1] for name, each in changes.items()
    }
    if given.get("scheduled_wake"):
        given["scheduled_wake"] = parse_instant(given["scheduled_wake"], muse.clock, ahead=True)
    return muse.mind(task.owner).tasks.update(task.id, **given)


TASKS = KindSpec(
    Task,
    task_page,
    with_derived=_with_derived,
    editable=("title", "description", "status", "priority", "for", "at", "after", "note"),
    edit=_edit,
    dependents=select_mind_dependents,
)
