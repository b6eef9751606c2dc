"""The shared store's tables in PostgreSQL.

Each method is one statement that commits by itself. So no lock outlasts a cut connection, and nothing depends on a
session, which a transaction pooler does not keep.
"""

import os
import socket
import threading
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, LiteralString, NamedTuple

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from ..errors import MuseError
from .errors import UnreachableError

_DEFAULTS = {
    "connect_timeout": 5,
    "keepalives_idle": 60,
    "keepalives_interval": 10,
    "application_name": "muse",
    "client_encoding": "UTF8",  # or an SQL_ASCII database gives text as bytes
}
_ANSWER_SECONDS = 30
_SLOWEST_BYTES_PER_SECOND = 50_000

# The driver's own messages quote the host and the user, so only these words are passed on.
_CAUSES = {
    "root certificate file": "the sslrootcert file cannot be read",
    "password": "it refused the user or the password",
    "authentication": "it refused the user or the password",
    "pg_hba": "it does not admit this machine or user",
    "resolve": "its host name is unknown",
    "translate host": "its host name is unknown",
    "refused": "the connection was refused",
    "no such file": "the connection was refused",
    "timeout": "it did not answer in time",
    "timed out": "it did not answer in time",
    "unreachable": "there is no network route to it",
    "no route": "there is no network route to it",
    "does not exist": "the server has no such database or user",
    "no such": "the server has no such database or user",
    "certificate": "its TLS certificate was not accepted",
    "too many": "it has too many connections",
    "the database system is": "it is starting or stopping",
    "terminat": "the connection was cut",
    "closed": "the connection was cut",
    "ssl syscall": "the connection was cut",
    "unexpected eof": "the connection was cut",
    "ssl": "TLS could not be set up",
    "permission denied": "its user may not create or change Muse's tables",
    "read-only": "it is read-only",
    "no space": "its disk is full",
}

_CREATE = """
SELECT pg_advisory_xact_lock(1836413797);
CREATE TABLE IF NOT EXISTS muse_store (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    salt bytea NOT NULL, key_megabytes integer NOT NULL, version bigint NOT NULL, manifest bytea NOT NULL);
CREATE TABLE IF NOT EXISTS muse_records (key bytea PRIMARY KEY, version bigint NOT NULL, body bytea NOT NULL);
CREATE INDEX IF NOT EXISTS muse_records_version ON muse_records (version);
CREATE TABLE IF NOT EXISTS muse_machines (machine text PRIMARY KEY, seen timestamptz NOT NULL);
CREATE TABLE IF NOT EXISTS muse_leases (key bytea PRIMARY KEY, machine text NOT NULL, until timestamptz NOT NULL);
"""
_START = """
WITH started AS (INSERT INTO muse_store VALUES (true, %b, %s, 0, %b) ON CONFLICT DO NOTHING RETURNING 1),
records AS (DELETE FROM muse_records WHERE EXISTS (SELECT FROM started))
DELETE FROM muse_leases WHERE EXISTS (SELECT FROM started)
"""
_PULL = """
WITH seen AS (INSERT INTO muse_machines VALUES (%s, now()) ON CONFLICT (machine) DO UPDATE SET seen = now())
SELECT salt, 0::bigint, manifest FROM muse_store
UNION ALL SELECT key, version, body FROM muse_records WHERE version > %s
"""
_PUSH = """
WITH won AS (
    UPDATE muse_store SET version = %(version)s, manifest = %(new)b WHERE manifest = %(old)b RETURNING version),
written AS (
    INSERT INTO muse_records SELECT key, won.version, body
    FROM won, unnest(%(keys)b::bytea[], %(bodies)b::bytea[]) AS given (key, body)
    ON CONFLICT (key) DO UPDATE SET version = excluded.version, body = excluded.body)
SELECT pg_notify('muse', version::text) FROM won
"""
_LEASE = """
WITH expired AS (DELETE FROM muse_leases WHERE key IN (
    SELECT key FROM muse_leases WHERE until < now() AND key <> ALL (%(keys)b::bytea[]) FOR UPDATE SKIP LOCKED))
INSERT INTO muse_leases AS held
SELECT key, %(machine)s, now() + make_interval(secs => %(seconds)s) FROM unnest(%(keys)b::bytea[]) AS key ORDER BY key
ON CONFLICT (key) DO UPDATE SET
    machine = CASE WHEN held.until < now() THEN excluded.machine ELSE held.machine END,
    until = CASE WHEN held.until < now() OR held.machine = excluded.machine THEN excluded.until ELSE held.until END
RETURNING key, machine, extract(epoch FROM until - now())::float8
"""


class SealedRow(NamedTuple):
    """A record as the database holds it."""

    key: bytes
    version: int
    body: bytes


class StoreHeader(NamedTuple):
    """What makes the key from the passphrase, and the encrypted manifest."""

    salt: bytes
    key_megabytes: int
    manifest: bytes


