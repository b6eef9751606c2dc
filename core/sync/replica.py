"""A folder's areas as one collection of records by place: the home, or the copy of what was last synced."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..store import Record, Store
from ..store.area import AreaDatabase
from ..store.records import MIND
from ..store.storage import list_areas


class Place(NamedTuple):
    """Where one record is, on every machine."""

    area: str
    kind: type[Record]
    number: int

    @property
    def name(self) -> str:
        """Such as `plans/goals/21`."""
        return f"{self.area}/{self.kind.stored_as.table}/{self.number}"

    @property
    def id(self) -> str | int:
        """The record's id."""
        return self.kind.stored_as.id_of(self.number)

    @property
    def mind(self) -> str:
        """The record's mind, if it has one."""
        return self.area.partition(f"{MIND}/")[2]


class Replica:
    """Areas are read when first asked for, and changed in memory only."""

    def __init__(self, store: Store, folder: Path) -> None:
        self.folder = folder
        self.changed: set[str] = set()
        self._store = store
        self._areas: dict[str, AreaDatabase] = {}
        self._kinds = {(kind.stored_as.area, kind.stored_as.table): kind for kind in store.kinds()}

    def area(self, name: str) -> AreaDatabase:
        """One area; empty if it has no file."""
        if name not in self._areas:
            self._areas[name] = self._store.open_area(self.folder, name)
        return self._areas[name]

    def list_areas(self) -> list[str]:
        """The areas that have a file, or will have."""
        return sorted({*list_areas(self.folder), *self.changed})

    def find_place(self, name: str) -> Place | None:
        """The place with this name; None if this Muse has no such table."""
        area, table, number = name.rsplit("/", 2)
        kind = self._kinds.get((area.partition("/")[0], table))
        return kind and Place(area, kind, int(number))

    def get(self, place: Place) -> Record | None:
        """The record at `place`."""
        return self.area(place.area).table_of(place.kind).get(doc_id=place.number)

    def put(self, place: Place, record: Record | None) -> None:
        """Write or, with None, remove the record at `place`."""
        if record != self.get(place):
            self.area(place.area).table_of(place.kind).stage(str(place.number), record)
            self.changed.add(place.area)

    def read_counter(self, area: str, name: str) -> int:
        """The least number that the counter has not given out."""
        return self.area(area).file.counters.get(name, 1)

    def raise_counter(self, area: str, name: str, value: int) -> None:
        """Move a counter up to `value`; never down."""
        if value > self.read_counter(area, name):
            self.area(area).file.counters[name] = value
            self.changed.add(area)

    def list_records(self, areas: Iterable[str]) -> Iterator[tuple[Place, Record]]:
        """Every record of these areas."""
        for area in areas:
            for table in self._store.tables(area):
                for record in self.area(area).table_of(table.kind).list_records():
                    yield Place(area, table.kind, record.number), record

    def diff(self, base: "Replica", areas: Iterable[str]) -> dict[Place, Record | None]:
        """The records of these areas that differ from `base`, with None for one that is gone."""
        changes: dict[Place, Record | None] = {}
        for area in areas:
            for kind in (table.kind for table in self._store.tables(area)):
                before = {record.id: record for record in base.area(area).table_of(kind).list_records()}
                for record in self.area(area).table_of(kind).list_records():
                    if before.pop(record.id, None) != record:
                        changes[Place(area, kind, record.number)] = record
                changes |= {Place(area, kind, record.number): None for record in before.values()}
        return changes
