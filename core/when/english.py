"""Patterns for English dates."""

import re
from datetime import timedelta

from .fragments import (
    DateFragment,
    DatePattern,
    ReferenceTime,
    calendar_period,
    day_of_month,
    day_of_year,
    day_range,
    named_month,
    nth_weekday,
    part_of_range,
    pick_nearest,
    shift_from_now,
    weekday_in_week,
)
from .numeric import parse_unit
from .vocabulary import (
    COUNT,
    HOUR_WORD,
    MONTH,
    MONTH_CUES,
    WEEKDAY,
    WEEKDAY_CUES,
    WORD_END,
    WORD_START,
    month_number,
    parse_number,
    weekday_number,
)

_OFFSETS = {"this": 0, "the": 0, "next": 1, "last": -1}
_PLACES = {"beginning": "start", "first day": "start", "mid": "middle", "last day": "end"}
_UNIT = r"(?:seconds?|secs?|minutes?|mins?|hours?|hrs?|days?|weeks?|wks?|fortnights?|months?|quarters?|years?|yrs?)"
_AMOUNT = rf"({COUNT})( and a half)?(?: ?({_UNIT})|(?<=\d)([mhdwy]))( and a half)?"
_AMOUNTS = rf"(?:{_AMOUNT}(?:,? and |, | )?){{1,3}}(?<![ ,])(?<! and)"
_PLACE = r"(?:(?:the )?(start|beginning|first day|middle|end|last day) of |(early|mid|late)[ -])"
_YEAR = r"(?:(?:,? |-)(\d{4,6}|(?:next|this|last) year))?"
_DAY = r"(\d\d?)(st|nd|rd|th)?"
# What may follow a phrase that could also be the start of something else: "the 3rd" but not "the 3rd floor".
CLAUSE_END = (
    r"\s*(?:$|[,;!?)]|\.(?!\d)|[^\x00-\x7f]|(?:at|to|in|on|for|and|or|with|about|so|if|then|but|when|because|from|by"
    r"|i|we|he|she|they|this|next|every|today|tonight|tomorrow|sharp|please|before|after|until|call|go|take|pay"
    r"|\d\d?(?::\d\d| ?[ap]m))\b)"
)


def ends_clause(match: re.Match[str]) -> bool:
    """Whether no noun follows the match."""
    return bool(re.compile(CLAUSE_END).match(match.string, match.end()))


def word_before(match: re.Match[str]) -> str:
    """The word in front of the match."""
    return "".join(match.string[max(0, match.start() - 16) : match.start()].split()[-1:])


def _year(words: str | None, ref: ReferenceTime) -> int | None:
    if not words:
        return None
    return int(words) if words.isdecimal() else ref.today.year + _OFFSETS[words.split()[0]]


