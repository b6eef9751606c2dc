"""Building a repeat rule from the pieces of its phrase: an interval, weekdays, days of the month."""

import re

from ..errors import MuseError
from .fragments import checked_date
from .repeat import WORKDAYS, Repeat
from .vocabulary import HAN_WEEK, MONTH, NTH, ORDINAL_WORD, WEEKDAY, month_number, parse_integer, weekday_number

MONTH_DAY = (
    rf"(?:\d\d?(?:st|nd|rd|th)(?: day(?= of))?|last day|first day|{ORDINAL_WORD}(?= of| and|$)|(?:end|start)(?= of|$))"
)
_MAX_INTERVAL = {"minute": 100_000, "hour": 10_000, "day": 36_500, "week": 5_200, "month": 1_200, "year": 100}


def make_rule(interval: float, unit: str) -> Repeat:
    """The rule for every `interval` units. A fraction is counted in a smaller unit."""
    size, unit = {"fortnight": (2, "week"), "quarter": (3, "month")}.get(unit, (1, unit))
    interval *= size
    if interval % 1 and unit in ("hour", "day", "year"):
        size, unit = {"hour": (60, "minute"), "day": (24, "hour"), "year": (12, "month")}[unit]
        interval *= size
    elif interval == 0.5 and unit == "month":
        interval, unit = 15, "day"
    if interval % 1 or not 1 <= interval <= _MAX_INTERVAL[unit]:
        raise MuseError(f"Repeat every 1 to {_MAX_INTERVAL[unit]:,} whole {unit}s, like “every 2 {unit}s”.")
    return Repeat(unit, int(interval))


def parse_weekdays(words: str) -> tuple[int, ...]:
    """The weekdays in a list or a range, with Monday as 0."""
    if re.search("weekday|weeknight|work|business|m-f|工作日|平日|上班日", words):
        return WORKDAYS
    if words in ("mwf", "m/w/f"):
        return (0, 2, 4)
    if re.search("weekend|末", words):
        return (5, 6)
    found: list[int] = []
    for through, name in re.findall(
        rf"(-|to |through |thru |[到至~])? ?{HAN_WEEK}?({WEEKDAY}|[一二三四五六日天1-7])", words
    ):
        day = weekday_number(name)
        found += [(found[-1] + step) % 7 for step in range((day - found[-1]) % 7 + 1)] if through and found else [day]
    return tuple(sorted(set(found)))


def restrict_to_month_days(rule: Repeat, numbers: list[int], month: int | None = None) -> Repeat:
    """`rule` narrowed to days of the month, where -1 is the last."""
    if month is not None:
        checked_date(2028, month, numbers[0])
    if not all(1 <= day <= 31 or day == -1 for day in numbers):
        raise MuseError("A month has no such day. Type it like “every month on the 15th”.")
    return rule._replace(month=month, month_days=tuple(sorted(set(numbers), key=lambda day: day % 33)))


def restrict_to_days(rule: Repeat | None, words: str | None) -> Repeat | None:
    """`rule` narrowed to the days that `words` name. With no rule, the words imply one."""
    if not words:
        return rule
    named = re.search(rf"\b{MONTH}\b", words)
    month = month_number(named[0]) if named else None
    nth = re.match(rf"({NTH}) ({WEEKDAY})", words)
    unit = "year" if month else "month" if nth or re.match(MONTH_DAY, words) else "week"
    rule = rule or Repeat(unit)
    if rule.unit != unit:
        return None
    if nth:
        return rule._replace(nth=parse_integer(nth[1]), weekdays=(weekday_number(nth[2]),), month=month)
    if unit == "week":
        return rule._replace(weekdays=parse_weekdays(words))
    numbers = re.findall(rf"\d+|last|{ORDINAL_WORD}", words.replace("end", "last").replace("start", "first"))
    return restrict_to_month_days(rule, list(map(parse_integer, numbers)), month)
