"""One area in memory: a TinyDB database whose documents are typed records, with indexes."""

from collections.abc import Callable, Collection, Hashable, Iterable
from pathlib import Path
from typing import Any, cast

import tinydb
import tinydb.table

from .records import Record
from .storage import AreaStorage

Keys = Callable[[Any], Iterable[Hashable]]
Index = dict[Hashable, dict[str | int, Any]]


class RecordTable(tinydb.table.Table):
    """A TinyDB table of records.

    A write copies the whole table, so that readers are not disturbed. Writes gather here and are made in bulk.
    """

    def __init__(self, storage: tinydb.Storage, name: str, **options: Any) -> None:
        super().__init__(storage, name, **options)
        self._gathered: dict[str, Record | None] = {}
        self._indexes: dict[Keys, Index] = {}
        self._memos: dict[Callable[[Any], Any], Any] = {}

    def _stored(self) -> dict[str, Record]:
        return cast("dict[str, Record]", self._read_table())  # pyright: ignore[reportUnknownMemberType]

    def record(self, key: str) -> Record | None:
        """The record with this document id."""
        return self._gathered[key] if key in self._gathered else self._stored().get(key)

    def records(self) -> Collection[Record]:
        """Every record, by number. Later writes do not disturb the collection."""
        self.flush()
        return self._stored().values()

    def set(self, key: str, record: Record | None) -> None:
        """Insert, replace or (with None) remove a record."""
        old = self.record(key)
        self._gathered[key] = record
        self._memos.clear()
        for keys_of, index in self._indexes.items():
            keys = set(keys_of(record)) if record else set[Hashable]()
            if old:
                for gone in set(keys_of(old)) - keys:
                    del index[gone][old.id]
                    if not index[gone]:
                        del index[gone]
            if record:
                for value in keys:
                    index.setdefault(value, {})[record.id] = record

    def flush(self) -> None:
        """Hand the gathered writes to the storage."""
        stored = self._stored()
        if any(stored.get(key) is not record for key, record in self._gathered.items()):
            # TinyDB's own update converts every id twice, which is a quarter of a write's time in a large table.
            self._apply(documents := dict(stored))
            self.storage.write({**(self.storage.read() or {}), self.name: documents})
        self._gathered = {}

    def _apply(self, documents: dict[str, Any]) -> None:
        highest, in_order = int(next(reversed(documents), 0)), True
        for key, record in self._gathered.items():
            if record is None:
                documents.pop(key, None)
                continue
            if key not in documents:
                in_order &= int(key) > highest
                highest = int(key)
            documents[key] = record
        if not in_order:
            for key in sorted(documents, key=int):
                documents[key] = documents.pop(key)

    def index(self, keys_of: Keys) -> Index:
        """The records under each of their keys, kept up to date by `set`."""
        if keys_of not in self._indexes:
            index: Index = {}
            for record in self.records():
                for key in keys_of(record):
                    if key in index:
                        index[key][record.id] = record
                    else:
                        index[key] = {record.id: record}
            self._indexes[keys_of] = index
        return self._indexes[keys_of]

    def cached(self, compute: Callable[[Any], Any]) -> Any:
        """`compute(records)`, remembered until the next write."""
        if compute not in self._memos:
            self._memos[compute] = compute(self.records())
        return self._memos[compute]


class AreaDatabase(tinydb.TinyDB):
    """The database of one area file."""

    table_class = RecordTable

    def __init__(self, path: Path) -> None:
        super().__init__(path, storage=AreaStorage)  # pyright: ignore[reportUnknownMemberType]
        self.file = cast(AreaStorage, self.storage)
        self._shelves: dict[type[Record], RecordTable] = {}

    def __bool__(self) -> bool:
        return True

    def shelf(self, kind: type[Record]) -> RecordTable:
        """The table that holds `kind`."""
        if kind not in self._shelves:
            self.file.decode(kind)
            self._shelves[kind] = cast(RecordTable, self.table(kind.stored_as.table))  # pyright: ignore[reportUnknownMemberType]
        return self._shelves[kind]

    def encode(self) -> bytes:
        """The file's next content."""
        for shelf in self._shelves.values():
            shelf.flush()
        return self.file.encode()
