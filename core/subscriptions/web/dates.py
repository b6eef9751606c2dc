"""Parsing a feed item's date, in the standard forms and in those that sites make up."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?日?")
_HAS_YEAR = re.compile(r"\b\d{4}\b")
_UNIX = re.compile(r"\d{10}(?:\d{3})?")


def read_date(text: str, parsed: Sequence[int] | None = None) -> datetime | None:
    """The instant that `text` names, in UTC unless it gives a zone. `parsed` is what feedparser made of it."""
    with suppress(ValueError, OverflowError):
        moment = _read(text.strip()[:100], parsed)
        if moment and 1970 <= moment.year < 3000:
            return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    return None


def _read(text: str, parsed: Sequence[int] | None) -> datetime | None:
    if _UNIX.fullmatch(text):
        return datetime.fromtimestamp(int(text[:10]), UTC)
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    if day := _YEAR_FIRST.match(text):
        # Of `2026/03/05` and `2026年3月5日` feedparser reads only the year, and takes the current month.
        with suppress(ValueError):
            return _parse_leniently(f"{'-'.join(day.groups())} {text[day.end() :]}")
        return _parse_leniently("-".join(day.groups()))
    if parsed:
        year, month, date, hour, minute, second = parsed[:6]
        return datetime(year, month, date, hour, minute, second, tzinfo=UTC)
    return _parse_leniently(text) if _HAS_YEAR.search(text) else None


def _parse_leniently(text: str) -> datetime:
    from dateutil.parser import parse

    # The default keeps today's date out of it, and a zone's name is too ambiguous to count.
    return parse(text, default=datetime(1970, 1, 1, tzinfo=UTC), tzinfos=lambda _, offset: offset)
