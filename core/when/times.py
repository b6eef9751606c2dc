"""Patterns for times of day, in English and Chinese."""

import re
from datetime import time

from ..errors import MuseError
from .english import ends_clause, word_before
from .fragments import DateFragment, DatePattern, ReferenceTime, day_range
from .vocabulary import HAN_SMALL, HOUR_WORD, NUMERALS, WORD_END, WORD_START, parse_integer

DEFAULT_TIME = time(9)
_DEFAULT_HOURS = {"dawn": 6, "morning": 9, "noon": 12, "afternoon": 15, "close": 17, "dusk": 18, "night": 20}
_PARTS = {
    "evening": "night", "lunchtime": "noon", "凌晨": "dawn", "清晨": "dawn", "早上": "morning", "早晨": "morning",
    "一早": "morning", "上午": "morning", "中午": "noon", "下午": "afternoon", "傍晚": "dusk",
    "下班": "close", "晚上": "night",
    "夜里": "night", "晚间": "night", "半夜": "night", "深夜": "night", "早": "morning", "晚": "night",
}  # fmt: skip
_HAN_PART = "|".join(part for part in _PARTS if len(part) == 2)
# 三点建议 is three points of advice.
_POINTS = (
    "(?![儿点心水钱都也]|建议|意见|要求|想法|看法|原因|理由|问题|内容|感想|体会|说明|注意|经验|不同|共识"
    "|一线|东西|时间)"
)


def to_time(fragment: DateFragment) -> tuple[time, int] | None:
    """The time that a fragment names, and 1 where it falls after the midnight that ends its day."""
    if not fragment.clock:
        return (time(_DEFAULT_HOURS[fragment.part]), 0) if fragment.part else None
    hour, minute = fragment.clock
    if fragment.part == "night" and (hour < 5 or (hour == 12 and fragment.lacks_am_pm)):
        hour = hour % 12 + 24
    elif fragment.lacks_am_pm:
        if fragment.part == "dawn":
            hour %= 12
        elif fragment.part in ("afternoon", "close", "dusk", "night"):
            hour = hour % 12 + 12
        elif fragment.part != "morning" and 1 <= hour <= 6:
            hour += 12
    return time(hour % 24, minute), hour // 24


def _clock(hour: int, minute: int, *, lacks_am_pm: bool, certain: bool = True) -> DateFragment:
    if hour > 24 or minute > 59 or (hour == 24 and minute):
        raise MuseError(f"There is no such time as {hour}:{minute:02}. Type it like 18:30 or 6:30pm.")
    return DateFragment(clock=(hour, minute), lacks_am_pm=lacks_am_pm and 1 <= hour <= 12, certain=certain)


