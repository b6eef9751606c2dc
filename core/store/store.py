"""`Store`: the tables of a home, and the transactions that change them."""

from collections.abc import Generator, Iterable
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec

from ..clock import Clock
from ..errors import StoreError
from . import files
from .area import AreaDatabase, Kinds
from .article_bodies import ArticleBodies
from .backups import UPGRADE, Backups
from .description import ChangeDescription
from .history import ChangeHistory, HistoryEntry, TableEdits, build_edits, describe_change, merge_writes
from .migrations import FORMAT
from .peers import Peers
from .records import MIND
from .session import USER, Session, Transaction
from .storage import AreaStorage, area_path, is_mind_name, list_areas, read_stamp
from .table import R, Table


class Store:
    """One home. It may be shared between threads; each thread caches what it reads."""

    def __init__(self, home: Path, clock: Clock, kinds: Kinds, actor: str = USER) -> None:
        self.home = home
        self.clock = clock
        self.kinds = kinds
        self.cache = home / "cache"
        self.peers = Peers(home)
        self.session = Session(home, kinds, actor)
        self.history = ChangeHistory(home)
        self.backups = Backups(home, clock, self._can_copy)
        self.bodies = ArticleBodies(home, self.session)

    def table(self, kind: type[R], mind: str = "") -> Table[R]:
        """The table of `kind`; for a mind's records, in that mind's file."""
        area = kind.stored_as.area
        if area == MIND and not is_mind_name(mind):
            raise StoreError(f"“{mind[:80]}” cannot name a mind. Use up to 64 letters, digits, - and _.")
        return Table(self, kind, f"{MIND}/{mind}" if area == MIND else area)

    def tables(self, area: str) -> list[Table[Any]]:
        """Every table of an area, such as `plans` or `mind/companion`."""
        return [Table(self, kind, area) for kind in self.kinds() if kind.stored_as.area == area.partition("/")[0]]

    def stamps(self) -> dict[str, str]:
        """For each area on disk, a value that differs after any write to it. Cheap enough to poll."""
        return {area: read_stamp(area_path(self.home, area)) for area in list_areas(self.home)}

    def open_area(self, folder: Path, name: str) -> AreaDatabase:
        """One area of the home or a backup, read from the disk and outside any transaction."""
        return AreaDatabase(AreaStorage(folder, name), self.kinds)

    def open_and_validate(self, folder: Path, name: str) -> AreaDatabase:
        """Read every record of one area in the home or a backup, or refuse."""
        area = self.open_area(folder, name)
        for table in self.tables(name):
            area.table_of(table.kind)
            area.file.check_ids(table.kind)
        return area

    def is_readable(self, folder: Path, name: str) -> bool:
        """Whether the home or a backup has a file of this area in which every record can be read."""
        with suppress(StoreError):
            return bool(self.open_and_validate(folder, name).file.stamp)
        return False

    def _can_copy(self, folder: Path, name: str) -> bool:
        """`is_readable`, without decoding the records of a file that is as Muse wrote it."""
        if folder == self.home and self.backups.matches_spare(name):
            with suppress(StoreError):
                return bool(self.open_area(folder, name).file.stamp)
        return self.is_readable(folder, name)

    def refuse_damaged(self, name: str) -> None:
        """Check a whole area before a write, or damage in a table that it does not read would reach the spare."""
        if not self.backups.matches_spare(name):
            self.open_and_validate(self.home, name)

    def was_cut_by_hand(self, name: str) -> bool:
        """Whether the area's file lacks records that the spare of the same commit has."""
        with suppress(StoreError):
            if not self.backups.matches_spare(name):
                area, spare = (self.open_area(folder, name) for folder in (self.home, self.backups.spare))
                kinds = [table.kind for table in self.tables(name)] if area.file.token == spare.file.token else []
                return any(len(area.table_of(kind)) < len(spare.table_of(kind)) for kind in kinds)
        return False

    def reading(self) -> AbstractContextManager[None]:
        """Check each file only once, however many reads follow. A change inside still sees the newest files."""
        return self.session.reuse_areas()

    @property
    def actor(self) -> str:
        """The name that history gives as the author of this thread's changes."""
        return self.session.actor

    @property
    def is_user(self) -> bool:
        """Whether this thread's caller has the user's role, whatever the actor's name."""
        return self.session.role == "user"

    def change(self, verb: str, subject: str = "", *, backup: bool = False) -> AbstractContextManager[Transaction]:
        """A transaction that history lists as `verb` and its subject, and that one undo takes back.

        Inside another it is a part of that one, which an error takes back alone. Without a `subject`, the last record
        written is named. With `backup`, the store is backed up first.
        """
        return self._transaction(verb, subject, backup)

    def unrecorded(self) -> AbstractContextManager[Transaction]:
        """A transaction that stays out of history: saying a reminder, upkeep, refresh, a reading position."""
        return self._transaction("", "", False)

    @contextmanager
    def rehearsal(self) -> Generator[None]:
        """Let changes happen in memory only, and take them back: for previews and dry runs."""
        session = self.session
        before, session.rehearsing = session.rehearsing, True
        try:
            with session.reuse_areas(), session.savepoint(keep=False):
                yield
        finally:
            session.rehearsing = before

    @contextmanager
    def _transaction(self, verb: str, subject: str, backup: bool) -> Generator[Transaction]:
        session = self.session
        outermost = session.transaction is None
        with session.lock() if outermost else session.reuse_areas(), session.savepoint(keep=True) as transaction:
            was_recording, transaction.recording = transaction.recording, bool(verb)
            if not transaction.verb:
                transaction.verb, transaction.subject = verb, subject
            if backup:
                transaction.backup = verb
            try:
                yield transaction
            finally:
                transaction.recording = was_recording
            if outermost and (transaction.areas() or transaction.reversal):
                self._commit(transaction)

    def new_history_entry(self, description: ChangeDescription, edits: list[TableEdits]) -> HistoryEntry:
        """The next history entry, by this thread's actor. The caller holds the lock."""
        return HistoryEntry(
            format=FORMAT,
            id=self.history.next_id(),
            at=self.clock.utc(),
            actor=self.actor,
            description=description,
            raw_edits=msgspec.Raw(msgspec.json.encode(edits)),
        )

    def _commit(self, transaction: Transaction) -> None:
        self.session.stop_if_deferred(transaction.areas())
        areas = {name: self.session.area(name) for name in transaction.areas()}
        for name, area in areas.items():
            self.refuse_damaged(name)
            if area.file.synced and self.was_cut_by_hand(name):  # sync must not take that for deletions
                area.file.synced = None
        contents = {name: area.encode() for name, area in areas.items()}
        # Areas are migrated together, so a file in the current format shows that the others need no look.
        if areas and all(area.file.stamp and area.file.format == FORMAT for area in areas.values()):
            self.backups.take_before_write(transaction.backup)
        else:
            contents = self.back_up_and_migrate(transaction.backup) | contents
        extra: list[tuple[Path, bytes]] = []
        writes = merge_writes(transaction)
        if writes or transaction.reversal:
            entry = self.new_history_entry(describe_change(transaction, writes), build_edits(writes))
            if transaction.reversal:
                entry.direction, entry.reverts, entry.description = transaction.reversal
            extra.append(self.history.encode(entry))
            extra += [self.session.receipt(entry.id)] if self.session.receipt else []
        with self.bodies.write_for_commit(transaction.bodies):
            self.replace_areas(contents, extra, self.history.list_expired() if extra else ())
        for area in areas.values():
            area.file.stamp, area.file.format = read_stamp(area.file.path), FORMAT

    def back_up_and_migrate(self, reason: str = "") -> dict[str, bytes]:
        """Take the backup that precedes a write, and return the migrated content of each area in an older format.

        The caller holds the lock, and commits these with its own change. A damaged area is left alone.
        """
        contents: dict[str, bytes] = {}
        for name in list_areas(self.home):
            with suppress(StoreError):
                if (area := self.open_area(self.home, name)).file.format < FORMAT:
                    self.refuse_damaged(name)
                    contents[name] = area.encode()
        self.backups.take_before_write(reason or (UPGRADE if contents else ""))
        return contents

    def replace_areas(
        self,
        contents: dict[str, bytes],
        extra: Iterable[tuple[Path, bytes]],
        removals: Iterable[Path],
        *,
        keep_newer: bool = True,
    ) -> None:
        """Commit area files together with other files. The caller holds the lock.

        With `keep_newer`, a spare that is newer than its area's file goes into a backup first.
        """
        if self.session.rehearsing:
            raise RuntimeError("A rehearsal must not reach the disk.")
        self.session.deferred = ()  # the caller's work can no longer be done again from its start
        self.backups.keep_newer_spares(contents if keep_newer else ())
        areas = [(area_path(self.home, name), data) for name, data in contents.items()]
        files.commit(self.home, chain(areas, extra), removals)
        for name, data in contents.items():
            with suppress(OSError):  # the change is safe already
                self.backups.keep_spare(name, data)
