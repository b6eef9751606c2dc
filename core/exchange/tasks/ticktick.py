"""The backup of TickTick and 滴答清单: one CSV of every list, under a few lines of preamble."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any, cast

from ...errors import MuseError
from ...text.strings import fold_case
from ...when import parse_repeat
from ..format import Confidence, Format, ImportJob
from ..sheet import Spreadsheet
from ..source import ImportSource
from .importer import prepare_tasks
from .rrule import rrule_to_repeat
from .sheet_cells import SheetDates, find_zone, plain_number, read_priority
from .task import ImportedTask, to_date, to_day_or_instant, with_default_time

Row = dict[str, str]

_DATE_COLUMNS = ("startdate", "duedate", "createdtime", "completedtime")
_INBOX = ("inbox", "收集箱", "收件箱", "收集匣", "not sectioned", "未分组")
_OPEN_ITEM, _DONE_ITEM = "▫", "▪"
_YES = ("true", "y", "yes", "1")


def _find_sheet(source: ImportSource) -> Spreadsheet | None:
    return Spreadsheet.find_with_headings(source, "List Name", "Title", "Status")


def _recognise(source: ImportSource) -> Confidence:
    """Also by columns that only TickTick has, so that a backup that lacks a needed one is told so."""
    if not re.search("(?i)list.?name", source.head):
        return Confidence.NO
    is_backup = _find_sheet(source) or Spreadsheet.find_with_headings(source, "List Name", "Is Check list", "taskId")
    return Confidence.SURE if is_backup else Confidence.NO


def _prepare(job: ImportJob) -> Callable[[], None]:
    if (sheet := _find_sheet(job.source)) is None:
        raise MuseError(f"{job.source.name} has no header row with List Name, Title and Status. Back it up again.")
    return prepare_tasks(job, _read_tasks(job, list(sheet.rows())), default="todos")


def _read_tasks(job: ImportJob, rows: list[tuple[int, Row]]) -> Iterator[ImportedTask]:
    dates = SheetDates(job, (row.get(column, "") for _, row in rows for column in _DATE_COLUMNS))
    parsed = [(row, _parse_task(f"line {line}", row, dates, job.muse.clock.now())) for line, row in rows]
    # A `taskId` is only the row's number in this backup, so a task is known again by its words and creation time.
    seen, keys = Counter[str](), dict[str, str]()
    for row, task in parsed:
        seen[name := f"{task.created.timestamp() if task.created else ''}:{fold_case(task.title)}"] += 1
        task.key = f"ticktick:{name}#{seen[name]}"
        keys.setdefault(plain_number(row.get("taskid", "")), task.key)
    repeating = {task.title for _, task in parsed if task.repeat and task.status == "active"}
    for row, task in sorted(parsed, key=lambda pair: _subtask_order(pair[0])):
        if task.repeat and task.status != "active" and task.title in repeating:
            job.result.skip(task.where, "it is a finished turn of a repeating task")
            continue
        task.parent = keys.get(plain_number(parent), "") if (parent := row.get("parentid")) else ""
        yield task
        yield from _read_content(task, row)


def _subtask_order(row: Row) -> int:
    """Tasks keep the order of the file. Subtasks are shown by `Order`."""
    order = plain_number(row.get("order", ""))
    return int(order) if row.get("parentid") and re.fullmatch("-?[0-9]{1,20}", order) else 0


def _read_content(task: ImportedTask, row: Row) -> list[ImportedTask]:
    """Put the content in the task's notes, and return the items of its checklist. A repeat keeps them as words."""
    is_checklist = row.get("kind", "").upper() == "CHECKLIST" or row.get("ischecklist", "").lower() in _YES
    lines, items, seen = list[str](), list[ImportedTask](), Counter[str]()
    for line in row.get("content", "").splitlines():
        mark, text = line.strip()[:1], line.strip()[1:].lstrip("\ufe0e\ufe0f ")
        if is_checklist and not task.repeat and text and mark in (_OPEN_ITEM, _DONE_ITEM):
            seen[text] += 1
            key, status = f"{task.key}/{fold_case(text)}#{seen[text]}", "done" if mark == _DONE_ITEM else "active"
            items.append(ImportedTask(key, task.where, text, status, task.created, task.closed, parent=task.key))
        else:
            lines.append(line)
    task.notes[:0] = filter(None, ["\n".join(lines).strip()])
    return items


