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
    """Neighbouring pieces, read as one, and where they stand in the text."""

    start: int
    end: int
    piece: DateFragment


def find_phrases(text: str, view: ReferenceTime) -> list[DatePhrase]:
    """Everything in a `normal` text that may be a date phrase, from left to right."""
    found: list[DatePhrase] = []
    for start, end, piece in sorted(_find_fragments(text, view), key=lambda phrase: (phrase.start, -phrase.end)):
        if found and start < found[-1].end:
            continue
        if (
            found
            and re.fullmatch(_CONNECTOR, text[found[-1].end : start])
            and (both := join_fragments(found[-1].piece, piece))
        ):
            found[-1] = DatePhrase(found[-1].start, end, both)
        else:
            found.append(DatePhrase(start, end, piece))
    return found


def join_fragments(one: DateFragment, two: DateFragment) -> DateFragment | None:
    """Two pieces as one, unless they say the same kind of thing."""
    if one.fault or two.fault:
        return DateFragment(fault=one.fault or two.fault)
    if _is_bare_month(one) or _is_bare_month(two):  # "lunch with April on Friday"
        return None
    if names_day(one) and names_day(two) and "close" in (one.part, two.part):  # "eod" alone is today's
        one, two = (piece._replace(first=None, last=None) if piece.part == "close" else piece for piece in (one, two))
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
        either_half=one.either_half or two.either_half,
        part=one.part or two.part,
        keeps_time=one.keeps_time or two.keeps_time,
        sure=one.sure or two.sure or bool(one.clock or two.clock),
    )


def _is_bare_month(piece: DateFragment) -> bool:
    return not piece.sure and bool(piece.first and piece.last and (piece.last - piece.first).days > 7)


def names_day(piece: DateFragment) -> bool:
    """Whether the piece says which day, and not only when in the day."""
    return bool(piece.first or piece.instant) or piece.weekday is not None


def to_last_day(piece: DateFragment, view: ReferenceTime) -> date:
    """The day by which what the piece names is over: the 31st for "March"."""
    return _to_day_range(piece, view)[1] if names_day(piece) and not piece.instant else to_instant(piece, view).date()


def to_instant(piece: DateFragment, view: ReferenceTime) -> datetime:
    """The instant that the piece means. A run of days means its first one that is not past."""
    if piece.instant:
        return piece.instant
    now, today = view.now, view.today
    named = times.to_time(piece)
    at, carry = named or (now.time() if piece.keeps_time else times.DEFAULT_TIME, 0)
    if not names_day(piece):
        around = [local_datetime(today + timedelta(step), at, now) for step in (-1, 0, 1)]
        return min(one for one in around if one >= now) if view.ahead else max(one for one in around if one <= now)
    first, last = _to_day_range(piece, view)
    if named and not piece.first:
        # Today's own weekday means today while the hour named is still on the right side of now.
        same = local_datetime(today + timedelta(carry), at, now)
        if piece.weekday == today.weekday() and (same > now) == view.ahead:
            return same
    day = today if view.ahead and first <= today <= last else first
    moment = local_datetime(day + timedelta(carry), at, now)
    if day != today:
        return moment
    if not view.ahead:
        return min(moment, now)
    if moment < now and piece.either_half and not piece.part and at.hour < 12:
        moment = local_datetime(day, at.replace(hour=at.hour + 12), now)
    if moment < now and last > today:
        return local_datetime(day + timedelta(1), at, now)
    return moment if view.as_named else max(moment, now)


def local_datetime(day: date, at: time, like: datetime) -> datetime:
    """That wall-clock time in the zone of `like`. One that daylight saving skips moves on by the gap.

    One that comes twice is the first, unless `like` is itself in the second round.
    """
    at = at.replace(fold=like.fold if day == like.date() else 0)
    return datetime.combine(day, at, like.tzinfo).astimezone(UTC).astimezone(like.tzinfo)


def _to_day_range(piece: DateFragment, view: ReferenceTime) -> tuple[date, date]:
    if piece.first and piece.last:
        if piece.weekday is None or (piece.first == piece.last and not piece.keeps_time):
            return piece.first, piece.last
        day = weekday_in_week(piece.first, piece.weekday)
        day += timedelta(7 if day < piece.first and not piece.keeps_time else 0)
        return day, day
    assert piece.weekday is not None
    sign = 1 if view.ahead else -1
    day = view.today + timedelta(sign * ((sign * (piece.weekday - view.today.weekday())) % 7 or 7))
    return day, day


def _find_fragments(text: str, view: ReferenceTime) -> Iterator[DatePhrase]:
    cued = {cue for cue in _cues(text.isascii()) if cue in text} - {"#"}
    if re.search("[0-9]", text):
        cued.add("#")
    for cues, form in _all_patterns() if cued else ():
        if cued.isdisjoint(cues):
            continue
        for match in re.finditer(form.pattern, text, re.ASCII):
            try:
                piece = form.read(match, view)
            except MuseError as error:
                piece = DateFragment(fault=str(error))
            except OverflowError:
                piece = DateFragment(fault=str(out_of_range()))
            if piece and match[0]:
                yield DatePhrase(match.start(), match.end(), piece)


@cache
def _all_patterns() -> tuple[tuple[frozenset[str], DatePattern], ...]:
    forms = (*numeric.PATTERNS, *festivals.PATTERNS, *english.PATTERNS, *chinese.PATTERNS, *times.PATTERNS)
    return tuple((frozenset(form.cues.split()), form) for form in forms)


@cache
def _cues(ascii_only: bool) -> frozenset[str]:
    return frozenset(cue for cues, _ in _all_patterns() for cue in cues if cue.isascii() or not ascii_only)
