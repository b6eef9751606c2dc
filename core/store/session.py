"""What one thread sees of a home: cached areas and the open transaction."""

import os
import threading
from collections.abc import Callable, Collection, Generator, Iterable
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

from ..errors import Remedy, StoreError
from . import files
from .area import AreaDatabase, Kinds
from .description import Reversal
from .lock import LOCK_TIMEOUT, hold_lock
from .record_table import Computed, RecordTable
from .records import Record
from .storage import SPARE, AreaStorage, area_path, read_stamp

USER = "user"

Role = Literal["user", "agent"]
"""What a caller may do: an agent needs consent and sees only the open areas. The actor is only a name for history."""


def default_role(actor: str) -> Role:
    """The role of an actor that states none. Only the user's own name gets the user's rights."""
    return "user" if actor == USER else "agent"


class DeferredCommit(BaseException):
    """A change was valid, but is to an area in `Session.deferred`, and was taken back. No handler may catch it."""


class Write(NamedTuple):
    """One step of a transaction, with what it replaced."""

    area: str
    kind: type[Record]
    key: str
    before: Record | None
    after: Record | None
    recorded: bool


class Transaction:
    """The changes that are in memory and not yet on disk."""

    def __init__(self) -> None:
        self.writes: list[Write] = []
        self.counters: list[tuple[str, str, int]] = []
        self.bodies: list[tuple[str, str]] = []
        self.computed: dict[RecordTable, tuple[int, Computed]] = {}
        """For each table, the place of its first write and what it had cached before that."""
        self.recording = False
        self.verb = ""
        self.subject = ""
        self.reversal: Reversal | None = None
        self.backup = ""
        self.seat: tuple[int | None] | None = None
        """This machine's seat in a shared store, once it has been read."""

    def areas(self) -> set[str]:
        """The areas that have changed."""
        return {write.area for write in self.writes} | {area for area, _, _ in self.counters}


