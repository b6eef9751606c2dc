"""The typed table that services use: queries, and writes that set ids, times and revisions."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from datetime import UTC, datetime
from functools import cache
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

import msgspec
from tinydb.queries import QueryLike

from ..clock import Clock
from ..errors import MuseError, NotFoundError, Remedy
from .peers import Peers, round_up_to_seat
from .record_table import RecordTable
from .records import EPOCH, Record, key_of
from .session import Session

R = TypeVar("R", bound=Record)
K = TypeVar("K", bound=Hashable)
T = TypeVar("T")


class _Store(Protocol):
    session: Session
    clock: Clock
    peers: Peers


class Selection(NamedTuple):
    """The records of a table that pass a test: now, in history or in a backup."""

    table: "Table[Any]"
    test: Callable[[Any], bool]


class Amendment(NamedTuple):
    """How a purge rewrites the records of a table that stay, such as a note that the purged person shared."""

    table: "Table[Any]"
    amend: Callable[[Any], Any]


class Table(Generic[R]):
    """Reads see the newest commit and this thread's open transaction. Writes need `store.change`."""

    def __init__(self, store: _Store, kind: type[R], area: str) -> None:
        self._store = store
        self.kind = kind
        self.area = area

    @property
    def _table(self) -> RecordTable:
        return self._store.session.area(self.area).table_of(self.kind)

    def __len__(self) -> int:
        return len(self._table)

    def get(self, record_id: str | int) -> R | None:
        """The record with exactly this id or number."""
        record: R | None = self._table.get(doc_id=key_of(record_id))
        return record if record and (isinstance(record_id, int) or str(record.id) == record_id) else None

    def all(self) -> Collection[R]:
        """Every record, by number. It is safe to write while going through them."""
        return cast("Collection[R]", self._table.list_records())

    def search(self, query: QueryLike) -> list[R]:
        """The records that match a TinyDB query, such as `where("status") == "open"`, by number.

        A query sees typed values, defaults and properties. TinyDB caches the answer until the next write, so a
        function given to `.test()` must depend only on its arguments.
        """
        return self._table.search(query)

    def first(self, query: QueryLike) -> R | None:
        """The lowest-numbered record that matches a TinyDB query."""
        return self._table.get(query)

    def count(self, query: QueryLike) -> int:
        """How many records match a TinyDB query."""
        return self._table.count(query)

    def index(self, keys_of: Callable[[R], Iterable[K]]) -> Mapping[K, Mapping[str | int, R]]:
        """A live index: key, then id, to record. `keys_of` names the index, so pass a module-level function.

        Use `search` for a single lookup. An index is for a lookup that is repeated for each imported or listed record,
        or at each keystroke: `benchmarks/tables.py` measures both ways.
        """
        return cast("Mapping[K, Mapping[str | int, R]]", self._table.index(keys_of))

    def lookup(self, keys_of: Callable[[R], Iterable[K]], key: K) -> list[R]:
        """The records that `index(keys_of)` holds under `key`."""
        return list(self.index(keys_of).get(key, {}).values())

    def cached(self, compute: Callable[[Collection[R]], T]) -> T:
        """`compute(all())`, remembered until the table changes. Pass a module-level function."""
        return self._table.cached(compute)

    def cached_from_json(self, compute: Callable[[Collection[R]], T], shortcut: Callable[[memoryview, str], T]) -> T:
        """`cached(compute)`. Until the table is decoded, `shortcut` gives it from the JSON and the file's stamp."""
        area = self._store.session.area(self.area)
        if (text := area.file.get_undecoded(self.kind)) is None:
            return self.cached(compute)
        computed = area.computed_early.setdefault(self.kind, {})
        if compute not in computed:
            computed[compute] = shortcut(text, area.file.stamp)
        return computed[compute]

    def select(self, test: Callable[[R], bool]) -> Selection:
        """Select records for a purge."""
        return Selection(self, test)

    def next_number(self) -> int:
        """The number that the next record gets. Numbers are never used twice."""
        return self.round_up_to_own(self.first_unused_number())

    def first_unused_number(self) -> int:
        """The number above all that are known to have been given out, on any machine."""
        number = self._store.session.area(self.area).file.counters.get(self.kind.stored_as.counter, 1)
        while self._table.get(doc_id=number):  # only in a file that was edited by hand
            number += 1
        return number

    def round_up_to_own(self, number: int) -> int:
        """The first number from `number` on that this machine may give out: with sync, one that ends in its seat."""
        transaction = self._store.session.transaction
        seat = (transaction and transaction.seat) or (self._store.peers.read_seat(),)
        if transaction:
            transaction.seat = seat
        return round_up_to_seat(number, *seat)

    def reserve(self, next_number: int) -> None:
        """Make sure that no later record gets a number below `next_number`."""
        self._store.session.raise_counter(self.area, self.kind.stored_as.counter, next_number)

    def add(self, record: R, number: int | None = None) -> R:
        """Store a new record under the next id, or under a free `number`. Times that it brings are kept."""
        if number is None:
            number = self.next_number()
        elif not 0 < number < 2**53 or self._table.get(doc_id=number):
            raise MuseError(f"{self.kind.stored_as.id_of(number)} is taken or is no id. Choose another number.")
        created = self._store.clock.utc() if record.created == EPOCH else record.created
        updated = created if record.updated == EPOCH else record.updated
        record = _to_storable(record, {"id": self.kind.stored_as.id_of(number), "created": created, "updated": updated})
        self.reserve(number + 1)
        self._store.session.write(self.area, self.kind, str(number), record)
        return record

    def update(self, record: R, /, **changes: Any) -> R:
        """Change fields of the stored `record` and raise its revision, unless they have those values already."""
        current = self.get(record.id)
        if current is None:
            raise NotFoundError(f"{record.id} is gone: it was forgotten meanwhile.", Remedy("history", "shows by whom"))
        if all(getattr(current, name) == value for name, value in changes.items()):
            return current
        changed = _to_storable(
            current, changes | {"revision": current.revision + 1, "updated": self._store.clock.utc()}
        )
        self._store.session.write(self.area, self.kind, key_of(record.id), changed)
        return changed

    def put(self, record: R) -> None:
        """Store a version of a record that was made elsewhere, with its own revision and times."""
        self._store.session.write(self.area, self.kind, key_of(record.id), _to_storable(record, {}))

    def remove(self, record: R) -> None:
        """Delete `record`."""
        self._store.session.write(self.area, self.kind, key_of(record.id), None)


def _to_storable(record: R, changes: dict[str, Any]) -> R:
    """`record` with `changes`, as it will read back. One that would not read back must never reach the file."""
    decoder, instants, blanks = _inspect_kind(type(record))
    try:
        changes |= blanks
        for name in instants:
            value = changes.get(name, getattr(record, name))
            if isinstance(value, datetime) and value.tzinfo is not UTC:
                changes[name] = value.astimezone(UTC)
        return cast(R, decoder.decode(msgspec.json.encode(msgspec.structs.replace(record, **changes))))
    except (msgspec.ValidationError, UnicodeEncodeError, OverflowError) as error:
        raise MuseError(f"This {record.stored_as.noun} cannot be stored: {error}. Correct that value.") from None


@cache
def _inspect_kind(kind: type[Record]) -> tuple[msgspec.json.Decoder[Any], list[str], dict[str, Any]]:
    fields = msgspec.structs.fields(kind)
    instants = [field.name for field in fields if field.type in (datetime, datetime | None)]
    blanks = {field.name: field.default for field in fields if field.name in kind.stored_as.derived}
    return msgspec.json.Decoder(kind), instants, blanks
