"""Merging two versions of one record, field by field, by its kind's `MergeRules`. No clock decides anything."""

from collections.abc import Hashable, Iterator
from datetime import datetime
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from ..text.strings import fold
from .records import Record

Values = dict[str, Any]


@cache
def _list_groups(kind: type[Record]) -> list[tuple[str, ...]]:
    """The stored fields, in the groups that are merged as one."""
    together = kind.stored_as.merge.together
    skipped = {*Record.__struct_fields__, *kind.stored_as.derived, *(name for group in together for name in group)}
    return [*together, *((name,) for name in kind.__struct_fields__ if name not in skipped)]


@cache
def _list_defaults(kind: type[Record]) -> Values:
    return {field.name: field.default for field in msgspec.structs.fields(kind)}


def _read(record: Record, group: tuple[str, ...]) -> Values:
    return {name: getattr(record, name) for name in group}


def _is_typed(kind: type[Record], name: str) -> bool:
    """Whether a field holds what someone entered. An article's hidden `body` names its text."""
    stored_as = kind.stored_as
    return name == "body" or name not in (*stored_as.hidden, *stored_as.merge.automatic, *stored_as.merge.greatest)


def list_differences(one: Record, other: Record) -> list[str]:
    """The fields that someone entered and in which two versions of a record differ."""
    names = (name for group in _list_groups(type(one)) for name in group)
    return [name for name in names if getattr(one, name) != getattr(other, name) and _is_typed(type(one), name)]


def _fold_value(value: object) -> object:
    return fold(value).replace(" (", "(") if isinstance(value, str) else value


def identify(record: Record) -> Hashable | None:
    """A value that two records share if they are the same thing made twice; None if nothing tells."""
    rules = record.stored_as.merge
    key = tuple(_fold_value(getattr(record, name)) for name in rules.same)
    return key if any(key) or rules.single else None


def was_edited(before: Record, after: Record) -> bool:
    """Whether someone changed the record, as opposed to Muse saying it, marking it read or letting it fade."""
    automatic = after.stored_as.merge.automatic
    for group in _list_groups(type(after)):
        changed = [name for name in group if getattr(before, name) != getattr(after, name)]
        by_itself = any(name in automatic and getattr(after, name) for name in changed)
        if group[0] in changed and _is_typed(type(after), group[0]) and not by_itself:
            return True
    return False


def merge_record(base: Record | None, ours: Record, theirs: Record) -> tuple[Record, list[Values]]:
    """The merged record, under the id of `theirs`, and the entered values that lost to others.

    Without a `base`, a field at its default counts as unchanged. In a clash `theirs` stands, since the other machines
    have it; but of two copies of one record with no base, the one that was changed more often does.
    """
    kind, rules = type(ours), ours.stored_as.merge
    first, second = (
        (ours, theirs) if base is None and ours.id == theirs.id and ours.revision > theirs.revision else (theirs, ours)
    )
    merged: Values = {}
    lost: list[Values] = []
    for group in _list_groups(kind):
        standing, other, lead = _read(first, group), _read(second, group), group[0]
        before = _read(base, group) if base else {name: _list_defaults(kind)[name] for name in group}
        if other in (standing, before):
            merged |= standing
        elif standing == before:
            merged |= other
        elif lead in rules.greatest:
            merged[lead] = max(value for value in (standing[lead], other[lead]) if value is not None)
        elif len(group) == 1 and isinstance(standing[lead], tuple):
            old = before[lead] if base else ()
            merged[lead] = _merge_items(old, standing[lead], other[lead], rules.keyed.get(lead))
        elif len(group) > 1 and rules.rank and rules.rank(first, base) != rules.rank(second, base):
            merged |= standing if rules.rank(first, base) > rules.rank(second, base) else other
        else:
            merged |= standing
            respelled = lead in rules.same and _fold_value(standing[lead]) == _fold_value(other[lead])
            differs = any(standing[name] != other[name] for name in group if name == lead or name in rules.units)
            if differs and _is_typed(kind, lead) and not respelled:
                lost.append(other)
    record = replace(theirs, **merged)
    if record == theirs and not lost and ours.revision <= theirs.revision:
        return theirs, lost
    # Above both, so that a form that was opened on either sees that the record has changed.
    revision, updated = max(ours.revision, theirs.revision) + 1, max(ours.updated, theirs.updated)
    return replace(record, revision=revision, updated=updated), lost


def _merge_items(base: tuple[Any, ...], first: tuple[Any, ...], second: tuple[Any, ...], key: str | None) -> Any:
    """Unite two tuples and honour the removals from either. Dated items stay in order of time."""
    if key is None:
        items = [item for item in first if item in second or item not in base]
        items += [item for item in second if item not in first and item not in base]
    else:
        items = list(_merge_keyed_items(base, first, second, key))
    times: list[Any] = [item if isinstance(item, datetime) else getattr(item, key or "at", None) for item in items]
    if all(isinstance(time, datetime) for time in times):
        items = [item for _, item in sorted(zip(times, items, strict=True), key=lambda pair: pair[0])]
    return tuple(items)


def _merge_keyed_items(base: Any, first: Any, second: Any, key: str) -> Iterator[Any]:
    for value in dict.fromkeys(getattr(item, key) for item in (*first, *second)):
        old, *sides = ([item for item in each if getattr(item, key) == value] for each in (base, first, second))
        changed = [side for side in sides if side != old] or [old]
        yield from max(changed, key=lambda side: len(msgspec.json.encode(side)))
