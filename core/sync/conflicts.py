"""The proposals that keep what a merge could not, and what accepting one does."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import asdict, replace
from tinydb import where

from .. import limits
from ..errors import MuseError, NotFoundError
from ..feed.records import Article, Dismissal
from ..review.records import CONFLICT, Proposal
from ..store import Record, Store, Table
from ..store.files import new_token
from ..store.merging import Values, identify, merge_record
from ..store.records import key_of, needed_ids
from ..text.strings import one_line
from .references import IdChanges
from .replica import Place

ReadBody = Callable[[str], str]


def _propose(place: Place, record: Record, title: str, why: str, **details: Any) -> Proposal:
    needed = (each for name in record.stored_as.needs for each in needed_ids(record, name))
    subject = getattr(record, "entity", "")  # so that purging a person reaches what is quoted from a memory of them
    about = tuple(filter(None, (str(place.id), *needed, subject)))
    return Proposal(
        kind=CONFLICT, title=title, why=why, about=about, mind=place.mind, fingerprint=new_token(), **details
    )


def _format_value(value: object, units: Values | None = None) -> str:
    plain = msgspec.to_builtins(value)
    suffix = "".join(f" ({name if unit is True else unit})" for name, unit in (units or {}).items() if unit)
    return "nothing" if plain in (None, "") else f"“{one_line(str(plain), 80)}”{suffix}"


def propose_other_value(place: Place, record: Record, lost: Values, read_body: ReadBody) -> Proposal:
    """Offer the values that lost to those of `record`."""
    name, value = next(iter(lost.items()))
    standing = getattr(record, name)
    arguments: Values = {"record": f"{place.area}/{place.id}", "table": place.kind.stored_as.table}
    values: Values = msgspec.to_builtins(lost)
    if isinstance(record, Article) and name == "body":
        name, value, standing, values = "content", read_body(value), read_body(standing), {}
    if isinstance(value, str):
        values.pop(name, None)
        arguments |= {"field": name, "text": value}
    units = {each: lost[each] for each in record.stored_as.merge.units if each in lost}
    standing_units = {each: getattr(record, each) for each in units}
    what = name.removesuffix("_id").replace("_", " ")
    return _propose(
        place,
        record,
        f"Change the {what} of {record.reference} to {_format_value(value, units)}",
        f"Two machines changed it while apart. It is {_format_value(standing, standing_units)} now.",
        action="use_other_value",
        arguments=arguments | {"values": values},
        editable="text" if "text" in arguments else "",
    )


def propose_return(place: Place, record: Record, needed: Sequence[Record], read_body: ReadBody) -> Proposal:
    """Offer to bring back a record that was changed while it, or one of the records that it `needed`, was forgotten."""
    if isinstance(record, Article):
        record = replace(record, content=read_body(record.body), body="")
    stored = [{"table": each.stored_as.table, "fields": msgspec.to_builtins(each)} for each in (*needed, record)]
    forgotten = " and ".join(one_line(each.label, 60) or each.reference for each in needed) or "it"
    words = "\n".join(filter(None, (record.label, record.words())))
    return _propose(
        place,
        record,
        f"Bring back the {record.stored_as.noun} {_format_value(record.label or record.reference)}",
        f"One machine wrote this while another forgot {forgotten}.\n{words}".strip(),
        action="bring_back",
        arguments={"area": place.area, "records": stored},
    )


def _find_table(store: Store, area: str, name: str) -> Table[Any]:
    for table in store.tables(area):
        if table.kind.stored_as.table == name:
            return store.table(table.kind, area.partition("/")[2])  # which checks the name of a mind
    raise MuseError(f"This Muse has no table “{one_line(name, 60)}”.")


def _convert(fields: Mapping[str, Any], kind: type[Record]) -> Record:
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise MuseError(f"Its values do not fit a {kind.stored_as.noun} ({error}).") from None


def _find_duplicate(table: Table[Any], record: Record) -> Record | None:
    key = identify(record)
    return None if key is None else next((e for e in table.all() if e.id != record.id and identify(e) == key), None)


def _refuse_missing_parents(store: Store, area: str, record: Record) -> None:
    for name, kind in record.stored_as.needs.items():
        for needed in needed_ids(record, name):
            if not _find_table(store, area, kind.stored_as.table).get(needed):
                raise NotFoundError(f"It needs {needed}, which was forgotten since.")


def use_other_value(store: Store, record: str, table_name: str, values: Values, field: str, text: str) -> None:
    """Write the values that lost into the record named `area/id`."""
    area, _, record_id = record.rpartition("/")
    table = _find_table(store, area, table_name)
    current = table.get(int(record_id) if record_id.isdecimal() else record_id)
    if current is None:
        raise NotFoundError(f"{one_line(record_id, 60)} was forgotten since.")
    if isinstance(current, Article) and field == "content":
        limits.check_text(text, "content", most=limits.ARTICLE_BYTES)
        table.update(current, body=store.bodies.add(current.id, text))
        return
    values = values | ({field: limits.check_text(text, field, required=False)} if field else {})
    changed = _convert(msgspec.to_builtins(current) | values, table.kind)
    if current.label and not changed.label:
        raise MuseError(f"The {field} is empty. Give some words.")
    if identify(changed) != identify(current) and (duplicate := _find_duplicate(table, changed)):
        raise MuseError(f"There is another {one_line(duplicate.label, 60)} now ({duplicate.id}).")
    _refuse_missing_parents(store, area, changed)
    table.update(current, **{name: getattr(changed, name) for name in values if name in changed.__struct_fields__})


def _merge_into(store: Store, table: Table[Any], existing: Record, record: Record) -> None:
    """Give a record that is there again what `record` adds. Where their values differ, a new proposal offers them."""
    if isinstance(record, Article):
        raise MuseError(f"{existing.reference} is there again. Copy what you need from this proposal.")
    merged, lost = merge_record(None, replace(record, id=""), existing)
    _refuse_missing_parents(store, table.area, merged)
    table.update(
        existing, **{name: value for name, value in asdict(merged).items() if name not in Record.__struct_fields__}
    )
    for values in lost:
        place = Place(table.area, table.kind, existing.number)
        store.table(Proposal).add(propose_other_value(place, merged, values, store.bodies.read))


def bring_back(store: Store, area: str, records: Sequence[Mapping[str, Any]]) -> None:
    """Add the last of `records` again under its id, after those before it that are still missing."""
    changes = IdChanges()
    for stored in records:
        table = _find_table(store, area, stored["table"])
        record = changes.rewrite(area, _convert(stored["fields"], table.kind))
        place = Place(area, table.kind, int(key_of(record.id)))
        if existing := table.get(place.number) or _find_duplicate(table, record):
            if stored is records[-1]:
                _merge_into(store, table, existing, record)
            changes.add(place, place._replace(number=existing.number))
            continue
        if isinstance(record, Article):
            record = replace(record, body=store.bodies.add(record.id, record.content), kept=True)
            dismissals = store.table(Dismissal)
            for dismissal in dismissals.search(where("key") == record.key):
                dismissals.remove(dismissal)
        _refuse_missing_parents(store, area, record)
        table.add(replace(record, revision=record.revision + 1), place.number)
