"""One SQLite FTS5 table. Each kind of record in each area has its own, so no mind's words affect another's scores."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec

from ..text.tokens import to_index_text

# Terms come ready-made, so the tokenizer only splits at spaces. Prefixes make the first two keys of a word quick.
_COLUMNS = "title, body, tokenize=ascii, columnsize=0, prefix='1 2'"
_UNFINISHED = "unfinished"  # a token that no version of the records has


class FtsTable:
    """The indexed records of one kind in one area. A record is known here by its number, `doc`."""

    def __init__(self, connection: sqlite3.Connection, name: str) -> None:
        self._sql = connection
        self.name = name
        self._table = "fts_" + name.encode().hex()

    def read_token(self) -> str | None:
        """The version of the records that this table last indexed."""
        row = self._sql.execute("SELECT token FROM fts_tables WHERE name = ?", (self.name,)).fetchone()
        return row and row[0]

    def update(
        self,
        token: str,
        stamps: Mapping[int, int],
        read: Callable[[int], tuple[str, str]],
        earlier: tuple[str | None, Mapping[int, int | None]],
    ) -> None:
        """Index the records whose stamp differs, and drop those that are gone. `read` gives a title and a body.

        `earlier` is a token, and what the stamps that changed since were then. If the table is still at that
        token, no others need comparing. The caller commits.
        """
        sql, table = self._sql, self._table
        with _savepoint(sql):
            stored_token = self.read_token()
            if stored_token == token:
                return
            if stored_token is None:
                self._create()
            since, indexed = earlier
            if stored_token is None or stored_token != since:
                indexed = dict[int, int | None].fromkeys(stamps)
                indexed.update(sql.execute("SELECT doc, stamp FROM stamps WHERE name = ?", (self.name,)))
            changed = sorted(doc for doc, stamp in indexed.items() if stamp != stamps.get(doc))
            fresh = [doc for doc in changed if doc in stamps]
            gone = [doc for doc in changed if doc not in stamps]
            stale = [doc for doc in changed if indexed[doc] is not None]
            sql.executemany(f"DELETE FROM {table} WHERE rowid = ?", ((doc,) for doc in stale))
            for related in ("stamps", "vectors"):
                sql.executemany(f"DELETE FROM {related} WHERE name = ? AND doc = ?", ((self.name, d) for d in gone))
            self._insert(token, {doc: stamps[doc] for doc in fresh}, read)

    def read_last_doc(self) -> int:
        """The highest number that is indexed, or 0."""
        return self._fetch_value("SELECT max(doc) FROM stamps WHERE name = ?", self.name) or 0

    def append(self, stamps: Mapping[int, int], read: Callable[[int], tuple[str, str]]) -> None:
        """Index those of these records that come after the last, and commit.

        The next `update` then compares every stamp.
        """
        with self._sql:
            self._sql.execute("BEGIN IMMEDIATE")
            if self.read_token() is None:
                self._create()
            last = self.read_last_doc()
            self._insert(_UNFINISHED, {doc: stamp for doc, stamp in stamps.items() if doc > last}, read)

    def _create(self) -> None:
        self._sql.execute(f"CREATE VIRTUAL TABLE {self._table} USING fts5({_COLUMNS})")
        self._sql.execute(f"CREATE VIRTUAL TABLE {self._table}_terms USING fts5vocab({self._table}, instance)")

    def _insert(self, token: str, stamps: Mapping[int, int], read: Callable[[int], tuple[str, str]]) -> None:
        rows = ((doc, *map(to_index_text, read(doc))) for doc in stamps)
        self._sql.executemany(f"INSERT INTO {self._table} (rowid, title, body) VALUES (?, ?, ?)", rows)
        self._sql.executemany("REPLACE INTO stamps VALUES (?, ?, ?)", ((self.name, *row) for row in stamps.items()))
        self._sql.execute("REPLACE INTO fts_tables VALUES (?, ?)", (self.name, token))

    def find_newest(self, expression: str, limit: int | None) -> list[int]:
        """The newest records that match an FTS5 `expression`."""
        query = f"SELECT rowid FROM {self._table}(?) ORDER BY rowid DESC LIMIT ?"
        return [doc for (doc,) in self._sql.execute(query, (expression, -1 if limit is None else limit))]

    def read_texts(self, docs: Iterable[int]) -> Iterable[tuple[int, str, str]]:
        """The number, indexed title and indexed body of each of `docs`, in their order."""
        query = (
            f"SELECT doc.value, title, body FROM json_each(?) doc CROSS JOIN {self._table} fts ON fts.rowid = doc.value"
        )
        return self._sql.execute(query, (_encode_docs(docs),))

    @contextmanager
    def reading(self) -> Generator[None]:
        """Run many queries under one lock of the file, and on one state of it."""
        with self._sql:
            self._sql.execute("BEGIN")
            yield

    def count(self, terms: Sequence[str]) -> int:
        """How many bodies hold `terms` in a row."""
        return self._fetch_value(f"SELECT count(*) FROM {self._table}(?)", _phrase_query(terms))

    def find_docs(self, terms: Sequence[str]) -> Mapping[int, int]:
        """The records whose body holds `terms` in a row: how often for one whole term, and otherwise 1."""
        if len(terms) == 1:
            query = f"SELECT json_group_array(doc) FROM {self._table}_terms WHERE term = ? AND col = 'body'"
            return Counter(self._fetch_docs(query, terms[0]))
        query = f"SELECT json_group_array(rowid) FROM {self._table}(?)"
        return dict.fromkeys(self._fetch_docs(query, _phrase_query(terms)), 1)

    def find_docs_by_prefix(self, term: str) -> Mapping[int, int]:
        """The records whose body holds a longer term that starts with `term`, each with 1."""
        query = (
            f"SELECT json_group_array(doc) FROM {self._table}_terms "
            "WHERE term >= ?1 || char(1) AND term <= ?1 || char(1114111) AND col = 'body'"
        )
        return dict.fromkeys(self._fetch_docs(query, term), 1)

    def read_vectors(self, docs: Iterable[int]) -> Iterable[tuple[int, int, bytes]]:
        """The stored vectors of `docs`, each after its record's number and the stamp of the text it was made from."""
        query = "SELECT doc, stamp, vector FROM vectors WHERE name = ? AND doc IN (SELECT value FROM json_each(?))"
        return self._sql.execute(query, (self.name, _encode_docs(docs)))

    def count_vectors(self) -> int:
        """How many records have a vector."""
        return self._fetch_value("SELECT count(*) FROM vectors WHERE name = ?", self.name)

    def save_vectors(self, rows: Iterable[tuple[int, int, bytes]]) -> None:
        """Store rows like those of `read_vectors`, for records that are still indexed."""
        query = "REPLACE INTO vectors SELECT name, doc, ?3, ?4 FROM stamps WHERE name = ?1 AND doc = ?2"
        with self._sql:
            self._sql.execute("BEGIN IMMEDIATE")
            self._sql.executemany(query, ((self.name, *row) for row in rows))

    def _fetch_docs(self, query: str, argument: str) -> list[int]:
        # One JSON value crosses into Python several times faster than a row for each record.
        return msgspec.json.decode(self._fetch_value(query, argument))

    def _fetch_value(self, query: str, argument: str) -> Any:
        return self._sql.execute(query, (argument,)).fetchone()[0]


@contextmanager
def _savepoint(sql: sqlite3.Connection) -> Generator[None]:
    """Write in a transaction that is left open. An error takes back only what was written here."""
    if not sql.in_transaction:
        sql.execute("BEGIN IMMEDIATE")
    sql.execute("SAVEPOINT one_table")
    try:
        yield
    except BaseException:
        if sql.in_transaction:  # a full disk ends it
            sql.execute("ROLLBACK TO one_table")
        raise


def _encode_docs(docs: Iterable[int]) -> str:
    return msgspec.json.encode(list(docs)).decode()


def _phrase_query(terms: Sequence[str]) -> str:
    return f'body: "{" ".join(terms)}"'
