"""The clock, which tests can fix, and the local time zone."""

import os
from collections.abc import Generator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, date, datetime, timedelta, tzinfo

from .errors import MuseError
from .platform import read_system_zone

_rewound: ContextVar[datetime | None] = ContextVar("rewound", default=None)


class Clock:
    """The time in the user's zone: the real time, or a fixed instant that `advance` moves."""

    def __init__(self, at: datetime | None = None, zone: tzinfo | None = None) -> None:
        self.zone = zone or local_zone()
        self.country = ""
        """The `muse.country` setting, by which date phrases are read. `Companion` keeps it up to date."""
        self._fixed = at and (at if at.tzinfo else at.replace(tzinfo=self.zone)).astimezone(UTC)

    @classmethod
    def from_environment(cls) -> "Clock":
        """The clock that `MUSE_NOW` and `TZ` describe."""
        given = os.environ.get("MUSE_NOW", "").strip()
        try:
            clock = cls(datetime.fromisoformat(given) if given else None)
            if not 1900 <= clock.utc().year <= 2200:
                raise ValueError(given)
        except (ValueError, OverflowError):
            raise MuseError(f"MUSE_NOW is “{given}”. Set it like 2026-11-10T10:00:00+08:00, or unset it.") from None
        return clock

    def utc(self) -> datetime:
        """This instant in UTC, to the second: the form that is stored."""
        return (_rewound.get() or self._fixed or datetime.now(UTC)).replace(microsecond=0)

    def now(self) -> datetime:
        """This instant in the local zone."""
        return self.utc().astimezone(self.zone)

    def today(self) -> date:
        """The local calendar day."""
        return self.now().date()

    def day(self, instant: datetime) -> date:
        """The local calendar day on which `instant` falls."""
        return instant.astimezone(self.zone).date()

    def days_since(self, instant: datetime) -> int:
        """Local calendar days from `instant` to today."""
        return (self.today() - self.day(instant)).days

    def advance(self, by: timedelta) -> None:
        """Fix the clock `by` later than it reads now."""
        self._fixed = self.utc() + by


@contextmanager
def rewind_clock(instant: datetime) -> Generator[None]:
    """Have this thread's clocks read `instant`, so that words which arrive late mean what they did when written."""
    token = _rewound.set(instant.astimezone(UTC))
    try:
        yield
    finally:
        _rewound.reset(token)


def local_zone() -> tzinfo:
    """The zone that `TZ` names, or the system's."""
    from zoneinfo import ZoneInfo

    name = os.environ.get("TZ", "").lstrip(":")
    try:
        if name:
            return ZoneInfo(name)
        with open("/etc/localtime", "rb") as file:
            return ZoneInfo.from_file(file)
    except (OSError, ValueError, KeyError):
        return read_system_zone()
