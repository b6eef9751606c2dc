"""One tenant of MUSE Brain's store while it is imported."""

from collections.abc import Mapping
from typing import Any, cast

from ...errors import MuseError
from ...mind.memory.records import Memory
from ..json_values import as_object, as_string
from .brain_fields import Row
from .writer import MindWriter


class Tenant:
    """One tenant's collections, and the ids that its rows have been given so far."""

    def __init__(self, writer: MindWriter, collections: Mapping[str, Any], task_ids: dict[str, str]) -> None:
        self.writer = writer
        self.mind = writer.mind
        self.result = writer.job.result
        self.collections = collections
        self.task_ids = task_ids
        self.ids: dict[str, str] = {}
        self.entities: dict[str, Row] = {}
        self.links = {ends(row): row for row in self.rows("links")}

    def rows(self, key: str) -> list[Row]:
        """The rows of one collection."""
        return list_rows(self.collections.get(key))

    def find_id(self, old: object) -> str:
        """The id here of the row that had the id `old`; empty if it was not imported."""
        return as_string(old) and (self.ids.get(as_string(old)) or self.task_ids.get(as_string(old), ""))

    def find_ids(self, old: object) -> tuple[str, ...]:
        """The ids here of those rows that were imported."""
        return tuple(filter(None, map(self.find_id, cast("list[Any]", old) if isinstance(old, list) else ())))

    def require_memory(self, old: object) -> Memory:
        """The memory that an observation became."""
        found = self.find_id(old)
        if memory := self.writer.store.table(Memory, self.mind).get(found) if found.startswith("memory-") else None:
            return memory
        raise MuseError("it belongs to a vow, which is no memory here" if found else "its memory is missing")

    def require_entity(self, old: object) -> Row:
        """The row of an entity."""
        if as_string(old) not in self.entities:
            raise MuseError("its entity is missing")
        return self.entities[as_string(old)]

    def require_own(self, row: Row) -> Row:
        """`row`, if it is for this tenant's own agent."""
        if row.get("agent_tenant", self.mind) != self.mind:
            raise MuseError("it is for another tenant's agent, and a mind has only its own")
        return row


def list_rows(value: object) -> list[Row]:
    """A collection is a list, or one object."""
    if isinstance(value, list):
        return [as_object(each) for each in cast("list[Any]", value)]
    return [as_object(value)] if value else []


def without(row: Row, *keys: str) -> Row:
    """`row` without `keys`."""
    return {key: value for key, value in row.items() if key not in keys}


def ends(link: Row) -> tuple[str, str, str]:
    """The source, target and type of a link."""
    return as_string(link.get("source_id")), as_string(link.get("target_id")), as_string(link.get("resonance_type"))
