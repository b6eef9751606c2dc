"""A country's working days and public holidays.

The `holidays` library is imported only once a country is set and a phrase needs it.
"""

import re
import warnings
from datetime import date, timedelta
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from .fragments import month_end, month_start

if TYPE_CHECKING:
    from holidays import HolidayBase

_DAY = timedelta(1)
_SATURDAY, _SUNDAY = 5, 6  # importing calendar for these would slow every date phrase
# By default the library gives only the days that all four British nations share, and Hong Kong's legal minimum.
_OPTIONS: dict[str, dict[str, Any]] = {
    "GB": {"subdiv": "ENG"},
    "UK": {"subdiv": "ENG"},
    "HK": {"categories": "optional"},
}


def is_working_day(day: date, country: str) -> bool:
    """Whether people work on `day`, swapped weekend days (调休) included. With no country, Monday to Friday."""
    return _calendar(country, day.year).is_working_day(day) if country else day.weekday() < 5


def add_working_days(day: date, count: int, country: str) -> date:
    """The working day that lies `count` of them after `day`, or before it if `count` is negative."""
    step = _DAY if count > 0 else -_DAY
    for _ in range(abs(count)):
        day += step
        while not is_working_day(day, country):
            day += step
    return day


def nth_working_day(month: date, nth: int, country: str) -> date:
    """The first, second or later working day in the month of `month`, or with -1 its last."""
    return add_working_days(month_end(month) + _DAY if nth < 0 else month_start(month) - _DAY, nth, country)


def find_days_off(day: date, country: str) -> tuple[date, date] | None:
    """The first and the last of the days off around `day`. None for a working day, or with no country."""
    if not country or is_working_day(day, country):
        return None
    return add_working_days(day, -1, country) + _DAY, add_working_days(day, 1, country) - _DAY


def find_holidays(name: str, country: str, year: int) -> list[date]:
    """The days of that year on which a holiday with this English name begins. Any holiday fits an empty name."""
    wanted = _name_words(name)
    names = _calendar(country, year).items()
    days = {day for day, label in names if day.year == year and wanted <= _name_words(label)}
    return sorted(day for day in days if day - _DAY not in days or not name)


def _name_words(name: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall("[a-z]+", name.lower().replace("'", ""))}


@lru_cache(maxsize=32)
def _calendar(country: str, year: int) -> "HolidayBase":
    import holidays

    with warnings.catch_warnings(action="ignore"):  # of years beyond its tables, which then have no holidays
        calendar = holidays.country_holidays(country, years=year, language="en_US", **_OPTIONS.get(country, {}))
    if country == "HK":  # the library keeps the six-day week of labour law
        calendar.weekend = {_SATURDAY, _SUNDAY}
    return calendar
