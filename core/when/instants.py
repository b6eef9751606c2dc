"""Reading the times that a memory or a timeline is given."""

from contextlib import suppress
from datetime import date, datetime, time, timedelta

from ..clock import Clock
from ..errors import MuseError

_YEARS = range(1000, 9000)


def parse_instant(given: datetime | str | None, clock: Clock, *, ahead: bool = False) -> datetime | None:
    """The instant that ISO 8601, Unix seconds or a phrase names, looking back or `ahead`; None for nothing."""
    if not isinstance(given, str):
        return given
    if not (text := given.strip()):
        return None
    if text.isascii() and text.isdecimal() and len(text) in (9, 10):
        return datetime.fromtimestamp(int(text), clock.zone)
    try:
        found = datetime.fromisoformat(text)
    except ValueError:
        from . import parse_due, parse_past

        return (parse_due if ahead else parse_past)(text, clock.now())
    if found.year not in _YEARS:
        raise MuseError(f"The year {found.year} is out of range. Give a time like 2026-11-02T15:00.")
    return found if found.tzinfo else found.replace(tzinfo=clock.zone)


def parse_time_range(start: str, end: str, clock: Clock) -> tuple[datetime | None, datetime | None]:
    """The first instant of `start` and the first after `end`. Without a time of day, each means its whole day."""
    since, until = parse_instant(start, clock), parse_instant(end, clock)
    if since and not _has_time(start):
        since = datetime.combine(clock.day(since), time(), clock.zone)
    if until:
        next_day = datetime.combine(clock.day(until) + timedelta(1), time(), clock.zone)
        until = until + timedelta(seconds=1) if _has_time(end) else next_day
    if since and until and since >= until:
        raise MuseError("The start comes after the end. Swap the two dates.")
    return since, until


def _has_time(text: str) -> bool:
    with suppress(ValueError):
        date.fromisoformat(text.strip())
        return False
    return ":" in text or text.strip().isdecimal()
