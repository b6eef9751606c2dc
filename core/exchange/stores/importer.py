"""Merges another store's records into this one. Ids that clash are renumbered, and so are references to them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from ... import limits
from ...errors import MuseError, StoreError
from ...feed.records import Article, Dismissal
from ...people.names import is_written_alike
from ...people.records import MergeRedirect, Person
from ...people.tie_records import YearlyDate
from ...store import Record, Table
from ...store.records import needed_ids
from ...store.references import rewrite_references
from ..format import ImportJob
from ..json_values import as_object
from .matching import match_people, match_records
from .versions import FormerVersions, MergedVersion, describe_merge, has_same_values, merge_versions

_ID = re.compile(r"[a-z]+-\d+")
_NEW_BODY = "incoming"
"""Stands for the name of an article's text until the merge has taken that text."""
_TEXT_FIELDS = ("title", "text", "content", "name", "key")
_TITLE_FIELDS = ("title", "name")
_KEYED_KINDS = (Article, Dismissal)
_PLURALS = {"brief": "briefs"}


@dataclass
class IncomingArea:
    """One area's records from another store, with their ids there. Articles carry their `content`."""

    area: str
    records: list[Record] = field(default_factory=list[Record])
    counters: dict[str, int] = field(default_factory=dict[str, int])
    """The next number by id prefix; `number` for notes and drafts."""


def validate_record(record: Record) -> None:
    """Refuse a record that no command could have made. It reads nothing from the store."""
    for name in record.__struct_fields__:
        value = getattr(record, name)
        if isinstance(value, str) and len(value) > limits.TITLE_CHARS:
            most = limits.ARTICLE_BYTES if isinstance(record, _KEYED_KINDS) else limits.TEXT_CHARS
            if name in _TITLE_FIELDS or name in (*_TEXT_FIELDS, "description"):
                limits.check_text(value, name, most=limits.TITLE_CHARS if name in _TITLE_FIELDS else most)
    prefix, _, number = str(record.id).rpartition("-")
    if prefix != record.stored_as.prefix or not re.fullmatch(r"[1-9][0-9]{0,11}", number):
        raise MuseError(f"“{str(record.id)[:40]}” is no id of its kind.")
    if isinstance(record, Person):
        limits.check_title(record.name, "name")
    if isinstance(record, Person | YearlyDate) and (fault := record.find_fault()):
        raise MuseError(f"{fault}.")


def prepare_merge(
    job: ImportJob, incoming_areas: list[IncomingArea], *, lacks_fields: bool = False
) -> Callable[[], None]:
    """Return the function that merges `incoming_areas`. Article bodies can be written before the lock is taken.

    With `lacks_fields`, the records come from another program, and what they leave out is never cleared.
    """
    articles = (record for incoming in incoming_areas for record in incoming.records if isinstance(record, Article))
    with job.muse.store.reading():
        job.batch.bodies.extend(each.content for each in articles if not job.muse.feed.find_by_key(each.key))
    return partial(_merge, job, incoming_areas, lacks_fields)


def _merge(job: ImportJob, incoming_areas: list[IncomingArea], lacks_fields: bool) -> None:
    """Add what the store lacks, and merge the other store's changes into what it has."""
    importer = _StoreImporter(job, lacks_fields)
    planned = [step for incoming in incoming_areas for step in importer.plan(incoming)]
    for table, record, number, existing in planned:
        try:
            importer.write(table, record, number, existing)
        except MuseError as error:
            job.result.skip(f"{record.stored_as.noun} {record.id}", str(error))


_PlannedRecord = tuple[Table[Any], Record, int, Record | None]


