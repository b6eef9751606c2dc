"""Todoist's CSV: one file a project, with sections, tasks by indent, comments, and dates as they were typed."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date, datetime, time, timedelta
from pathlib import PurePosixPath

from ...errors import MuseError
from ...text.strings import fold_case, one_line
from ...when import begin_series, parse_due, parse_stored_repeat
from ..format import Confidence, Format, ImportJob
from ..sheet import Spreadsheet
from ..source import ImportSource
from .importer import prepare_tasks
from .sheet_cells import SheetDates, find_zone, plain_number, read_priority
from .task import ImportedTask, with_default_time

Row = dict[str, str]

_LABEL = r"(?:^|\s)@([^\s@]+)"
_CLOCK = r"\d[:：]\d\d|\d ?[ap]m\b|\bat \d|noon|midnight|morning|evening|night|\bin \d+ (?:h|min)|[点點早晚]|[上中下]午"
_NOT_A_PROJECT = ("", "inbox", "收件箱", "todoist", "export", "template", "tasks")
# A date with no year that lies further ahead than this is an overdue one.
_FURTHEST_AHEAD = timedelta(270)


def _find_sheet(source: ImportSource) -> Spreadsheet | None:
    return Spreadsheet.find(source, lambda headings: {"type", "content"} <= {*headings} and "indent" in headings)


def _recognise(source: ImportSource) -> Confidence:
    return Confidence.SURE if "indent" in source.head.lower() and _find_sheet(source) else Confidence.NO


def _prepare(job: ImportJob) -> Callable[[], None]:
    if (sheet := _find_sheet(job.source)) is None:
        raise MuseError(f"{job.source.name} has no header row with TYPE, CONTENT and INDENT. Export it again.")
    return prepare_tasks(job, list(_read_tasks(job, list(sheet.rows()))), default="todos")


def _project_name(source: ImportSource) -> str:
    """Only the file's name says it: `Home [2203306141].csv` in a backup, `Home (1).csv` when downloaded again."""
    path = PurePosixPath(source.name.replace("\\", "/"))
    name = re.sub(r"(?:\s*(?:\[\w+\]|\(\d+\)))+$", "", path.stem) if path.suffix else ""
    return "" if fold_case(name) in _NOT_A_PROJECT else name


def _read_tasks(job: ImportJob, rows: list[tuple[int, Row]]) -> Iterator[ImportedTask]:
    dates = SheetDates(job, (row.get(column, "") for _, row in rows for column in ("date", "deadline")))
    project, section, seen = _project_name(job.source), "", Counter[str]()
    above: list[tuple[int, ImportedTask]] = []
    for line, row in rows:
        kind, where = fold_case(row["type"]).rstrip("."), f"line {line}"
        if kind == "section":
            section, above = row["content"], []
        elif kind == "note" and above:
            above[-1][1].notes.append(row["content"])
        elif kind == "note":
            job.result.skip(where, f"it is a comment on no task: {one_line(row['content'], 200)}")
        elif kind in ("task", ""):
            task = _parse_task(where, row, dates, job.muse.clock.now())
            task.tags += [project, section]
            indent = int(depth) if re.fullmatch("[0-9]{1,3}", depth := plain_number(row["indent"])) else 1
            above = [each for each in above if each[0] < indent]
            task.parent = above[-1][1].key if above else ""
            # The file has no ids, so a task is known again by its words and its place.
            name = f"{task.parent or f'todoist:{fold_case(project)}'}/{fold_case(task.title)}"
            seen[name] += 1
            task.key = f"{name}#{seen[name]}"
            above.append((indent, task))
            yield task
        elif kind != "meta":
            job.result.skip(where, f"its TYPE, “{one_line(row['type'], 40)}”, is not task, section or note")


def _parse_task(where: str, row: Row, dates: SheetDates, now: datetime) -> ImportedTask:
    content = row["content"].removeprefix("* ")  # the star marks a task with no box to tick
    task = ImportedTask("", where, re.sub(_LABEL, "", content).strip() or content, tags=re.findall(_LABEL, content))
    read_priority(task, row.get("priority", ""), {"1": "high", "2": "high", "3": "normal", "4": "normal"})
    task.notes += filter(None, [row.get("description")])
    if row.get("responsible"):
        task.notes.append(f"assigned to: {re.sub(r' [(][0-9]+[)]$', '', row['responsible'])}")
    if row.get("duration"):
        task.notes.append(f"duration: {row['duration']} {row.get('durationunit', '')}".strip())
    there = now.astimezone(find_zone(row.get("timezone", "")) or now.tzinfo)
    if phrase := row.get("date"):
        try:
            _read_date(task, phrase, dates, now, there)
        except MuseError:
            task.keep_in_notes("date", phrase, "is not one that Muse can read")
    if phrase := row.get("deadline"):
        try:
            _read_deadline(task, phrase, dates, now)
        except MuseError:
            task.keep_in_notes("deadline", phrase, "is not one that Muse can read")
    return task


def _read_date(task: ImportedTask, phrase: str, dates: SheetDates, now: datetime, there: datetime) -> None:
    """A repeat keeps its wall-clock time in the user's zone. A single time is read in the task's own."""
    plain = re.sub(r"(?i)^(?:ev|every|after)!? ", "every ", phrase.replace("@", " at ")).replace("!", "")
    if re.match(r"(?i)every|each|daily|weekly|monthly|quarterly|yearly|weekdays|每|工作日", plain):
        every, task.due = begin_series(plain, now)
        task.repeat, task.is_relative = parse_stored_repeat(every), True
        return
    moment = _parse_moment(plain, dates, there)
    task.due = moment.astimezone(now.tzinfo) if isinstance(moment, datetime) else moment
    task.is_relative = moment != _parse_moment(plain, dates, there - timedelta(8))


def _read_deadline(task: ImportedTask, phrase: str, dates: SheetDates, now: datetime) -> None:
    """Beside a deadline, the date is the day to start, and so the time to be told."""
    deadline = _parse_moment(phrase, dates, now)
    if task.repeat:
        task.keep_in_notes("deadline", phrase, "has no place in a repeat")
        return
    if task.due and task.due != deadline:
        task.alarms.append(with_default_time(task.due, now))
    task.due = deadline


def _parse_moment(phrase: str, dates: SheetDates, now: datetime) -> date | datetime:
    has_clock = re.search(_CLOCK, phrase, re.IGNORECASE)
    if moment := dates.parse(phrase):
        moment = moment if moment.tzinfo else moment.replace(tzinfo=now.tzinfo)
        return moment if moment.time() != time() else moment.date()
    moment = parse_due(phrase, now)
    if moment - now > _FURTHEST_AHEAD and not re.search(r"(?i)\d{4}|year|month|年|^in ", phrase):
        moment = parse_due(phrase, now - timedelta(365) + _FURTHEST_AHEAD)
    return moment if has_clock else moment.date()


FORMAT = Format("todoist", "Todoist CSV", recognise=_recognise, prepare=_prepare)
