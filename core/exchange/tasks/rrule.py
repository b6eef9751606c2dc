"""Muse's repeats as iCalendar recurrence rules, and back."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, time
from typing import Any

from ...errors import MuseError
from ...when import Repeat, parse_repeat

_UNITS = {
    "MINUTELY": "minute",
    "HOURLY": "hour",
    "DAILY": "day",
    "WEEKLY": "week",
    "MONTHLY": "month",
    "YEARLY": "year",
}
_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_SUPPORTED_PARTS = {"FREQ", "INTERVAL", "COUNT", "UNTIL", "WKST", "BYDAY", "BYMONTHDAY", "BYMONTH", "BYSETPOS"}


def rrule_to_repeat(parts: Mapping[str, Sequence[Any]], start: datetime, days_moved: int = 0) -> Repeat | None:
    """The repeat that a rule's parts spell, or None for one that Muse cannot follow exactly.

    `start` is its first occurrence in the user's zone, which falls `days_moved` from the day in the rule's own zone.
    """
    try:
        repeat = _convert_rrule(parts, start, days_moved)
        # Reading it back applies the limits that a typed rule has.
        return repeat if repeat and parse_repeat(str(repeat)) == repeat else None
    except (MuseError, ValueError, KeyError, IndexError, TypeError, OverflowError):
        return None


def _convert_rrule(parts: Mapping[str, Sequence[Any]], start: datetime, days_moved: int) -> Repeat | None:
    def numbers(key: str) -> list[int]:
        return sorted({int(value) for value in parts.get(key, ())}, key=lambda number: number % 33)

    repeat = Repeat(_UNITS[str(parts["FREQ"][0]).upper()], (numbers("INTERVAL") or [1])[0])
    if parts.keys() - _SUPPORTED_PARTS - {"BYHOUR", "BYMINUTE", "BYSECOND"}:
        return None
    if "BYHOUR" in parts or "BYMINUTE" in parts:
        hours, minutes = numbers("BYHOUR") or [start.hour], numbers("BYMINUTE") or [start.minute]
        repeat = repeat._replace(times=tuple(sorted(time(hour, minute) for hour in hours for minute in minutes)))
    until = parts.get("UNTIL", [None])[0]
    if isinstance(until, datetime):
        until = until.astimezone(start.tzinfo) if until.tzinfo else until
        until = date.fromordinal(until.toordinal() - (until.time() < start.time() and start.time() != time()))
    repeat = repeat._replace(until=until, total=(numbers("COUNT") or [None])[0])
    named = [re.fullmatch(r"([+-]?\d)?(\w\w)", str(day).upper()) for day in parts.get("BYDAY", ())]
    if not all(named):
        return None
    weekdays = tuple(sorted({(_WEEKDAYS.index(day[2]) + days_moved) % 7 for day in named if day}))
    places = [int(day[1]) for day in named if day and day[1]] + numbers("BYSETPOS")
    month_days, months = numbers("BYMONTHDAY"), numbers("BYMONTH")
    if repeat.unit not in ("month", "year"):
        if places or month_days or months or (weekdays and repeat.unit != "week" and repeat[:2] != ("day", 1)):
            return None
        return repeat._replace(unit="week", weekdays=weekdays) if weekdays else repeat
    if len(months) > (repeat.unit == "year") or (repeat.unit == "year" and not months and (weekdays or month_days)):
        return None
    month = months[0] if months else None
    if weekdays:
        fits = len(places) == len(weekdays) == 1 and not (month_days or days_moved)
        return repeat._replace(weekdays=weekdays, nth=places[0], month=month) if fits else None
    if places == [-1] and month_days:
        month_days = month_days[-1:]
    elif places:
        return None
    if days_moved:
        return repeat if len(month_days) <= 1 and month_days != [-1] else None
    if month and month_days == [-1]:
        month_days = [29 if month == 2 else 30 if month in (4, 6, 9, 11) else 31]
    return repeat._replace(month_days=tuple(month_days or ([start.day] if month else ())), month=month)


def repeat_to_rrule(repeat: Repeat, start: datetime) -> dict[str, Any]:
    """The parts of the rule for a series that began at `start`, at one time of day and without a count."""
    rule: dict[str, Any] = {"FREQ": next(word for word, unit in _UNITS.items() if unit == repeat.unit)}
    if repeat.interval > 1:
        rule["INTERVAL"] = repeat.interval
    if repeat.until:
        rule["UNTIL"] = datetime.combine(repeat.until, time(23, 59, 59), start.tzinfo).astimezone(UTC)
    if repeat.weekdays:
        rule["BYDAY"] = [f"{repeat.nth or ''}{_WEEKDAYS[day]}" for day in repeat.weekdays]
    if repeat.unit == "year":
        rule["BYMONTH"] = repeat.month or start.month
    if repeat.unit in ("month", "year") and not repeat.weekdays:
        last = 29 if rule.get("BYMONTH") == 2 else 31
        rule["BYMONTHDAY"] = [-1 if day >= last else day for day in repeat.month_days or (start.day,)]
    return rule
