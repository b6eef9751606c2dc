"""Reading iCalendar to-dos. Each is parsed alone, so that a broken one costs only its broken lines."""

import re
import warnings
from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime, timedelta
from typing import Any, cast

from ..format import ImportJob
from ..source import ImportSource
from .importer import prepare_tasks
from .rrule import rrule_to_repeat
from .task import KIND_PROPERTY, ImportedTask, to_date, with_default_time

_BLOCK = r"(?ims)^BEGIN:(VTIMEZONE|VTODO|VEVENT|VJOURNAL)[ \t]*$.*?(?:^(END:\1)[ \t]*$|(?=^BEGIN:\1)|\Z)"
_KEPT_AS_NOTES = {"LOCATION": "place", "URL": "link", "COMMENT": "comment", "CONTACT": "contact"}
_UNSUPPORTED = {"ATTACH": "attachments", "ATTENDEE": "attendees", "EXDATE": "skipped dates", "RDATE": "extra dates"}


def prepare(job: ImportJob) -> Callable[[], None]:
    """Read the to-dos of a calendar, report its events, and return the function that writes."""
    return prepare_tasks(job, _read_tasks(job))


def _read_tasks(job: ImportJob) -> Iterator[ImportedTask]:
    now, number, others = job.muse.clock.now(), 0, 0
    # A zone may be defined below the to-dos that use it.
    for block in sorted(re.finditer(_BLOCK, _unfold(job.source)), key=lambda each: each[1].upper() != "VTIMEZONE"):
        name, text = block[1].upper(), block[0]
        if name == "VTIMEZONE":
            _try_parse(f"BEGIN:VCALENDAR\n{text}\nEND:VCALENDAR")  # which teaches the library this zone
        elif name != "VTODO" and not re.search(f"(?m)^{KIND_PROPERTY}:(?:goal|todo|reminder)", text):
            others += 1
        else:
            where = f"to-do {(number := number + 1)}"
            todo, broken = _parse_leniently(text) if block[2] else (None, [])
            if todo is None:
                job.result.skip(where, "it is cut short or cannot be read")
            elif "RECURRENCE-ID" in todo:
                job.result.skip(where, "it changes one turn of a repeating to-do, which comes in as one repeat")
            else:
                task = _parse_task(where, todo, now)
                for line in broken:
                    task.keep_in_notes("line", line, "cannot be read")
                task.parent = _find_parent(todo)
                yield task
    if others:
        job.result.skip(job.source.name, f"its events and journal entries ({others}) are not to-dos")


def _find_parent(todo: Any) -> str:
    related = _get_all(todo, "RELATED-TO")
    parents = (value for value in related if str(value.params.get("RELTYPE", "PARENT")).upper() == "PARENT")
    return next((f"ical:{str(value).strip()}" for value in parents), "")


def _unfold(source: ImportSource) -> str:
    text = re.sub(r"\n[ \t]", "", source.rejoin_folded_characters().text())
    return "\n".join(line.rstrip() for line in text.split("\n"))


def _try_parse(text: str) -> Any:
    from icalendar import Component

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            component: Any = Component.from_ical(text.encode(errors="replace"))
            return None if any(part.errors for part in component.walk()) else component
    except Exception:  # the library raises many kinds on bad input
        return None


def _parse_leniently(text: str) -> tuple[Any, list[str]]:
    """The component, and the lines that had to be left out to read it."""
    if (whole := _try_parse(text)) is not None:
        return whole, []
    lines = [line for line in text.split("\n") if line.strip()]
    broken = [
        line
        for line in lines
        if not line.upper().startswith(("BEGIN:", "END:")) and _try_parse(f"BEGIN:VTODO\n{line}\nEND:VTODO") is None
    ]
    omitted = set(broken)
    return _try_parse("\n".join(line for line in lines if line not in omitted)), broken


def _get_all(todo: Any, name: str) -> list[Any]:
    found: Any = todo.get(name, [])
    return cast(list[Any], found) if isinstance(found, list) else [found]


def _get_text(todo: Any, name: str) -> str:
    return "\n".join(str(value) for value in _get_all(todo, name)).strip()


def _get_time(todo: Any, name: str) -> Any:
    """The day, instant or duration that a property holds, in its own zone."""
    return next((getattr(value, "dt", None) for value in _get_all(todo, name)), None)


def _to_local(value: object, now: datetime) -> date | datetime | None:
    if not isinstance(value, date) or not 1900 <= value.year <= 2200:
        return None
    if isinstance(value, datetime):
        return value.astimezone(now.tzinfo) if value.tzinfo else value.replace(tzinfo=now.tzinfo)
    return value


