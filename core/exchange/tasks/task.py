"""A task as any of the formats describes it, before it becomes a to-do, a goal or a reminder."""

import re
from dataclasses import dataclass, field
from datetime import date, datetime, time
from typing import Literal

from ...errors import MuseError
from ...store import Record
from ...when import Repeat, parse_repeat
from ...when.times import DEFAULT_TIME

KIND_PROPERTY = "X-MUSE-KIND"
"""The iCalendar property on what Muse exports: `goal`, `todo`, `reminder` or `birthday`."""


@dataclass
class ImportedTask:
    """Instants are in the user's zone. A `date` is a day with no time."""

    key: str
    """The same in every export of this to-do, so that a second import knows it."""
    where: str
    title: str
    status: Literal["active", "done", "cancelled"] = "active"
    created: datetime | None = None
    closed: datetime | None = None
    due: date | datetime | None = None
    alarms: list[datetime] = field(default_factory=list[datetime])
    """When it asks for attention before it is due."""
    repeat: Repeat | None = None
    first_due: date | datetime | None = None
    """The first occurrence of a repeat, where that is not `due`."""
    is_relative: bool = False
    """Whether `due` was counted from the day of the import, as for "tomorrow", so a second one must not move it."""
    kind: Literal["", "goal", "todo", "reminder"] = ""
    """What it becomes unless it repeats. Only Muse's own export says; for the rest, `--as` and the subtasks decide."""
    parent: str = ""
    """The key of the to-do that it is a part of."""
    tags: list[str] = field(default_factory=list[str])
    priority: Literal["high", "normal", "low"] = "normal"
    progress: int = 0
    notes: list[str] = field(default_factory=list[str])
    omitted: list[str] = field(default_factory=list[str])
    """What has no place in Muse, each as a sentence for the report."""

    def keep_in_notes(self, what: str, value: object, why: str = "has no place in Muse") -> None:
        """Report a field that cannot be used, and keep its words in the notes."""
        self.notes.append(f"{what}: {value}")
        self.omitted.append(f"its {what} {why}; the words are kept in its notes")

    def set_repeat(self, period: str) -> None:
        """Repeat by a period as Taskwarrior and todo.txt write it: `weekly`, `3d`, `2wks`, `P1M`."""
        word = period.strip().lower().removeprefix("+")
        counted = re.fullmatch(r"(?:pt?)?(\d*) ?([a-z]+)", word)
        if counted and counted[2] in _UNITS:
            unit = "minutes" if word.startswith("pt") and counted[2] == "m" else _UNITS[counted[2]]
            word = f"every {counted[1] or 1} {unit}"
        try:
            self.repeat = parse_repeat(_PERIODS.get(word, word))
        except MuseError:
            self.keep_in_notes("repeat", period, "is not one that Muse can follow")


_PERIODS = {
    "annual": "yearly", "semiannual": "every 6 months", "bimonthly": "every 2 months", "biannual": "every 2 years",
    "biyearly": "every 2 years", "sennight": "weekly", "b": "weekdays", "1b": "weekdays",
}  # fmt: skip
_UNITS = {
    "min": "minutes", "h": "hours", "d": "days", "w": "weeks", "wk": "weeks", "wks": "weeks", "m": "months",
    "mo": "months", "mos": "months", "mth": "months", "mths": "months", "mnths": "months", "q": "quarters",
    "qtr": "quarters", "qtrs": "quarters", "qrtrs": "quarters", "y": "years", "yr": "years", "yrs": "years",
}  # fmt: skip


def to_day_or_instant(moment: datetime) -> date | datetime:
    """Programs that know only instants write a day as its first or last moment."""
    return moment.date() if moment.time() == time() or moment.time() >= time(23, 59) else moment


def with_default_time(moment: date | datetime, local: datetime) -> datetime:
    """An instant as it is, and a day at 09:00 in the zone of `local`."""
    return moment if isinstance(moment, datetime) else datetime.combine(moment, DEFAULT_TIME, local.tzinfo)


def calendar_uid(record: Record) -> str:
    """What a calendar knows a record by. Its id alone would clash with one from another home."""
    return f"{record.id}-{record.created.timestamp():.0f}@muse"


def to_date(moment: date | datetime) -> date:
    """The calendar day of a day or a local instant."""
    return moment.date() if isinstance(moment, datetime) else moment
