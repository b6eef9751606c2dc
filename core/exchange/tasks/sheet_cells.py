"""The numbers, dates and time zones of a task list in CSV, which a spreadsheet may have rewritten."""

import unicodedata
from collections.abc import Iterable, Mapping
from datetime import datetime, tzinfo
from typing import Literal
from zoneinfo import ZoneInfo

from ..dates import build_order_question, find_leading_date, parse_date, parse_datetime
from ..format import ImportJob
from .task import ImportedTask


def plain_number(cell: str) -> str:
    """A whole number in its plainest spelling, so `1` for `1.0`. Any other text stays as it is."""
    try:
        number = float(unicodedata.normalize("NFKC", cell).replace("−", "-").replace(",", "."))
    except ValueError:
        return cell
    return f"{number:.0f}" if number.is_integer() and abs(number) < 2**53 else cell


def read_priority(task: ImportedTask, cell: str, levels: Mapping[str, Literal["high", "normal", "low"]]) -> None:
    """Set the priority that `levels` gives this number, and report one that it lacks."""
    task.priority = levels.get(plain_number(cell), "normal")
    if cell and plain_number(cell) not in levels:
        task.keep_in_notes("priority", cell)


def find_zone(name: str) -> tzinfo | None:
    """The zone with this IANA name, if there is one."""
    try:
        return ZoneInfo(name) if name else None
    except (LookupError, ValueError, OSError):
        return None


class SheetDates:
    """Reads one file's dates. The order of day and month is the one that they show, or else the user is asked."""

    def __init__(self, job: ImportJob, cells: Iterable[str]) -> None:
        self._order = job.options.date_order or _detect_order(job.source.name, cells)

    def parse(self, cell: str) -> datetime | None:
        """The whole date in `cell`, naive unless it names an offset."""
        moment = parse_datetime(cell, self._order)
        return moment if moment and 1900 <= moment.year <= 2200 else None

    def read(self, task: ImportedTask, column: str, cell: str) -> datetime | None:
        """`parse`, which keeps a cell that is no date in the task's notes."""
        moment = self.parse(cell) if cell else None
        if cell and not moment:
            task.keep_in_notes(f"{column[:-4]} {column[-4:]}", cell, "is not a date")
        return moment


def _detect_order(name: str, cells: Iterable[str]) -> str:
    doubtful = ""
    for day in filter(None, map(find_leading_date, cells)):
        day_first, month_first = parse_date(day, "dmy"), parse_date(day, "mdy")
        if day_first != month_first:
            doubtful = doubtful or day
        elif day_first and day_first.day > 12 and not day[:3].isdecimal():
            return "dmy" if day.startswith(str(day_first.day)) else "mdy"
    if doubtful:
        raise build_order_question(name, doubtful)
    return "dmy"
