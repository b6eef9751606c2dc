"""Patterns for numeric dates and offsets: ISO 8601, 25/12/2026, +3h."""

import re
from datetime import datetime

from ..errors import MuseError
from .countries import writes_month_first
from .fragments import (
    DateFragment,
    DatePattern,
    ReferenceTime,
    checked_date,
    day_of_year,
    day_range,
    instant_fragment,
    named_month,
    shift_from_now,
)
from .vocabulary import MONTH, MONTH_CUES, month_number

_UNITS = {"s": "second", "m": "minute", "h": "hour", "d": "day", "w": "week", "y": "year"}
_UNIT = r"(?:seconds?|secs?|months?|mos?|minutes?|mins?|hours?|hrs?|days?|weeks?|wks?|years?|yrs?|[smhdwy])"
_AMOUNT = rf"(\d{{1,30}}(?:\.\d{{1,4}})?) ?({_UNIT})"
# Not a part of a path, a version, a price or a longer number.
_OPEN = r"(?<![a-z0-9_/.#$¥€£=+-])"
_CLOSE = r"(?![a-z0-9_/%]|[.-][a-z0-9])"


def parse_unit(word: str) -> str:
    """The unit that an English word or abbreviation names."""
    if word.startswith(("mo", "mth", "fortnight", "quarter")):
        return "month" if word[0] == "m" else word.removesuffix("s")
    return _UNITS[word[0]]


def _instant(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    try:
        return instant_fragment(
            datetime.fromisoformat(re.sub(" ?(?:utc|gmt)", "z", match[0]).upper()).replace(microsecond=0), ref
        )
    except ValueError:
        raise MuseError(f"There is no such day or time as {match[0].upper()}. Type it like 2026-11-20T18:30.") from None


def _year_first(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    return day_range(checked_date(int(match[1]), int(match[3]), int(match[4])), certain=bool(match[2]))


def _year_last(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    one, mark, two, written = int(match[1]), match[2], int(match[3]), match[4]
    if mark != "/" and len(written or "") != 4 and match[0] != match.string:
        return None
    year = None if not written else int(written) + (2000 if len(written) == 2 else 0)
    month_first = writes_month_first(ref.country) if max(one, two) <= 12 else one <= 12
    if month_first is None and one != two:
        both = [day_of_year(one, two, year, ref), day_of_year(two, one, year, ref)]
        nearer, other = sorted(both, key=lambda fragment: abs((fragment.first or ref.today) - ref.today))
        doubt = (
            f"In {match[0]} the day and the month are ambiguous. "
            "Type it like 3 April or 2027-04-03, or set muse.country."
        )
        fragment = nearer._replace(doubt=doubt, other=other)
    else:
        fragment = day_of_year(one, two, year, ref) if month_first else day_of_year(two, one, year, ref)
    # 24/7 and 1/1 are more often a figure of speech or a score.
    return fragment._replace(certain=year is not None)


def _year_and_month_name(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    return day_range(checked_date(int(match[1]), month_number(match[2]), int(match[3])))


def _year_and_month(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    return named_month(int(match[2]), int(match[1]), ref)._replace(certain=False)


def _offset(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    if not match[1] and match[0] != match.string:
        return None
    amounts = [(float(count), parse_unit(unit)) for count, unit in re.findall(_AMOUNT, match[0])]
    back = match[1] == "-" or (not match[1] and not ref.ahead)
    return shift_from_now(ref, amounts, -1 if back else 1)._replace(certain=match[1] == "+")


PATTERNS = (
    DatePattern(
        "#",
        rf"{_OPEN}(?:\d{{4}}-\d\d-\d\d(?:t\d\d(?::?\d\d)?"
        rf"|[t ]\d\d:\d\d(?::\d\d(?:\.\d+)?|(?=z| ?utc| ?gmt|[+-]\d\d:?\d\d)))"
        rf"|\d{{8}}t\d{{4,6}})(?::\d\d(?:\.\d+)?)?(?:z| ?utc| ?gmt|[+-]\d\d(?::?\d\d)?)?{_CLOSE}",
        _instant,
    ),
    DatePattern("#", rf"{_OPEN}(\d{{4,6}})([-/.])(\d\d?)\2(\d\d?){_CLOSE}", _year_first),
    DatePattern(MONTH_CUES, rf"{_OPEN}(\d{{4}})[-/ ]({MONTH})[-/ ](\d\d?){_CLOSE}", _year_and_month_name),
    DatePattern("#", r"^(\d{4})()(\d\d)(\d\d)$", _year_first),
    DatePattern("#", r"^(\d{4})[-/](\d\d?)$", _year_and_month),
    DatePattern("#", rf"{_OPEN}(?<!:)(\d\d?)([-/.])(\d\d?)(?:\2(\d{{4}}|\d\d))?{_CLOSE}", _year_last),
    DatePattern("#", rf"{_OPEN}([+-]?)(?:{_AMOUNT} ?){{1,4}}(?<! ){_CLOSE}", _offset),
)