def _parse_task(where: str, row: Row, dates: SheetDates, now: datetime) -> ImportedTask:
    task = ImportedTask("", where, row["title"])
    status = plain_number(row["status"])
    task.status = "done" if status in ("1", "2") else "cancelled" if status == "-1" else "active"
    if status not in ("", "0") and task.status == "active":
        task.keep_in_notes("status", status, "is not one of TickTick's, so it comes in as open")
    read_priority(task, row.get("priority", ""), {"0": "normal", "1": "low", "3": "normal", "5": "high"})
    places = (row.get(column, "") for column in ("foldername", "listname", "columnname"))
    task.tags = [*re.split("[,，]", row.get("tags", "")), *(name for name in places if fold_case(name) not in _INBOX)]
    task.tags += ["note"] if row.get("kind", "").upper() == "NOTE" else []
    start, due, created, closed = (dates.read(task, column, row.get(column, "")) for column in _DATE_COLUMNS)
    task.created, task.closed = (at and _to_instant(at).astimezone(now.tzinfo) for at in (created, closed))
    zone = find_zone(row.get("timezone", ""))
    start, due = (at and _to_local(at, row, zone, now) for at in (start, due))
    # Within one day the start is the time to be told; the end only gives a length.
    task.due = start if start and (not due or to_date(start) == to_date(due)) else due
    if start and start != task.due:
        task.notes.append(f"starts: {to_date(start)}")
    if row.get("repeat"):
        _read_repeat(task, row["repeat"], now)
    if (anchor := start or due) and not task.repeat:
        task.alarms = list(_read_alarms(task, row.get("reminder", ""), anchor, now))
    return task


def _to_instant(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _to_local(moment: datetime, row: Row, zone: tzinfo | None, now: datetime) -> date | datetime:
    """An all-day date is written as midnight in the task's zone, and a floating time as that zone's wall clock."""
    if not moment.tzinfo and moment.time() == time():
        return moment.date()
    moment, all_day = _to_instant(moment), row.get("isallday", "").lower()
    local = moment.astimezone(zone or now.tzinfo)
    if all_day in _YES:
        # With no zone, or another than it was written in, the nearest midnight in UTC gives the day.
        return local.date() if local.time() == time() else (moment.astimezone(UTC) + timedelta(hours=12)).date()
    if not all_day and not isinstance(day := to_day_or_instant(local), datetime):
        return day
    floating = row.get("isfloating", "").lower() in _YES
    return local.replace(tzinfo=now.tzinfo) if floating else local.astimezone(now.tzinfo)


def _read_repeat(task: ImportedTask, written: str, now: datetime) -> None:
    from icalendar import vRecur

    label, _, rule = written.upper().rpartition(":")
    parts = [part for part in rule.split(";") if part.strip() and not part.startswith("TT_")]
    try:
        recur: Any = vRecur.from_ical(";".join(parts))
        if label == "LUNAR" and recur["FREQ"] == ["YEARLY"] and recur.get("INTERVAL", [1]) == [1]:
            task.repeat = parse_repeat(f"every year on lunar month {recur['BYMONTH'][0]} day {recur['BYMONTHDAY'][0]}")
        elif label in ("", "RRULE"):
            task.repeat = rrule_to_repeat(recur, with_default_time(task.due or now.date(), now))
    except (MuseError, ValueError, KeyError):
        task.repeat = None
    if not task.repeat:
        task.keep_in_notes("repeat", written, "is not one that Muse can follow")
    elif "TT_" in rule:
        task.keep_in_notes("repeat", written, "is followed without TickTick's own additions, such as skipping holidays")


def _read_alarms(task: ImportedTask, written: str, anchor: date | datetime, now: datetime) -> Iterator[datetime]:
    """Each reminder is a duration from the start, which for an all-day task is midnight."""
    from icalendar import vDuration

    anchor = anchor if isinstance(anchor, datetime) else datetime.combine(anchor, time(), now.tzinfo)
    for duration in filter(None, re.split(r"[\s,;]+", written.upper().replace("TRIGGER:", ""))):
        try:
            yield anchor + cast(Any, vDuration).from_ical(duration)
        except (ValueError, OverflowError):
            task.keep_in_notes("reminder", duration, "is not a length of time")


FORMAT = Format("ticktick", "TickTick backup", recognise=_recognise, prepare=_prepare, aliases=("dida", "滴答清单"))
