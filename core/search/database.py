"""The SQLite file that holds the index. It is only a cache: whatever goes wrong with it, a search still answers."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from ..errors import StoreError

T = TypeVar("T")

_VERSION = 5  # raise it when the tables or the terms change
_WAIT_SECONDS = 30
_RETRY_SECONDS = 300
_UNUSABLE = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
}
_TABLES = (
    "CREATE TABLE IF NOT EXISTS fts_tables (name TEXT PRIMARY KEY, token TEXT)",
    "CREATE TABLE IF NOT EXISTS stamps (name TEXT, doc INT, stamp INT, PRIMARY KEY (name, doc)) WITHOUT ROWID",
    "CREATE TABLE IF NOT EXISTS vectors (name TEXT, doc INT, stamp INT, vector BLOB, PRIMARY KEY (name, doc))",
    f"PRAGMA user_version = {_VERSION}",
)


class IndexDatabase:
    """Opens a connection for one piece of work at a time.

    No connection outlives its work, so the file may be deleted or replaced at any moment between two searches.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._in_memory: sqlite3.Connection | None = None
        self._in_memory_until = 0.0

    def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work`; again on a new file if this one is damaged; and in memory if the disk cannot be used."""
        with self._lock:
            if self._in_memory is None or time.monotonic() > self._in_memory_until:
                for _ in range(2):
                    try:
                        return self._run_on_disk(work)
                    except (sqlite3.Error, MemoryError) as error:  # damaged pages can claim any size
                        code = getattr(error, "sqlite_errorcode", 0)
                        if code == sqlite3.SQLITE_READONLY_DBMOVED:
                            continue  # a purge deleted the file under us
                        if code & 0xFF in _UNUSABLE:
                            break
                        self._discard()
                    except OSError:
                        break
                # A home that does not exist yet is no reason to keep off the disk once it does.
                self._in_memory_until = time.monotonic() + _RETRY_SECONDS * self.path.parents[1].exists()
            if self._in_memory is None:
                self._in_memory = open_in_memory()
            try:
                return work(self._in_memory)
            except sqlite3.OperationalError as error:
                raise StoreError(f"Cannot search: {error}. Use a Python whose SQLite has FTS5 and JSON.") from None

    def _run_on_disk(self, work: Callable[[sqlite3.Connection], T]) -> T:
        if not self.path.exists():
            self.path.parent.mkdir(mode=0o700, exist_ok=True)
            # SQLite would make it readable by all; its journal takes the mode of this file.
            os.close(os.open(self.path, os.O_CREAT | os.O_WRONLY, 0o600))
        with closing(sqlite3.connect(self._uri(), timeout=_WAIT_SECONDS, isolation_level=None, uri=True)) as connection:
            result = work(_prepare(connection))
        if self._in_memory is not None:
            self._in_memory.close()
            self._in_memory = None
        return result

    def _uri(self) -> str:
        return f"{self.path.absolute().as_uri()}?mode=rw"

    def _discard(self) -> None:
        for path in (self.path.with_name(self.path.name + "-journal"), self.path):
            with suppress(OSError):
                path.unlink()


def open_in_memory() -> sqlite3.Connection:
    """An empty index that has no file."""
    return _prepare(sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False))


def _prepare(connection: sqlite3.Connection) -> sqlite3.Connection:
    connection.execute("PRAGMA temp_store = MEMORY")  # no private words in the system's temporary folder
    connection.execute("PRAGMA synchronous = NORMAL")
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version == 0:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for statement in _TABLES:
                connection.execute(statement)
    elif version != _VERSION:
        raise sqlite3.DatabaseError("the index was written by another version")
    return connection
