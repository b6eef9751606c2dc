"""How long a server asks to be left alone: `Retry-After`, `Cache-Control` and `Expires`."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from .dates import read_date

_LONGEST_RETRY = timedelta(days=7)
_LONGEST_FRESHNESS = timedelta(days=1)
_MAX_AGE = re.compile(r'(?<![\w-])max-age\s*=\s*"?(\d+)')


def read_retry_after(headers: Mapping[str, str]) -> timedelta:
    """The wait that a refusal asks for, up to a week."""
    value = headers.get("Retry-After", "").strip()
    return _clamp(_read_seconds(value) if value.isdecimal() else _time_until(value, headers), _LONGEST_RETRY)


def read_freshness(headers: Mapping[str, str]) -> timedelta:
    """How long an answer stays current, up to a day."""
    control = headers.get("Cache-Control", "").lower()
    if "no-cache" in control or "no-store" in control:
        return timedelta(0)
    found = _MAX_AGE.search(control)
    lifetime = _read_seconds(found[1]) if found else _time_until(headers.get("Expires", ""), headers)
    return _clamp(lifetime - _read_seconds(headers.get("Age", "")), _LONGEST_FRESHNESS)


def _read_seconds(value: str) -> timedelta:
    return timedelta(seconds=int(value[:10]) if value.isdecimal() else 0)


def _time_until(date: str, headers: Mapping[str, str]) -> timedelta:
    """By the server's own clock, which may differ from this machine's."""
    then = read_date(date)
    return then - (read_date(headers.get("Date", "")) or datetime.now(UTC)) if then else timedelta(0)


def _clamp(wait: timedelta, longest: timedelta) -> timedelta:
    return max(timedelta(0), min(wait, longest))