def _near_day(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    words = match[0]
    if words.endswith(("now", "asap")):
        return DateFragment(instant=ref.now, certain=False)
    offset = -1 if "yester" in words or "last" in words else 0 if re.match("to[dn]|eod|.*end", words) else 1
    fragment = day_range(ref.today + timedelta(offset * (2 if "after" in words or "before" in words else 1)))
    if "eod" in words or "end" in words:
        return fragment._replace(part="close")
    return fragment._replace(part="night") if "night" in words or "nite" in words else fragment


def _weekday(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    which, name = match[1], match[2]
    number = weekday_number(name)
    if word_before(match) in ("black", "good", "cyber", "easter", "casual") or match.string.startswith(
        (" roast", " school", " league"), match.end()
    ):
        return None
    if which in ("next", "last"):
        return day_range(
            weekday_in_week(ref.today, number, _OFFSETS[which]), certain=name != "sun" or ends_clause(match)
        )
    certain = name.endswith("day") or (name not in ("sat", "sun", "wed", "weds", "mon") and ends_clause(match))
    if name in ("mon", "wed", "weds") and match.end() == len(match.string):
        certain = word_before(match) not in ("c'", "to", "get", "got", "newly")
    if which == "this":
        return pick_nearest((day_range(weekday_in_week(ref.today, number, weeks)) for weeks in (-1, 0, 1)), ref)
    return DateFragment(weekday=number, certain=certain and word_before(match) not in ("a", "the"))


def _period(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    place, which, unit, after_next = match[1] or match[2], match[3], match[4], match[5]
    if not (place or after_next or unit == "weekend" or which in ("this", "next", "last")):
        return None
    if which in ("last", "next") and word_before(match) in ("the", "my", "his", "her", "our", "their"):
        return None
    offset = 2 if after_next else _OFFSETS[which or "this"]
    if unit == "weekend" and which in (None, "the") and not (ref.ahead or after_next) and ref.today.weekday() < 5:
        offset = -1
    span = calendar_period(unit, ref, offset)
    if place:
        return part_of_range(span, _PLACES.get(place, place))
    return span._replace(certain=unit != "weekend" or which in ("this", "next", "last"))


def _period_end(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    unit = {"w": "week", "m": "month", "q": "quarter", "y": "year"}[(match[1] or match[2])[0]]
    return part_of_range(calendar_period(unit, ref), "end")._replace(certain=ends_clause(match))


def _day_then_month(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    fragment = day_of_year(month_number(match[3]), int(match[1]), _year(match[4], ref), ref)
    verb = match[3] in ("may", "march") and not (match[2] or match[4] or ends_clause(match))
    return fragment._replace(certain=not verb)


def _month_then_day(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    fragment = day_of_year(month_number(match[1]), int(match[2]), _year(match[4], ref), ref)
    # "march 3 miles", "give Jan 2 books"
    doubtful = match[1] in ("may", "march", "jan", "mar") and not (match[3] or match[4] or ends_clause(match))
    opens = match.start() == 0 and not re.match(r" (?:\w+s|km|k)\b", match.string[match.end() :][:24])
    return fragment._replace(certain=opens or not doubtful)


def _month(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    place, which, month = match[1] or match[2], match[3], month_number(match[4])
    year, today = _year(match[5], ref), ref.today
    if which == "next":
        year = today.year + (month <= today.month)
    elif which == "last":
        year = today.year - (month >= today.month)
    fragment = named_month(month, year, ref, place and _PLACES.get(place, place))
    certain = place or match[5] or (which and (month not in (3, 5) or ends_clause(match))) or word_before(match) == "in"
    return fragment._replace(certain=bool(certain))


def _ordinal(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    if not match[2] and not ends_clause(match):
        return None
    return day_of_month(int(match[1]), ref, _OFFSETS[match[2]] if match[2] else None)._replace(certain=bool(match[2]))


def _nth_weekday(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    nth, weekday, name = int(parse_number(match[1])), weekday_number(match[2]), match[3]
    if name.endswith("month"):
        months = [calendar_period("month", ref, step + _OFFSETS[name.split()[0]]) for step in (0, 1)]
    else:
        months = [named_month(month_number(name), ref.today.year + step, ref) for step in (-1, 0, 1)]
    found = (nth_weekday(month.first, nth, weekday) for month in months if month.first)
    return pick_nearest(map(day_range, filter(None, found)), ref)


def _working_days(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    day = ref.today
    for _ in range(int(parse_number(match[1]))):
        day += timedelta({4: 3, 5: 2}.get(day.weekday(), 1))
    return day_range(day)


def _quarter(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    fragment = named_month(int(match[2]) * 3 - 2, _year(match[3], ref), ref, match[1] and "end", size=3)
    return fragment._replace(certain=bool(match[1]))


def _season(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    month = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}[match[2]]
    today = ref.today
    year = today.year + (month <= today.month) if match[1] == "next" else None
    fragment = named_month(month, year, ref._replace(ahead=False) if match[1] == "last" else ref, size=3)
    return fragment._replace(certain=match[1] in ("this", "next", "last") and ends_clause(match))


def _whole_year(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    year = int(match[2])
    # "Grow sales by 2000" is an amount.
    if not match[1] and not ref.today.year <= year <= ref.today.year + 50:
        return None
    return named_month(1, year, ref, match[1] and "end", size=12)._replace(certain=bool(match[1]))


def _distance(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    lead, tail, origin = match["lead"], match["tail"], match["origin"]
    if not (lead or tail or origin or match[0] == match.string):
        return None
    amounts = [
        (parse_number(count) + (0.5 if half or and_half else 0), parse_unit(unit or letter))
        for count, half, unit, letter, and_half in re.findall(_AMOUNT, match["amounts"])
    ]
    if origin == "tomorrow":
        amounts.append((1, "day"))
    elif origin and origin != "today":
        amounts.append(((weekday_number(origin) - ref.today.weekday()) % 7, "day"))
    fragment = shift_from_now(ref, amounts, -1 if tail == "ago" or not (lead or tail or origin or ref.ahead) else 1)
    # "A week on Monday" counts from Monday, but "twice a week on Monday" does not.
    if origin and (word_before(match) in ("once", "twice", "times", "every") or amounts[0][1] in ("hour", "minute")):
        return None
    return fragment._replace(keeps_time=False) if origin else fragment


PATTERNS = (
    DatePattern(
        "tod tom tmr ton yester night now asap eod end",
        rf"{WORD_START}(?:(?:the )?day (?:after tomorrow|before yesterday)"
        r"|today|tomorrow|tomorow|tommorr?ow|tmrw?|tonight"
        rf"|tonite|yesterday|last night|(?:right |just )?now|asap|eod|(?:the )?end of (?:the )?day){WORD_END}",
        _near_day,
    ),
    DatePattern(WEEKDAY_CUES, rf"{WORD_START}(?:(?:this )?coming |(this|next|last) )?({WEEKDAY}){WORD_END}", _weekday),
    DatePattern(
        "week month quarter year",
        rf"{WORD_START}{_PLACE}?(?:(this|next|last|the) )?(weekend|week|month|quarter|year)( after next)?{WORD_END}",
        _period,
    ),
    DatePattern(
        "eow eom eoq eoy end",
        rf"{WORD_START}(?:eo([wmqy])|(?:the )?(month|quarter|year)[- ]end){WORD_END}",
        _period_end,
    ),
    DatePattern(
        MONTH_CUES, rf"{WORD_START}(?<![:.])(?:the )?{_DAY}(?: of |[ -])?({MONTH}){_YEAR}{WORD_END}", _day_then_month
    ),
    DatePattern(
        MONTH_CUES, rf"{WORD_START}({MONTH})\.? ?(?:the )?{_DAY}{_YEAR}{WORD_END}(?!:\d| ?[ap]m\b)", _month_then_day
    ),
    DatePattern(MONTH_CUES, rf"{WORD_START}{_PLACE}?(?:(this|next|last) )?({MONTH}){_YEAR}{WORD_END}", _month),
    DatePattern(
        "#", rf"{WORD_START}(?:the )?(\d\d?)(?:st|nd|rd|th)(?: (?:of )?(this|next|last|the) month)?{WORD_END}", _ordinal
    ),
    DatePattern(
        "first second third fourth last",
        rf"{WORD_START}(?:the )?(first|second|third|fourth|last) ({WEEKDAY}) (?:of|in) "
        rf"({MONTH}|(?:the|this|next) month){WORD_END}",
        _nth_weekday,
    ),
    DatePattern(
        "business working",
        rf"{WORD_START}(?:in|within) (\d{{1,3}}|{HOUR_WORD}) (?:business|working) days?",
        _working_days,
    ),
    DatePattern("q1 q2 q3 q4", rf"{WORD_START}((?:the )?end of )?q([1-4]){_YEAR}{WORD_END}", _quarter),
    DatePattern(
        "spring summer autumn fall winter",
        rf"{WORD_START}(?:(this|next|last|the) )?(spring|summer|autumn|fall|winter){WORD_END}",
        _season,
    ),
    DatePattern("20 21", rf"{WORD_START}(?:((?:the )?end of )|(?<=by )|^)(\d{{4}})(?=[ .!)]*$)", _whole_year),
    DatePattern(
        "# sec min hour hr day week wk fortnight month quarter year",
        rf"{WORD_START}(?:(?P<lead>in|within|after) (?:about )?)?(?P<amounts>{_AMOUNTS})(?:'?s?'? time)?"
        rf"(?: (?P<tail>ago|from now|later)| (?:from|on) (?P<origin>today|tomorrow|{WEEKDAY}))?{WORD_END}",
        _distance,
    ),
)
