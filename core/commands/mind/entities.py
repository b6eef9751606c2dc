"""Commands for the entities that memories are about."""

from ... import limits
from ...companion import Companion
from ...mind.memory.records import ENTITY_TYPES
from ...views.mind.entities import entities_page
from ..declaration import LIMIT, Answer, command, option


@command(
    "mind entities", option("entity_type", "TYPE", flag="type", choices=ENTITY_TYPES, help="Only this type"), LIMIT
)
def entities(muse: Companion, entity_type: str | None = None, limit: int | None = None) -> Answer:
    """List what the memories are about: entities, and the people who have any."""
    known = muse.mind().subjects.list(entity_type)
    found = limits.take_first([each for each in known if each.memory_count or each.id.startswith("entity-")], limit)
    return Answer(found, page=lambda: entities_page(found))
