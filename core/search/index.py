"""The search index of one store, which `find` and recall share."""

import sqlite3
from collections.abc import Callable
from typing import Any, TypeVar

from ..store import Store, Table
from .database import IndexDatabase
from .indexer import TableIndexer

T = TypeVar("T")


class SearchIndex:
    """The index's database, and an indexer for each table of the store. Threads may share it."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._database = IndexDatabase(store.cache / "search.sqlite")
        self._indexers: dict[tuple[str, type], TableIndexer] = {}

    def indexer_for(self, table: Table[Any]) -> TableIndexer:
        """The indexer of `table`. Use it only inside `run`, which holds the lock."""
        return self._indexers.setdefault((table.area, table.kind), TableIndexer(self.store, table))

    def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Call `work` with a connection to the index, while the store shows one consistent state."""

        def on_fresh_records(connection: sqlite3.Connection) -> T:
            # Records read before the file was opened may have been purged since, and must not get into a new index.
            if self.store.session.transaction is None:
                self.store.session.recheck_files()
            with self.store.reading():
                return work(connection)

        return self._database.run(on_fresh_records)
