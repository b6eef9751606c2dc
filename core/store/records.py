"""`Record`, the base class of everything stored, and `Kind`, which says where each class is stored."""

from collections.abc import Callable, Mapping
from datetime import MAXYEAR, MINYEAR, UTC, datetime
from typing import TYPE_CHECKING, Any, ClassVar, cast

import msgspec

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MIND = "mind"
DEFAULT_MIND = "companion"


class MergeRules(msgspec.Struct, frozen=True, kw_only=True):
    """How sync, and the import of an export, merge what two homes did to one record.

    With no rule, a field takes the side that changed it, and a tuple is merged as a set. Where both changed a field,
    one value stands and the other goes to review, unless the field is hidden.
    """

    same: tuple[str, ...] = ()
    """Two records made apart that agree in these fields, in any case and not all empty, become one record."""
    single: bool = False
    """Whether a file holds at most one, so that any two are one thing."""
    together: tuple[tuple[str, ...], ...] = ()
    """Groups of fields that are all taken from one side. A clash goes to review if it is in a group's first field."""
    units: tuple[str, ...] = ()
    """Later fields of a group that say how to read its first, such as a currency. Their clashes go to review too."""
    rank: Callable[[Any, Any], Any] | None = None
    """Given one side and the record before both changes (or None), a sort key. The higher side's groups stand."""
    greatest: tuple[str, ...] = ()
    """Counts and times of which the greater stands."""
    automatic: tuple[str, ...] = ()
    """Fields that Muse sets by itself. They never go to review, nor does the change to a group that sets one."""
    keyed: Mapping[str, str] = {}
    """Tuples of structs, each with the attribute that identifies an item. Of two versions the fuller one stands."""


class Kind(msgspec.Struct, frozen=True, kw_only=True):
    """Where one kind of record lives and how it is named."""

    noun: str
    """The word for one of them in answers and search hits."""
    area: str
    """Its file: plans, feed, people, review, or mind (one file a mind)."""
    table: str
    prefix: str
    """Ids are `prefix-N`. Kinds with an empty prefix share one counter of plain numbers."""
    needs: Mapping[str, "type[Record]"] = {}
    """Fields that hold the id of a record in the same file, or a tuple of ids, which this one cannot outlive."""
    refers: tuple[str, ...] = ()
    """The other fields that may hold ids, at any depth. Sync and imports rewrite them when an id changes."""
    across_minds: bool = False
    """Whether its numbers are unique among all minds."""
    merge: MergeRules = MergeRules()
    unique_label: bool = False
    """Whether no two may have the same label, which an undo must respect too."""
    derived: tuple[str, ...] = ()
    """Fields that a service fills in for its callers. They are never stored."""
    computed: tuple[str, ...] = ()
    """Properties that public JSON includes after the fields. They are never stored."""
    hidden: tuple[str, ...] = ()
    """Bookkeeping fields: stored, but left out of public JSON."""
    unlisted: tuple[str, ...] = ()
    """Fields left out of the public JSON of a listing."""

    @property
    def counter(self) -> str:
        """The name of the counter that numbers them."""
        return self.prefix or "number"

    def id_of(self, number: int) -> str | int:
        """The id that record `number` has."""
        return f"{self.prefix}-{number}" if self.prefix else number


class Record(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """An immutable value with an id. The store sets these four fields.

    A field at its default is not written, so a default is part of the file format and never changes.
    """

    stored_as: ClassVar[Kind]

    id: str | int = ""
    created: datetime = EPOCH
    updated: datetime = EPOCH
    revision: int = 1

    if not TYPE_CHECKING:
        # A TinyDB query reads `document[name]`. A misspelt name raises AttributeError, instead of matching nothing.
        __getitem__ = object.__getattribute__

    @property
    def number(self) -> int:
        """The N of its id."""
        return int(key_of(self.id))

    @property
    def reference(self) -> str:
        """Its id as a person types it: `goal-1`, or `#7` for a note or a draft."""
        return str(self.id) if self.stored_as.prefix else f"#{self.id}"

    @property
    def label(self) -> str:
        """The words that name it in lists, history and search hits."""
        return ""

    def words(self) -> str:
        """What search should find it by, besides its label."""
        return ""

    def find_fault(self) -> str:
        """What makes no sense in a record that an editor or another program wrote; empty if nothing does."""
        for name in self.__struct_fields__:
            if isinstance(value := getattr(self, name), datetime):
                if value.tzinfo is None:
                    return f"its {name} time has no zone; write it like 2026-11-10T02:00:00Z"
                if not MINYEAR < value.year < MAXYEAR:
                    return f"its {name} time is in the year {value.year}"
        return ""


class DetailedRecord(Record, frozen=True, kw_only=True):
    """A record that can also keep what another program says of it, where Muse has no field for that."""

    details: dict[str, Any] | None = None

    def describe_details(self) -> list[tuple[str, str]]:
        """Each detail's name and its value as text."""
        return [(name.replace("_", " "), _format_detail(value)) for name, value in (self.details or {}).items()]


def _format_detail(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_format_detail(each)}" for key, each in cast("dict[str, Any]", value).items())
    return ", ".join(map(_format_detail, cast("list[Any]", value))) if isinstance(value, list) else str(value)


def key_of(record_id: str | int) -> str:
    """The TinyDB document id of a record: its number, as text."""
    return str(record_id).rpartition("-")[2]


def needed_ids(record: Record | None, field: str) -> tuple[str, ...]:
    """The ids that `record` holds in one of the fields that its kind `needs`."""
    value: str | tuple[str, ...] | None = getattr(record, field, None)
    return value if isinstance(value, tuple) else (value,) if value else ()
