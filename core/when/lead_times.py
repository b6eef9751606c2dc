"""Reminding ahead of an event: "remind me an hour before", 提前三天."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ..errors import MuseError
from .choice import ChosenTime
from .english_words import CLAUSE_END
from .fragments import DatePhrase, ReferenceTime, day_range, names_day
from .meridiem import settle_hour
from .offsets import HAN_STEP, STEP, Offset, apply_offset
from .resolve import to_instant
from .roles import REQUEST
from .series import Series
from .vocabulary import WORD_END


def find_lead_times(text: str) -> Iterator[Offset]:
    """The offsets that stand apart from what they count from: "remind me an hour before", 提前三天, 当天."""
    if re.search("before|prior|ahead|earl|advance|out|after|b4|that|of", text):
        ways = (
            "before(?:hand| that| then| it)?|prior|ahead(?: of time)?|early|earlier|in advance|out|b4|after(?:wards)?"
        )
        closing = rf"(?={CLAUSE_END}|\s+\d)"
        for found in re.finditer(rf"{STEP} (?P<way>{ways}){WORD_END}{closing}", text):
            if text.endswith((" and ", " or "), 0, found.start()) and found["unit"]:  # "tomorrow and the day after"
                continue
            if found["way"] != "out" or re.search("remind|heads up|warn", text):
                yield Offset(*found.span(), found, 1 if found["way"].startswith("after") else -1)
        for found in re.finditer(
            r"\b(?:that|the(?= \w+ of(?: to|$))|on the(?= day(?: to|$))) (?P<unit>morning|day|evening)(?: of)?\b", text
        ):
            yield Offset(*found.span(), found, 0)
    if not text.isascii():
        for found in re.finditer(
            rf"(?:提[前早]个? ?|(?<![^ ,。;])[前头](?=[一两二三]?[天晚周]|.{{2,5}}{REQUEST})){HAN_STEP}", text
        ):
            yield Offset(*found.span(), found, -1)
        if re.search(f"前{REQUEST}", text):  # 3月31日到期，一个月前提醒我
            for found in re.finditer(rf"(?<=[ ,。;])(?=.{{2,5}}前){HAN_STEP}[之以]?前(?={REQUEST})", text):
                yield Offset(*found.span(), found, -1)
        for found in re.finditer(r"(?<![^ ,。;])(?P<unit>当天|当晚)", text):
            yield Offset(*found.span(), found, 0)


def is_inside(lead: Offset, phrase: DatePhrase) -> bool:
    """Whether a lead time is only a part of a longer phrase, such as "two days before 3 May"."""
    runs_on = lead.end < phrase.end and lead.step[0].isascii() and lead.sign != 0
    return phrase.start <= lead.start and lead.end <= phrase.end and (phrase.start < lead.start or runs_on)


def shift_choice(plain: str, choice: ChosenTime, lead: Offset, ref: ReferenceTime) -> ChosenTime | None:
    """The choice moved by the lead time. A time of day right after those words is the reminder's own."""
    phrases = choice.used + choice.subjects + choice.rivals
    following = (
        one for one in phrases if one.start >= lead.end and plain[lead.end : one.start] in ("", " ", " at ", "的")
    )
    own = next((one for one in following if not names_day(one.fragment)), None)
    event = next((one.fragment for one in phrases if own and names_day(one.fragment)), choice.fragment)
    with suppress(MuseError, OverflowError, ValueError):
        moved = apply_offset(event._replace(clock=None, part=None, zone=None) if own else event, lead, ref)
        if moved.instant and not (event.clock or event.instant):
            moved = moved._replace(doubt="There is no time of day to count back from, so 09:00 is taken.")
        elif own:
            at = own.fragment
            moved = moved._replace(clock=at.clock, lacks_am_pm=at.lacks_am_pm, part=at.part or moved.part)
        used = choice.used + ([own] if own and own not in choice.used else [])
        subjects, rivals = ([one for one in each if one != own] for each in (choice.subjects, choice.rivals))
        return ChosenTime(settle_hour(moved, plain, None), used, subjects, rivals)
    return None


def shift_series(series: Series, lead: Offset, ref: ReferenceTime) -> Series | None:
    """The series that comes a lead time ahead of another, if a rule can say it."""
    rule, first = series.rule, series.first
    with suppress(MuseError, OverflowError, ValueError):
        event = day_range(first.date())._replace(clock=(first.hour, first.minute))
        moved = to_instant(apply_offset(event, lead, ref), ref._replace(as_named=True))
        if len(rule.times) < 2 and (shifted := rule.shift((moved.date() - first.date()).days)):
            shifted = shifted._replace(times=(moved.time(),) if moved.time() != first.time() else rule.times)
            ahead = shifted.after(moved, ref.now)
            return series._replace(rule=shifted, first=ahead) if ahead else None
    return None