def _with_am_pm(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    hour = parse_integer(match[1])
    if hour > 12 and (match[3] == "a" or hour > 23):
        raise MuseError(f"There is no such time as {match[0]}. Type it like 18:30 or 6:30pm.")
    return _clock(hour % 12 + (12 if match[3] == "p" else 0), int(match[2] or 0), lacks_am_pm=False)


def _range_start(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    """The start of "3-4pm". In "11-1pm" it lies in the other half of the day."""
    hour, end = int(match[1]) % 12, int(match[3]) % 12
    afternoon = (match[4] == "p") == (hour <= end)
    return _clock(hour + 12 * afternoon, int(match[2] or 0), lacks_am_pm=False)


def _with_colon(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    # A verse or a score, as in "John 3:16", seldom falls on a multiple of five minutes.
    certain = len(match[1]) == 2 or int(match[2]) % 5 == 0
    certain = certain and word_before(match) not in ("chapter", "verse", "psalm", "ratio", "scale", "score")
    return _clock(int(match[1]), int(match[2]), lacks_am_pm=match[1][0] != "0", certain=certain)


def _hour(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    at, hour, oclock = match[1], parse_integer(match[2]), match[4]
    if not oclock and not ends_clause(match):
        return None
    if not (at or oclock):
        # A bare number is an hour only beside a day or a part of one: "tomorrow 8", "8 tonight".
        beside = re.match(
            r" (?:tonight|in the (?:morn|aftern|even)|this (?:morn|aftern|even))", match.string[match.end() :][:20]
        )
        after_day = re.search(r"(?:day|morrow|tmrw?|night|morning|noon|evening)$", word_before(match))
        if not (beside or (after_day and match.end() == len(match.string))) or hour > 24:
            return None
    certain = bool(at or oclock) and word_before(match) not in ("look", "looking", "sell", "buy", "set", "stop", "aim")
    return _clock(hour, int(match[3] or 0), lacks_am_pm=match[2][0] != "0", certain=certain)


def _past_or_to(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    hour, minutes = parse_integer(match[3]), 30 if match[1] == "half" else 15
    if match[2] == "to":
        hour, minutes = hour - 1 or 12, 60 - minutes
    if match[4]:
        hour = hour % 12 + (12 if match[4] == "p" else 0)
    return _clock(hour, minutes, lacks_am_pm=not match[4])


def _noon(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    certain = word_before(match) in ("at", "by", "before", "around") or match.end() == len(match.string)
    return DateFragment(clock=(24 if match[0].endswith(("midnight", "午夜")) else 12, 0), certain=certain)


def _part(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    part = _PARTS.get(match[2], match[2])
    if match[1] == "this":
        return day_range(ref.today)._replace(part=part)
    return DateFragment(part=part, certain=bool(match[1]) and ends_clause(match))


def _han_part(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    return DateFragment(part=_PARTS[match[0]], certain=len(match[0]) == 2 and match[0] not in ("一早", "下班"))


def _han_clock(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    hour, mark, rest = match[1], match[2], match[3] or ""
    before = match.string[max(0, match.start() - 2) : match.start()]
    if hour == "一" and not rest and not re.search("[午晨晚夜里天日号一二三四五六]$|^$", before):
        return None
    fixed = {"": 0, "钟": 0, "整": 0, "半": 30, "一刻": 15, "三刻": 45}
    minute = fixed[rest] if rest in fixed else parse_integer(rest.removesuffix("分"))
    certain = bool(rest) or (mark == "点" and hour != "一" and not re.search("[这那有共下几]$", before))
    return _clock(parse_integer(hour), minute, lacks_am_pm=hour[0] != "0", certain=certain)


PATTERNS = (
    DatePattern(
        "am pm",
        rf"{WORD_START}(?<![:/-])(?:from )?(1[0-2]|[1-9])(?::(\d\d))? ?(?:[-–]|to)"
        rf" ?(\d\d?)(?::\d\d)? ?([ap])m{WORD_END}",
        _range_start,
    ),
    DatePattern(
        "am pm a.m p.m", rf"{WORD_START}(\d\d?|{HOUR_WORD})(?:[:.](\d\d))? ?([ap])(?:m|\.m\.?){WORD_END}", _with_am_pm
    ),
    DatePattern(":", rf"{WORD_START}(?<![\d.]:)(?<![./])(\d\d?):(\d\d)(?::[0-5]\d)?{WORD_END}(?!:\d)", _with_colon),
    DatePattern(
        "# at clock",
        rf"{WORD_START}(?<![:./-])(at (?:about |around )?|@ ?)?(\d\d?|{HOUR_WORD})"
        rf"(?:[.h](\d\d))?( o'?clock)?{WORD_END}",
        _hour,
    ),
    DatePattern(
        "half quarter",
        rf"{WORD_START}(?:a )?(half|quarter) (past|to) (\d\d?|{HOUR_WORD})(?: ?([ap])m)?{WORD_END}",
        _past_or_to,
    ),
    DatePattern(
        "noon midday midnight 正午 午夜", rf"{WORD_START}(?:12 )?(?:noon|midday|midnight){WORD_END}|正午|午夜", _noon
    ),
    DatePattern(
        "morning afternoon evening night lunchtime",
        rf"{WORD_START}(?:(this|in the|at) )?(morning|afternoon|evening|night|lunchtime){WORD_END}",
        _part,
    ),
    DatePattern("午 晨 早 晚 夜 下班", rf"(?:{_HAN_PART})(?![茶好饭餐])|[早晚](?=(?!一点){HAN_SMALL}[点:])", _han_part),
    DatePattern(
        "点 时",
        rf"(?:(?<![{NUMERALS}第.])|(?<=[周期拜][一二三四五六]))(?<![周期拜])({HAN_SMALL}) ?(点|时(?![间候期代尚]))"
        rf"(钟|整(?!理)|半|[一三]刻|{HAN_SMALL}分|\d\d(?!\d)|[二三四五]?十[一二三四五六七八九]?|零[一二三四五六七八九]"
        rf"|{_POINTS}(?![\d二三四五六七八九]))",
        _han_clock,
    ),
)
