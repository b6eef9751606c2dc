"""Finding, showing, editing and forgetting a record of any kind, by the `KindSpec` that its kind declares."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from ..errors import MuseError, NotFoundError, Remedy, StoreError, UsageError
from ..plans.records import identity_stamp
from ..review.records import Proposal
from ..services import Services
from ..store import DetailedRecord, Record, Selection, Table
from ..store.lookup import look_up
from ..store.records import MIND, key_of
from ..text.strings import fold, one_line
from ..views.page import Fields, Page
from .spec import spec_for

# Where a bare number or a piece of a title is looked for. Every other kind needs its id.
_BY_TITLE = ("goal", "todo", "topic", "idea", "feed", "reminder")


def table_for(muse: Services, kind: type[Record]) -> Table[Any]:
    """The table of `kind`, in the chosen mind where it is a mind's."""
    return muse.store.table(kind, muse.mind_name if kind.stored_as.area == MIND else "")


def _tables(muse: Services, prefixes: Sequence[str]) -> list[Table[Any]]:
    return [table_for(muse, kind) for kind in muse.store.kinds() if kind.stored_as.prefix in prefixes]


def _tables_of_id(muse: Services, wanted: str) -> list[Table[Any]]:
    """The tables that `wanted` is an exact id in: `goal-1`, or `#7` for a note or a draft."""
    prefix, _, digits = wanted.removeprefix("#").rpartition("-")
    is_id = digits.isascii() and digits.isdecimal() and (prefix or wanted.startswith("#"))
    return _tables(muse, (prefix,)) if is_id else []


def find_record(muse: Services, reference: Record | str | int, prefer: Callable[[Any], bool] | None = None) -> Record:
    """The record of any kind that `reference` names."""
    if isinstance(reference, Record):
        return look_up([table_for(muse, type(reference))], reference.id)
    wanted = fold(str(reference))
    if tables := _tables_of_id(muse, wanted):
        return look_up(tables, wanted)
    if wanted.isdecimal():  # it may as well be the whole id of a note or a draft
        with suppress(NotFoundError):
            return look_up(_tables(muse, (*_BY_TITLE, "")), f"#{wanted}", prefer)
    with suppress(NotFoundError):
        return look_up(_tables(muse, _BY_TITLE), wanted, prefer)
    if not wanted.isdecimal():
        with suppress(NotFoundError):
            return muse.people.get(str(reference))
    raise NotFoundError(f"No record fits “{one_line(str(reference), 60)}”.", Remedy("search WORDS", "finds ids"))


def with_derived(muse: Services, record: Record) -> Record:
    """`record` with its derived fields filled in."""
    spec = spec_for(type(record))
    return spec.with_derived(muse, record) if spec and spec.with_derived else record


def describe(muse: Services, record: Record) -> Page:
    """The page of `record`; for a kind that declares none, its public fields."""
    with muse.store.reading():
        if spec := spec_for(type(record)):
            page = spec.page(muse, record)
            if isinstance(record, DetailedRecord) and record.details:
                return Page(page.title, [*page.blocks, Fields(record.describe_details())], page.subtitle)
            return page
    values = muse.to_json(record).items()
    return Page(record.label, [Fields([(name.replace("_", " "), str(value)) for name, value in values if value])])


def edit(muse: Services, reference: Record | str | int, changes: dict[str, list[str]]) -> Record:
    """Change the named fields of any record, as one change."""
    with muse.store.change("edit"):
        record = find_record(muse, reference)
        spec = spec_for(type(record))
        if spec is None or spec.edit is None:
            raise MuseError(f"{record.id} cannot be edited.", Remedy("forget", "removes it", arguments=str(record.id)))
        if unknown := [name for name in changes if name not in spec.editable]:
            flags = ", ".join(f"--{name.replace('_', '-')}" for name in spec.editable)
            raise UsageError(f"There is no --{unknown[0]} to edit in {record.id}. Use {flags}.")
        return with_derived(muse, spec.edit(muse, record, changes))


