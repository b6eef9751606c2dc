"""Results as the plain JSON values of the public contract."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime, tzinfo
from functools import cache
from pathlib import PurePath
from types import NoneType
from typing import Any, cast

import msgspec

from ..store import DetailedRecord, Record

_SCALARS = (str, int, float, NoneType)


def to_json(value: object, zone: tzinfo, *, listed: bool = False) -> Any:
    """Records as objects with every public field, instants in `zone` with their offset, days as YYYY-MM-DD."""
    if isinstance(value, _SCALARS):
        return value
    if isinstance(value, datetime):
        return value.astimezone(zone).isoformat(timespec="seconds")
    if isinstance(value, date | PurePath):
        return str(value)
    if isinstance(value, msgspec.Struct):
        fields = {
            key: each if isinstance(each := getattr(value, name), _SCALARS) else to_json(each, zone)
            for name, key in _public_fields(type(value), listed)
        }
        if isinstance(value, DetailedRecord) and not value.details:
            del fields["details"]
        return fields
    if isinstance(value, Mapping):
        items = cast("Mapping[object, object]", value).items()
        return {str(key): each if isinstance(each, _SCALARS) else to_json(each, zone) for key, each in items}
    return [to_json(each, zone, listed=True) for each in cast("Iterable[object]", value)]


@cache
def _public_fields(kind: type[msgspec.Struct], listed: bool) -> list[tuple[str, str]]:
    left_out = kind.stored_as.hidden + kind.stored_as.unlisted * listed if issubclass(kind, Record) else ()
    names = zip(kind.__struct_fields__, kind.__struct_encode_fields__, strict=True)  # pyright: ignore
    computed = [(name, name) for name in kind.stored_as.computed] if issubclass(kind, Record) else []
    return [(name, key) for name, key in names if name not in left_out] + computed  # pyright: ignore
