"""Days, times and counts in words."""

from datetime import date, datetime
from functools import cache
from typing import Literal

Tone = Literal["plain", "dim", "accent", "good", "warn", "bad"]
"""The emphasis of some words, which a front end turns into a colour."""


def short_day(day: date, today: date) -> str:
    """`13 Nov`, with the year unless it is this one."""
    return f"{day.day} {_format_month(day.month)}" + (f" {day.year}" if day.year != today.year else "")


@cache
def _format_month(month: int) -> str:
    return f"{date(2000, month, 1):%b}"


def long_day(day: date, today: date) -> str:
    """`Fri 13 Nov`."""
    return f"{day:%a} {short_day(day, today)}"


def format_instant(instant: datetime, now: datetime) -> str:
    """`Fri 13 Nov 09:00`, in the zone of `now`."""
    local = instant.astimezone(now.tzinfo)
    return f"{long_day(local.date(), now.date())} {local:%H:%M}"


def near_day(day: date, today: date) -> str:
    """`today`, `tomorrow`, `yesterday`, a weekday of the coming week, or else the date."""
    ahead = (day - today).days
    if -1 <= ahead <= 1:
        return ("yesterday", "today", "tomorrow")[ahead + 1]
    return f"{day:%A}" if 1 < ahead < 7 else short_day(day, today)


def relative_day(day: date, today: date) -> str:
    """`today`, `tomorrow`, `in 20 days` or `3 days ago`."""
    ahead = (day - today).days
    if -1 <= ahead <= 1:
        return near_day(day, today)
    return f"in {ahead:,} days" if ahead > 0 else f"{-ahead:,} days ago"


def dot_join(*parts: object) -> str:
    """The parts that are not empty, joined by ` · `."""
    return " · ".join(str(part) for part in parts if part)


def format_count(count: int, one: str, many: str = "") -> str:
    """A count with its noun: `1 note`, `3 notes`, `2 people`."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
