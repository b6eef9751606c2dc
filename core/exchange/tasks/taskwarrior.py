"""Taskwarrior's `task export`: a JSON array, or one task a line."""

import json
import re
from collections.abc import Callable, Iterator
from datetime import datetime, tzinfo
from typing import Any, cast

from ...errors import MuseError
from ..format import Confidence, Format, ImportJob
from ..json_values import as_object, as_string, has_keys
from ..json_xml import iter_json
from ..source import HEAD_CHARS, ImportSource
from .importer import prepare_tasks
from .task import ImportedTask, to_date, to_day_or_instant, with_default_time

TaskRow = dict[str, Any]
# Read below, or Taskwarrior's own bookkeeping. Any other field is the user's.
_KNOWN_FIELDS = {
    "id", "uuid", "status", "entry", "description", "due", "wait", "scheduled", "until", "start", "end", "modified",
    "project", "priority", "tags", "annotations", "depends", "recur", "rtype", "parent", "mask", "imask", "urgency",
    "template", "last",
}  # fmt: skip
_STATUSES = ("pending", "completed", "deleted", "waiting", "recurring")
_MAIN_FIELDS = {"uuid", "description", "status", "entry"}
_STRING_OR_COMMENT = re.compile(r'("(?:[^"\\]|\\.)*+"?)|(?:#|//).*|(?:`{3,}|~{3,})\w*')
_FIRST_OBJECT = re.compile(r"\s*\[?\s*(?=\{)")
_NEXT_OBJECT = re.compile(r"\s*,?\s*(?=\{)")


def _strip_comments(text: str) -> str:
    """`text` without comments or Markdown fences. Its lines keep their numbers."""
    return _STRING_OR_COMMENT.sub(r"\1", text)


def _recognise(source: ImportSource) -> Confidence:
    """One of the first objects must itself be a task. Many other exports have a `uuid` and a `status` somewhere."""
    head = _strip_comments(source.head)
    opening = _FIRST_OBJECT.match(head)
    while opening:
        try:
            row, end = json.JSONDecoder(strict=False).raw_decode(head, opening.end())
        except (ValueError, RecursionError):  # cut short or damaged, which reading it will report
            has_fields = has_keys(ImportSource.of_text(head), "uuid", "description")
            return Confidence.LIKELY if has_fields and re.search(r'"entry"\s*:\s*"\d{8}T', head) else Confidence.NO
        if confidence := _recognise_task(as_object(row)):
            return confidence
        opening = _NEXT_OBJECT.match(head, end)
    return Confidence.NO


def _recognise_task(row: TaskRow) -> Confidence:
    """A task that lacks one of the main fields needs a status or a date as Taskwarrior writes them."""
    missing = _MAIN_FIELDS - row.keys()
    if not missing:
        return Confidence.SURE
    is_typical = as_string(row.get("status")) in _STATUSES or re.match(r"\d{8}T", as_string(row.get("entry")))
    return Confidence.LIKELY if len(missing) == 1 and is_typical else Confidence.NO


def _prepare(job: ImportJob) -> Callable[[], None]:
    rows: list[tuple[str, TaskRow]] = []
    for number, row in enumerate(_read_rows(job.source), 1):
        if isinstance(row, dict):
            rows.append((f"task {number}", cast(TaskRow, row)))
        else:
            job.result.skip(f"task {number}", "it is not a task")
    return prepare_tasks(job, _read_tasks(rows, job))


def _read_rows(source: ImportSource) -> Iterator[object]:
    text = _strip_comments(source.text())
    is_array = text.lstrip().startswith("[")
    if not is_array and re.search(r"\}, *\n\s*\{", text[:HEAD_CHARS]):
        # Before 2.4 the lines ended in commas, with no brackets around them.
        text, is_array = f"[{text.rstrip().rstrip(',')}]", True
    return iter_json(ImportSource.of_text(text, source.name), "item" if is_array else "")


def _read_tasks(rows: list[tuple[str, TaskRow]], job: ImportJob) -> Iterator[ImportedTask]:
    """A template and its children are one series. Where `task export` left the template out, a child stands in."""
    zone = job.muse.clock.zone
    titles = {str(row.get("uuid")): str(row.get("description")) for _, row in rows}
    children: dict[str, list[tuple[str, TaskRow]]] = {}
    for where, row in rows:
        if row.get("parent") and row.get("recur"):
            children.setdefault(str(row["parent"]), []).append((where, row))
    orphans = [
        (occurrences[0][0], _infer_template(parent, occurrences))
        for parent, occurrences in children.items()
        if parent not in titles
    ]
    for where, row in (*rows, *orphans):
        if row.get("parent") and row.get("recur"):
            continue
        task = _parse_task(where, row, zone, titles)
        if occurrences := children.get(str(row.get("uuid"))):
            _apply_occurrences(
                task, [_parse_task(*occurrence, zone, titles) for occurrence in occurrences], job.muse.clock.now()
            )
        yield task