def _parse_task(where: str, todo: Any, now: datetime) -> ImportedTask:
    title, kind = _get_text(todo, "SUMMARY"), _get_text(todo, KIND_PROPERTY)
    start, due, created, closed = (
        _to_local(_get_time(todo, name), now) for name in ("DTSTART", "DUE", "CREATED", "COMPLETED")
    )
    task = ImportedTask(f"ical:{_get_text(todo, 'UID') or (title, str(due))}", where, title)
    task.kind = kind if kind in ("goal", "todo", "reminder") else ""
    length = _get_time(todo, "DURATION")
    if kind and not due:
        due = start
    elif start and not due and isinstance(length, timedelta) and abs(length.days) < 36_500:
        due = start + length
    if "DUE" in todo and not due:
        task.keep_in_notes("due date", _get_time(todo, "DUE"), "is too far from today")
    status, percent, priority = (
        _get_text(todo, "STATUS").upper(),
        *(_get_number(todo, n) for n in ("PERCENT-COMPLETE", "PRIORITY")),
    )
    finished = status == "COMPLETED" or (not status and (closed or percent == 100))
    task.status = "cancelled" if status == "CANCELLED" else "done" if finished else "active"
    task.due, task.progress = due, min(max(percent, 0), 100)
    task.created, task.closed = created and with_default_time(created, now), closed and with_default_time(closed, now)
    task.priority = "high" if 1 <= priority <= 4 else "low" if priority > 5 else "normal"
    task.tags = [str(tag) for value in _get_all(todo, "CATEGORIES") for tag in getattr(value, "cats", [value])]
    task.notes[:0] = filter(None, [_get_text(todo, "DESCRIPTION")])
    task.notes += [f"{word}: {_get_text(todo, name)}" for name, word in _KEPT_AS_NOTES.items() if _get_text(todo, name)]
    implied = "RDATE" if kind == "reminder" else ""  # in Muse's own export, the repeat's turns in February
    unsupported = (word for name, word in _UNSUPPORTED.items() if name in todo and name != implied)
    task.omitted += [f"its {word} have no place in Muse" for word in unsupported]
    if zone := _find_unknown_zone(todo):
        task.keep_in_notes("time zone", zone, "is unknown, so its times were read in yours")
    if "RRULE" in todo:
        _read_repeat(task, todo, due or start, now)
    if not task.repeat and task.kind != "reminder":
        task.alarms = list(_read_alarms(todo, start, due, now))
    return task


def _find_unknown_zone(todo: Any) -> str:
    """The library reads a time in a zone that it does not know as one with no zone."""
    for value in (*_get_all(todo, "DUE"), *_get_all(todo, "DTSTART")):
        if isinstance(moment := getattr(value, "dt", None), datetime) and not moment.tzinfo and "TZID" in value.params:
            return str(value.params["TZID"])
    return ""


def _get_number(todo: Any, name: str) -> int:
    return next((int(value) for value in _get_all(todo, name) if isinstance(value, int)), 0)


def _read_repeat(task: ImportedTask, todo: Any, first: date | datetime | None, now: datetime) -> None:
    rules = _get_all(todo, "RRULE")
    # The rule counts from DTSTART. Where it names days and the to-do is due on another, it is the start that repeats.
    start = _to_local(_get_time(todo, "DTSTART"), now)
    on_start = first and start and to_date(start) != to_date(first) and any(key.startswith("BY") for key in rules[0])
    first = start if on_start else first
    written = _get_time(todo, "DUE" if "DUE" in todo and not on_start else "DTSTART")
    moved = (to_date(first) - to_date(written)).days if first and isinstance(written, date) else 0
    task.repeat = (
        rrule_to_repeat(rules[0], with_default_time(first or now.date(), now), moved) if len(rules) == 1 else None
    )
    if task.repeat:
        task.due = first
    else:
        task.keep_in_notes("repeat", rules[0].to_ical().decode(), "is not one that Muse can follow")


def _read_alarms(todo: Any, start: date | None, due: date | None, now: datetime) -> Iterator[datetime]:
    if start and start != due:
        yield with_default_time(start, now)
    for alarm in todo.walk("VALARM"):
        trigger = _get_time(alarm, "TRIGGER")
        if isinstance(trigger, timedelta) and abs(trigger.days) < 36_500:
            from_end = str(_get_all(alarm, "TRIGGER")[0].params.get("RELATED", "")).upper() == "END"
            anchor = (due or start) if from_end else (start or due)
            if anchor and not isinstance(anchor, datetime):
                anchor = datetime(anchor.year, anchor.month, anchor.day, 0 if trigger else 9, tzinfo=now.tzinfo)
            trigger = anchor and anchor.astimezone(UTC) + trigger
        if isinstance(moment := _to_local(trigger, now), datetime):
            yield moment
