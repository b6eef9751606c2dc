"""Parsing a feed item's date, in the standard forms and in those that sites make up."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

from ...text.tokens import fold_token

# How each month's name begins, without accents, in the languages of Europe and in Chinese. Servers that format a date
# in their own locale write these.
_MONTHS = """
    jan gen ene sty led oca tammi янв 一月; feb fev lut unor sub helmi фев 二月; mar mrz maa mrt brez maalis мар 三月;
    apr avr abr kwi dub nis huhti апр 四月; may mai mag mei maj kvet touko мая маи 五月;
    jun juin giu cze haz kesa июн 六月; jul juil lug lip tem heina июл 七月; aug aou ago sie srp agu elo авг 八月;
    sep set wrz zari eyl syys сен 九月; oct okt ott out paz rij eki loka окт 十月; nov lis kas marras ноя 十一月;
    dec dez dic des gru pro ara joulu дек 十二月
"""
_MONTH_NUMBERS = {
    start: number for number, names in enumerate(_MONTHS.split(";"), 1) for start in (*names.split(), f"{number}月")
}
_DAY_FIRST = re.compile(r"\b(\d\d?)(?:er|\.)?[ -](?:de )?(\w+)\.?,?[ -](?:de )?(\d{4})\b")
_DOTTED = re.compile(r"\b(\d\d?)\.(\d\d?)\.(\d{4})\b")
_ENGLISH = re.compile(
    r"(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)\w*,? )?\d\d? (?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec) "
)
_TIME = re.compile(r"\d\d?:\d\d.*")
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?日?")
_HAS_YEAR = re.compile(r"\b\d{4}\b")
_UNIX = re.compile(r"\d{10}(?:\d{3})?")


def read_date(text: str, parsed: Sequence[int] | None = None) -> datetime | None:
    """The instant that `text` names, in UTC unless it gives a zone. `parsed` is what feedparser made of it."""
    with suppress(ValueError, OverflowError):
        moment = _read(text.strip()[:100], parsed)
        if moment and 1970 <= moment.year < 3000:
            return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    return None


def _read(text: str, parsed: Sequence[int] | None) -> datetime | None:
    if _UNIX.fullmatch(text):
        return datetime.fromtimestamp(int(text[:10]), UTC)
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    if day := _YEAR_FIRST.match(text):
        # Of `2026/03/05` and `2026年3月5日` feedparser reads only the year, and takes the current month.
        return _read_day_and_time("-".join(day.groups()), text[day.end() :])
    # English is left to feedparser, which knows the names of zones. It takes a foreign `mar,` (Tuesday) for March.
    if not (parsed and _ENGLISH.match(text)) and (day := _DAY_FIRST.search(text) or _DOTTED.search(text)):
        month = int(day[2]) if day[2].isdecimal() else _find_month(day[2])
        if month:
            time = _TIME.search(text, day.end())
            return _read_day_and_time(f"{day[3]}-{month}-{day[1]}", time[0] if time else "")
    if parsed:
        year, month, date, hour, minute, second = parsed[:6]
        return datetime(year, month, date, hour, minute, second, tzinfo=UTC)
    return _parse_leniently(text) if _HAS_YEAR.search(text) else None


def _find_month(name: str) -> int | None:
    name = fold_token(name) if "月" not in name else name
    return next((_MONTH_NUMBERS[name[:size]] for size in range(6, 1, -1) if name[:size] in _MONTH_NUMBERS), None)


def _read_day_and_time(day: str, time: str) -> datetime:
    with suppress(ValueError):
        return _parse_leniently(f"{day} {time}")
    return _parse_leniently(day)


def _parse_leniently(text: str) -> datetime:
    from dateutil.parser import parse

    # The default keeps today's date out of it, and a zone's name is too ambiguous to count.
    return parse(text, default=datetime(1970, 1, 1, tzinfo=UTC), tzinfos=lambda _, offset: offset)