def _infer_template(uuid: str, occurrences: list[tuple[str, TaskRow]]) -> TaskRow:
    first = min((row for _, row in occurrences), key=lambda row: str(row.get("due")))
    is_open = any(row.get("status") in ("pending", "waiting") for _, row in occurrences)
    return first | {"uuid": uuid, "parent": None, "status": "recurring" if is_open else first.get("status")}


def _apply_occurrences(series: ImportedTask, occurrences: list[ImportedTask], now: datetime) -> None:
    """Make the series due at its earliest open occurrence, or else after its last closed one."""
    series.notes = list(dict.fromkeys(note for task in (series, *occurrences) for note in task.notes))
    if past := sum(occurrence.status != "active" for occurrence in occurrences):
        series.omitted.append(f"the record of its finished turns ({past}) is not kept; it comes in as one repeat")
    dues = [(with_default_time(occurrence.due, now), occurrence.status) for occurrence in occurrences if occurrence.due]
    if dues and series.due and series.repeat:
        series.first_due = series.due
        waiting = [due for due, status in dues if status == "active"]
        following = series.repeat.after(with_default_time(series.due, now), max(dues)[0])
        series.due = min(waiting) if waiting else following
        if series.due is None:
            series.status, series.due = "done", max(dues)[0]


def _parse_task(where: str, row: TaskRow, zone: tzinfo, titles: dict[str, str]) -> ImportedTask:
    title = str(row.get("description") or "")
    task = ImportedTask(f"taskwarrior:{row.get('uuid') or (row.get('entry'), title)}", where, title)

    def read_instant(key: str) -> datetime | None:
        try:
            return _parse_instant(row[key], zone) if row.get(key) else None
        except MuseError:
            task.keep_in_notes(key, row[key], "is not a date")
            return None

    status = str(row.get("status")).lower()
    task.status = "done" if status == "completed" else "cancelled" if status == "deleted" else "active"
    task.created, task.closed = read_instant("entry"), read_instant("end")
    if task.closed and not row.get("status"):
        task.status = "done"
        task.omitted.append("it has an end but no status, so it comes in as done")
    due, until = read_instant("due"), read_instant("until")
    task.due = due and to_day_or_instant(due)
    task.alarms = [
        with_default_time(to_day_or_instant(at), at) for at in (read_instant("wait"), read_instant("scheduled")) if at
    ]
    task.tags = [str(tag) for tag in (*_to_list(row.get("project"), split=False), *_to_list(row.get("tags")))]
    priority = str(row.get("priority") or "M").upper()
    task.priority = "high" if priority == "H" else "low" if priority == "L" else "normal"
    if priority not in ("H", "M", "L"):
        task.keep_in_notes("priority", row["priority"])
    task.notes += filter(
        None, (_format_annotation(note, zone) for note in _to_list(row.get("annotations"), split=False))
    )
    if row.get("recur"):
        task.set_repeat(str(row["recur"]))
    if until and task.repeat:
        task.repeat = task.repeat._replace(until=to_date(until))
    elif until:
        task.keep_in_notes("expiry", to_date(until))
    if depends := _to_list(row.get("depends")):
        task.keep_in_notes("dependency", "; ".join(titles.get(str(uuid), str(uuid)) for uuid in depends))
    for key in sorted(row.keys() - _KNOWN_FIELDS):
        value = row[key]
        task.keep_in_notes(key, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str))
    return task


def _parse_instant(value: object, zone: tzinfo) -> datetime:
    try:
        text = str(value).strip()
        moment = datetime.fromtimestamp(int(text), zone) if len(text) == 10 and text.isdecimal() else None
        moment = moment or datetime.fromisoformat(text)
        if 1900 <= moment.year <= 2200:
            return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
    except (ValueError, OverflowError):
        pass
    raise MuseError(f"{value} is not a date.")


def _format_annotation(note: object, zone: tzinfo) -> str:
    if not isinstance(note, dict):
        return str(note)
    note = cast(TaskRow, note)
    words = str(note.get("description") or "")
    try:
        return words and f"{_parse_instant(note.get('entry'), zone).date()} {words}"
    except MuseError:
        return words


def _to_list(value: object, *, split: bool = True) -> list[object]:
    """Some versions write a list as one string with commas."""
    if isinstance(value, list):
        return [item for item in cast(list[object], value) if item]
    return [] if not value else [*str(value).split(",")] if split else [value]


FORMAT = Format("taskwarrior", "Taskwarrior export", recognise=_recognise, prepare=_prepare, aliases=("task",))
