"""All that the rest of Muse knows of sync. For a home that has joined nothing, each answer costs one missing file."""

import os
from collections.abc import Callable, Collection, Mapping
from datetime import datetime
from pathlib import Path
from typing import Protocol
from zlib import crc32

import msgspec

from .files import read_json, replace_file
from .records import Record

SEATS = 10


class Tombstone(msgspec.Struct, frozen=True, omit_defaults=True):
    """What stays of a deleted record: no words, but enough to recognise a copy of it."""

    created: datetime
    updated: datetime
    revision: int
    checksum: int
    purged: bool = False

    @classmethod
    def of(cls, record: Record, *, purged: bool = False) -> "Tombstone":
        """The tombstone of `record`."""
        return cls(record.created, record.updated, record.revision, crc32(record.label.encode()) & 0xFFFFFF, purged)


class SyncProblem(msgspec.Struct, frozen=True):
    """Why the last round failed."""

    text: str
    offline: bool
    """Whether the database was only out of reach, which needs nothing from the user."""


class Coordinator(Protocol):
    """The part of the sync service that `Peers` asks, and documents."""

    def claim(self, names: Collection[str]) -> set[str]: ...

    def spend(self, names: Collection[str]) -> None: ...

    def holds_lease(self, name: str, seconds: float, *, offline: bool = False) -> bool: ...


class _Seat(msgspec.Struct):
    seat: int


class Peers:
    """The other machines that share this home's records, if there are any."""

    def __init__(self, home: Path) -> None:
        self.folder = home / "sync"
        self.membership_path = self.folder / "membership.json"
        self.problem_path = self.folder / "problem.json"
        self.purges_path = self.folder / "purged.json"
        self.base = self.folder / "base"
        """The areas as the database last held them."""
        self.sent = self.folder / "sent"
        """The areas as they were sent, until it is known whether they arrived."""
        self.coordinator: Callable[[], Coordinator] | None = None
        self.used = False
        """Set at each key or call, and cleared by the thread that syncs: a machine in use looks for changes often."""

    @property
    def joined(self) -> bool:
        """Whether this home is part of a shared store."""
        return os.path.exists(self.membership_path)

    def read_seat(self) -> int | None:
        """The digit in which this machine's new numbers end."""
        found = read_json(self.membership_path, _Seat)
        return found and found.seat

    def read_problem(self) -> SyncProblem | None:
        """What is wrong with sync, if anything."""
        return read_json(self.problem_path, SyncProblem)

    def note_problem(self, problem: SyncProblem) -> None:
        """Keep `problem` until a round goes well. An outage does not hide that the user has something to do."""
        last = self.read_problem()
        if self.joined and problem != last and not (problem.offline and last and not last.offline):
            replace_file(self.problem_path, msgspec.json.encode(problem))

    def claim(self, names: Collection[str]) -> set[str]:
        """Those of these one-time tasks that fall to this machine: all that no other is known to have taken.

        A name that was not asked for before costs a short wait for the database, so do not hold the home's lock.
        """
        return self.coordinator().claim(names) if names and self.coordinator and self.joined else set(names)

    def spend(self, names: Collection[str]) -> None:
        """Note that these claimed tasks are done, so that `claim` never gives them again."""
        if names and self.coordinator and self.joined:
            self.coordinator().spend(names)

    def holds_lease(self, name: str, seconds: float, *, offline: bool = False) -> bool:
        """Whether this is the one machine that does a standing job. It is `offline` if the database cannot say.

        Ask before each turn of the job, and never on the dashboard's thread: now and then it asks the database. Another
        machine takes over at most `seconds` after this one stops asking.
        """
        if self.coordinator and self.joined:
            return self.coordinator().holds_lease(name, seconds, offline=offline)
        return True

    def read_purges(self) -> dict[str, Tombstone]:
        """The purges that no round has taken up yet, by `area/table/number`."""
        return read_json(self.purges_path, dict[str, Tombstone], strict=True) or {}

    def encode_purges(self, purged: Mapping[str, Record]) -> tuple[Path, bytes]:
        """The file to commit with a purge of these records."""
        tombstones = {place: Tombstone.of(record, purged=True) for place, record in purged.items()}
        return self.purges_path, msgspec.json.encode(tombstones | self.read_purges())


def round_up_to_seat(number: int, seat: int | None) -> int:
    """The first number from `number` on that the machine in `seat` may give out."""
    return number if seat is None else number + (seat - number) % SEATS
