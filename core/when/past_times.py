"""Times that callers give as instants or as phrases. The date reader is loaded only for a phrase."""

from datetime import date, datetime

from ..clock import Clock
from ..errors import MuseError


def resolve_past_time(at: datetime | str | None, clock: Clock) -> datetime:
    """When something happened: now, unless told."""
    if not at:
        return clock.utc()
    if isinstance(at, str):
        from . import parse_past

        at = parse_past(at, clock.now())
    at = at if at.tzinfo else at.replace(tzinfo=clock.zone)
    if at.year < 1900 or clock.day(at) > clock.today():
        raise MuseError(f"{at.date()} is not a day that has passed. Give one like yesterday, -3d or 2026-11-02.")
    return at


def find_day_ahead(text: str, at: datetime, clock: Clock) -> date | None:
    """The day that `text` names, read from the day on which it was said, unless that lay in the past."""
    from . import find_named_day

    day = find_named_day(text, at.astimezone(clock.zone))
    return day if day and day >= clock.day(at) else None
