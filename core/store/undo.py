"""Undo and redo, with the checks that keep them from overwriting later changes."""

from functools import reduce
from typing import Any

import msgspec
from tinydb.queries import QueryInstance, where

from ..errors import MuseError, NotFoundError, Remedy
from ..text.strings import fold_case, one_line
from .description import Reversal
from .history import Change, HistoryEntry, TableEdits
from .records import MIND, Record, needed_ids
from .store import Store
from .table import Table


def undo(store: Store, change_id: int | None = None) -> Change:
    """Take back one change, by default this actor's own last one, and return it."""
    with store.change("undo") as transaction:
        entries = store.history.entries()
        entry = _find_last_own(store, entries) if change_id is None else _find_by_id(entries, change_id)
        transaction.reversal = Reversal("undo", entry.id, entry.description)
        _revert(store, _find_last_redo(entry, entries) or entry, entries)
    return msgspec.structs.replace(entry.change, undone=True)


def redo(store: Store) -> Change:
    """Put back what this actor last took back, unless they have changed something since. Return that undo."""
    with store.change("redo") as transaction:
        entries = store.history.entries()
        for entry in entries:
            if entry.actor != store.actor:
                continue
            if entry.reverts is None:
                break
            if entry.direction == "undo" and not entry.undone:
                transaction.reversal = Reversal("redo", entry.id, entry.description)
                _revert(store, entry, entries)
                return entry.change
        raise MuseError("There is nothing to redo.", Remedy("redo", "works straight after `undo`"))


def _is_in_effect(entry: HistoryEntry) -> bool:
    return entry.reverts is None and not entry.undone


def _find_last_own(store: Store, entries: list[HistoryEntry]) -> HistoryEntry:
    for entry in entries:
        if _is_in_effect(entry) and entry.actor == store.actor and (entry.restored or entry.edits()):
            return entry
    raise MuseError("There is no change of yours to undo.", Remedy("history", "lists everyone's, for `undo CHANGE`"))


def _find_last_redo(entry: HistoryEntry, entries: list[HistoryEntry]) -> HistoryEntry | None:
    """The latest redo of `entry`. Its images are newer than the entry's: a reminder may have been said in between."""
    undo_ids = {each.id for each in entries if each.reverts == entry.id}
    return next((each for each in entries if each.reverts in undo_ids), None)


def _find_by_id(entries: list[HistoryEntry], change_id: int) -> HistoryEntry:
    entry = next((entry for entry in entries if entry.id == change_id), None)
    if entry is None:
        raise NotFoundError(f"There is no change {change_id}.", Remedy("history", "lists the ones that are kept"))
    if entry.undone:
        raise MuseError(f"Change {change_id} is undone already.", Remedy("redo", "puts back your last undo"))
    if entry.reverts is not None:
        raise MuseError(
            f"Change {change_id} is itself an undo or a redo.",
            Remedy("redo", ", or undo the original change", lead="Use"),
        )
    return entry


def _revert(store: Store, entry: HistoryEntry, entries: list[HistoryEntry]) -> None:
    if entry.restored:
        raise MuseError(
            "A restore is not undone.", Remedy("backups", "lists the copy taken before it, for `restore BACKUP`")
        )
    edits, later = entry.edits(), [each for each in entries if each.id > entry.id]
    damaged = MuseError(f"{store.history.path(entry.id)} is damaged. Delete it, and edit the record instead.")
    if not edits and entry.reverts is None:
        raise damaged
    _refuse_overwriting(edits, later)
    tables = [(_find_table(store, each), each) for each in edits]
    try:
        for table, each in tables:
            _apply_before_images(store, table, each)
    except msgspec.ValidationError:
        raise damaged from None
    for table, each in tables:
        _refuse_missing_parent(store, table, each)
        _refuse_duplicate_label(table, each)
        _remove_or_refuse_orphans(store, table, each, later)


