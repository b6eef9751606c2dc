"""Parsing birthdays and anniversaries as people and address books write them.

Date phrases elsewhere name an instant near today. A birthday may lack its year, lie decades back, or fall on a
lunar day such as the 30th of the second month, so it has a parser of its own.
"""

import re
from datetime import date, timedelta

from ..errors import MuseError
from ..text.strings import fold
from ..when.vocabulary import HAN_SMALL, MONTH_NAMES, parse_integer
from .birthdays import MONTHS, Birthday

_NO_YEAR = {0, 1, 4, 1604}  # what Apple and others write in place of an unknown year
_LUNAR_MARK = re.compile(r"[(\[]?(?:农历|農曆|阴历|陰曆|旧历|lunar)[)\]:]?")
_NOISE = re.compile(
    r"[(\[]?(?:公历|阳历|新历)[)\]:]?|(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|the)\b"
    r"|\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b,?|(?:星期|周)[一二三四五六日天]"
    r"|(?:(?<=\d)t| )\d{1,2}:\d\d.*$|(?<=\d)t\d{4,6}(?:z|[+-]\d+)?$"
)
_DIGITS = "〇一二三四五六七八九"
_CHINESE = re.compile(
    rf"(?:([\d零{_DIGITS}]{{2,4}})年)?([闰閏])?([\d正冬腊臘十{_DIGITS}]{{1,2}})月([\d初十廿卅{_DIGITS}]{{1,3}})([日号號])?"
)


class DayOrderError(MuseError):
    """A date such as 3/4/1990, in which the day and the month are ambiguous."""


def parse_birthday(text: str, today: date, *, lunar: bool = False, order: str = "") -> Birthday:
    """Parse `text`, or raise MuseError. `order` (dmy, mdy or ymd) settles an ambiguous date."""
    found = _parse_day(text, today, lunar, order)
    if not found:
        raise MuseError(f"“{text[:80]}” is not a birthday. Write it like 1990-04-12, 12 April or 农历八月十五.")
    if not found.exists or not 1000 <= (found.year or 1000) <= today.year:
        raise MuseError(f"Nobody was born on “{text[:80]}”. Write it like 1990-04-12, or --04-12 with no year.")
    return found


def parse_yearly_date(text: str, today: date, *, lunar: bool = False, order: str = "") -> Birthday:
    """Like `parse_birthday`, for an anniversary. Its first year may lie ahead."""
    found = _parse_day(text, today, lunar, order)
    if not (found and found.exists and 1000 <= (found.year or 1000) <= today.year + 100):
        raise MuseError(f"“{text[:80]}” is not a day of the year. Write it like 2015-06-20, 20 June or 农历八月十五.")
    return found


def _parse_day(text: str, today: date, lunar: bool, order: str) -> Birthday | None:
    plain, marks = _LUNAR_MARK.subn("", fold(text[:80]))
    plain = _NOISE.sub("", plain).strip(" ,")
    found = _parse_chinese(plain.replace(" ", "")) or _parse_with_month_name(plain) or _parse_numeric(plain, order)
    if not found:
        return None
    year = found.year
    if year is not None and year in _NO_YEAR:
        year = None
    elif year is not None and year < 100:
        year += 2000 if 2000 + year <= today.year else 1900
    return found._replace(year=year, lunar=found.lunar or lunar or bool(marks))


def detect_day_order(text: str) -> str:
    """`dmy` or `mdy` if the date can only be read that way, as 25/12/1990 can; otherwise empty."""
    parts = re.match(r"\s*(\d{1,2})[/.-](\d{1,2})[/.-]\d|\s*(\d{1,2})/(\d{1,2})\s*$", text)
    if not parts:
        return ""
    first, second = (int(part) for part in parts.groups() if part)
    return "dmy" if second <= 12 < first <= 31 else "mdy" if first <= 12 < second <= 31 else ""


def _parse_year(digits: str) -> int:
    # Two digits are a short year; 00, 01 and 04 must not be taken for the marks of no year.
    return 2000 + int(digits) if len(digits) == 2 and int(digits) in _NO_YEAR else int(digits)


def _parse_chinese(text: str) -> Birthday | None:
    found = _CHINESE.fullmatch(text)
    if not found:
        return None
    year, leap, month, day, suffix = found.groups()
    # Solar days end in 日 or 号; 八月十五 and 腊月初八 are how lunar ones are said.
    lunar = bool(leap) or month in "正冬腊臘" or day[0] in "初廿卅" or not (suffix or day.isdecimal())
    month = {"正": "1", "冬": "11", "腊": "12", "臘": "12"}.get(month, month)
    day = day.removeprefix("初").replace("廿", "二十").replace("卅", "三十")
    if not re.fullmatch(f"{HAN_SMALL} {HAN_SMALL}", f"{month} {day}"):
        return None
    return Birthday(
        parse_integer(month),
        parse_integer(day),
        _parse_year("".join(str(parse_integer(digit)) for digit in year)) if year else None,
        lunar,
    )


def _parse_with_month_name(text: str) -> Birthday | None:
    words, numbers = re.findall(r"[^\W\d_]+", text), re.findall(r"\d+", text)
    if len(words) != 1 or len(words[0]) < 3 or len(numbers) not in (1, 2):
        return None
    month = next((n for n, name in enumerate(MONTH_NAMES, 1) if name.lower().startswith(words[0])), None)
    if month is None:
        return None
    day, *year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return Birthday(month, int(day), _parse_year(year[0]) if year else None)


def _parse_numeric(text: str, order: str) -> Birthday | None:
    if found := re.fullmatch(r"(?:--|(\d{4})-?)(\d\d)-?(\d\d)", text):
        return Birthday(int(found[2]), int(found[3]), int(found[1]) if found[1] else None)
    if found := re.fullmatch(r"(\d{5})(?:[.,]0+)?", text):
        day = date(1899, 12, 30) + timedelta(int(found[1]))  # a spreadsheet's own count of days
        return Birthday(day.month, day.day, day.year)
    found = re.fullmatch(r"(?:--)?(\d{1,4}) ?([/. -]) ?(\d{1,2})(?: ?[/. -] ?(\d{1,4}))?\.?", text)
    if not found:
        return None
    first, mark, second, third = found.groups()
    if third and (len(first) == 4 or int(first) > 31 or (order == "ymd" and len(third) < 4)):
        return Birthday(int(second), int(third), _parse_year(first))
    one, two, year = int(first), int(second), _parse_year(third) if third else None
    if one > 12 or two > 12 or one == two:
        order = "dmy" if one > 12 else "mdy"
    elif not third and (mark == "-" or order == "ymd"):
        order = "mdy"  # the tail of an ISO date
    elif third and mark == "." and not order:
        order = "dmy"  # no country writes month.day.year
    if order not in ("dmy", "mdy"):
        if not (one and two):
            return None
        raise DayOrderError(
            f"“{text}” could be {one} {MONTHS[two - 1]} or {two} {MONTHS[one - 1]}. Write the month as a word."
        )
    return Birthday(two, one, year) if order == "dmy" else Birthday(one, two, year)
