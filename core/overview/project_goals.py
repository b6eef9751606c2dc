"""Ties a mind's projects to the user's goals. An item of a project's `goals` is some words or a goal's id."""

from collections.abc import Sequence

from ..mind.work.records import Project
from ..plans.records import Goal
from ..services import Services
from ..text.strings import fold


def resolve_goal_ids(muse: Services, items: Sequence[str]) -> list[str]:
    """`items`, refused if an id names no goal. Where plans are closed to the caller, ids are kept unchecked."""
    can_read = muse.mind().can_access("plans")
    return [muse.goals.get(each).id if can_read and _is_goal_id(each) else each for each in items]


def list_linked_goals(muse: Services, project: Project) -> list[Goal]:
    """The goals that `project` names by id; none where plans are closed to the caller."""
    if not muse.mind().can_access("plans"):
        return []
    return [goal for each in project.goals if _is_goal_id(each) and (goal := muse.store.table(Goal).get(each))]


def _is_goal_id(item: str) -> bool:
    prefix, _, number = fold(item).partition("-")
    return prefix == "goal" and number.isdecimal()
