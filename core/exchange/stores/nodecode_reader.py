"""Reading Nodecode's state.json and memory.json into records."""

import re
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from functools import cache
from typing import Any, cast

import msgspec

from ... import limits
from ...clock import Clock
from ...errors import MuseError
from ...feed.records import Article, Dismissal, FeedBrief
from ...people.records import NOTE_KINDS, Draft, Note, Person
from ...people.roster import clean_name
from ...platform import from_timestamp
from ...store import Record
from ...text.strings import fold_case, one_line
from ...when.instants import find_day_ahead
from ..dates import parse_date, parse_datetime
from ..format import ImportJob
from ..json_values import as_object, as_string
from ..json_xml import load_json
from .importer import IncomingArea, parse_counters, prepare_merge, validate_record
from .nodecode_schema import ARRAYS, VERSION

_INSTANTS = ("created", "updated", "closed", "expires", "due", "delivered", "resolved")


def read_nodecode(job: ImportJob) -> Callable[[], None]:
    """Check the whole file, and return the function that writes it. A damaged entry is reported and skipped."""
    data, name = as_object(load_json(job.source)), job.source.name
    if as_string(data.get("version", VERSION)) != str(VERSION):
        version = str(data["version"])[:20]
        raise MuseError(f"{name} has version {version}, and Muse reads Nodecode's version {VERSION}. Upgrade Muse.")
    lists = [key for key in (*ARRAYS, "notes", "drafts") if data.get(key) is not None]
    if wrong := next((key for key in lists if not isinstance(data[key], list)), None):
        raise MuseError(f"In {name}, “{wrong}” is not a list, so it is not a Nodecode file. Check the file.")
    if not lists and "version" not in data:
        raise MuseError(f"{name} has none of Nodecode's lists. Import muse/state.json or wechat/memory.json.")
    areas = [each for each in (*_read_state(job, data), _read_memory(job, data)) if each.records or each.counters]
    merge = prepare_merge(job, areas, lacks_fields=True)
    has_notes = bool(data.get("notes"))

    def write() -> None:
        merge()
        if has_notes and (dropped := job.muse.notes.trim()):
            job.result.skip("notes", f"{dropped:,} of the oldest are past the keep_notes setting")

    return write


def _iter_rows(data: dict[str, Any], name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    for place, row in enumerate(cast(list[object], data.get(name) or []), 1):
        yield f"{name}, entry {place}", as_object(row)


@contextmanager
def _report_errors(job: ImportJob, where: str) -> Generator[None]:
    try:
        yield
    except (MuseError, msgspec.ValidationError) as error:
        job.result.skip(where, str(error))


def _parse_instant(value: object, clock: Clock) -> datetime:
    """Unix seconds, or an ISO time that is local unless it has a zone."""
    try:
        if isinstance(value, int | float):
            moment = from_timestamp(value / 1000 if value > 1e11 else value)
        else:
            moment = parse_datetime(as_string(value))
        if moment and 1900 < moment.year < 9000:
            return (moment if moment.tzinfo else moment.replace(tzinfo=clock.zone)).astimezone(UTC)
    except (ValueError, OverflowError):
        pass
    raise MuseError(f"“{str(value)[:40]}” is not a time.")


def _read_state(job: ImportJob, data: dict[str, Any]) -> list[IncomingArea]:
    clock, counters = job.muse.clock, parse_counters(data.get("next"))
    kinds = {kind.stored_as.prefix: kind for kind in job.muse.store.kinds() if kind.stored_as.area != "mind"}
    incoming_areas = {area: IncomingArea(area) for area in ("plans", "feed")}
    for name, (prefix, known) in ARRAYS.items():
        kind = kinds[prefix]
        incoming = incoming_areas[kind.stored_as.area]
        if prefix in counters:
            incoming.counters[prefix] = counters[prefix]
        placed = {"id", "created", "updated", "revision", "deleted", *known}
        if unknown := {key for _, row in _iter_rows(data, name) for key in row.keys() - placed if row[key]}:
            job.result.skip(name, f"Muse has no place for these fields: {one_line(', '.join(sorted(unknown)))}")
        for where, row in _iter_rows(data, name):
            with _report_errors(job, where):
                record = _to_record(kind, row, known, clock)
                if isinstance(record, Article) and row.get("deleted"):
                    incoming.counters[prefix] = max(incoming.counters.get(prefix, 1), record.number + 1)
                    record = _to_dismissal(record)
                incoming.records.append(record)
    preferences = as_object(data.get("preferences"))
    if brief := as_string(preferences.get("feed_brief")):
        with _report_errors(job, "preferences"):
            at = _parse_instant(preferences.get("updated") or 1, clock)
            text = limits.check_text(brief, "Feed brief")
            incoming_areas["feed"].records.append(FeedBrief(id="brief-1", text=text, created=at, updated=at))
    return list(incoming_areas.values())


def _to_record(kind: type[Record], row: dict[str, Any], known: tuple[str, ...], clock: Clock) -> Record:
    names = ("id", "created", "updated", "revision", *known)
    values = {name: row[name] for name in names if row.get(name) not in (None, "")}
    if "text" in known:
        # A reminder without a time is due at once; one with only a day, at the usual hour.
        due = values.get("due") or values.get("created") or clock.utc().timestamp()
        values["due"] = f"{due}T09:00" if re.fullmatch(r"\d{4}-\d\d-\d\d", str(due)) else due
    for name in values.keys() & _INSTANTS:
        values[name] = _parse_instant(values[name], clock)
    if "deadline" in values:
        words = str(values.pop("deadline"))
        day = _parse_deadline(words, clock)
        values |= {"deadline": day} if day else {"deadline_text": words}
    if "key" in known:
        values.setdefault("key", values.get("title"))
    if isinstance(progress := values.get("progress"), int | float):
        values["progress"] = round(max(0, min(100, progress)))
    record = msgspec.convert(values, kind, strict=False)
    validate_record(record)
    limits.check_title(record.label, "title")
    return record


def _to_dismissal(article: Article) -> Dismissal:
    """Nodecode keeps the words of a deleted article, so they are kept for a later export to it."""
    kept = {name: getattr(article, name) for name in ("content", "sources", "why", "position", "revision", "updated")}
    own = {"id": f"dismissal-{article.number}", "created": article.updated}
    return msgspec.structs.replace(Dismissal.of(article), **kept, **own)


def _parse_deadline(words: str, clock: Clock) -> date | None:
    if re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:.+Z-]+", words) and parse_datetime(words):
        return clock.day(_parse_instant(words, clock))
    return parse_date(words) if re.fullmatch(r"\d{4}[-/]\d\d?[-/]\d\d?", words) else None


