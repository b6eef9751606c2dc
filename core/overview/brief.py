"""Completing a person's brief with what the minds remember, which the people area cannot read."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from ..errors import StoreError
from ..services import Services
from ..store.storage import area_path

if TYPE_CHECKING:
    from ..mind.memory.records import Memory
    from ..people.summaries import Brief

_MAX_MEMORIES = 5


def complete_brief(muse: Services, brief: "Brief") -> "Brief":
    """`brief` with the latest memories about its person."""
    return replace(brief, memories=memories_about(muse, brief.person.id)[:_MAX_MEMORIES])


def memories_about(muse: Services, person_id: str) -> "list[Memory]":
    """The memories for a person's brief, newest first, each naming its mind.

    The user sees those of every mind. An agent sees its own mind's, and none while the mind is closed to agents.
    A mind that cannot be read is left out, so that People keeps working. With no mind on disk it imports nothing.
    """
    names = [name for name in muse.mind_names if area_path(muse.store.home, f"mind/{name}").exists()]
    if not names:
        return []
    from ..mind.memory.memories import by_time

    found: list[Memory] = []
    with muse.store.reading():
        for mind in map(muse.mind, names):
            if mind.is_user or (mind.name == muse.mind_name and mind.can_access("mind")):
                try:
                    found += mind.with_names(mind.memories.about(mind.subjects.values_of(person_id)))
                except StoreError:
                    continue
    current = (memory for memory in found if memory.salience != "archive" and not memory.superseded_by)
    return sorted(current, key=by_time, reverse=True)
