"""The stretch of past time that a question names: "in March 2023", "last week", 去年三月, 上个月."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from typing import NamedTuple

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12, "春": 3, "夏": 6, "秋": 9, "冬": 12}
_YEARS_BACK = {"this year": 0, "last year": 1, "今年": 0, "去年": 1, "前年": 2}
_DAYS_BACK = {"today": 0, "yesterday": 1, "last night": 1, "今天": 0, "昨天": 1, "昨晚": 1, "前天": 2}
_UNITS = {"天": "day", "周": "week", "星期": "week", "礼拜": "week", "月": "month", "年": "year"}
_COUNTS = ("a", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DIGITS = "〇一二三四五六七八九"

_MONTH = (
    "(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b"
_YEAR = r"(?P<year>(?:19|20)\d\d|this year|last year)\b"
_OF_YEAR = rf"(?:,? ?(?:of )?{_YEAR})"
_HAN_NUMBER = r"\d\d?|[一二两三四五六七八九十]{1,3}"
_HAN_YEAR = r"(?P<year>今年|去年|前年|(?:\d{4}|[〇零一二三四五六七八九]{4}) ?年)"
_WEEK = "周|星期|礼拜"


class Period(NamedTuple):
    """The days from `first` to `last`; in every year, if the question named none."""

    first: date
    last: date
    yearly: bool = False

    def within(self, years: Iterable[int]) -> list[tuple[date, date]]:
        """The first and last day of each stretch that this period means, given the years that there are."""
        if not self.yearly:
            return [(self.first, self.last)]
        starts = (_clamp_day(year, self.first.month, self.first.day) for year in years if 1 <= year < 9999)
        return [(start, start + (self.last - self.first)) for start in starts]


def find_period(text: str, today: date) -> tuple[Period, str] | None:
    """The first period that the folded `text` names, with the words that name it."""
    for pattern, read in _READERS:
        if found := re.search(pattern, text, re.ASCII):
            try:
                return read({name: value for name, value in found.groupdict().items() if value}, today), found[0]
            except (ValueError, OverflowError):
                continue  # 13月, or a day that the month lacks
    return None


def _clamp_day(year: int, month: int, day: int) -> date:
    return date(year, month, min(day, monthrange(year, month)[1]))


def _month_span(year: int, month: int, count: int = 1, *, yearly: bool = False) -> Period:
    first, last = divmod(year * 12 + month - 1, 12), divmod(year * 12 + month + count - 2, 12)
    return Period(date(first[0], first[1] + 1, 1), _clamp_day(last[0], last[1] + 1, 31), yearly)


def _parse_number(text: str) -> int:
    if text in _COUNTS:
        return max(_COUNTS.index(text), 1)
    digits = text.translate(str.maketrans(_DIGITS + "零两", "012345678902"))
    tens, ten, ones = digits.partition("十")
    return int(tens or 1) * 10 + int(ones or 0) if ten else int(digits)


def _read_year(parts: dict[str, str], today: date) -> int | None:
    if "year" not in parts:
        return None
    named = parts["year"]
    return today.year - _YEARS_BACK[named] if named in _YEARS_BACK else _parse_number(named.rstrip(" 年"))


def _read_calendar_period(parts: dict[str, str], today: date) -> Period:
    year = _read_year(parts, today)
    if "season" in parts:
        month, count = _SEASONS[parts["season"]], 3
    elif "month" in parts:
        name = parts["month"][:3]
        month, count = _MONTHS.index(name) + 1 if name in _MONTHS else _parse_number(name), 1
    else:
        month, count = 1, 12
    date(2000, month, 1)  # refuses a thirteenth month
    if year is None and parts.get("which") == "this":
        year = today.year - (month + count - 12 > today.month)
    elif year is None and "which" in parts:
        year = next(year for year in range(today.year, 0, -1) if _month_span(year, month, count).last < today)
    if "day" in parts:
        day = date(year or 2000, month, _parse_number(parts["day"]))
        return Period(day, day, year is None)
    return _month_span(year or 2000, month, count, yearly=year is None)


def _read_relative_period(parts: dict[str, str], today: date) -> Period:
    which, unit = parts.get("which", ""), _UNITS.get(parts["unit"], parts["unit"])
    count = _parse_number(parts["count"]) if "count" in parts else which.count("上") + (which == "last")
    if unit == "year":
        return _month_span(today.year - count, 1, 12)
    if unit == "month":
        return _month_span(today.year, today.month - count)
    if unit == "day":
        return Period(today - timedelta(count), today - timedelta(count))
    monday = today - timedelta(today.weekday() + 7 * count)
    if "weekday" in parts:
        day = monday + timedelta("一二三四五六日".index(parts["weekday"].replace("天", "日")))
        return Period(day, day)
    return Period(monday + timedelta(5 if "end" in parts else 0), monday + timedelta(6))


def _read_named_day(parts: dict[str, str], today: date) -> Period:
    name = parts["name"]
    back = _DAYS_BACK[name] if name in _DAYS_BACK else (today.weekday() - _WEEKDAYS.index(name) - 1) % 7 + 1
    return Period(today - timedelta(back), today - timedelta(back))


# The most exact first. A month's name alone may be a person or a verb (April, may), so it needs a word before it.
_READERS: tuple[tuple[str, Callable[[dict[str, str], date], Period]], ...] = (
    (r"\b(?P<year>\d{4})[-/](?P<month>\d\d?)(?:[-/](?P<day>\d\d?))?\b", _read_calendar_period),
    (rf"\b{_DAY} (?:of )?{_MONTH}{_OF_YEAR}?", _read_calendar_period),
    (rf"\b{_MONTH} {_DAY}{_OF_YEAR}?", _read_calendar_period),
    (rf"\b{_MONTH}{_OF_YEAR}", _read_calendar_period),
    (
        rf"\b(?:(?P<which>last|this)|in|of|during|since|from|around|early|mid|late)[ -]{_MONTH}(?!['’]s)",
        _read_calendar_period,
    ),
    (rf"\b(?P<season>spring|summer|autumn|fall|winter){_OF_YEAR}", _read_calendar_period),
    (
        r"\b(?:(?P<which>last|this)|in|in the|during the) (?P<season>spring|summer|autumn|fall|winter)\b",
        _read_calendar_period,
    ),
    (
        rf"(?:{_HAN_YEAR}的? ?)?(?P<month>{_HAN_NUMBER}) ?月份?(?: ?(?P<day>{_HAN_NUMBER}) ?[日号])?",
        _read_calendar_period,
    ),
    (rf"(?:{_HAN_YEAR}的?)?(?P<season>[春夏秋冬])[天季]", _read_calendar_period),
    (rf"\b(?P<count>\d\d?|{'|'.join(_COUNTS)}) (?P<unit>day|week|month|year)s? ago\b", _read_relative_period),
    (rf"(?P<count>{_HAN_NUMBER}) ?个?(?P<unit>天|{_WEEK}|(?<=个)月|(?<!\d\d\d\d)年)以?前", _read_relative_period),
    (r"\b(?P<which>last|this) (?P<unit>week|month)(?P<end>end)?\b(?! of)", _read_relative_period),
    (
        rf"(?P<which>上上|上|这|本)个?(?P<unit>{_WEEK}|月)(?:(?P<end>末)|(?P<weekday>[一二三四五六日天]))?",
        _read_relative_period,
    ),
    (rf"\b(?:last|on) (?P<name>{'|'.join(_WEEKDAYS)})\b", _read_named_day),
    (rf"(?P<name>{'|'.join(_DAYS_BACK)})", _read_named_day),
    (_HAN_YEAR, _read_calendar_period),
    (rf"\b{_YEAR}", _read_calendar_period),
)
