"""Health: skills."""

from typing import Any

from ...mind.wake_records import SKILL_STATUSES
from ..mind import Mind


def report(mind: Mind) -> dict[str, Any]:
    """How many have each status, and the ones whose last run failed."""
    failing = [skill.id for skill in mind.skills.list() if skill.failures_in_a_row and skill.status != "retired"]
    return {**{status: len(mind.skills.list(status)) for status in SKILL_STATUSES}, "failing": failing}
