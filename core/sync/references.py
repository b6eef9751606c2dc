"""Rewriting the ids in records after others have been given new numbers or merged."""

import re
from collections.abc import Mapping
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from ..people.records import MergeRedirect, Person
from ..store import Record
from ..store.records import MIND
from .replica import Place, Replica

# `goal-1`, the same after an area as in `mind/scout/memory-1`, or before a time as in an identity stamp.
_REFERENCE = re.compile(r"(?:([\w/-]+)/)?((?:[a-z]+-)?\d+)( \d+)?")
_MAX_REFERENCE_CHARS = 120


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
        changes = {
            name: new
            for name in (*record.stored_as.needs, *record.stored_as.refers)
            if (new := self._rewrite_value(getattr(record, name), scope, name == "about")) != getattr(record, name)
        }
        return replace(record, **changes) if changes else record

    def rewrite_all(self, replica: Replica) -> list[Place]:
        """Rewrite every record of `replica`, and return the places of those that changed."""
        records = list(replica.list_records(replica.list_areas())) if self._ids else []
        changed = {place: new for place, record in records if (new := self.rewrite(place.area, record)) is not record}
        for place, record in changed.items():
            replica.put(place, record)
        return list(changed)

    def _rewrite_value(self, value: Any, scope: str, numbers_are_ids: bool) -> Any:
        if isinstance(value, str):
            found = _REFERENCE.fullmatch(value) if len(value) <= _MAX_REFERENCE_CHARS else None
            if not found or (value.isdecimal() and not numbers_are_ids):
                return value
            new = self._ids.get((found[1] or scope, found[2])) or self._ids.get(("", found[2]))
            return value[: found.start(2)] + new + value[found.end(2) :] if new else value
        if isinstance(value, tuple | list):
            items = cast("list[Any]", value)
            return type(items)(self._rewrite_value(item, scope, numbers_are_ids) for item in items)
        if isinstance(value, dict):
            return {key: self._rewrite_value(item, scope, False) for key, item in cast("dict[str, Any]", value).items()}
        if isinstance(value, msgspec.Struct):
            return replace(value, **self._rewrite_value(msgspec.structs.asdict(value), scope, False))
        return value
