"""Finding the date phrases in a text: its fragments, joined where they stand together."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache
from itertools import islice

from ..errors import MuseError
from ..text.patterns import is_worth_trying
from ..text.wording import short_day
from . import chinese, chinese_times, english, english_distances, festivals, named_days, numeric, times, zones
from .fragments import DateFragment, DatePattern, DatePhrase, ReferenceTime, month_end, names_day, out_of_range
from .offsets import apply_offset, find_attached_offset
from .vocabulary import WEEKDAY_NAMES

# Of one pattern in one text. The detector still notices those beyond it.
_MAX_MATCHES = 50
_CONNECTOR = (
    r"[ ,()]*(?:- )?(?:(?:at|on|of|by|in|around|about|from|before|after|at about|at around|at like|@|~|的|在|那天"
    r"|当天|大概"
    r"|大约)"
    r"(?: the)? *)?"
)


def find_phrases(text: str, ref: ReferenceTime) -> list[DatePhrase]:
    """Everything in a normalised text that may be a date phrase, from left to right."""
    found = _join_neighbours(
        text, sorted(_find_fragments(text, ref), key=lambda phrase: (phrase.start, -phrase.end)), ref
    )
    moved = [shifted for phrase in found if (shifted := _shift(text, phrase, ref))]
    if moved:
        # The words of an offset may have joined a time of their own, as in 前一天晚上, so all are joined afresh.
        parts = sorted([*moved, *_find_fragments(text, ref)], key=lambda phrase: (phrase.start, -phrase.end))
        found = _join_neighbours(text, parts, ref)
    return [_close_phrase(text, phrase) for phrase in found]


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
    if one.first and two.first:
        one, two = _narrow(one, two), _narrow(two, one)
    if one.instant or two.instant or (one.first and two.first) or (one.clock and two.clock):
        return None
    parts = {part for part in (one.part, two.part) if part}
    if len(parts) == 2:
        # A night shift ends in the morning: in 早上下班 the part of the day is the time.
        parts -= {"after work"} if parts == {"morning", "after work"} else set(times.BROAD_PARTS)
        if len(parts) != 1:
            return None
    if (one.weekday is not None and two.weekday is not None) or _find_wrong_weekday(one, two) is not None:
        return None
    other = join_fragments(one.other, two) if one.other else two.other and join_fragments(one, two.other)
    return DateFragment(
        first=one.first or two.first,
        last=one.last or two.last,
        weekday=two.weekday if one.weekday is None else one.weekday,
        clock=one.clock or two.clock,
        lacks_am_pm=one.lacks_am_pm or two.lacks_am_pm,
        part=min(parts, default=None),
        keeps_time=one.keeps_time or two.keeps_time,
        certain=one.certain or two.certain or bool(one.clock or two.clock),
        kind=one.kind or two.kind,
        lunar=one.lunar or two.lunar,
        zone=one.zone or two.zone,
        doubt=one.doubt or two.doubt,
        other=other,
    )


def _join_neighbours(text: str, fragments: Iterable[DatePhrase], ref: ReferenceTime) -> list[DatePhrase]:
    found: list[DatePhrase] = []
    for start, end, fragment in fragments:
        if found and start < found[-1].end:
            continue
        gap = text[found[-1].end : start] if found else "none"
        both = None
        # "Tomorrow before 10" is one phrase, while "the night before 4 Dec" is an offset.
        if re.fullmatch(_CONNECTOR, gap) and not (names_day(fragment) and re.search("before|after", gap)):
            both = join_fragments(found[-1].fragment, fragment)
            if not both and not gap.strip(" ,()"):
                both = _join_in_doubt(found[-1].fragment, fragment, ref)
        if both:
            found[-1] = DatePhrase(found[-1].start, end, both)
        else:
            found.append(DatePhrase(start, end, fragment))
    return found


def _close_phrase(text: str, phrase: DatePhrase) -> DatePhrase:
    """The phrase with the bracket that it opened, or with 那天 after it."""
    if text.startswith(")", phrase.end) and "(" in text[phrase.start : phrase.end]:
        return phrase._replace(end=phrase.end + 1)
    return phrase._replace(end=phrase.end + 2) if text.startswith(("那天", "当天", "这天"), phrase.end) else phrase


def _join_in_doubt(one: DateFragment, two: DateFragment, ref: ReferenceTime) -> DateFragment | None:
    """Join a date with a weekday that it does not fall on. The date wins."""
    weekday, dated = _find_wrong_weekday(one, two), one if one.first else two
    if (
        weekday is None
        or not dated.first
        or dated.kind == "festival"
        or (not dated.kind and abs((dated.first - ref.today).days) < 3)
    ):
        return None
    both = join_fragments(one._replace(weekday=None), two._replace(weekday=None))
    if not both:
        return None
    nearest = date.fromordinal(dated.first.toordinal() + (weekday - dated.first.weekday() + 3) % 7 - 3)
    doubt = f"{short_day(dated.first, ref.today)} is a {dated.first:%A}, not a {WEEKDAY_NAMES[weekday]}."
    return both._replace(certain=True, doubt=doubt, other=both._replace(first=nearest, last=nearest, other=None))


def _find_wrong_weekday(one: DateFragment, two: DateFragment) -> int | None:
    day, weekday = (one, two.weekday) if one.first else (two, one.weekday)
    return weekday if day.first and day.length == 1 and not day.keeps_time and weekday != day.first.weekday() else None


def _narrow(one: DateFragment, two: DateFragment) -> DateFragment:
    """`one` as it reads beside `two`, where one of them places the other: "next month on the 5th", "this Fri 4 Dec"."""
    assert one.first and two.first
    if _is_placed_by(one, two):
        day = (
            two.first.replace(day=one.first.day) if one.kind == "month-day" else one.first.replace(year=two.first.year)
        )
        return one._replace(first=day, last=day, kind="", certain=True)
    is_repeated = one.length == two.length == 1 and one.first == two.first and two.kind and not one.kind
    return one._replace(first=None, last=None, other=None) if _is_placed_by(two, one) or is_repeated else one


def _is_placed_by(day: DateFragment, run: DateFragment) -> bool:
    if not (day.first and run.first and run.first.day == 1):
        return False
    if day.kind == "month-day":
        return run.last == month_end(run.first) and day.first.day <= run.length
    return day.kind == "date" and run.length >= 365 and (day.first.month, day.first.day) != (2, 29)


def _is_bare_month(fragment: DateFragment) -> bool:
    return not fragment.certain and fragment.length > 10


def _shift(text: str, phrase: DatePhrase, ref: ReferenceTime) -> DatePhrase | None:
    """The phrase with the offset that is attached to it, if it has one."""
    fragment = phrase.fragment
    if fragment.error or not (names_day(fragment) or fragment.clock):
        return None
    if not (offset := find_attached_offset(text, phrase.start, phrase.end)):
        return None
    if offset.step["unit"] == "" and (fragment.clock or fragment.part or fragment.instant):  # "after 5pm" is 5pm
        return None
    try:
        return DatePhrase(offset.start, offset.end, apply_offset(fragment, offset, ref))
    except (MuseError, OverflowError, ValueError):
        return DatePhrase(offset.start, offset.end, DateFragment(error=str(out_of_range())))


def _find_fragments(text: str, ref: ReferenceTime) -> Iterator[DatePhrase]:
    cued = {cue for cue in _cues(text.isascii()) if cue in text} - {"#"}
    if re.search("[0-9]", text):
        cued.add("#")
    for cues, date_pattern in _all_patterns() if cued else ():
        if cued.isdisjoint(cues) or not is_worth_trying(date_pattern.pattern, text):
            continue
        for match in islice(re.finditer(date_pattern.pattern, text, re.ASCII), _MAX_MATCHES):
            try:
                fragment = date_pattern.parse(match, ref)
            except MuseError as error:
                fragment = DateFragment(error=str(error))
            except OverflowError:
                fragment = DateFragment(error=str(out_of_range()))
            if fragment and match[0]:
                # Without its "at", the hour of "at 2 pm" starts where the whole time does, and the longer wins.
                words = re.sub(r"^(?:at (?:about |around |like )?|@ ?)", "", match[0]) if fragment.clock else match[0]
                yield DatePhrase(match.end() - len(words.lstrip()), match.end(), fragment)


@cache
def _all_patterns() -> tuple[tuple[frozenset[str], DatePattern], ...]:
    modules = numeric, named_days, festivals, english, english_distances, chinese, times, chinese_times, zones
    patterns = (date_pattern for module in modules for date_pattern in module.PATTERNS)
    return tuple((frozenset(date_pattern.cues.split()), date_pattern) for date_pattern in patterns)


@cache
def _cues(ascii_only: bool) -> frozenset[str]:
    return frozenset(cue for cues, _ in _all_patterns() for cue in cues if cue.isascii() or not ascii_only)
