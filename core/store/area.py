"""The TinyDB database of one area file."""

from collections.abc import Callable, Sequence
from typing import Any, cast

import tinydb

from .record_table import Computed, Lookups, RecordTable
from .records import Record
from .storage import AreaStorage

Kinds = Callable[[], Sequence[type[Record]]]
"""Lists every kind of record. Calling it imports every area, so everyday commands do not."""


class AreaDatabase(tinydb.TinyDB):
    """One area of a home, a backup or the spare folder, in memory. Only a commit writes it to the disk."""

    table_class = RecordTable

    def __init__(self, file: AreaStorage, kinds: Kinds) -> None:
        super().__init__(storage=lambda: file)  # pyright: ignore[reportUnknownMemberType]
        self.file = file
        self.computed_early: dict[type[Record], Computed] = {}
        """What is cached for tables that are not decoded yet."""
        self._kinds = kinds
        self._by_kind: dict[type[Record], RecordTable] = {}

    def __bool__(self) -> bool:
        return True

    def table(self, name: str, **kwargs: Any) -> RecordTable:
        """The table with this name. `table_of` is quicker where the kind is known."""
        for kind in self._kinds():
            if (kind.stored_as.area, kind.stored_as.table) == (self.file.area.partition("/")[0], name):
                return self.table_of(kind)
        raise AttributeError(f"{self.file.area} has no table {name}")  # TinyDB sends unknown attributes here too

    def table_of(self, kind: type[Record]) -> RecordTable:
        """The table that holds `kind`."""
        if kind not in self._by_kind:
            self.file.decode(kind)
            self._by_kind[kind] = cast(RecordTable, super().table(kind.stored_as.table))  # pyright: ignore[reportUnknownMemberType]
            self._by_kind[kind].computed = self.computed_early.pop(kind, {})
        return self._by_kind[kind]

    def copy(self) -> "AreaDatabase":
        """The same records for another thread, without the indexes."""
        self._flush()
        return AreaDatabase(self.file.copy(), self._kinds)

    def list_lookups(self) -> dict[type[Record], Lookups]:
        """The tables that are in use, and what each has indexed and cached."""
        return {kind: table.list_lookups() for kind, table in self._by_kind.items()}

    def encode(self) -> bytes:
        """The file's next content."""
        self._flush()
        return self.file.encode()

    def _flush(self) -> None:
        for table in self._by_kind.values():
            table.flush()