def forget(muse: Services, reference: Record | str | int) -> Record:
    """Remove any record, as one change, and return it as it was."""
    with muse.store.change("forget"):
        record = complete = find_record(muse, reference)
        with suppress(StoreError):  # an article whose body is lost can still be forgotten
            complete = with_derived(muse, record)
        spec = spec_for(type(record))
        if spec and spec.forget:
            spec.forget(muse, record)
        else:
            table_for(muse, type(record)).remove(record)
        return complete


def purge(muse: Services, reference: Record | str | int) -> tuple[Record, list[str]]:
    """Remove a record, forgotten already or not, from everywhere. Return it, and the copies that were out of reach."""
    from ..store import purge as store_purge
    from ..store.stray_files import list_stray_files

    with muse.store.session.lock():
        record = find_exact(muse, reference)
        spec, table = spec_for(type(record)), table_for(muse, type(record))
        muse.store.session.stop_if_deferred([table.area])  # what follows reads every backup
        selections = [table.select(lambda other: other.id == record.id)]
        selections += spec.dependents(muse, record) if spec and spec.dependents else []
        selections += _select_refiled_from(muse, record, selections)
        selections.append(_select_proposals_about(muse, record, selections))
        amendments = spec.amendments(muse, record) if spec and spec.amendments else ()
        unreadable = store_purge.purge(muse.store, selections, amendments).unreadable
        return record, [*unreadable, *map(str, list_stray_files(muse.store, muse.mind_names))]


def find_exact(muse: Services, reference: Record | str | int) -> Record:
    """The record with this exact id or name, from the store or else from its history and backups."""
    from ..store.purge import find_former_records

    if isinstance(reference, Record):
        return reference
    wanted = fold(str(reference))
    if wanted.isdecimal() and not any(table.get(int(wanted[:18])) for table in _tables(muse, _BY_TITLE)):
        wanted = f"#{wanted}"  # a note's or a draft's id, where it can mean nothing else
    by_id = _tables_of_id(muse, wanted)

    def matches(record: Record) -> bool:
        return key_of(record.id) == key_of(wanted.removeprefix("#")) if by_id else fold(record.label) == wanted

    tables = by_id or _tables(muse, ("person",))
    found = {record.id: record for table in tables for record in table.all() if matches(record)}
    found = found or {
        record.id: record for table in tables for record in find_former_records(muse.store, table.select(matches))
    }
    if len(found) > 1:
        raise MuseError(f"Several had that name. Purge one by its id: {', '.join(map(str, found))}.")
    if found:
        return found.popitem()[1]
    raise NotFoundError(
        f"--purge takes an exact id, such as goal-1 or #7, or a whole name. “{one_line(str(reference), 60)}” is none."
    )


def _select_refiled_from(muse: Services, record: Record, selections: Sequence[Selection]) -> list[Selection]:
    """What the purged records were before `refile`: history and backups hold the same words there."""
    from ..store.purge import find_former_records

    refilable = [each for each in selections if "refiled_from" in each.table.kind.__struct_fields__]
    purged = [record, *(each for table, test in refilable for each in table.all() if test(each))]
    purged += [former for each in refilable for former in find_former_records(muse.store, each)]
    stamps = {stamp for each in purged for stamp in getattr(each, "refiled_from", ())}
    prefixes = {stamp.split()[0].rpartition("-")[0] for stamp in stamps}
    return [table.select(lambda each: identity_stamp(each) in stamps) for table in _tables(muse, list(prefixes))]


def _select_proposals_about(muse: Services, record: Record, selections: Sequence[Selection]) -> Selection:
    """The proposals that quote a purged record. A mind's ids match only that mind's proposals."""
    purged = {(table.area, str(each.id)) for table, test in selections for each in table.all() if test(each)}
    purged.add((table_for(muse, type(record)).area, str(record.id)))
    common = {record_id for area, record_id in purged if not area.startswith(MIND)}
    return muse.store.table(Proposal).select(
        lambda proposal: any(
            about in common or (f"{MIND}/{proposal.mind}", about) in purged or tuple(about.rsplit("/", 1)) in purged
            for about in (*proposal.about, *proposal.made)
        )
    )
