"""Full-text search over every kind of record."""

import sqlite3
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from itertools import groupby, islice
from typing import Any, TypeVar

from ..errors import MuseError, StoreError
from ..people.records import Person
from ..store import Record, Table
from .builder import IndexBuilder
from .documents import collect_names, keeps_bodies, list_searchable_tables
from .fts_table import FtsTable
from .hits import Hit, Match, build_hits, find_matches, load_ranked
from .index import SearchIndex
from .indexer import TableIndexer
from .query import QueryTerm, parse_query, split_names

T = TypeVar("T")


class Search:
    """Finds records by their words. Writers never call this. Threads may share it."""

    def __init__(self, index: SearchIndex, current_mind: Callable[[], str]) -> None:
        self._store = index.store
        self._current_mind = current_mind
        self._index = index
        self.builder = IndexBuilder(index, current_mind)
        """For the front ends. Like `find_early`, it is not part of the released API."""

    def kinds(self) -> list[str]:
        """The kinds of record that can be found."""
        return [table.kind.stored_as.noun for table in self._tables(self._current_mind())]

    def find(
        self,
        words: str,
        limit: int | None = 20,
        kinds: Collection[str] | None = None,
        *,
        skipped: list[StoreError] | None = None,
    ) -> list[Hit]:
        """The records that hold all of `words`, the best first. Of the minds, only the current one is searched.

        A damaged area is passed over and its error added to `skipped`; if no other area was asked for, it is raised.
        """
        return self._find(words, limit, kinds, skipped, build_hits)

    def find_early(
        self, words: str, limit: int, kinds: Collection[str] | None = None, *, backlog: int
    ) -> list[Hit] | None:
        """What a scan finds while over `backlog` notes' worth waits to be indexed; otherwise None.

        `find` would find each of these too, and may find more: other forms of a word, pinyin, or older records.
        """
        tables = self._tables(self._current_mind()) if kinds is None else self._tables_of(kinds)
        if not parse_query(words) or self.builder.measure_backlog(tables) <= backlog:
            return None
        from .early import EarlyIndex

        def scan(kinds: Collection[str] | None, *, bodies: bool) -> list[Hit]:
            return Search(EarlyIndex(self._store, words, bodies=bodies), self._current_mind).find(words, limit, kinds)

        articles = [table.kind.stored_as.noun for table in tables if keeps_bodies(table.kind)]
        return scan(kinds, bodies=False) or (scan(articles, bodies=True) if articles else [])

    def records(self, words: str, limit: int, kinds: Collection[str]) -> list[Record]:
        """What `find` finds, as stored records: for a caller that shows no snippets."""
        return self._find(words, limit, kinds, None, lambda ranked, _: (record for _, record in ranked))

    def _find(
        self,
        words: str,
        limit: int | None,
        kinds: Collection[str] | None,
        skipped: list[StoreError] | None,
        present: Callable[[Iterable[tuple[Match, Record]], list[QueryTerm]], Iterable[T]],
    ) -> list[T]:
        mind, query_terms = self._current_mind(), parse_query(words)
        tables = self._tables(mind) if kinds is None else self._tables_of(kinds)
        if not query_terms or (limit is not None and limit < 1):
            return []
        damaged: dict[str, StoreError] = {}

        def search_tables(connection: sqlite3.Connection, query_terms: list[QueryTerm]) -> list[T]:
            synced = _sync_tables(connection, map(self._index.indexer_for, tables), damaged)
            found = [match for fts, indexer in synced for match in find_matches(fts, indexer, query_terms, limit)]
            return list(present(islice(load_ranked(found, mind), limit), query_terms))

        hits = self._index.run(partial(search_tables, query_terms=query_terms))
        if not hits and (loosened := self._loosen_query(query_terms)) not in ([], query_terms):
            hits = self._index.run(partial(search_tables, query_terms=loosened))
        if damaged and all(table.area in damaged for table in tables):
            raise next(iter(damaged.values()))
        if skipped is not None:
            skipped += damaged.values()
        return hits

    def warm(self, mind: str | None = None) -> None:
        """Bring the index up to date ahead of a search: for a background thread. Searches run between its steps.

        It raises nothing; an error shows in the search that meets it.
        """
        for table in self._tables(mind or self._current_mind()):
            with suppress(StoreError):
                self._index.run(self._index.indexer_for(table).warm)

    def _tables(self, mind: str) -> list[Table[Any]]:
        return list_searchable_tables(self._store, mind)

    def _tables_of(self, kinds: Collection[str]) -> list[Table[Any]]:
        """The tables of these kinds, each named in the singular or the plural."""
        tables = self._tables(self._current_mind())
        names = [{table.kind.stored_as.noun, table.kind.stored_as.table} for table in tables]
        if unknown := set(kinds).difference(*names):
            raise MuseError(f"“{min(unknown)[:80]}” is not a kind of record. Use one of: {', '.join(self.kinds())}.")
        return [table for table, known_as in zip(tables, names, strict=True) if known_as.intersection(kinds)]

    def _loosen_query(self, query_terms: list[QueryTerm]) -> list[QueryTerm]:
        """What to look for when nothing holds `query_terms`: no small words, and names apart from what follows them."""
        needed = [term for term in query_terms if not term.optional]
        if any(len(term.terms) > 2 for term in needed):
            with suppress(StoreError):
                return split_names(needed, self._store.table(Person).cached(collect_names))
        return needed


def _sync_tables(
    connection: sqlite3.Connection, indexers: Iterable[TableIndexer], damaged: dict[str, StoreError]
) -> list[tuple[FtsTable, TableIndexer]]:
    """Bring the tables up to date, and put the areas that fail into `damaged`.

    A commit waits for the disk, so an area has one. It comes before the next is read, which can wait for a writer.
    """
    synced: list[tuple[FtsTable, TableIndexer]] = []
    for area, same_area in groupby(indexers, lambda indexer: indexer.table.area):
        with connection:
            try:
                for indexer in () if area in damaged else same_area:
                    if fts := indexer.sync_uncommitted(connection):
                        synced.append((fts, indexer))
            except StoreError as error:
                damaged[area] = error
    return synced
