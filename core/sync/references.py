"""Rewriting the ids in records after others have been given new numbers or merged."""

from collections.abc import Mapping

from ..people.records import MergeRedirect, Person
from ..store import Record
from ..store.records import MIND
from ..store.references import rewrite_references
from .replica import Place, Replica


def _scope_of(place: Place) -> str:
    """The area within which the record's id is unique; empty if that is everywhere."""
    return place.area if place.mind and not place.kind.stored_as.across_minds else ""


class IdChanges:
    """The new id for each old one."""

    def __init__(self, moves: Mapping[Place, Place] = {}) -> None:
        self._ids: dict[tuple[str, str], str] = {}
        for old, new in moves.items():
            self.add(old, new)

    def add(self, old: Place, new: Place) -> None:
        """Note one change. A redirect stands for the person whose number it has."""
        if old.kind is MergeRedirect:
            old, new = old._replace(kind=Person), new._replace(kind=Person)
        if old != new:
            self._ids[_scope_of(old), str(old.id)] = str(new.id)

    def rewrite(self, area: str, record: Record) -> Record:
        """`record`, which is in `area`, with its references brought up to date."""
        if not self._ids:
            return record
        scope = area if area.startswith(MIND) else f"{MIND}/{getattr(record, 'mind', '')}"
        return rewrite_references(
            record, lambda named, old: self._ids.get((named or scope, old)) or self._ids.get(("", old))
        )

    def rewrite_all(self, replica: Replica) -> list[Place]:
        """Rewrite every record of `replica`, and return the places of those that changed."""
        records = list(replica.list_records(replica.list_areas())) if self._ids else []
        changed = {place: new for place, record in records if (new := self.rewrite(place.area, record)) is not record}
        for place, record in changed.items():
            replica.put(place, record)
        return list(changed)
