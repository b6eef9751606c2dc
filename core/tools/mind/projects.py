"""The tool for projects."""

from typing import Annotated

from ...companion import Companion
from ...mind.work.records import LIFECYCLES, Project
from ...overview.project_goals import list_linked_goals, resolve_goal_ids
from ..declaration import Result, Tool
from ..schema import OneOf
from .arguments import Strings, id_or_name

LifecycleStatus = Annotated[str, OneOf(LIFECYCLES, also={"completed": "done", "complete": "done"})]

PROJECT = Tool(
    "mind_project",
    "Where longer work stands. An item of `goals` may be the id of a user's goal. A list given replaces the old.",
    "mind",
    aliases={"project_id": "id", "goal_ids": "goals", "status": "lifecycle_status"},
)


@PROJECT.action("create")
def create_project(
    muse: Companion,
    name: str,
    summary: str = "",
    goals: Strings = (),
    constraints: Strings = (),
    decisions: Strings = (),
    open_questions: Strings = (),
    next_actions: Strings = (),
    lifecycle_status: LifecycleStatus = "active",
) -> Result:
    """Start a project."""
    mind, lists = muse.mind(), {"constraints": constraints, "decisions": decisions, "next_actions": next_actions}
    project = mind.projects.create(
        name,
        summary=summary,
        goals=resolve_goal_ids(muse, goals),
        open_questions=open_questions,
        lifecycle_status=lifecycle_status,
        **lists,
    )
    return _project_result(muse, project)


@PROJECT.action("get", "reads", "with its goals and the memories about it")
def get_project(muse: Companion, id: str = "", name: str = "") -> Result:
    """Show one project."""
    mind = muse.mind()
    return _project_result(muse, mind.projects.get(id_or_name(id, name)))


@PROJECT.action("list", "reads")
def list_projects(muse: Companion, lifecycle_status: LifecycleStatus | None = None) -> Result:
    """List the projects."""
    return Result(
        [each for each in muse.mind().projects.table.all() if lifecycle_status in (None, each.lifecycle_status)]
    )


@PROJECT.action("update", hint="with `id`, `name` renames")
def update_project(
    muse: Companion,
    id: str = "",
    name: str = "",
    summary: str | None = None,
    goals: Strings | None = None,
    constraints: Strings | None = None,
    decisions: Strings | None = None,
    open_questions: Strings | None = None,
    next_actions: Strings | None = None,
    lifecycle_status: LifecycleStatus | None = None,
    expected_revision: int | None = None,
) -> Result:
    """Change a project."""
    mind = muse.mind()
    project = mind.projects.update(
        id_or_name(id, name),
        expected_revision=expected_revision,
        name=(id and name) or None,
        summary=summary,
        goals=goals and resolve_goal_ids(muse, goals),
        constraints=constraints,
        decisions=decisions,
        open_questions=open_questions,
        next_actions=next_actions,
        lifecycle_status=lifecycle_status,
    )
    return _project_result(muse, project)


def _project_result(muse: Companion, project: Project) -> Result:
    mind = muse.mind()
    goals = list_linked_goals(muse, project)
    entity = mind.subjects.entities.find_by_name(project.name)
    memories = mind.with_names(mind.memories.about([entity.id])[:10]) if entity else []
    return Result(muse.to_json(project) | {"linked_goals": goals, "memories": memories})
