"""Turning the time arguments of services and tools into instants. The phrase parser is loaded only for a phrase."""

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
        from .parse import parse_due, parse_past

        return (parse_due if ahead else parse_past)(text, clock.now(), clock.country)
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


def resolve_past_time(at: datetime | str | None, clock: Clock) -> datetime:
    """The time at which something happened; now by default. A day after today is refused."""
    if not at:
        return clock.utc()
    if isinstance(at, str):
        from .parse import parse_past

        at = parse_past(at, clock.now(), clock.country)
    at = at if at.tzinfo else at.replace(tzinfo=clock.zone)
    if at.year < 1900 or clock.day(at) > clock.today():
        raise MuseError(f"{at.date()} is not a day that has passed. Give one like yesterday, -3d or 2026-11-02.")
    return at


def find_day_ahead(text: str, at: datetime, clock: Clock) -> date | None:
    """The day that `text`, written at `at`, names. None if it names no day, or one before `at`."""
    from .notes import find_named_day

    day = find_named_day(text, at.astimezone(clock.zone), clock.country)
    return day if day and day >= clock.day(at) else None


def _has_time(text: str) -> bool:
    with suppress(ValueError):
        date.fromisoformat(text.strip())
        return False
    return ":" in text or text.strip().isdecimal()
