"""Times of day in the settings: `07:30`, and a daily stretch such as `22:00-07:00`."""

import re
from datetime import datetime, time, timedelta
from typing import NamedTuple

from ..text.strings import fold_case


class DailyHours(NamedTuple):
    """The same stretch of each day, which may run over midnight."""

    start: time
    end: time

    def began(self, now: datetime) -> datetime | None:
        """When the stretch that holds the local time `now` began; None if `now` is outside it."""
        at, wraps = now.time(), self.start > self.end
        if not (at >= self.start or at < self.end if wraps else self.start <= at < self.end):
            return None
        return datetime.combine(now.date() - timedelta(at < self.start), self.start, now.tzinfo)


def parse_time_of_day(text: str) -> time | None:
    """`7`, `07:30`, `7.30pm` or `7点` as a time; None for anything else."""
    found = re.fullmatch(r"([0-9]{1,2})(?:[:.点]([0-5][0-9])|点)? ?(?:([ap])m)?", fold_case(text))
    if not found or int(found[1]) > (12 if found[3] else 24):
        return None
    hour = int(found[1]) % 12 + 12 * (found[3] == "p") if found[3] else int(found[1]) % 24
    return time(hour, int(found[2] or 0))


def parse_hours(text: str) -> DailyHours | None:
    """Two different times with a dash between them; None for anything else."""
    first, last = (*re.split("[-–—~到至]|to", fold_case(text), maxsplit=1), "")[:2]
    start, end = parse_time_of_day(first), parse_time_of_day(last)
    return None if start is None or end is None or start == end else DailyHours(start, end)
