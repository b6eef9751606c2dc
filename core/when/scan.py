"""Finding the date phrases in a text, and the instants and days that they mean."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from typing import NamedTuple

from ..errors import MuseError
from . import chinese, english, festivals, numeric, times
from .fragments import DateFragment, DatePattern, ReferenceTime, out_of_range, weekday_in_week

_CONNECTOR = r"[ ,]*(?:(?:at|on|of|by|around|about|@|的|在) *)?"


class DatePhrase(NamedTuple):
    """Adjacent fragments joined into one, and their span in the text."""

    start: int
    end: int
    fragment: DateFragment


def find_phrases(text: str, ref: ReferenceTime) -> list[DatePhrase]:
    """Everything in a normalised text that may be a date phrase, from left to right."""
    found: list[DatePhrase] = []
    for start, end, fragment in sorted(_find_fragments(text, ref), key=lambda phrase: (phrase.start, -phrase.end)):
        if found and start < found[-1].end:
            continue
        if (
            found
            and re.fullmatch(_CONNECTOR, text[found[-1].end : start])
            and (both := join_fragments(found[-1].fragment, fragment))
        ):
            found[-1] = DatePhrase(found[-1].start, end, both)
        else:
            found.append(DatePhrase(start, end, fragment))
    return found


def join_fragments(one: DateFragment, two: DateFragment) -> DateFragment | None:
    """Combine two fragments, such as a day and a time. None if they conflict."""
    if one.error or two.error:
        return DateFragment(error=one.error or two.error)
    if _is_bare_month(one) or _is_bare_month(two):  # "lunch with April on Friday"
        return None
    if names_day(one) and names_day(two) and "close" in (one.part, two.part):  # "eod" alone is today's
        one, two = (
            fragment._replace(first=None, last=None) if fragment.part == "close" else fragment
            for fragment in (one, two)
        )
    if one.instant or two.instant or (one.first and two.first) or (one.clock and two.clock):
        return None
    if (one.weekday is not None and two.weekday is not None) or (one.part and two.part and one.part != two.part):
        return None
    day, weekday = (one, two.weekday) if one.first else (two, one.weekday)
    if day.first and day.first == day.last and not day.keeps_time and weekday not in (None, day.first.weekday()):
        return None
    return DateFragment(
        first=one.first or two.first,
        last=one.last or two.last,
        weekday=two.weekday if one.weekday is None else one.weekday,
        clock=one.clock or two.clock,
        lacks_am_pm=one.lacks_am_pm or two.lacks_am_pm,
        part=one.part or two.part,
        keeps_time=one.keeps_time or two.keeps_time,
        certain=one.certain or two.certain or bool(one.clock or two.clock),
    )


def _is_bare_month(fragment: DateFragment) -> bool:
    return not fragment.certain and bool(fragment.first and fragment.last and (fragment.last - fragment.first).days > 7)


def names_day(fragment: DateFragment) -> bool:
    """Whether the fragment says which day, and not only when in the day."""
    return bool(fragment.first or fragment.instant) or fragment.weekday is not None


def to_last_day(fragment: DateFragment, ref: ReferenceTime) -> date:
    """The day by which what the fragment names is over: the 31st for "March"."""
    return (
        _to_day_range(fragment, ref)[1]
        if names_day(fragment) and not fragment.instant
        else to_instant(fragment, ref).date()
    )


def to_instant(fragment: DateFragment, ref: ReferenceTime) -> datetime:
    """The instant that the fragment means. A run of days means its first one that is not past."""
    if fragment.instant:
        return fragment.instant
    now, today = ref.now, ref.today
    named = times.to_time(fragment)
    at, carry = named or (now.time() if fragment.keeps_time else times.DEFAULT_TIME, 0)
    if not names_day(fragment):
        around = [local_datetime(today + timedelta(step), at, now) for step in (-1, 0, 1)]
        return min(one for one in around if one >= now) if ref.ahead else max(one for one in around if one <= now)
    first, last = _to_day_range(fragment, ref)
    if named and not fragment.first:
        # Today's own weekday means today while the hour named is still on the right side of now.
        same = local_datetime(today + timedelta(carry), at, now)
        if fragment.weekday == today.weekday() and (same > now) == ref.ahead:
            return same
    day = today if ref.ahead and first <= today <= last else first
    moment = local_datetime(day + timedelta(carry), at, now)
    if day != today:
        return moment
    if not ref.ahead:
        return min(moment, now)
    if moment < now and fragment.lacks_am_pm and not fragment.part and at.hour < 12:
        moment = local_datetime(day, at.replace(hour=at.hour + 12), now)
    if moment < now and last > today:
        return local_datetime(day + timedelta(1), at, now)
    return moment if ref.as_named else max(moment, now)


def local_datetime(day: date, at: time, like: datetime) -> datetime:
    """That wall-clock time in the zone of `like`. One that daylight saving skips moves on by the gap.

    One that comes twice is the first, unless `like` is itself in the second round.
    """
    at = at.replace(fold=like.fold if day == like.date() else 0)
    return datetime.combine(day, at, like.tzinfo).astimezone(UTC).astimezone(like.tzinfo)


def _to_day_range(fragment: DateFragment, ref: ReferenceTime) -> tuple[date, date]:
    if fragment.first and fragment.last:
        if fragment.weekday is None or (fragment.first == fragment.last and not fragment.keeps_time):
            return fragment.first, fragment.last
        day = weekday_in_week(fragment.first, fragment.weekday)
        day += timedelta(7 if day < fragment.first and not fragment.keeps_time else 0)
        return day, day
    assert fragment.weekday is not None
    sign = 1 if ref.ahead else -1
    day = ref.today + timedelta(sign * ((sign * (fragment.weekday - ref.today.weekday())) % 7 or 7))
    return day, day


def _find_fragments(text: str, ref: ReferenceTime) -> Iterator[DatePhrase]:
    cued = {cue for cue in _cues(text.isascii()) if cue in text} - {"#"}
    if re.search("[0-9]", text):
        cued.add("#")
    for cues, date_pattern in _all_patterns() if cued else ():
        if cued.isdisjoint(cues):
            continue
        for match in re.finditer(date_pattern.pattern, text, re.ASCII):
            try:
                fragment = date_pattern.parse(match, ref)
            except MuseError as error:
                fragment = DateFragment(error=str(error))
            except OverflowError:
                fragment = DateFragment(error=str(out_of_range()))
            if fragment and match[0]:
                yield DatePhrase(match.start(), match.end(), fragment)


@cache
def _all_patterns() -> tuple[tuple[frozenset[str], DatePattern], ...]:
    patterns = (*numeric.PATTERNS, *festivals.PATTERNS, *english.PATTERNS, *chinese.PATTERNS, *times.PATTERNS)
    return tuple((frozenset(date_pattern.cues.split()), date_pattern) for date_pattern in patterns)


@cache
def _cues(ascii_only: bool) -> frozenset[str]:
    return frozenset(cue for cues, _ in _all_patterns() for cue in cues if cue.isascii() or not ascii_only)
