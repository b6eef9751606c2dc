"""Merging another home's version of a record into ours, and saying which values gave way.

An export does not say which version the two homes last shared. The undo history holds our former versions, and the one
that explains theirs with the fewest edits is taken as the base of sync's three-way merge.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from itertools import dropwhile
from typing import Any, NamedTuple, cast

import msgspec
from msgspec.structs import replace

from ...clock import Clock
from ...people.records import Person
from ...store import Record, Store
from ...store.history import HistoryEntry
from ...store.merging import list_differences, merge_record
from ...text.strings import fold, one_line

_OUTCOME_FIELDS = ("status", "closed", "delivered", "resolution", "resolved")
_VALUE_CHARS = 200


class FormerVersions:
    """The earlier versions of this store's records, as far back as its history goes."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @cached_property
    def _changes(self) -> dict[tuple[str, str, int], list[tuple[HistoryEntry, dict[str, Any]]]]:
        """For each record, its changes with the values that they replaced, newest first."""
        found: dict[tuple[str, str, int], list[tuple[HistoryEntry, dict[str, Any]]]] = {}
        restored: set[str] = set()
        for entry in self._store.history.entries():
            restored.update(entry.restored)
            for edits in (each for each in entry.edits() if each.area not in restored):
                for key, values in edits.changed.items():
                    found.setdefault((edits.area, edits.table, int(key)), []).append((entry, values))
        return found

    def list_for(self, area: str, record: Record) -> list[Record]:
        """`record` as it is, and as it was before each change. An import that was undone never happened."""
        changes = self._changes.get((area, record.stored_as.table, record.number), []) if record.revision > 1 else []
        standing = list(dropwhile(lambda change: _is_undone_import(change[0]), changes))
        if undone := len(changes) - len(standing):
            updated = standing[0][0].at if standing else record.created
            record = replace(record, revision=record.revision - undone, updated=updated)
        versions = [record]
        with suppress(msgspec.ValidationError):  # damaged history ends the list
            for _, values in standing:
                fields = msgspec.to_builtins(versions[-1]) | values | {"revision": versions[-1].revision - 1}
                versions.append(msgspec.convert(fields, type(record)))
        return versions


def _is_undone_import(entry: HistoryEntry) -> bool:
    """Whether `entry` is an import that was undone, or the undo of one."""
    return entry.description.verb == "import" and (entry.undone or entry.direction == "undo")


class MergedVersion(NamedTuple):
    """What a record becomes."""

    record: Record
    declined: list[str]
    """The fields in which the other home's value was not taken, though it may have been an edit."""


def merge_versions(stored: Record, theirs: Record, versions: list[Record], *, lacks_fields: bool) -> MergedVersion:
    """Merge `theirs` into `stored`, whose id it has been given. Where both changed a field, the later record stands.

    With `lacks_fields`, it comes from another program, so what it leaves out is not cleared.
    """
    ours, *former = versions
    is_copy = ours.created == theirs.created and not lacks_fields
    theirs = replace(theirs, created=ours.created)
    if isinstance(ours, Person) and isinstance(theirs, Person) and not is_copy:
        merged, lost = _merge_by_age(None, ours, theirs := _align_namesake(ours, theirs))
    elif not is_copy:
        merged, lost = _overlay(ours, theirs) if theirs.updated > ours.updated else ours, set[str]()
    elif base := _find_base(ours, theirs, former):
        merged, lost = _merge_by_age(base, ours, theirs)
    elif theirs.updated < ours.updated and theirs.revision <= ours.revision:
        is_stale = any(not list_differences(each, theirs) for each in former)
        merged, lost = ours, set(() if is_stale else list_differences(ours, theirs))
    else:
        merged, lost = _merge_by_age(None, ours, theirs)[0], set(list_differences(ours, theirs))
    if has_same_values(merged, ours):
        merged = stored
    elif is_copy and has_same_values(merged, theirs) and theirs.revision > stored.revision:
        merged = theirs  # as it is, so that it is no news when it travels back
    else:
        revision, updated = max(stored.revision, theirs.revision) + 1, max(ours.updated, theirs.updated)
        merged = replace(merged, revision=revision, updated=updated)
    return MergedVersion(merged, [name for name in list_differences(merged, theirs) if name in lost])


