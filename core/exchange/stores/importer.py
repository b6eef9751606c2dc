"""Merges another store's records into this one. Ids that clash are renumbered, and so are references to them."""

import re
from collections import ChainMap
from collections.abc import Callable, Mapping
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
from ...text.strings import fold
from ..format import ImportJob
from ..json_values import as_object
from .matching import match_people, match_records

_ID = re.compile(r"[a-z]+-\d+")
_BOOKKEEPING = ("id", "created", "updated", "revision", "body")
_TEXT_FIELDS = ("title", "text", "content", "name", "key")
_TITLE_FIELDS = ("title", "name")
_OUTCOME_FIELDS = ("closed", "delivered", "resolution", "resolved")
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
        try:
            _ = record.born
        except ValueError:
            raise MuseError(f"“{(record.birthday or '')[:40]}” is no birthday.") from None
    if isinstance(record, YearlyDate) and not (re.fullmatch(r"(-|\d{4})-\d\d-\d\d", record.on) and record.day.exists):
        raise MuseError(f"“{record.on[:40]}” is no day of the year.")


def prepare_merge(job: ImportJob, incoming_areas: list[IncomingArea]) -> Callable[[], None]:
    """Return the function that merges `incoming_areas`. Article bodies can be written before the lock is taken."""
    articles = (record for incoming in incoming_areas for record in incoming.records if isinstance(record, Article))
    with job.muse.store.reading():
        job.batch.bodies.extend(each.content for each in articles if not job.muse.feed.find_by_key(each.key))
    return partial(_merge, job, incoming_areas)


def _merge(job: ImportJob, incoming_areas: list[IncomingArea]) -> None:
    """Add what the store lacks, and bring up to date what the other store changed later."""
    importer = _StoreImporter(job)
    planned = [step for incoming in incoming_areas for step in importer.plan(incoming)]
    for table, record, number, existing in planned:
        try:
            importer.write(table, record, number, existing)
        except MuseError as error:
            job.result.skip(f"{record.stored_as.noun} {record.id}", str(error))


_PlannedRecord = tuple[Table[Any], Record, int, Record | None]


class _StoreImporter:
    def __init__(self, job: ImportJob) -> None:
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
        tables = sorted(self._store.tables(incoming.area), key=_dependency_count)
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
            if table.kind is Person:
                known = match_people(self._muse.people.roster, cast(list[Person], records))
            else:
                known = match_records(table.all(), records, ids)
            for record, number in zip(records, numbers[table.kind], strict=True):
                if existing := known.get(record.id):
                    number = existing.number
                elif used and isinstance(record, _KEYED_KINDS) and self._is_key_taken(record):
                    continue
                elif number < first_free[name] or (name, number) in taken or table.round_up_to_own(number) != number:
                    number = table.round_up_to_own(next_numbers[name])
                    next_numbers[name] = number + 1
                if kind.prefix:
                    ids.setdefault(str(record.id), f"{kind.prefix}-{number}")
                taken.add((name, number))
                steps.append((table, record, number, existing))
        if not used or any(existing is None for *_, existing in steps):
            for table in tables:
                table.reserve(next_numbers[_counter_name(table)])
        return steps

    def _is_key_taken(self, record: Article | Dismissal) -> bool:
        holder = self._muse.feed.find_by_key(record.key)
        return holder is not None and not _was_deleted_since(holder, record)

    def _is_name_taken(self, person: Person) -> bool:
        holder = self._muse.people.roster.by_name(person.name)
        return holder is not None and is_written_alike(holder.name, person.name)

    def _can_undo_restore(self, area: str) -> bool:
        """Whether an undo could return a record to this empty area. An import that was undone does not count."""
        changes = (entry for entry in self._store.history.entries() if not entry.change.reverts)
        return any(edits.removed and edits.area == area for entry in changes for edits in entry.edits())

    def write(self, table: Table[Any], record: Record, number: int, existing: Record | None) -> None:
        """Store one planned record."""
        kind = record.stored_as
        plural = _PLURALS.get(kind.table) or kind.table.replace("_", " ")
        if existing and not isinstance(existing, Person) and record.updated <= existing.updated:
            return
        if self._used:
            record = self._with_new_ids(record, table.area)
        for owner, needed in (
            (each, needed) for name, needed in kind.needs.items() for each in needed_ids(record, name)
        ):
            if (table.area, owner) not in self._owners:
                if not Table(self._store, needed, table.area).get(owner):
                    raise MuseError(f"its {needed.stored_as.noun}, {owner}, is missing.")
                self._owners.add((table.area, owner))
        if existing:
            existing = cast(Record, table.get(existing.id))
            changes = _merge_fields(existing, record)
            if isinstance(record, Article) and record.content not in ("", self._read_body(cast(Article, existing))):
                changes["body"] = self._store.bodies.add(str(existing.id), record.content)
            if table.update(existing, **changes).revision != existing.revision:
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

    def _read_body(self, article: Article) -> str:
        try:
            return self._store.bodies.read(article.body)
        except StoreError:
            return ""

    def _with_new_ids(self, record: Record, area: str) -> Record:
        mind = area.partition("/")[2] or getattr(record, "mind", "")
        ids = ChainMap(self._ids.get(mind, {}), self._ids[""]) if mind else self._ids[""]
        changes: dict[str, Any] = {}
        for name in record.__struct_fields__:
            value = getattr(record, name)
            if not value or name in _BOOKKEEPING or name in _TEXT_FIELDS:
                continue
            if name.endswith("_id") and value not in ids and self._would_collide(value):
                changes[name] = _field_default(record, name)
            elif (moved := _remap_ids(value, ids)) != value:
                changes[name] = moved
        return replace(record, **changes) if changes else record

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