class SharedDatabase:
    """One connection, opened when first needed and again after a failure."""

    def __init__(self, url: str) -> None:
        try:
            self._conninfo = make_conninfo("", **_with_authorities(_DEFAULTS | conninfo_to_dict(url)))
        except (psycopg.Error, UnicodeError):
            raise MuseError(
                "That is no PostgreSQL address. Give one like postgresql://USER:PASSWORD@HOST/DATABASE, "
                "with any @, / or % in the password written as %40, %2F or %25."
            ) from None
        self.url = url
        self.listening = False
        self._connection: psycopg.Connection[Any] | None = None

    @property
    def is_open(self) -> bool:
        """Whether there is a connection, as far as is known."""
        return self._connection is not None

    def close(self) -> None:
        """End the connection, if there is one."""
        if self._connection:
            self._connection.close()
        self._connection, self.listening = None, False

    def read_header(self) -> StoreHeader | None:
        """The store's header; None if the database holds no store."""
        rows = self._run("SELECT salt, key_megabytes, manifest FROM muse_store")
        return StoreHeader(*rows[0]) if rows else None

    def create_tables(self) -> None:
        """Make the tables that are missing."""
        self._run(_CREATE)

    def start_store(self, header: StoreHeader) -> None:
        """Start an empty store, unless another machine has just done so."""
        self._run(_START, header)

    def read_version(self) -> int:
        """The number of the last write."""
        return next((version for (version,) in self._run("SELECT version FROM muse_store")), -1)

    def wait_for_writes(self) -> None:
        """Let a write that is under way end, such as that of a process that was killed."""
        self._run("SELECT FROM muse_store FOR SHARE")

    def pull(self, machine: str, since: int) -> tuple[SealedRow | None, list[SealedRow]]:
        """The salt and manifest as a row, and the rows written after version `since`, all as of one moment."""
        rows = list(map(SealedRow._make, self._run(_PULL, (machine, since), seconds=300 if since else 1800)))
        return next((row for row in rows if not row.version), None), [row for row in rows if row.version]

    def push(self, old: bytes, new: bytes, version: int, rows: Sequence[SealedRow] = ()) -> bool:
        """Replace the manifest `old` and write the rows, all or none. False if another machine wrote first."""
        keys, bodies = [row.key for row in rows], [row.body for row in rows]
        values = {"old": old, "new": new, "version": version, "keys": keys, "bodies": bodies}
        seconds = _ANSWER_SECONDS + sum(map(len, bodies)) / _SLOWEST_BYTES_PER_SECOND
        return bool(self._run(_PUSH, values, seconds=seconds))

    def list_seen(self) -> dict[str, datetime]:
        """When each machine last ran a round, by the database's clock."""
        return dict(self._run("SELECT machine, seen FROM muse_machines"))

    def take_leases(self, keys: Collection[bytes], machine: str, seconds: float) -> dict[bytes, tuple[str, float]]:
        """Take or renew the leases that no other machine holds. Return the holder and the seconds left of each."""
        rows = self._run(_LEASE, {"keys": list(keys), "machine": machine, "seconds": float(seconds)})
        return {key: (holder, left) for key, holder, left in rows}

    def listen(self) -> None:
        """Ask to be told of writes. A pooler would pass nothing on; it shows by giving a process id of its own."""
        found = self._run("SELECT pg_backend_pid()")
        if self._connection and found == [(self._connection.info.backend_pid,)]:
            self._run("LISTEN muse")
            self.listening = True

    def read_announced_version(self) -> int:
        """The newest write announced since the last call, or 0. It sends nothing. If cut off, it stops listening."""
        try:
            notices = list(self._connection.notifies(timeout=0)) if self._connection else []
        except psycopg.Error:
            self.close()
            return 0
        return max((int(notice.payload) for notice in notices if notice.payload.isdecimal()), default=0)

    def _run(self, query: LiteralString, values: Any = None, seconds: float = _ANSWER_SECONDS) -> list[Any]:
        """The rows of one statement; none where Muse's tables are missing."""
        try:
            if self._connection is None:
                self._connection = psycopg.connect(self._conninfo, autocommit=True, prepare_threshold=None)
            watchdog = threading.Timer(seconds, _cut, [self._connection.fileno()])
            watchdog.daemon = True
            watchdog.start()
            try:
                # Binary results do not depend on the server's DateStyle. A script of several statements has none.
                cursor = self._connection.execute(query, values, binary=query != _CREATE)
            finally:
                watchdog.cancel()
            return cursor.fetchall() if cursor.description else []
        except psycopg.errors.UndefinedTable:
            return []
        except (psycopg.Error, UnicodeError) as error:
            self.close()
            said = str(error).lower().rpartition("failed: ")[2] + str(error).lower()[:24]
            cause = next((cause for words, cause in _CAUSES.items() if words in said), type(error).__name__)
            raise UnreachableError(
                f"The shared database is out of reach: {cause}. Changes are kept here until it is back; "
                "if it stays so, check [sync] url or MUSE_SYNC_URL."
            ) from None


def _with_authorities(options: dict[str, Any]) -> dict[str, Any]:
    """Let `verify-full` trust the public authorities, unless a file is named. psycopg's own libpq knows of none."""
    named = options.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    if named == "system" or (options.get("sslmode") == "verify-full" and not named):
        import certifi

        return options | {"sslmode": "verify-full", "sslrootcert": certifi.where()}
    return options


def _cut(descriptor: int) -> None:
    """End a wait for a server that keeps the connection open and never answers. libpq has no time limit for that."""
    with suppress(OSError), socket.socket(fileno=socket.dup(descriptor)) as connection:
        connection.shutdown(socket.SHUT_RDWR)