def has_same_values(one: Record, other: Record) -> bool:
    """Whether two versions differ at most in when and how often they were changed."""
    return replace(one, revision=other.revision, updated=other.updated) == other


def _find_base(ours: Record, theirs: Record, former: list[Record]) -> Record | None:
    """The version of ours from which theirs most likely stems. An edit raises the revision and changes a field."""

    def count_edits(version: Record) -> int:
        return max(theirs.revision - version.revision, len(list_differences(version, theirs)))

    versions = [ours, *former] if theirs.updated >= ours.updated else former
    possible = (each for each in versions if each.revision < theirs.revision or has_same_values(each, theirs))
    return min(possible, key=count_edits, default=None)


def _merge_by_age(base: Record | None, ours: Record, theirs: Record) -> tuple[Record, set[str]]:
    """The merged record, and the fields in which the two clashed. Both homes choose alike, even in a tie."""
    differing = list_differences(ours, theirs)
    earlier, later = sorted(
        (theirs, ours), key=lambda each: (each.updated, each.revision, [str(getattr(each, n)) for n in differing])
    )
    merged, lost = merge_record(base, replace(earlier, revision=later.revision), later)
    return merged, {name for values in lost for name in values}


def _overlay(ours: Record, theirs: Record) -> Record:
    """`ours` with the values that `theirs` has. It clears only the outcome of what was reopened."""
    omitted = (*Record.__struct_fields__, *ours.stored_as.derived)
    reopened = getattr(ours, "status", None) != getattr(theirs, "status", None)
    given = {
        field.name: value
        for field in msgspec.structs.fields(theirs)
        if (value := getattr(theirs, field.name)) != field.default or (reopened and field.name in _OUTCOME_FIELDS)
        if field.name not in omitted
    }
    return replace(ours, **given)


def _align_namesake(ours: Person, theirs: Person) -> Person:
    """A person who was added in both homes, in our spelling. Only a rename of our name changes it."""
    is_renamed = ours.name in theirs.aliases and (theirs.name not in ours.aliases or theirs.updated > ours.updated)
    changes: dict[str, Any] = {"name": theirs.name if is_renamed else ours.name, "imported": ours.imported}
    for name in ("aliases", "tags", "phones", "emails", "handles"):
        known = set(map(fold, getattr(ours, name)))
        changes[name] = (*getattr(ours, name), *(each for each in getattr(theirs, name) if fold(each) not in known))
    changes["aliases"] = tuple(alias for alias in changes["aliases"] if alias != changes["name"])
    return replace(theirs, **changes)


def describe_merge(ours: Record, theirs: Record, merged: MergedVersion, clock: Clock) -> Iterator[str]:
    """A sentence for each value of ours that was overwritten, and each of theirs that was not taken."""
    subject = f"{ours.reference} {one_line(merged.record.label, 60)}".strip()

    def quote(record: Record, name: str) -> str:
        return _format_value(getattr(record, name), clock)

    for name in list_differences(ours, merged.record):
        was, now = getattr(ours, name), getattr(merged.record, name)
        if name == "body":
            yield f"{subject}: its text was replaced."
        elif was and not (isinstance(was, tuple) and all(item in now for item in cast("tuple[Any, ...]", was))):
            yield f"{subject}: {name.replace('_', ' ')} was {quote(ours, name)}, now {quote(merged.record, name)}."
    for name in merged.declined:
        if name == "body":
            yield f"{subject}: its text stays; the file has another."
        else:
            yield f"{subject}: {name.replace('_', ' ')} stays {quote(ours, name)}; the file has {quote(theirs, name)}."


def _format_value(value: Any, clock: Clock) -> str:
    if value in (None, "", ()):
        return "none"
    if isinstance(value, datetime):
        value = f"{value.astimezone(clock.zone):%Y-%m-%d %H:%M}"
    elif isinstance(value, tuple):
        value = ", ".join(map(str, cast("tuple[Any, ...]", value)))
    return f"“{one_line(str(value), _VALUE_CHARS)}”"
