"""Patterns for festivals and lunar dates."""

import re
from datetime import timedelta

from .fragments import DateFragment, DatePattern, ReferenceTime, day_of_year, day_range, lunar_to_solar, pick_nearest
from .vocabulary import HAN_SMALL, WORD_END, WORD_START, parse_integer

_SOLAR = {
    "christmas eve": (12, 24), "christmas": (12, 25), "xmas": (12, 25), "new year's eve": (12, 31),
    "new year": (1, 1), "halloween": (10, 31), "valentine's": (2, 14),
    "元旦": (1, 1), "情人节": (2, 14), "劳动节": (5, 1), "国庆": (10, 1), "平安夜": (12, 24), "圣诞": (12, 25),
}  # fmt: skip
_LUNAR = {
    "chinese new year": (1, 1), "lunar new year": (1, 1), "spring festival": (1, 1),
    "春节": (1, 1), "过年": (1, 1), "除夕": (1, 0), "元宵": (1, 15), "端午": (5, 5), "七夕": (7, 7), "中秋": (8, 15),
}  # fmt: skip
LUNAR_DAY = rf"(?:[农阴]历|(?=[正冬腊]|{HAN_SMALL}月[初廿]))([正冬腊]|{HAN_SMALL})月([初廿])?({HAN_SMALL})[日号]?"
_NAMES = "|".join([*_LUNAR, *_SOLAR])


def _lunar(month: int, day: int, ref: ReferenceTime) -> DateFragment:
    """The nearest such lunar day. Day 0 is the eve of the month."""
    found = (lunar_to_solar(year, month, max(day, 1)) for year in range(ref.today.year - 2, ref.today.year + 2))
    return pick_nearest((day_range(solar - timedelta(day == 0)) for solar in found if solar), ref)


def _named(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    name = match[1]
    fragment = _lunar(*_LUNAR[name], ref) if name in _LUNAR else day_of_year(*_SOLAR[name], None, ref)
    # "Buy Christmas presents" is not a thing to do at Christmas.
    return fragment._replace(certain=False)


def parse_lunar_numbers(month: str, prefix: str | None, day: str) -> tuple[int, int]:
    """The month and the day that the groups of `LUNAR_DAY` spell."""
    return {"正": 1, "冬": 11, "腊": 12}.get(month) or parse_integer(month), parse_integer(day) + (
        20 if prefix == "廿" else 0
    )


def _lunar_day(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    return _lunar(*parse_lunar_numbers(*match.groups()), ref)


def _new_year_day(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    return _lunar(1, parse_integer(match[1] or "0"), ref)


PATTERNS = (
    DatePattern("大年", "大年(?:初([一二三四五六七八九十])|三十)", _new_year_day),
    DatePattern(
        " ".join(max(name.split(), key=len) for name in [*_LUNAR, *_SOLAR]),
        rf"{WORD_START}({_NAMES})(?:(?:'s)? day|节)?{WORD_END}",
        _named,
    ),
    DatePattern(
        "农历 阴历 正月 冬月 腊月 月初 廿",
        LUNAR_DAY,
        _lunar_day,
    ),
)
