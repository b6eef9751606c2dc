"""Projects and agents: named records that are created, read and updated in the same way."""

from typing import Any, Generic, TypeVar

from ... import limits
from ...errors import MuseError
from ...store import Store
from ...store.lookup import check_revision, find
from ...text.strings import fold
from ..list_fields import parse_line_list
from .records import LIFECYCLES, Agent, Project

D = TypeVar("D", Project, Agent)


class NamedRecords(Generic[D]):
    """One mind's projects, or its agents. No two have the same name."""

    def __init__(self, store: Store, mind: str, kind: type[D]) -> None:
        self._store = store
        self._kind: type[D] = kind
        self.table = store.table(kind, mind)

    def get(self, reference: str | int) -> D:
        """One, by its id, its number or a piece of its name."""
        return find(self.table, reference, listing=f"mind {self._kind.stored_as.table}")

    def create(self, name: str, **fields: Any) -> D:
        """Keep a new one."""
        with self._store.change(self._kind.stored_as.noun):
            return self.table.add(self._kind(**self._validate_fields(fields | {"name": name})))

    def update(self, reference: str | int, *, expected_revision: int | None = None, **fields: Any) -> D:
        """Replace the fields that are not None."""
        with self._store.change("edit"):
            record = self.get(reference)
            check_revision(record, expected_revision)
            return self.table.update(record, **self._validate_fields(fields, record.id))

    def _validate_fields(self, fields: dict[str, Any], own_id: str = "") -> dict[str, Any]:
        given = {name: value for name, value in fields.items() if value is not None}
        for name, value in given.items():
            if name in ("name", "delegation_mode"):
                given[name] = limits.check_title(value, name.replace("_", " "))
            elif name == "lifecycle_status":
                given[name] = limits.check_choice(value, "lifecycle status", LIFECYCLES)
            elif name in ("summary", "description"):
                given[name] = limits.check_text(value, name, required=False)
            else:
                given[name] = parse_line_list(value, name)
        for other in self.table.all():
            if other.id != own_id and fold(other.name) == fold(given.get("name", "")):
                raise MuseError(f"{other.id} has that name already. Update it, or choose another name.")
        return given
