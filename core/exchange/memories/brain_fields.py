"""Makes a record from a row of MUSE Brain's store. A field that Muse lacks goes into the record's details."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

import msgspec

from ...errors import MuseError
from ...store import DetailedRecord, Record
from ...text.strings import fold

R = TypeVar("R", bound=Record)
Row = dict[str, Any]

BOOKKEEPING = frozenset(
    {"access_count", "surface_count", "last_surfaced_at", "novelty_score", "activation_count", "last_activated"}
    | {"last_checked", "last_active_at", "snapshot", "embedding", "version_num", "origin"}
)
"""Counters and caches of MUSE Brain's own ranking, which are left out."""
UNDATED = datetime(2000, 1, 1, tzinfo=UTC)
"""The time of a row that has none. It is fixed, so that a second import knows the row again."""
_IMPLIED = frozenset({"id", "revision", "tenant_id", "agent_tenant", "details"})
_COMMON_NAMES = {"created_at": "created", "timestamp": "created", "updated_at": "updated"}


def parse_time(value: object) -> datetime | None:
    """An ISO 8601 time, to the second. Without a zone it is in UTC."""
    try:
        found = datetime.fromisoformat(str(value)).replace(microsecond=0)
    except ValueError:
        return None
    return found.replace(tzinfo=found.tzinfo or UTC) if 1970 < found.year < 9000 else None


@cache
def _list_fields(kind: type[Record]) -> Mapping[str, msgspec.structs.FieldInfo]:
    return {each.name: each for each in msgspec.structs.fields(kind) if each.name not in kind.stored_as.derived}


def build_record(kind: type[R], row: Row, renames: Mapping[str, str] | None = None, **given: Any) -> R:
    """A `kind` with the fields of `row`, which `renames` gives Muse's names, and with those that are `given`."""
    fields, values, details = _list_fields(kind), Row(created=UNDATED), Row()
    names = _COMMON_NAMES | dict(renames or {})
    for key, value in row.items():
        name = names.get(key, key)
        if name in given or name in _IMPLIED or name in BOOKKEEPING or value in (None, "", [], {}):
            continue
        if name not in fields:
            details |= {} if name == "type" else {name: value}  # the key that it is stored under says that too
        elif (converted := _convert(value, fields[name].type)) is not None:
            values[name] = converted
        else:
            details[f"imported_{name}"] = value
    details |= given.pop("details", {})
    values |= {name: value for name, value in given.items() if value is not None}
    if missing := [name for name, each in fields.items() if each.required and name not in values]:
        raise MuseError(f"it has no usable {' or '.join(missing)}")
    if details and issubclass(kind, DetailedRecord):
        values["details"] = details
    return kind(**values)


def _convert(value: Any, wanted: Any) -> Any:
    if wanted in (datetime, datetime | None):
        return parse_time(value)
    # A choice that an agent wrote as “Craft” is craft. Free text fits as it is, so is never folded.
    for spelling in (value, fold(value).rstrip(".")) if isinstance(value, str) else (value,):
        with suppress(msgspec.ValidationError):
            return msgspec.convert(spelling, wanted, strict=False)
    return None
