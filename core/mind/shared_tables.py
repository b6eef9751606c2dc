"""Tasks and letters: kinds that several minds can see, with ids that are unique across all minds."""

from collections.abc import Iterator, Sequence
from typing import Generic

from ..errors import AmbiguousError, MuseError, NotFoundError, Remedy, StoreError
from ..store import Store, Table
from ..store.lookup import format_candidate
from ..store.storage import list_areas
from ..store.table import R
from ..text.strings import fold, one_line


def minds_on_disk(store: Store) -> list[str]:
    """The minds that have a file, whether the settings list them or not."""
    return [area.removeprefix("mind/") for area in list_areas(store.home) if area.startswith("mind/")]


class SharedTable(Generic[R]):
    """One kind of record in every mind. Another mind's damaged file is skipped, so that this one keeps working."""

    def __init__(self, store: Store, kind: type[R], mind: str, all_names: Sequence[str]) -> None:
        self._store = store
        self._kind = kind
        self._mind = mind
        self._all_names = all_names

    def table(self, mind: str) -> Table[R]:
        """The table in one mind's file."""
        return self._store.table(self._kind, mind)

    def all(self) -> list[R]:
        """The records of every listed mind, this one's first. Callers filter out what this mind may not see."""
        return [record for table in self._readable(self._all_names) for record in table.all()]

    def add(self, record: R, mind: str) -> R:
        """Store `record` in `mind`, under a number that no mind has used."""
        tables = self._readable([*self._all_names, *minds_on_disk(self._store)])
        return self.table(mind).add(record, max(table.next_number() for table in tables))

    def parse_mind_name(self, name: str, *others: str) -> str:
        """The mind that `name` spells, or one of `others`."""
        for known in (*self._all_names, *others):
            if fold(known) == fold(name):
                return known
        raise MuseError(
            f"There is no mind “{one_line(name, 60)}”. Use one of: {', '.join((*self._all_names, *others))}."
        )

    def find(self, records: Sequence[R], reference: str | int) -> R:
        """The one of `records` with this id, number or piece of a label. Errors reveal no other record."""
        wanted, stored_as = fold(str(reference)).removeprefix("#"), self._kind.stored_as
        if wanted.removeprefix(f"{stored_as.prefix}-").isdecimal():
            found = [record for record in records if wanted in (record.id, str(record.number))][:1]
        else:
            found = [record for record in records if wanted and wanted in fold(record.label)]
            found = [record for record in found if fold(record.label) == wanted] or found
        if len(found) > 1:
            raise AmbiguousError(
                f"Several fit “{one_line(wanted, 60)}”. Use one of these ids:", list(map(format_candidate, found))
            )
        if not found:
            raise NotFoundError(
                f"No {stored_as.noun} fits “{one_line(wanted, 60)}”.", Remedy(f"mind {stored_as.table}", "lists them")
            )
        return found[0]

    def _readable(self, minds: Sequence[str]) -> Iterator[Table[R]]:
        for mind in dict.fromkeys((self._mind, *minds)):
            try:
                (table := self.table(mind)).all()
            except StoreError:
                if mind == self._mind:
                    raise
            else:
                yield table
