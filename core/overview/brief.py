"""Completing a person's brief with what the minds remember, which the people area cannot read."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from ..services import Services

if TYPE_CHECKING:
    from ..people.summaries import Brief

_MAX_MEMORIES = 5


def complete_brief(muse: Services, brief: "Brief") -> "Brief":
    """`brief` with the latest memories about its person."""
    from .person_memories import memories_about

    return replace(brief, memories=memories_about(muse, brief.person.id)[:_MAX_MEMORIES])
