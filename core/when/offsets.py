"""Offsets from a day or a time: "2 weeks before Christmas", "the night before", 春节前一周, 提前三天."""

import re
from datetime import timedelta
from typing import NamedTuple

from . import chinese, english_words
from .fragments import DateFragment, ReferenceTime, day_range, instant_fragment, shift_from_now
from .resolve import to_day_range, to_instant
from .vocabulary import HAN_SMALL, HAN_WEEK, HOUR_WORD, WEEKDAY, WORD_START, parse_integer, weekday_number
from .workdays import add_working_days

_BEFORE = "before|prior to|ahead of|b4"
# What is counted off: working days, an amount, "the night", or the nearest such weekday.
STEP = (
    rf"{WORD_START}(?:(?P<working>\d\d?|{HOUR_WORD}|the (?:first|last)) (?:business|working) days?"
    rf"|(?P<amounts>{english_words.AMOUNTS})|(?:the )?(?P<unit>day|week|month|night|evening|morning)"
    rf"|(?:the (?:first |last )?)(?P<weekday>{WEEKDAY}|weekend))"
)
HAN_STEP = (
    rf"(?:(?:第|最后)?(?P<working>{HAN_SMALL})个工作日|(?:那个|[第最]后?一个|的){HAN_WEEK}"
    r"(?P<weekday>[一二三四五六日天末])"
    rf"|(?P<unit>一?晚(?!上)|(?<=头)天|夕|夜|第[一二]天)|(?P<amounts>{chinese.AMOUNTS}))"
)
_NAMED_STEPS = {"day": "day", "week": "week", "month": "month"}
_PARTS = {"night": "night", "evening": "night", "morning": "morning", "晚": "night", "一晚": "night", "夜": "night"}


class Offset(NamedTuple):
    """An offset's words in the text, and its direction: -1 for before, and 0 for the day itself."""

    start: int
    end: int
    step: re.Match[str]
    sign: int


def find_attached_offset(text: str, start: int, end: int) -> Offset | None:
    """The offset that leads into the phrase at `start`, or follows it at `end`."""
    before = text[max(0, start - 50) : start]
    if re.search(rf"\b(?:{_BEFORE}|after|from) (?:the )?$", before):
        found = re.compile(rf"(?:in )?{STEP} (?P<way>{_BEFORE}|after|from) (?:the )?$").search(
            text, start - len(before), start
        )
        # "Every 2 weeks from Monday" and "away for a week from Monday" start on Monday.
        is_length = found and re.search(r"\b(?:every|each|for|once|twice|times|other) $", text[: found.start()][-8:])
        if found and not is_length and (found["way"] != "from" or found["amounts"] or found["working"]):
            return Offset(found.start(), end, found, 1 if found["way"] in ("after", "from") else -1)
    if found := re.compile(r"(?<![a-z])(?P<unit>)after (?:the )?$").search(text, start - len(before), start):
        return Offset(found.start(), end, found, 1)
    is_followed = re.match("的?[之以]?[前后]|头一?[天晚]|的?第[一二]个工作", text[end : end + 6])
    if is_followed and (found := re.compile(rf"的?[之以]?(?P<way>[前后头])?的??{HAN_STEP}").match(text, end)):
        return Offset(start, found.end(), found, -1 if found["way"] in ("前", "头") else 1 if found["way"] else 0)
    return None


def apply_offset(anchor: DateFragment, offset: Offset, ref: ReferenceTime) -> DateFragment:
    """`anchor` moved by `offset`. Hours count from its time. Days keep its time, unless they name a part of the day."""
    step, sign = offset.step.groupdict(), offset.sign
    moment = to_instant(anchor, ref._replace(as_named=True))
    first, last = to_day_range(anchor, ref) if anchor.length > 1 else (moment.date(), moment.date())
    day, unit = first if sign < 0 else last, step["unit"]
    if words := step.get("amounts"):
        amounts = (english_words if offset.step[0].isascii() else chinese).parse_amounts(words)
    else:
        amounts = [(1.0, _NAMED_STEPS.get(unit or "", "day"))]
    if name := step.get("weekday"):
        weekday = 5 if name in ("weekend", "末") else weekday_number(name)
        day += timedelta(sign * ((sign * (weekday - day.weekday())) % 7 or 7))
    elif count := step.get("working"):
        day = add_working_days(day, sign * abs(parse_integer(count.removeprefix("the "))), ref.country)
    else:
        moved = shift_from_now(ref._replace(now=moment.replace(day.year, day.month, day.day)), amounts, sign)
        if moved.instant and sign:
            return instant_fragment(moved.instant, ref)._replace(doubt=anchor.doubt)
        day = moved.first or day
    part = _PARTS.get((unit or "").removeprefix("当"))
    kept = DateFragment(part=part) if part or anchor.instant else anchor
    return kept._replace(
        first=day_range(day).first,
        last=day,
        weekday=None,
        certain=True,
        kind="",
        lunar=None,
        other=None,
        doubt=anchor.doubt,
    )
