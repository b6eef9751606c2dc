"""Reading what the rest of a repeat phrase adds to its frequency: its days, times, exceptions, start and end."""

import re
from datetime import datetime, time, timedelta

from ..errors import MuseError
from .fragments import DateFragment, DatePhrase, ReferenceTime, names_day
from .meridiem import settle_hour
from .repeat import Repeat
from .resolve import to_instant, to_last_day
from .roles import is_requested
from .scan import find_phrases
from .times import PART_TIMES, to_time
from .vocabulary import HAN_WEEK, WEEKDAY, Span, blank_spans, weekday_number

_UNTIL = r"(?:\b(?:until|till|til|thru|through|ending(?: on)?)(?: the)? |一?直到|截止到?|[到至])$"
_FROM = r"(?:\b(?:from|starting|starts?|beginning|as of)(?: on| from| in)?(?: the)? |从)$"
_DAYS = rf"(?:(?:{WEEKDAY}|weekend)s?(?:,? and |, | or |/)?){{1,4}}(?<![ ,])(?<! and)\b"
_HAN_DAYS = rf"(?:{HAN_WEEK}[一二三四五六日天末]+[、和]?){{1,4}}"
_EXCEPT = (
    rf"\b(?:except|excluding|but not|apart from)(?: on| for)? {_DAYS}|除了?{_HAN_DAYS}(?:以?外)?|{_HAN_DAYS}"
    r"(?:除外|不用|休息)"
)


def read_details(
    text: str, rule: Repeat, part: str | None, spans: list[Span], ref: ReferenceTime
) -> tuple[Repeat, datetime | None, str | None]:
    """The rule with the days, times and end in the rest of the text, its start and any doubt. Adds to `spans`."""
    rule = _apply_exceptions(text, rule, spans)
    rest, begins, doubt = blank_spans(text, spans), None, None
    times: list[tuple[time, int]] = []
    if twice := re.search(r"早中?晚(?:各一次)?|\bmorning and (?:night|evening)\b|(?<=  )and (?:night|evening)\b", rest):
        spans.append(twice.span())
        rest = blank_spans(rest, spans)
    phrases = find_phrases(rest, ref)
    # "Class every Monday at 9, remind me at 8" has one time.
    requested = [
        one
        for one in phrases
        if one.fragment.clock and re.search("[,，]|remind me at", text) and is_requested(rest, one)
    ]
    for phrase in phrases:
        start, end, fragment = phrase
        until, since = re.search(_UNTIL, rest[:start]), re.search(_FROM, rest[:start])
        # In "4pm from next week" the time and the start are one phrase.
        opens = re.match("" if " from " in rest[start:end] else "开始|算?起(?!床)", rest[end:])
        if fragment.error:
            if until or since or _is_beside(rest, phrase, spans):
                raise MuseError(fragment.error)
            continue
        if until and names_day(fragment):
            rule = rule._replace(until=to_last_day(fragment, ref))
            spans.append((until.start(), end + len(re.findall("^(?:为止|止|结束)?", rest[end:])[0])))
            continue
        if names_day(fragment):
            if rest.startswith(("'s", "的"), end) or rest.endswith(("for ", "about "), 0, start):
                continue
            if not (since or opens) and (placed := _place_rule(rule, fragment)):
                rule = placed
            elif fragment.length > 1 and rule.unit == "day" and not (since or opens) and _is_period(rest, phrase):
                rule, begins = rule._replace(until=fragment.last), to_instant(fragment, ref._replace(as_named=True))
            elif since or opens or (not begins and _is_start_day(rule, fragment)):
                begins = to_instant(fragment, ref._replace(as_named=True))
                doubt = doubt or _describe_moving_day(rule, text, phrase, ref)
            else:
                continue
        elif (
            until
            or rest.endswith((" the ", " my "), 0, start)
            or not (fragment.certain or _is_beside(rest, phrase, spans))
            or (requested and phrase not in requested)
        ):
            continue
        part = fragment.part or part
        fragment = settle_hour(fragment._replace(part=part if fragment.clock else fragment.part), text, None)
        doubt = doubt or (fragment.doubt if rule.unit != "day" or names_day(fragment) else None)
        times += filter(None, [_to_local_time(fragment, ref)])
        spans.append((since.start() if since else start, end + (opens.end() if opens else 0)))
    if twice and len(times) == 1:  # "at 8, morning and evening"
        times = [(times[0][0].replace(hour=times[0][0].hour % 12 + half), 0) for half in (0, 12)]
    elif twice and not times:
        times = [(PART_TIMES[name], 0) for name in ("morning", "noon", "night") if name != "noon" or "中" in twice[0]]
    times = times or list(filter(None, [to_time(DateFragment(part=part))]))
    if len(carries := {carry for _, carry in times}) == 1 and rule.unit == "week":
        rule = rule.shift(carries.pop()) or rule
    return rule._replace(times=tuple(sorted({at for at, _ in times}))), begins, doubt


