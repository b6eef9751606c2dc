"""Dates as files spell them, with the order of day and month decided once for each file."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from ..errors import QuestionError

ORDERS: tuple[str, ...] = ("dmy", "mdy", "ymd")

_NUMERIC = r"\s*(\d{1,4})\s*[-/.年년]\s*(\d{1,2})\s*[-/.月월]\s*(\d{1,4})(?!\d)[日号일.]?"
_BEFORE_NOON = (
    *("上午", "早上", "凌晨", "清晨", "午前", "오전", "ص", "ق.ظ.", "ÖÖ", "π.μ.", "in the morning", "du matin"),
    *("morgens", "vormittags", "vorm.", "de la mañana", "de la madrugada", "da manhã", "da madrugada"),
)
_AFTER_NOON = (
    *("下午", "傍晚", "午後", "오후", "م", "ب.ظ.", "ÖS", "μ.μ.", "in the afternoon", "in the evening", "du soir"),
    *("nachmittags", "abends", "nachm.", "de la tarde", "da tarde"),
)
_MIDDAY = ("中午", "mittags", "del mediodía", "noon")
_NIGHT = ("晚上", "半夜", "午夜", "深夜", "nachts", "de la noche", "da noite", "at night")
_PERIOD_WORDS = "|".join(map(re.escape, (*_BEFORE_NOON, *_AFTER_NOON, *_MIDDAY, *_NIGHT)))
PERIOD = rf"(?:(?=[^\W\d])(?:[AaPp]\.?\s?[Mm]\b\.?|{_PERIOD_WORDS}))"
"""A regular expression for AM, PM and the words that other languages have for the parts of a day."""


def to_24_hour(hour: int, period: str | None) -> int:
    """The hour from 0 to 23, given what the clock shows and a `PERIOD`."""
    if not period or hour > 12:
        return hour
    if period in _MIDDAY:
        return hour if hour >= 11 else hour + 12
    if period in _NIGHT:
        return hour % 12 + (12 if 5 <= hour < 12 else 0)
    is_morning = period in _BEFORE_NOON or (period[0] in "Aa" and period not in _AFTER_NOON)
    return hour % 12 + (0 if is_morning else 12)


def date_from_parts(parts: tuple[str, str, str], order: str, *, latest: int = 2068) -> date | None:
    """The day that three numbers name. A year of two digits is the last one up to `latest`."""
    named = dict(zip("ymd" if len(parts[0]) > 2 else order, parts, strict=True))
    year = int(named["y"])
    if len(named["y"]) <= 2:
        year = latest - (latest - year) % 100
    try:
        return date(year, int(named["m"]), int(named["d"])) if len(named["d"]) <= 2 and year >= 1000 else None
    except ValueError:
        return None


def find_leading_date(text: str) -> str:
    """The date in numbers with which `text` opens, if any."""
    return match[0].strip() if (match := re.match(_NUMERIC, text)) else ""


def build_order_question(where: str, day: str, orders: Sequence[str] = ("dmy", "mdy")) -> QuestionError:
    """The question to raise for a `day` that is valid in both orders."""
    return QuestionError(f"In {where}, does {day} have the day or the month first?", "date-order", orders)


def parse_datetime(text: str, order: str = "dmy", *, latest: int = 2068) -> datetime | None:
    """A date with or without a time, naive unless it names an offset; None if `text` is not a whole date."""
    text = unicodedata.normalize("NFKC", text[:80]).strip().lstrip("'")
    try:
        if re.match(r"\d{4}-\d\d-\d\d|\d{8}(T|$)", text):
            return datetime.fromisoformat(text)
    except ValueError:
        pass
    try:
        if match := re.match(_NUMERIC, text):
            return _parse_numeric(match, text[match.end() :], order, latest)
        if re.fullmatch(r"\d{5}(\.\d+)?", text):
            # A spreadsheet's serial number, left behind when a column loses its date format.
            return datetime(1899, 12, 30) + timedelta(seconds=round(float(text) * 86_400))
        return _parse_month_name(text, latest) if re.search("[A-Za-z]{3}", text) else None
    except (ValueError, ArithmeticError):
        return None


def parse_date(text: str, order: str = "dmy", *, latest: int = 2068) -> date | None:
    """The calendar day of `parse_datetime`."""
    moment = parse_datetime(text, order, latest=latest)
    return moment.date() if moment else None


def _parse_numeric(match: re.Match[str], rest: str, order: str, latest: int) -> datetime | None:
    parts = (match[1], match[2], match[3])
    orders = ("ymd",) if re.search("[年년]", match[0]) else (order, *ORDERS)
    day = next(filter(None, (date_from_parts(parts, each, latest=latest) for each in orders)), None)
    if day is None:
        return None
    clock = re.search(rf"({PERIOD})?\s*(\d\d?)[:.](\d\d)(?:[:.](\d\d)(?:\.\d+)?)?\s*({PERIOD})?\s*(.*)", rest)
    if clock is None:
        return datetime(day.year, day.month, day.day)
    hour = to_24_hour(int(clock[2]), clock[1] or clock[5])
    offset = re.match(r"(?:UTC|GMT)?([+-]\d\d:?\d\d)|Z$|UTC$|GMT$", clock[6])
    zone = (offset[1] or "Z") if offset else ""
    return datetime.fromisoformat(f"{day}T{hour:02}:{clock[3]}:{clock[4] or '00'}{zone}")


def _parse_month_name(text: str, latest: int) -> datetime | None:
    from dateutil import parser

    # Whatever is missing comes from the default, so two defaults reveal a partial date.
    one, other = (
        parser.parse(text, default=default, dayfirst=True, ignoretz=not re.search(r"[+-]\d\d:?\d\d$|UTC|GMT", text))
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
    )
    if one != other:
        return None
    return one if re.search(r"\d{4}", text) else one.replace(year=latest - (latest - one.year) % 100)
