"""The undo history: the last changes, one file each, with the records as they were before."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec

from ..text.strings import one_line
from .description import ChangeDescription, Direction
from .files import list_names
from .migrations import FORMAT, HISTORY, migrate_document
from .records import DEFAULT_MIND, Record
from .session import Transaction, Write

MAX_ENTRIES = 100
PLACEHOLDER = b"null"
"""The content of a file that only keeps its change's id from being given out again."""
_Key = Annotated[str, msgspec.Meta(pattern=r"^[0-9]{1,16}$")]


class Change(msgspec.Struct, frozen=True, kw_only=True):
    """One entry of the history, as the Python API and JSON give it."""

    id: int
    at: datetime
    actor: str
    """`user`, or the agent that made it."""
    summary: str
    reverts: int | None = None
    """For an undo, the change it took back; for a redo, the undo."""
    undone: bool = False


class TableEdits(msgspec.Struct, omit_defaults=True):
    """What one change did to one table. Keys are record numbers."""

    area: str
    table: str
    added: list[_Key] = []
    changed: dict[_Key, dict[str, Any]] = {}
    """The old values of only the fields that changed, so that an undo leaves "said" and "read" as they are."""
    after: dict[_Key, dict[str, Any]] = {}
    """The values that those fields were given. One that differs by now was changed outside history."""
    removed: dict[_Key, Any] = {}

    def keys(self) -> set[str]:
        """Every record that was touched."""
        return {*self.added, *self.changed, *self.removed}


class HistoryEntry(msgspec.Struct, kw_only=True, omit_defaults=True):
    """A history file. The edits stay raw until an undo or a purge needs them."""

    format: int
    """The format that the file, and so each image in its edits, was written in."""
    id: int
    at: datetime
    actor: str
    description: ChangeDescription
    direction: Direction = "do"
    reverts: int | None = None
    raw_edits: msgspec.Raw = msgspec.field(name="edits")
    restored: list[str] = []
    """Areas that a restore replaced: no earlier change to them can be undone."""
    undone: bool = False
    """Never stored: `ChangeHistory.entries` works it out."""

    @property
    def change(self) -> Change:
        """The public view of this entry."""
        summary = self.description.to_text()
        if self.direction != "do":
            summary = f"{self.direction} {summary}"
        return Change(
            id=self.id, at=self.at, actor=self.actor, summary=summary, reverts=self.reverts, undone=self.undone
        )

    @property
    def may_remove(self) -> bool:
        """False if the change is known to have removed no record, without decoding its edits."""
        return b'"removed"' in bytes(self.raw_edits)

    def edits(self) -> list[TableEdits]:
        """What the change did, table by table; nothing where that is damaged."""
        try:
            edits = msgspec.json.decode(self.raw_edits, type=list[TableEdits])
            for each in edits if self.format < FORMAT else ():
                for image in (*each.changed.values(), *each.after.values(), *each.removed.values()):
                    migrate_document(image, self.format, each.area, each.table)
        except (msgspec.DecodeError, UnicodeDecodeError):
            return []
        return edits


class ChangeHistory:
    """The `history` folder of a home."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "history"

    def path(self, change_id: int) -> Path:
        """The file of one change."""
        return self._folder / f"{change_id:08}.json"

    def ids(self) -> list[int]:
        """The ids that have a file, readable or not, oldest first."""
        return [int(name[:-5]) for name in list_names(self._folder) if name.endswith(".json") and name[:-5].isdecimal()]

    def next_id(self) -> int:
        """The id that the next change gets."""
        return max(self.ids(), default=0) + 1

    def read(self, change_id: int) -> HistoryEntry | None:
        """One entry, migrated. None if it is missing or damaged, which costs one undo and must not block the rest."""
        with suppress(OSError, KeyError, msgspec.DecodeError, UnicodeDecodeError):
            raw = msgspec.json.decode(self.path(change_id).read_bytes(), type=dict[str, msgspec.Raw])
            fields = {name: value if name == "edits" else msgspec.json.decode(value) for name, value in raw.items()}
            migrate_document(fields, msgspec.convert(fields["format"], int), HISTORY, HISTORY)
            return msgspec.convert(fields, HistoryEntry)
        return None

    def entries(self) -> list[HistoryEntry]:
        """The readable entries, newest first, each marked if a later one took it back."""
        entries: list[HistoryEntry] = []
        undone: set[int | None] = set()
        for entry in filter(None, map(self.read, reversed(self.ids()))):
            entry.undone = entry.id in undone
            if not entry.undone:
                undone.add(entry.reverts)
            entries.append(entry)
        return entries

    def encode(self, entry: HistoryEntry) -> tuple[Path, bytes]:
        """The file to commit for a new entry."""
        return self.path(entry.id), msgspec.json.encode(entry)

    def list_expired(self) -> list[Path]:
        """The oldest files, which the next change deletes to stay within `MAX_ENTRIES`."""
        return [self.path(change_id) for change_id in self.ids()[: 1 - MAX_ENTRIES]]


def merge_writes(transaction: Transaction) -> list[Write]:
    """Merge the recorded writes into one for each record, and leave out those that changed nothing overall."""
    net: dict[tuple[str, type[Record], str], Write] = {}
    for write in transaction.writes:
        if write.recorded:
            first = net.get(place := (write.area, write.kind, write.key))
            net[place] = write._replace(before=first.before) if first else write
    return [write for write in net.values() if write.before != write.after]


def build_edits(writes: list[Write]) -> list[TableEdits]:
    """The before-images of `writes`."""
    tables: dict[tuple[str, type[Record]], TableEdits] = {}
    for area, kind, key, before, after, _ in writes:
        edits = tables.get((area, kind)) or tables.setdefault((area, kind), TableEdits(area, kind.stored_as.table))
        if before is None:
            edits.added.append(key)
        elif after is None:
            edits.removed[key] = before
        else:
            fields = (name for name in kind.__struct_fields__ if name not in ("revision", "updated"))
            edits.changed[key] = {n: getattr(before, n) for n in fields if getattr(before, n) != getattr(after, n)}
            edits.after[key] = {name: getattr(after, name) for name in edits.changed[key]}
    return list(tables.values())


def describe_change(transaction: Transaction, writes: list[Write]) -> ChangeDescription:
    """The transaction's verb, with its subject or else the last record written."""
    record = (writes[-1].after or writes[-1].before) if writes else None
    if transaction.subject or record is None:
        return ChangeDescription(transaction.verb, transaction.subject)
    mind = writes[-1].area.partition("/")[2]
    return ChangeDescription(
        transaction.verb,
        record=record.reference,
        mind="" if mind == DEFAULT_MIND else mind,
        label=one_line(record.label, 60),
        others=sum(write.kind is type(record) for write in writes) - 1,
    )
