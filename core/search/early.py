"""Searching while a large index is still being built: a scan picks likely records, and only those are indexed."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from itertools import islice
from typing import Any, TypeVar

from ..store import Record, Store, Table
from ..text.lexicon import STOP_WORDS
from ..text.tokens import BREAK, to_term, to_terms, tokenize
from .database import open_in_memory
from .documents import keeps_bodies
from .index import SearchIndex
from .indexer import TableIndexer
from .query import parse_query

T = TypeVar("T")

_MOST_CHARS = 200
_MOST_TOKENISED = 2_000
_BATCH_RECORDS = 500
_MOST_RECORDS = 100
"""Of each kind. A table with no more than this is indexed whole."""


class EarlyIndex(SearchIndex):
    """An index in memory, for one query, of the newest records that hold its words much as they were typed."""

    def __init__(self, store: Store, words: str, *, bodies: bool) -> None:
        """With `bodies`, the scan reads articles' files too, which is most of its time."""
        super().__init__(store)
        self._words, self._bodies = words[:_MOST_CHARS], bodies

    def indexer_for(self, table: Table[Any]) -> TableIndexer:
        """An indexer of the likely records of `table`."""
        indexer = _ScanningIndexer(self.store, table, self._words, bodies=self._bodies)
        return self._indexers.setdefault((table.area, table.kind), indexer)

    def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Call `work` with an empty database."""
        with closing(open_in_memory()) as connection, self.store.reading():
            return work(connection)


class _ScanningIndexer(TableIndexer):
    def __init__(self, store: Store, table: Table[Any], words: str, *, bodies: bool) -> None:
        super().__init__(store, table)
        self._words, self._bodies = words, bodies
        self._found: list[Any] | None = None

    def records(self) -> list[Any]:
        if self._found is None:
            self._found = super().records()
            if len(self._found) > _MOST_RECORDS:
                whole = {term for each in parse_query(self._words) if not each.prefix for term in each.terms}
                whole -= {BREAK, *map(to_term, STOP_WORDS.intersection(tokenize(self._words.lower())))}
                likely = islice(self._scan(self._found[::-1]), _MOST_TOKENISED)
                found = (record for record, text in likely if not whole or whole.issubset(to_terms(text)))
                self._found = list(islice(found, _MOST_RECORDS))
        return self._found

    def _scan(self, records: list[Record]) -> Iterator[tuple[Record, str]]:
        needles = _list_needles(self._words)
        names = {owner: " ".join(names).lower() for owner, names in self.owners().items()}
        reads_files = self._bodies and keeps_bodies(self.table.kind)
        for record in records if reads_files else _rule_out_in_batches(records, needles, names):
            words = self.text_of(record) if reads_files else record.words()
            text = f"{names.get(getattr(record, 'person_id', ''), '')} {record.label} {words}"
            if all(map(text.lower().__contains__, needles)):
                yield record, text


def _rule_out_in_batches(records: list[Record], needles: list[str], names: Mapping[str, str]) -> Iterator[Record]:
    """Those that may hold every needle. One that is in no text of a batch can only be in a record's person's name."""
    owners_with = {needle: {owner for owner, name in names.items() if needle in name} for needle in needles}
    for start in range(0, len(records), _BATCH_RECORDS):
        batch = records[start : start + _BATCH_RECORDS]
        text = " ".join([f"{record.label} {record.words()}" for record in batch]).lower()
        for needle, owners in owners_with.items():
            if needle not in text:
                batch = [record for record in batch if getattr(record, "person_id", "") in owners]
        yield from batch


def _list_needles(words: str) -> list[str]:
    """For each word, the start that its regular forms share: `happ` for `happy`."""
    needles: list[str] = []
    tokens = [token.lower() for token in tokenize(words) if to_term(token) != BREAK]
    for word in [token for token in tokens if token not in STOP_WORDS] or tokens:
        root = term[:-1] if len(term := to_term(word)) > 3 and term[-1] in "ei" else term
        needles.append(root if word.startswith(root) else word)
    return needles