def _apply_before_images(store: Store, table: Table[Any], edits: TableEdits) -> None:
    for key in edits.added:
        if record := table.get(int(key)):
            table.remove(record)
    for key, fields in edits.changed.items():
        if record := table.get(int(key)):
            now = msgspec.to_builtins(record)
            old, left = (msgspec.convert(now | each, table.kind) for each in (fields, edits.after.get(key, {})))
            # What was changed since outside history stays: a reminder that was said must not be said again.
            names = [n for n in record.__struct_fields__ if n in fields and getattr(left, n) == getattr(record, n)]
            table.update(record, **{name: getattr(old, name) for name in names})
    for key, fields in edits.removed.items():
        if not table.get(int(key)):
            old = msgspec.convert(fields, table.kind)
            table.add(msgspec.structs.replace(old, revision=old.revision + 1, updated=store.clock.utc()), int(key))


def _find_table(store: Store, edits: TableEdits) -> Table[Any]:
    for table in store.tables(edits.area):
        if table.kind.stored_as.table == edits.table:
            return table
    raise MuseError(f"That change was made by a newer Muse, to “{edits.table}”. Upgrade Muse to undo it.")


def _refuse_overwriting(edits: list[TableEdits], later_entries: list[HistoryEntry]) -> None:
    touched = {(each.area, each.table): each.keys() for each in edits}
    for later in later_entries:
        if any(area in later.restored for area, _ in touched):
            raise MuseError("A backup was restored since that change, so it cannot be undone. Edit the record instead.")
        if _is_in_effect(later) and any(
            each.keys() & touched.get((each.area, each.table), set()) for each in later.edits()
        ):
            change = later.change
            raise MuseError(
                f"That would overwrite a later change by {change.actor}: {change.summary}.",
                Remedy("undo", arguments=str(change.id), lead="Take that back first with"),
            )


def _refuse_missing_parent(store: Store, table: Table[Any], edits: TableEdits) -> None:
    """Refuse to bring back, say, a note whose person is gone."""
    siblings: dict[type[Record], Table[Any]] = {other.kind: other for other in store.tables(table.area)}
    for field, kind in table.kind.stored_as.needs.items():
        for key in (*edits.changed, *edits.removed):
            if gone := [each for each in needed_ids(table.get(int(key)), field) if not siblings[kind].get(each)]:
                raise MuseError(
                    f"That needs {gone[0]}, which was forgotten since.", Remedy("history", lead="Undo that first: see")
                )


def _refuse_duplicate_label(table: Table[Any], edits: TableEdits) -> None:
    """Refuse to bring back a record whose unique name another has taken since."""
    if table.kind.stored_as.unique_label:
        back = {
            fold_case(each.label): each.id for key in (*edits.changed, *edits.removed) if (each := table.get(int(key)))
        }
        for other in table.all() if back else ():
            if back.get(fold_case(other.label), other.id) != other.id:
                raise MuseError(
                    f"There is another {one_line(other.label, 60)} now ({other.id}).",
                    Remedy("history", lead="Rename that one first, then undo this by its number in"),
                )


def _remove_or_refuse_orphans(store: Store, table: Table[Any], edits: TableEdits, later: list[HistoryEntry]) -> None:
    """Refuse to remove a record that a later one needs, such as a note's person. Mere bookkeeping goes with it."""
    gone: Any = {table.kind.stored_as.id_of(int(key)) for key in edits.added}  # `one_of` takes a set too
    for other in store.tables(table.area) if gone else ():
        fields = [name for name, kind in other.kind.stored_as.needs.items() if kind is table.kind]
        queries = [query for name in fields for query in (where(name).one_of(gone), where(name).any(gone))]
        orphans = other.search(reduce(QueryInstance.__or__, queries)) if queries else []
        recorded = _collect_written_keys(other, later) if orphans else set[str]()
        for orphan in orphans:
            if (other.kind.stored_as.area != MIND and orphan.label) or str(orphan.number) in recorded:
                raise MuseError(
                    f"That would leave the later {orphan.stored_as.noun} {orphan.id} "
                    f"without its {table.kind.stored_as.noun}.",
                    Remedy("history", lead="Undo or forget that one first: see"),
                )
            other.remove(orphan)


def _collect_written_keys(table: Table[Any], entries: list[HistoryEntry]) -> set[str]:
    """The records of `table` that were written by those of `entries` that are still in effect."""
    edits = (each for entry in entries if _is_in_effect(entry) for each in entry.edits())
    place = (table.area, table.kind.stored_as.table)
    return set[str]().union(*(each.keys() for each in edits if (each.area, each.table) == place))