def _dependency_count(table: Table[Any]) -> int:
    """Records come after those that they need."""
    return len(table.kind.stored_as.needs)


def _counter_name(table: Table[Any]) -> str:
    return table.kind.stored_as.prefix or "number"


def _field_default(record: Record, name: str) -> Any:
    default = next(each.default for each in msgspec.structs.fields(record) if each.name == name)
    return "missing-0" if default is msgspec.NODEFAULT else default


def _remap_ids(value: Any, ids: Mapping[str, str]) -> Any:
    if isinstance(value, str):
        return ids.get(value, value)
    if isinstance(value, tuple | list):
        items = [_remap_ids(item, ids) for item in cast("list[Any]", value)]
        return tuple(items) if isinstance(value, tuple) else items
    if isinstance(value, dict):
        return {key: _remap_ids(item, ids) for key, item in cast("dict[str, Any]", value).items()}
    if isinstance(value, msgspec.Struct):
        return replace(value, **{name: _remap_ids(getattr(value, name), ids) for name in value.__struct_fields__})
    return value


def _merge_fields(ours: Record, theirs: Record) -> dict[str, Any]:
    """What `theirs` adds to `ours`. It blanks only the outcome of what was reopened; a person only gains details."""
    omitted = (*_BOOKKEEPING, *ours.stored_as.derived)
    given = {
        name: value for name in theirs.__struct_fields__ if (value := getattr(theirs, name)) and name not in omitted
    }
    if not (isinstance(ours, Person) and isinstance(theirs, Person)):
        reopened = given.get("status") != getattr(ours, "status", None)
        return given | {name: getattr(theirs, name) for name in _OUTCOME_FIELDS if reopened and hasattr(theirs, name)}
    changes = {name: value for name, value in given.items() if not getattr(ours, name) and name != "imported"}
    for name in ("aliases", "tags", "phones", "emails", "handles"):
        known = set(map(fold, getattr(ours, name)))
        changes[name] = (*getattr(ours, name), *(each for each in getattr(theirs, name) if fold(each) not in known))
    apps = {chat.app for chat in ours.chats}
    return changes | {
        "lunar": ours.lunar if ours.birthday else theirs.lunar,
        "touches": tuple(sorted({*ours.touches, *theirs.touches})),
        "chats": (*ours.chats, *(chat for chat in theirs.chats if chat.app not in apps)),
    }


def parse_counters(value: object) -> dict[str, int]:
    """The usable counters in a file's table of them."""
    given = as_object(value)
    return {name: number for name, number in given.items() if isinstance(number, int) and 0 < number < 10**12}
