"""The times of messages as Unix seconds, quickly enough for half a million of them."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime
from functools import lru_cache
from itertools import pairwise

from ..dates import ORDERS, PERIOD, build_order_question, date_from_parts, find_leading_date, parse_datetime, to_24_hour

CLOCK = rf"(?:(?P<before>{PERIOD})\s?|)(?P<h>\d\d?)[:.：](?P<m>\d\d)(?:[:.：](?P<s>\d\d)|)(?:\s?(?P<after>{PERIOD})|)"
"""A regular expression for a time of day, whose match `TimestampParser.parse_clock` reads.

An optional part is written `(?:x|)`, which `re` matches faster than `(?:x)?`.
"""

DAY = r"(?P<day>\d{1,4} ?[-/.年] ?\d\d? ?[-/.月] ?\d{1,4}日?)"
"""A regular expression for a date in numbers."""

_YEARS = range(1971, 2200)
_SECONDS = range(366 * 86_400, 7_000_000_000)
_EARLIEST_CHAT_YEAR = 2009


class TimestampParser:
    """Reads one file's times. Those without an offset are in the user's zone."""

    def __init__(self, now: datetime, order: str | None, name: str) -> None:
        self._now = now
        self._given = order
        self._name = name
        self._order: str | None = None
        self._hours: dict[str, Sequence[int]] = {}
        self._prefixes: dict[str, int] = {}

    def detect_order(self, days: Iterable[str]) -> None:
        """Decide the order of day and month from a file's dates, which run forwards. Asks if that leaves two."""
        written = [day for day in dict.fromkeys(days) if len(_split_date(day)[0]) <= 2]
        if not written:
            return
        read = {order: [date_from_parts(_split_date(day), order) for day in written] for order in ORDERS}
        real = {order: [day for day in read[order] if day] for order in ORDERS}
        most = max(map(len, real.values()))
        fitting = [order for order in ORDERS if len(real[order]) == most]
        if self._given in fitting and (self._given != "ymd" or len(_split_date(written[0])[2]) <= 2):
            self._order = self._given
            return
        tests: tuple[Callable[[str], bool], ...] = (
            lambda order: all(_EARLIEST_CHAT_YEAR <= day.year <= self._now.year + 1 for day in real[order]),
            lambda order: order != "ymd",
            lambda order: all(early <= late for early, late in pairwise(real[order])),
            # No country writes the month first with dots.
            lambda order: order != "mdy" or "." not in written[0],
        )
        for test in tests:
            fitting = [order for order in fitting if test(order)] or fitting
        first, last = read[fitting[0]], read[fitting[-1]]
        if ambiguous := next((day for day, one, other in zip(written, first, last, strict=True) if one != other), None):
            raise build_order_question(self._name, ambiguous, fitting)
        self._order = fitting[0]

    def parse_clock(self, day: str, clock: re.Match[str]) -> int | None:
        """The time of a `CLOCK` match on a `DAY`; None if there is no such time."""
        if day not in self._hours:
            self._hours[day] = self._list_hours(date_from_parts(_split_date(day), self._order or "ymd"))
        hours = self._hours[day]
        hour, seconds = _read_clock(clock["h"], clock["m"], clock["before"] or clock["after"])
        if not hours or hour > 23 or seconds >= 3_600:
            return None
        return hours[hour] + seconds + (min(int(second), 59) if (second := clock["s"]) else 0)

    def _list_hours(self, day: date | None) -> Sequence[int]:
        """When each hour of `day` starts; empty if no chat has such a day."""
        if day is None or day.year not in _YEARS:
            return ()

        def start(hour: int) -> int:
            return int(datetime(day.year, day.month, day.day, hour, tzinfo=self._now.tzinfo).timestamp())

        first = start(0)
        even = range(first, first + 24 * 3_600, 3_600)
        return even if start(23) == even[23] else [start(hour) for hour in range(24)]

    def parse(self, value: object, column: Callable[[], Iterable[str]] | None = None) -> int | None:
        """A cell or JSON value: Unix seconds or milliseconds, or a written date and time.

        `column` gives all the file's dates, and is called if a spreadsheet has rewritten them day or month first.
        """
        if isinstance(value, str):
            if len(value) == 10 and value.isdecimal():
                return seconds if _SECONDS.start <= (seconds := int(value)) < _SECONDS.stop else None
            if len(value) == 19 and (start := self._prefixes.get(value[:14])) and value[16] == ":":
                minute, second = value[14:16], value[17:]
                if minute.isdecimal() and second.isdecimal():
                    return start + int(minute) * 60 + int(second)
            if not (9 <= len(value) <= 15 and value.removesuffix(".0").isdecimal()):
                return self._parse_written(value, column)
            value = int(value.removesuffix(".0"))
        if not isinstance(value, int | float) or not 0 < value < 1e14:
            return None
        seconds = int(value / 1000 if value > 1e11 else value)
        return seconds if seconds in _SECONDS else None

    def _parse_written(self, text: str, column: Callable[[], Iterable[str]] | None) -> int | None:
        year_first = text[:4].isdecimal()
        if not year_first and self._order is None and column:
            self.detect_order(filter(None, map(find_leading_date, column())))
            self._order = self._order or self._given or "dmy"
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            moment = parse_datetime(text, self._order or self._given or "dmy")
        if moment is None or moment.year not in _YEARS:
            return None
        seconds = int((moment if moment.tzinfo else moment.replace(tzinfo=self._now.tzinfo)).timestamp())
        if len(text) == 19 and year_first and text[13] == text[16] == ":":
            self._prefixes[text[:14]] = seconds - moment.minute * 60 - moment.second
        return seconds


@lru_cache(maxsize=4_096)
def _read_clock(hour: str, minute: str, period: str | None) -> tuple[int, int]:
    """The hour of the day, and the seconds since it began."""
    return to_24_hour(int(hour), period), int(minute) * 60


def _split_date(day: str) -> tuple[str, str, str]:
    first, second, third = re.findall(r"\d+", day)
    return first, second, third
