"""Keeping one full-text table of the index up to date with one table of the store."""

import sqlite3
import zlib
from bisect import bisect
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import msgspec

from ..errors import StoreError
from ..store import Record, Store, Table
from .documents import Owners, is_about_someone, keeps_bodies, owners_of, read_owners, to_document, with_pinyin
from .fts_table import FtsTable

R = TypeVar("R", bound=Record)

STEP_NOTES = 2_000
_NOTES_AN_ARTICLE = 10


class TableIndexer:
    """Indexes one table. It keeps a stamp (a checksum of the indexed text) of each record, to find what changed.

    Records are compared by their words: a restore can turn a revision back, and fading raises thousands at once.
    """

    def __init__(self, store: Store, table: Table[Any]) -> None:
        self._store = store
        self.table = table
        self._seen: list[Record] = []
        self._owners: Owners = {}
        self._stamps: dict[int, int] = {}
        self._token: str | None = None

    def version(self) -> str:
        """A value that differs after any change that the index depends on, even one that is not committed yet."""
        session = self._store.session
        version = session.area(self.table.area).file.stamp
        if is_about_someone(self.table.kind) and self.table.area != "people":
            with suppress(StoreError):
                version += " " + session.area("people").file.stamp
        if session.transaction and session.transaction.writes:
            version += f" {self.table.cached(_digest)} {_digest(self.owners().items())}"
        return version

    def records(self) -> list[Any]:
        """The table's records: the very same list until it changes."""
        return self.table.cached(_to_list)

    def owners(self) -> Owners:
        """The names that this table's records go under."""
        return read_owners(self._store, self.table)

    def sync(self, connection: sqlite3.Connection) -> FtsTable | None:
        """This table's full-text table, brought up to date; None while the table has never had a record."""
        with connection:
            return self.sync_uncommitted(connection)

    def sync_uncommitted(self, connection: sqlite3.Connection) -> FtsTable | None:
        """`sync`, for a caller that commits several tables at once."""
        fts, token = self._open(connection), self.version()
        stored_token = fts.read_token()
        if stored_token is None and not self.table.all():
            return None
        if stored_token != token:
            earlier = self._token, self._update_stamps()
            self._token = token
            fts.update(token, self._stamps, partial(self._read_columns, self._owners), earlier)
        return fts

    def warm(self, connection: sqlite3.Connection) -> None:
        """Like `sync`, and stamp the records even if it is up to date, so that the first change is quick too."""
        if self.sync(connection) and self._token != (token := self.version()):
            self._update_stamps()
            self._token = token

    def measure_backlog(self, connection: sqlite3.Connection) -> int:
        """The work of indexing the records that were added since, counted in notes."""
        added = self._list_added(self._open(connection))
        return len(added) * _weigh(added[0]) if added else 0

    def advance(self, connection: sqlite3.Connection) -> bool:
        """Index a step's worth of the added records, unless that is all of them and so for `sync` to do."""
        added = self._list_added(fts := self._open(connection))
        if not added or len(added) <= (count := max(1, STEP_NOTES // _weigh(added[0]))):
            return False
        owners, last = self.owners(), fts.read_last_doc()
        stamps = {record.number: _stamp(record, owners) for record in added[:count]}
        fts.append(stamps, partial(self._read_columns, owners))
        return fts.read_last_doc() > last  # not so in a file that an editor has put out of order

    def _open(self, connection: sqlite3.Connection) -> FtsTable:
        return FtsTable(connection, f"{self.table.area}/{self.table.kind.stored_as.table}")

    def _list_added(self, fts: FtsTable) -> list[Record]:
        if fts.read_token() == self.version():
            return []
        records: list[Record] = self.records()
        return records[bisect(records, fts.read_last_doc(), key=lambda record: record.number) :]

    def text_of(self, record: Record) -> str:
        """All of the text that `record` is found by, an article's body first. A lost body counts as empty."""
        text = to_document(record, {}).text
        if name := _body_name(record):
            with suppress(StoreError):
                return f"{self._store.bodies.read(name)}\n{text}"
        return text

    def _read_columns(self, owners: Owners, doc: int) -> tuple[str, str]:
        record: Record | None = self.table.get(doc)
        if not record:
            return "", ""
        return with_pinyin(to_document(record, owners)._replace(text=self.text_of(record)), record)

    def _update_stamps(self) -> dict[int, int | None]:
        """Bring the stamps up to date, and return what those that were looked at had been."""
        now, owners = self.records(), self.owners()
        fresh, gone = diff_records(self._seen, now)
        if self._seen and owners != self._owners:
            renamed = {owner for owner, _ in owners.items() ^ self._owners.items()}
            fresh += [record for record in now if not renamed.isdisjoint(owners_of(record))]
        were: dict[int, int | None] = {record.number: self._stamps.pop(record.number, None) for record in gone}
        for record in fresh:
            doc = record.number
            were.setdefault(doc, self._stamps.get(doc))
            self._stamps[doc] = _stamp(record, owners)
        self._seen, self._owners = now, owners
        return were


def diff_records(before: list[R], now: list[R]) -> tuple[list[R], list[R]]:
    """The records that are new or changed, and those that are gone."""
    # Mostly records are only added, and the others are the very same objects, which compare at once.
    if now[: len(before)] == before:
        return now[len(before) :], []
    left = {record.id: record for record in before}
    fresh = [record for record in now if (old := left.pop(record.id, None)) is not record and old != record]
    return fresh, list(left.values())


def _weigh(record: Record) -> int:
    return _NOTES_AN_ARTICLE if _body_name(record) else 1


def _stamp(record: Record, owners: Owners) -> int:
    heading, text = to_document(record, owners)
    return zlib.crc32(f"{heading}\0{text}\0{_body_name(record)}".encode())


def _to_list(records: Collection[R]) -> list[R]:
    return list(records)


def _body_name(record: Record) -> str:
    return getattr(record, "body", "") if keeps_bodies(type(record)) else ""


def _digest(values: Collection[Any]) -> int:
    return zlib.crc32(msgspec.json.encode(list(values)))