def _read_memory(job: ImportJob, data: dict[str, Any]) -> IncomingArea:
    clock, incoming = (
        job.muse.clock,
        IncomingArea("people", counters=parse_counters({"number": data.get("next_id")})),
    )
    people: dict[str, Person] = {}

    @cache
    def person_id(contact: str) -> str:
        name = clean_name(contact)
        return people.setdefault(fold_case(name), Person(id=f"person-{len(people) + 1}", name=name)).id

    def add(kind: type[Note | Draft], row: dict[str, Any], /, **values: Any) -> None:
        limits.check_text(text := as_string(row.get("text")), kind.stored_as.noun)
        record = msgspec.convert({"id": row.get("id"), "person_id": "", "text": text, **values}, kind, strict=False)
        validate_record(record)
        contact = as_string(row.get("contact") or row.get("key"))
        incoming.records.append(msgspec.structs.replace(record, person_id=person_id(contact)))

    for where, row in _iter_rows(data, "notes"):
        with _report_errors(job, where):
            at, kind = _parse_instant(row.get("at"), clock), row.get("kind") or "said"
            add(
                Note,
                row,
                kind=kind if kind in NOTE_KINDS else "other",
                source="seen" if row.get("source") == "seen" else "typed",
                day=find_day_ahead(as_string(row.get("text")), at, clock) if kind == "plan" else None,
                at=at,
                created=at,
                updated=at,
            )
    for where, row in _iter_rows(data, "drafts"):
        with _report_errors(job, where):
            created = _parse_instant(row.get("created") or row.get("updated"), clock)
            updated, status = (
                _parse_instant(row.get("updated") or row.get("created"), clock),
                row.get("status") or "open",
            )
            # Nodecode keeps no revision for drafts, and a later time is the sign that one was changed.
            changed = {"updated": updated, "revision": 1 + (updated > created)}
            add(Draft, row, status=status, created=created, sent=updated if status == "sent" else None, **changed)
    since: dict[str, datetime] = {}
    for record in cast(list[Note | Draft], incoming.records):
        since[record.person_id] = min(since.get(record.person_id, record.created), record.created)
    incoming.records += [msgspec.structs.replace(person, created=since[person.id]) for person in people.values()]
    return incoming
