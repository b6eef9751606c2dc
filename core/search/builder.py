"""Building a large index in short steps: between a dashboard's searches, or in a process that outlives a command."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..errors import MuseError, StoreError
from ..platform.processes import start_detached
from ..store import Store, Table
from ..store.lock import hold_lock
from .documents import list_searchable_tables
from .index import SearchIndex

SHORT_BACKLOG = 20_000
"""What is indexed in under a second, counted in notes. A search waits for that."""
LONG_BACKLOG = 100_000
"""What a command waits for, since it cannot add to its answer later."""


class IndexBuilder:
    """Indexes the records that were added since the index last saw their table. Each step is kept."""

    def __init__(self, index: SearchIndex, current_mind: Callable[[], str]) -> None:
        self._index, self._current_mind = index, current_mind

    def measure_backlog(self, tables: list[Table[Any]]) -> int:
        """The work that a search of `tables` would have to wait for, counted in notes."""
        backlog = 0
        for table in tables:
            with suppress(StoreError):  # the search reports it
                backlog += self._index.run(self._index.indexer_for(table).measure_backlog)
        return backlog

    def advance(self, mind: str) -> bool:
        """Take one step, of about a tenth of a second. False once a search can do the rest."""
        for table in list_searchable_tables(self._index.store, mind):
            with suppress(StoreError):
                if self._index.run(self._index.indexer_for(table).advance):
                    return True
        return False

    def start_process(self) -> None:
        """Have another process finish the index."""
        with suppress(OSError):  # the next search tries again
            start_detached(__name__, str(self._index.store.home), self._current_mind())


def _build(home: str, mind: str) -> None:
    from ..clock import Clock
    from ..discovery import record_kinds

    store = Store(Path(home), Clock(), record_kinds)
    index = SearchIndex(store)
    with suppress(MuseError, OSError), hold_lock(store.cache / "search.lock", 0):  # one builder is enough
        builder = IndexBuilder(index, lambda: mind)
        while builder.advance(mind):
            pass
        for table in list_searchable_tables(store, mind):
            index.run(index.indexer_for(table).sync)


if __name__ == "__main__":
    _build(*sys.argv[1:])
