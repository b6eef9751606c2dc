"""A TinyDB table whose documents are typed records, with batched writes and optional indexes."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, cast

import tinydb.table
from msgspec.structs import asdict
from tinydb.queries import QueryLike

from .records import Record
from .storage import AreaStorage

Keys = Callable[[Any], Iterable[Hashable]]
Index = dict[Hashable, dict[str | int, Any]]
Computed = dict[Callable[[Any], Any], Any]


class Lookups(NamedTuple):
    """The functions by which a table was indexed, and those whose results it has cached."""

    indexes: list[Keys]
    computed: list[Callable[[Any], Any]]


class RecordDocument(tinydb.table.Document):
    """TinyDB copies each document that it returns. A record is immutable, so it is returned as it is."""

    def __new__(cls, value: Mapping[str, Any] | Record, doc_id: Any) -> Any:  # pyright: ignore[reportInconsistentConstructor]
        return value if isinstance(value, Record) else super().__new__(cls)


class RecordTable(tinydb.table.Table):
    """Each write copies the table, so `stage` collects writes and `flush` makes them in bulk.

    TinyDB's reading methods flush first. Its writing methods are for `flush` alone: they bypass the transaction.
    """

    document_class = RecordDocument
    document_id_class = cast(Any, str)  # as in the file

    def __init__(self, storage: AreaStorage, name: str, **options: Any) -> None:
        super().__init__(storage, name, **options)
        self._file = storage
        self._staged: dict[str, Record | None] = {}
        self._indexes: dict[Keys, Index] = {}
        self.computed: Computed = {}
        """What `cached` remembers. A write starts a new one, so that taking the write back can restore this."""

    def __len__(self) -> int:
        self.flush()
        return super().__len__()

    def __iter__(self) -> Iterator[Any]:
        self.flush()
        return super().__iter__()

    def search(self, cond: QueryLike) -> list[Any]:
        """The records that match a query."""
        self.flush()
        return super().search(cond)

    def get(self, cond: QueryLike | None = None, doc_id: Any = None, doc_ids: Any = None) -> Any:  # pyright: ignore[reportIncompatibleMethodOverride]
        """The first record that matches a query, or those with these ids. One id is answered without a flush."""
        if doc_id is None:
            self.flush()
        elif (key := str(doc_id)) in self._staged:
            return self._staged[key]
        return cast(Any, super()).get(cond, doc_id, doc_ids)

    def list_records(self) -> Collection[Record]:
        """Every record, by number: a view of the storage, where `all` would copy. Later writes do not disturb it."""
        self.flush()
        return self._file.read()[self.name].values()

    def stage(self, key: str, record: Record | None) -> None:
        """Insert, replace or (with None) remove a record at the next `flush`."""
        old = self.get(doc_id=key) if self._indexes else None
        self._staged[key] = record
        self.computed = {}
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
        """Make the staged writes, with at most one `remove`, one `update` and one `insert_multiple`."""
        if not self._staged:
            return
        table, stored = cast(Any, self), self._file.read()[self.name]  # TinyDB's hints allow only int ids
        changes = {key: record for key, record in self._staged.items() if record is not stored.get(key)}
        written = {key: record for key, record in changes.items() if record}

        def set_fields(document: Any) -> None:
            document.update(asdict(written[document.doc_id]))

        if changes:
            with self._file.edit_documents(self.name, changes):
                if removed := [key for key in changes if key not in written]:
                    table.remove(doc_ids=removed)
                if changed := [key for key in written if key in stored]:
                    table.update(set_fields, doc_ids=changed)
                if added := [key for key in written if key not in stored]:
                    table.insert_multiple(RecordDocument(asdict(written[key]), key) for key in added)
        self._staged = {}

    def index(self, keys_of: Keys) -> Index:
        """The records under each of their keys, kept up to date by `stage`."""
        if keys_of not in self._indexes:
            index: Index = {}
            for record in self.list_records():
                for key in keys_of(record):
                    if key in index:
                        index[key][record.id] = record
                    else:
                        index[key] = {record.id: record}
            self._indexes[keys_of] = index
        return self._indexes[keys_of]

    def cached(self, compute: Callable[[Any], Any]) -> Any:
        """`compute(records)`, remembered until the next write."""
        if compute not in self.computed:
            self.computed[compute] = compute(self.list_records())
        return self.computed[compute]

    def list_lookups(self) -> Lookups:
        """What is indexed and cached now."""
        return Lookups(list(self._indexes), list(self.computed))

    def build_lookups(self, lookups: Lookups) -> None:
        """Index and cache ahead of use what another copy of the table did."""
        for keys_of in lookups.indexes:
            self.index(keys_of)
        for compute in lookups.computed:
            self.cached(compute)