class _StoreImporter:
    def __init__(self, job: ImportJob, lacks_fields: bool) -> None:
        self._lacks_fields = lacks_fields
        self._former = FormerVersions(job.muse.store)
        self._muse = job.muse
        self._store = job.muse.store
        self._tally = job.result
        self._ids: dict[str, dict[str, str]] = {"": {}}
        """New ids by old one: for each mind, and under the empty name for everything else."""
        self._used: dict[str, dict[str, int]] = {}
        """For each area that was in use, its counters before the import."""
        self._owners: set[tuple[str, str]] = set()
        """Records that others need and that were found, by area and id."""

    def plan(self, incoming: IncomingArea) -> list[_PlannedRecord]:
        """Give each record of an area its id here."""
        tables = sorted(self._store.tables(incoming.area), key=lambda table: _dependency_order(table.kind))
        ids = self._ids.setdefault(incoming.area.partition("/")[2], {})
        before = {_counter_name(table): table.first_unused_number() for table in tables}
        used = (
            any(map(len, tables))
            or self._store.peers.joined
            or (max(before.values()) > 1 and self._can_undo_restore(incoming.area))
        )
        first_free = before if used else dict.fromkeys(before, 1)
        if used:
            self._used[incoming.area] = before
        by_kind: dict[type[Record], list[Record]] = {table.kind: [] for table in tables}
        next_numbers = {name: max(number, incoming.counters.get(name, 1)) for name, number in before.items()}
        for record in incoming.records:
            by_kind[type(record)].append(record)
        numbers = {kind: [record.number for record in records] for kind, records in by_kind.items()}
        for table in tables:
            next_numbers[_counter_name(table)] = max(
                next_numbers[_counter_name(table)], max(numbers[table.kind], default=0) + 1
            )
        steps: list[_PlannedRecord] = []
        taken: set[tuple[str, int]] = set()
        for table in tables:
            records, name, kind = by_kind[table.kind], _counter_name(table), table.kind.stored_as
            if table.kind is MergeRedirect and used:
                # A redirect is stored under a person's old number, which may be someone else's here.
                ids |= {
                    f"person-{each.number}": ids.get(each.into, each.into)
                    for each in cast(list[MergeRedirect], records)
                }
                continue
            known = self._match(table, records) if len(table) else {}
            for record, number in zip(records, numbers[table.kind], strict=True):
                if existing := known.get(record.id):
                    number = existing.number
                elif used and isinstance(record, _KEYED_KINDS) and self._is_key_taken(record):
                    continue
                elif number < first_free[name] or (name, number) in taken or table.round_up_to_own(number) != number:
                    number = table.round_up_to_own(next_numbers[name])
                    next_numbers[name] = number + 1
                ids.setdefault(str(record.id), str(kind.id_of(number)))
                taken.add((name, number))
                steps.append((table, record, number, existing))
        if not used or any(existing is None for *_, existing in steps):
            for table in tables:
                table.reserve(next_numbers[_counter_name(table)])
        return steps

    def _match(self, table: Table[Any], records: list[Record]) -> dict[str | int, Record]:
        former = partial(self._former.list_for, table.area)
        if table.kind is Person:
            return match_people(self._muse.people.roster, cast(list[Person], records), former)
        return match_records(table.all(), [self._with_new_ids(each, table.area) for each in records], former)

    def _is_key_taken(self, record: Article | Dismissal) -> bool:
        holder = self._muse.feed.find_by_key(record.key)
        return holder is not None and not _was_deleted_since(holder, record)

    def _is_name_taken(self, person: Person, besides: Record | None = None) -> bool:
        holder = self._muse.people.roster.by_name(person.name)
        return holder is not None and holder != besides and is_written_alike(holder.name, person.name)

    def _can_undo_restore(self, area: str) -> bool:
        """Whether an undo could return a record to this empty area. An import that was undone does not count."""
        changes = (entry for entry in self._store.history.entries() if not entry.change.reverts)
        return any(edits.removed and edits.area == area for entry in changes for edits in entry.edits())

    def write(self, table: Table[Any], record: Record, number: int, existing: Record | None) -> None:
        """Store one planned record."""
        kind = record.stored_as
        plural = _PLURALS.get(kind.table) or kind.table.replace("_", " ")
        if self._used:
            record = self._with_new_ids(record, table.area, existing)
        for owner, needed in (
            (each, needed) for name, needed in kind.needs.items() for each in needed_ids(record, name)
        ):
            if (table.area, owner) not in self._owners:
                if not Table(self._store, needed, table.area).get(owner):
                    raise MuseError(f"its {needed.stored_as.noun}, {owner}, is missing.")
                self._owners.add((table.area, owner))
        if existing:
            if self._update(table, cast(Record, table.get(existing.id)), record):
                self._tally.update(plural)
            return
        if isinstance(record, _KEYED_KINDS) and (holder := self._muse.feed.find_by_key(record.key)):
            if not _was_deleted_since(holder, record):
                return
            self._store.table(Article).remove(cast(Article, holder))
            record = replace(record, article_id=holder.id)
        if isinstance(record, Article):
            record = replace(record, body=self._store.bodies.add(f"feed-{number}", record.content))
        elif isinstance(record, Person) and self._is_name_taken(record):
            raise MuseError(f"the name {record.name} is there twice.")
        table.add(record, number)
        self._tally.add(plural)

    def _update(self, table: Table[Any], ours: Record, theirs: Record) -> bool:
        """Merge their version into ours, report what gave way, and say whether anything changed."""
        theirs, text = replace(theirs, id=ours.id), ""
        if isinstance(ours, Article) and isinstance(theirs, Article):
            text = theirs.content
            theirs = replace(theirs, content="", body=ours.body if text in ("", self._read_body(ours)) else _NEW_BODY)
        if theirs == ours:
            return False
        merged = merge_versions(ours, theirs, self._former.list_for(table.area, ours), lacks_fields=self._lacks_fields)
        record = merged.record
        if isinstance(record, Person) and record.name != ours.label and self._is_name_taken(record, besides=ours):
            merged = MergedVersion(record := replace(record, name=ours.label), [*merged.declined, "name"])
        self._tally.remarks += describe_merge(ours, theirs, merged, self._store.clock)
        if has_same_values(record, ours):
            return False
        if isinstance(record, Article) and record.body == _NEW_BODY:
            record = replace(record, body=self._store.bodies.add(ours.reference, text))
        table.put(record)
        return True

    def _read_body(self, article: Article) -> str:
        try:
            return self._store.bodies.read(article.body)
        except StoreError:
            return ""

    def _with_new_ids(self, record: Record, area: str, existing: Record | None = None) -> Record:
        """`record` with its references in this store's ids. One to a record that the file lacks lands on no other."""
        mind = area.partition("/")[2] or getattr(record, "mind", "")

        def find_new_id(named_area: str, old: str) -> str | None:
            return self._ids.get(named_area.partition("/")[2] or mind, {}).get(old) or self._ids[""].get(old)

        dangling = {
            name: getattr(existing, name) if existing else _field_default(record, name)
            for name in (*record.stored_as.needs, *record.stored_as.refers)
            if self._would_collide(value := getattr(record, name)) and not find_new_id("", value)
        }
        return replace(rewrite_references(record, find_new_id), **dangling)

    def _would_collide(self, reference: object) -> bool:
        """Whether a reference to a record that the file lacks would land on one of this store's."""
        if not isinstance(reference, str) or not _ID.fullmatch(reference):
            return False
        prefix, _, number = reference.rpartition("-")
        return any(int(number[:18]) < counters.get(prefix, 0) for counters in self._used.values())


def _was_deleted_since(ours: Article | Dismissal, theirs: Article | Dismissal) -> bool:
    """Whether the other store deleted this very article after its last change here."""
    if not (isinstance(ours, Article) and isinstance(theirs, Dismissal)):
        return False
    return theirs.added == ours.created and theirs.updated > ours.updated


def _dependency_order(kind: type[Record]) -> tuple[int, bool]:
    """Records come after those that they need, or by which they are recognised."""
    stored_as = kind.stored_as
    depth = max((_dependency_order(needed)[0] + 1 for needed in stored_as.needs.values()), default=0)
    return depth, not set(stored_as.refers).isdisjoint(stored_as.merge.same)


def _counter_name(table: Table[Any]) -> str:
    return table.kind.stored_as.prefix or "number"


def _field_default(record: Record, name: str) -> Any:
    default = next(each.default for each in msgspec.structs.fields(record) if each.name == name)
    return "missing-0" if default is msgspec.NODEFAULT else default


def parse_counters(value: object) -> dict[str, int]:
    """The usable counters in a file's table of them."""
    given = as_object(value)
    return {name: number for name, number in given.items() if isinstance(number, int) and 0 < number < 10**12}