def _apply_exceptions(text: str, rule: Repeat, spans: list[Span]) -> Repeat:
    """The rule less the weekdays in "except Friday" or 周末除外."""
    found = re.search(_EXCEPT, text) if re.search("ex|but|apart|除|不用|休息", text) else None
    if (
        not found
        or rule.interval > 1
        or rule.working
        or rule.quota
        or not (rule.unit == "day" or rule.weekdays)
        or rule.nth
    ):
        return rule
    names = re.findall(rf"\b{WEEKDAY}|[一二三四五六日天]", found[0])
    left_out = {*map(weekday_number, names), *((5, 6) if re.search("weekend|末", found[0]) else ())}
    if not (days := tuple(day for day in rule.weekdays or range(7) if day not in left_out)):
        return rule
    spans.append(found.span())
    return rule._replace(unit="week", weekdays=days)


def _describe_moving_day(rule: Repeat, text: str, phrase: DatePhrase, ref: ReferenceTime) -> str | None:
    """The doubt of a yearly repeat on a feast such as Easter, which no rule follows."""
    day, words = phrase.fragment.first, text[phrase.start : phrase.end]
    if rule.unit != "year" or phrase.fragment.kind != "festival" or not day:
        return None
    later = (ref._replace(now=ref.now + timedelta(366 * years)) for years in (1, 2, 3))
    days = (one.fragment.first for each in later for one in find_phrases(words, each))
    moves = any(other and other.day != day.day for other in days)
    return f"“{words}” moves from year to year, and this repeat keeps to one date." if moves else None


def _to_local_time(fragment: DateFragment, ref: ReferenceTime) -> tuple[time, int] | None:
    """The time on the user's clock, and by how many days that moves it."""
    named = to_time(fragment)
    if not (named and fragment.zone):
        return named
    here = datetime.combine(ref.today, named[0], fragment.zone).astimezone(ref.now.tzinfo)
    return here.time(), named[1] + (here.date() - ref.today).days


def _place_rule(rule: Repeat, fragment: DateFragment) -> Repeat | None:
    """The rule with the day that is named apart from it: "on the 1st every month", 每年中秋."""
    day = fragment.first
    if rule.weekdays or rule.month_days or rule.quota or rule.nth:
        return None
    if rule.unit == "week" and fragment.weekday is not None and not day:
        return rule._replace(weekdays=(fragment.weekday,))
    if rule.unit == "month" and day and fragment.kind == "month-day":
        return rule._replace(month_days=(day.day,))
    if rule == Repeat("year") and fragment.lunar:
        return rule._replace(month=fragment.lunar[0], month_days=fragment.lunar[1:], lunar=True)
    return None


def _is_period(text: str, phrase: DatePhrase) -> bool:
    """Whether a run of days is how long a daily repeat lasts: "every day next week", 过年期间每天."""
    return (
        phrase.fragment.kind != "deadline"
        and not text.endswith("by ", 0, phrase.start)
        and (phrase.fragment.kind == "festival" or phrase.fragment.certain)
    )


def _is_start_day(rule: Repeat, fragment: DateFragment) -> bool:
    """Whether a day elsewhere in the sentence is the one that repeats: "on 1 Dec pay the rent, monthly"."""
    is_open = rule.unit in ("week", "month", "year") and not (
        rule.weekdays or rule.month_days or rule.quota or rule.nth
    )
    if is_open and rule.unit == "year" and 27 < fragment.length < 93:  # "every March"
        return True
    return is_open and (fragment.certain or fragment.kind in ("date", "festival")) and fragment.first == fragment.last


def _is_beside(text: str, phrase: DatePhrase, spans: list[Span]) -> bool:
    """Whether only small words stand between the phrase and a span already read."""
    gaps = (text[end : phrase.start] for _, end in spans if end <= phrase.start)
    return any(re.fullmatch(r"[ ,的和、]*(?:(?:at|and) +)?", gap) for gap in gaps)
