"""Finding the records that can be read but make no sense, as after an edit by hand."""

from collections.abc import Iterator
from typing import Any

from ..store import Record, Store, Table
from ..store.records import needed_ids
from ..text.strings import fold_case


def find_record_faults(store: Store, area: str) -> Iterator[str]:
    """One phrase for each fault in an area, which names the record."""
    tables = {table.kind: table for table in store.tables(area)}
    for table in tables.values():
        yield from (f"{_name(record)}: {fault}" for record in table.all() if (fault := record.find_fault()))
        for field, kind in table.kind.stored_as.needs.items():
            ids = {record.id for record in tables[kind].all()}
            for record in table.all():
                gone = (needed for needed in needed_ids(record, field) if needed not in ids)
                yield from (f"{_name(record)} needs {needed}, which is gone" for needed in gone)
        if table.kind.stored_as.unique_label:
            yield from _find_shared_labels(table)
        if area == "feed" and "body" in table.kind.__struct_fields__:
            bodies = store.bodies.names()
            yield from (f"the text of {each.id} is missing" for each in table.all() if each.body not in bodies)


def _find_shared_labels(table: Table[Any]) -> Iterator[str]:
    holders: dict[str, Record] = {}
    for record in table.all():
        if (first := holders.setdefault(fold_case(record.label), record)) is not record:
            yield f"{_name(record)} has the same name as {first.id}"


def _name(record: Record) -> str:
    return f"{record.stored_as.noun} {record.id}"