class Session(threading.local):
    """The state of one thread, so that no thread sees another's uncommitted change or waits to read."""

    def __init__(self, home: Path, kinds: Kinds, actor: str) -> None:
        self.home = home
        self.actor = actor
        self.role: Role = default_role(actor)
        self._kinds = kinds
        self.transaction: Transaction | None = None
        self.rehearsing = False
        self.receipt: Callable[[int], tuple[Path, bytes]] | None = None
        """Given the id of a change, a file to commit with it. See `Receipts`."""
        self.pinned: Collection[str] = ()
        """Areas that, once read, are compared with their files only under the lock. See `AreaHandover`."""
        self.deferred: Collection[str] = ()
        """Areas that this thread must not commit, until it has committed something else."""
        self._areas: dict[str, AreaDatabase] = {}
        self._checked: set[str] | None = None
        self._locked = False
        self._timeout = LOCK_TIMEOUT

    def area(self, name: str) -> AreaDatabase:
        """The area as its file is now; within `reuse_areas`, as it was when first asked for."""
        if self._checked is not None and name in self._checked:
            return self._areas[name]
        if name in self.pinned and name in self._areas and not self._locked:
            return self._areas[name]
        if not self._locked and files.is_committing(self.home):
            with self.lock():
                pass
        area = self._areas.pop(name, None)
        if area is None or area.file.stamp != read_stamp(area.file.path):
            parts = area.file.parts if area else {}
            del area  # free the indexes before the new records are read
            area = self._read(name)
            area.file.parts = parts
        self._areas[name] = area
        if self._checked is not None:
            self._checked.add(name)
        return area

    def get_cached(self, name: str) -> AreaDatabase | None:
        """The area as this thread last saw it, if it has."""
        return self._areas.get(name)

    def set_cached(self, name: str, area: AreaDatabase | None) -> None:
        """Take over an area that no other thread uses any more, or with None forget it. No change may be open."""
        if area:
            self._areas[name] = area
        else:
            self._areas.pop(name, None)
        self.recheck_files()

    def _read(self, name: str) -> AreaDatabase:
        path, spare = area_path(self.home, name), area_path(self.home / SPARE, name)
        was_written = os.path.exists(spare)  # asked first, since a first commit may be making both
        area = AreaDatabase(AreaStorage(self.home, name), self._kinds)
        if was_written and not area.file.stamp:
            # Read as empty, its next write would replace the spare and give out its ids again.
            raise StoreError(
                f"{path} is missing.",
                Remedy("muse restore", f"to bring it back, or delete {spare} too to start it afresh", lead="Run"),
            )
        return area

    @contextmanager
    def reuse_areas(self) -> Generator[None]:
        """Check each file for changes only once, however many reads follow."""
        outermost = self._checked is None
        if outermost:
            self._checked = set()
        try:
            yield
        finally:
            if outermost:
                self._checked = None

    @contextmanager
    def lock(self) -> Generator[None]:
        """Hold the home's lock, with any interrupted commit finished and every area checked for changes."""
        if self._locked:
            yield
            return
        with files.disk_errors(self.home):
            files.make_folder(self.home)
            with hold_lock(self.home / "lock", self._timeout):
                self._locked, self._timeout = True, LOCK_TIMEOUT
                try:
                    files.recover(self.home)
                    self.recheck_files()
                    with self.reuse_areas():
                        yield
                finally:
                    self._locked = False

    @property
    def is_locked(self) -> bool:
        """Whether this thread holds the home's lock."""
        return self._locked

    @contextmanager
    def lock_timeout(self, seconds: float) -> Generator[None]:
        """Wait only `seconds` for the first lock, so that a BusyError means that nothing was done yet."""
        self._timeout = seconds
        try:
            yield
        finally:
            self._timeout = LOCK_TIMEOUT

    def stop_if_deferred(self, areas: Iterable[str]) -> None:
        """Raise `DeferredCommit` if this thread must not write one of `areas`."""
        if any(area in self.deferred for area in areas):
            raise DeferredCommit

    def recheck_files(self) -> None:
        """Compare every area with its file at the next read, even within `reuse_areas`."""
        if self._checked and self.transaction is None:  # an open transaction's writes are in the cached areas
            self._checked.clear()

    @contextmanager
    def savepoint(self, *, keep: bool) -> Generator[Transaction]:
        """Open the transaction, or a part of it, and take it back on an error or where it is not to be kept."""
        outer = self.transaction
        transaction = self.transaction = outer or Transaction()
        marks = len(transaction.writes), len(transaction.counters), len(transaction.bodies)
        kept = False
        try:
            yield transaction
            kept = keep
        finally:
            self.transaction = outer
            if not kept:
                self._roll_back(transaction, *marks)

    def _roll_back(self, transaction: Transaction, writes: int, counters: int, bodies: int) -> None:
        for write in reversed(transaction.writes[writes:]):
            self._areas[write.area].table_of(write.kind).stage(write.key, write.before)
        for table, (place, computed) in list(transaction.computed.items()):
            if place >= writes:
                table.computed = computed
                del transaction.computed[table]
        for area, name, before in reversed(transaction.counters[counters:]):
            self._areas[area].file.counters[name] = before
        del transaction.writes[writes:], transaction.counters[counters:], transaction.bodies[bodies:]

    def require_transaction(self) -> Transaction:
        """The open transaction. Having none is a programming error."""
        if self.transaction is None:
            raise RuntimeError("Writes need `with store.change(...)` or `with store.unrecorded()`.")
        return self.transaction

    def write(self, area: str, kind: type[Record], key: str, record: Record | None) -> None:
        """Insert, replace or remove one record."""
        table = self.area(area).table_of(kind)
        transaction = self.require_transaction()
        transaction.computed.setdefault(table, (len(transaction.writes), table.computed))
        transaction.writes.append(Write(area, kind, key, table.get(doc_id=key), record, transaction.recording))
        table.stage(key, record)

    def raise_counter(self, area: str, name: str, value: int) -> None:
        """Move a counter up to `value`; never down."""
        counters = self.area(area).file.counters
        if value > counters.get(name, 1):
            self.require_transaction().counters.append((area, name, counters.get(name, 1)))
            counters[name] = value
