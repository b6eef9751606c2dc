"""Purge: removing records for good from the home, its backups, its history and its caches."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from ..errors import StoreError
from . import files
from .history import PLACEHOLDER, HistoryEntry
from .records import Record, key_of
from .storage import area_path
from .store import Store
from .table import Amendment, Selection, Table


class PurgeResult(msgspec.Struct, frozen=True):
    """What a purge removed, and the copies that it could not reach."""

    records: list[Record]
    unreadable: list[str]


def purge(
    store: Store,
    selections: Sequence[Selection],
    amendments: Sequence[Amendment] = (),
    *,
    named: Iterable[tuple[str, type[Record], int]] = (),
) -> PurgeResult:
    """Remove the selected records from the store, its backups, history and caches, and amend others, as one commit.

    History and article bodies are also cleared of those `named` by area, kind and number, of which no copy may be left.
    """
    return _Purge(store, selections, amendments, named).run()


class _Purge:
    def __init__(
        self,
        store: Store,
        selections: Sequence[Selection],
        amendments: Sequence[Amendment],
        named: Iterable[tuple[str, type[Record], int]],
    ) -> None:
        self._store = store
        self._selections = selections
        self._amendments = amendments
        self._amended: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        self._named_ids: set[str] = set()
        for area, kind, number in named:
            self._amended[area, kind.stored_as.table].add(str(number))
            self._named_ids.add(str(kind.stored_as.id_of(number)))
        self._areas = {table.area for table, _ in (*selections, *amendments)}
        self._found: defaultdict[tuple[str, str], dict[str, Record]] = defaultdict(dict)
        self._unreadable: list[str] = []
        self._dropped: list[int] = []

    def run(self) -> PurgeResult:
        store = self._store
        with store.session.lock():
            for name in self._areas:
                store.refuse_damaged(name)
            contents = store.back_up_and_migrate()
            # The home comes first: a record that has since moved to someone else is no longer selected there.
            contents |= {name: data for name in self._areas if (data := self._encode_without(store.home, name))}
            entries = store.history.entries()
            self._find_in_history(entries)
            # Only going through the backups shows everything that is selected, so the removals are listed after it.
            store.replace_areas(contents, self._rewrite_copies(entries), self._list_removals())
            store.session.recheck_files()
        if store.cache.is_symlink():
            self._unreadable.append(str(store.cache.resolve()))
        damaged = store.home / "damaged"
        stems = {name.replace("/", "-") for name in self._areas}
        self._unreadable += [
            str(damaged / name) for name in files.list_names(damaged) if name.partition(".")[0] in stems
        ]
        return PurgeResult([record for found in self._found.values() for record in found.values()], self._unreadable)

    def _find_in_history(self, entries: list[HistoryEntry]) -> None:
        for table, test in self._selections:
            for record in filter(test, (record for entry in entries for record in _read_removed_records(entry, table))):
                self._found[table.area, table.kind.stored_as.table].setdefault(key_of(record.id), record)
        for table, amend in self._amendments:
            former = (record for entry in entries for record in _read_removed_records(entry, table))
            amended = (key_of(record.id) for record in former if amend(record) != record)
            self._amended[table.area, table.kind.stored_as.table].update(amended)

    def _encode_without(self, folder: Path, name: str) -> bytes | None:
        """The area file in `folder` without the selected records, or None if it holds none of them."""
        area, changed = self._store.open_area(folder, name), False
        for table, test in self._selections:
            if table.area == name:
                stored, found = area.table_of(table.kind), self._found[name, table.kind.stored_as.table]
                for record in stored.list_records():
                    if (key := key_of(record.id)) in found or test(record):
                        found.setdefault(key, record)
                        stored.stage(key, None)
                        changed = True
        for table, amend in (each for each in self._amendments if each.table.area == name):
            stored = area.table_of(table.kind)
            for record in stored.list_records():
                if (amended := amend(record)) != record:
                    self._amended[name, table.kind.stored_as.table].add(key_of(record.id))
                    stored.stage(key_of(record.id), amended)
                    changed = True
        return area.encode() if changed else None

    def _rewrite_copies(self, entries: list[HistoryEntry]) -> Iterator[tuple[Path, bytes]]:
        peers = self._store.peers
        for folder in (peers.base, peers.sent, *self._store.backups.folders()):
            for name in self._areas:
                try:
                    if data := self._encode_without(folder, name):
                        yield area_path(folder, name), data
                except StoreError:
                    self._unreadable.append(str(area_path(folder, name)))
        if peers.joined:
            tables = self._found.items()
            yield peers.encode_purges(
                {f"{a}/{t}/{key}": each for (a, t), found in tables for key, each in found.items()}
            )
        history = self._store.history
        self._dropped = sorted(set(history.ids()) - self._list_unaffected(entries))
        if self._dropped[-1:] == [history.next_id() - 1]:
            yield history.path(self._dropped.pop()), PLACEHOLDER

    def _list_unaffected(self, entries: list[HistoryEntry]) -> set[int]:
        """The changes that are known not to quote what is purged. A damaged one might."""
        quoting: set[int | None] = set()
        for entry in reversed(entries):
            edits = entry.edits()
            places = ((each.keys(), (each.area, each.table)) for each in edits)
            named = any(keys & self._found[place].keys() or keys & self._amended[place] for keys, place in places)
            if named or entry.reverts in quoting or not (edits or entry.restored):
                quoting.add(entry.id)
        return {entry.id for entry in entries if entry.id not in quoting}

    def _list_removals(self) -> Iterator[Path]:
        store = self._store
        yield from map(store.history.path, self._dropped)
        found_ids = {str(each.id) for found in self._found.values() for each in found.values()}
        yield from store.bodies.list_paths(found_ids | self._named_ids)
        yield from (store.cache, store.backups.draft)


def find_former_records(store: Store, selection: Selection) -> Iterator[Record]:
    """The selected records that history or a backup still holds."""
    table, test = selection
    for entry in store.history.entries():
        yield from filter(test, _read_removed_records(entry, table))
    for folder in store.backups.folders():
        with suppress(StoreError):
            yield from store.open_area(folder, table.area).table_of(table.kind).search(test)


def _read_removed_records(entry: HistoryEntry, table: Table[Any]) -> Iterator[Record]:
    for edits in entry.edits() if entry.may_remove else ():
        if (edits.area, edits.table) == (table.area, table.kind.stored_as.table):
            for fields in edits.removed.values():
                with suppress(msgspec.ValidationError):
                    yield msgspec.convert(fields, table.kind)
