"""Rewriting the ids that a record holds in the fields that its kind declares as references."""

import re
from collections.abc import Callable
from typing import Any, TypeVar, cast

import msgspec
from msgspec.structs import replace

from .records import Record

R = TypeVar("R", bound=Record)

FindNewId = Callable[[str, str], str | None]
"""Given the area that a reference names, if any, and its id: the new id, or None if it stays."""

# `goal-1`, the same after an area as in `mind/scout/memory-1`, or before a time as in an identity stamp.
_REFERENCE = re.compile(r"(?:([\w/-]+)/)?((?:[a-z]+-)?\d+)( \d+)?")
_MAX_REFERENCE_CHARS = 120


def rewrite_references(record: R, find_new_id: FindNewId) -> R:
    """`record` with its references brought up to date; the same object if none changes."""
    changes = {
        name: new
        for name in (*record.stored_as.needs, *record.stored_as.refers)
        if (new := _rewrite_value(getattr(record, name), find_new_id, name == "about")) != getattr(record, name)
    }
    return replace(record, **changes) if changes else record


def _rewrite_value(value: Any, find_new_id: FindNewId, numbers_are_ids: bool = False) -> Any:
    if isinstance(value, str):
        found = _REFERENCE.fullmatch(value) if len(value) <= _MAX_REFERENCE_CHARS else None
        if not found or (value.isdecimal() and not numbers_are_ids):
            return value
        new = find_new_id(found[1] or "", found[2])
        return value[: found.start(2)] + new + value[found.end(2) :] if new else value
    if isinstance(value, tuple | list):
        items = cast("list[Any]", value)
        return type(items)(_rewrite_value(item, find_new_id, numbers_are_ids) for item in items)
    if isinstance(value, dict):
        return {key: _rewrite_value(item, find_new_id) for key, item in cast("dict[str, Any]", value).items()}
    if isinstance(value, msgspec.Struct):
        return replace(value, **_rewrite_value(msgspec.structs.asdict(value), find_new_id))
    return value
