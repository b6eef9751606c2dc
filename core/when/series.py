"""Parsing a whole repeat phrase: its frequency, times of day, start and end."""

import re
from datetime import datetime, time, timedelta
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ..errors import MuseError
from ..text.strings import one_line
from .fragments import ReferenceTime, month_start, shift_from_now
from .repeat import WORKDAYS, Repeat
from .resolve import local_datetime, to_last_day
from .series_details import read_details
from .times import DEFAULT_TIME
from .vocabulary import COUNT, NUMERALS, blank_spans, normalize_phrase, parse_integer, parse_number

if TYPE_CHECKING:
    from .frequency import Frequency

_MAX_OCCURRENCES = 10_000
_HAN_UNITS = {"天": "day", "周": "week", "月": "month", "年": "year"}
_TOTAL = rf"(?:for )?\b({COUNT}) times?\b(?! a| per| each)|[一总]?共([{NUMERALS}]{{1,9}})次"
_LASTING = (
    rf"\bfor (?:the next )?({COUNT}) (day|week|month|year)s?\b|(?:连续|持续|共)([{NUMERALS}]{{1,9}})个?([天周月年])"
)


class Series(NamedTuple):
    """A repeat rule, its first occurrence, and the spans of the text that it was parsed from."""

    rule: Repeat
    first: datetime
    spans: list[tuple[int, int]]
    doubt: str | None = None


def parse_repeat(phrase: str, now: datetime | None = None, country: str = "") -> Repeat:
    """The rule that `phrase` spells. `now` places an end such as "until Friday"; a stored rule needs none."""
    return _parse_series(
        phrase, ReferenceTime(now or datetime.now().astimezone(), country=country), starting=False
    ).rule


@lru_cache(maxsize=256)
def parse_stored_repeat(every: str) -> Repeat:
    """A cached `parse_repeat`, for rules as they are stored."""
    return parse_repeat(every)


def begin_series(phrase: str, now: datetime, due: datetime | None = None, country: str = "") -> tuple[str, datetime]:
    """The rule to store and its first occurrence. `due` says from which day, and the time unless the phrase does."""
    rule, first, *_ = _parse_series(phrase, ReferenceTime(now, country=country), starting=due is None)
    if due is None:
        return str(rule), first
    due = start = due.astimezone(now.tzinfo)
    if rule.times:
        start = local_datetime(due.date(), time(), now)
        due = max(start, min(due, now))
    first = rule._replace(interval=1, total=None).after(start, due - timedelta(seconds=1))
    if first is None:
        raise MuseError("That series ends before it first falls. Give a later end or an earlier start.")
    return str(rule), first


def _parse_series(phrase: str, ref: ReferenceTime, *, starting: bool) -> Series:
    from .frequency import find_frequencies

    text = " ".join(normalize_phrase(phrase).split())
    for tried in (text, f"every {text}", f"每{text}") if len(text) <= 300 else ():
        if frequency := next(find_frequencies(tried), None):
            series = build_series(tried, frequency, ref, starting=starting)
            if re.fullmatch(r"(?:[ ,.。的在和、]|at|on|and|一次|重复|repeat)*", blank_spans(tried, series.spans)):
                return series
    raise MuseError(
        f"“{one_line(phrase, 60)}” is not a repeat that Muse can read. "
        "Type it like daily, weekdays, every Monday at 8, every 2 weeks, monthly on the 15th or 每周五."
    )


def build_series(text: str, frequency: "Frequency", ref: ReferenceTime, *, starting: bool) -> Series:
    """The series of a frequency found in `text`. With `starting`, its first occurrence is the one to be stored."""
    now, rule = ref.now, frequency.rule
    if rule.working and not rule.country:
        rule = rule._replace(country=ref.country) if ref.country or rule.nth else Repeat("week", weekdays=WORKDAYS)
    spans = [(frequency.start, frequency.end), *filter(None, [frequency.count_span])]
    total, lasting = re.search(_TOTAL, text), re.search(_LASTING, text)
    if (
        total
        and total.start() >= frequency.end
        and (total[2] or re.search(r"(?:,|for)$", text[: total.start(1)].rstrip()))
    ):
        rule = rule._replace(total=parse_integer(total[1] or total[2]))
        spans.append(total.span())
        if not 1 <= (rule.total or 0) <= _MAX_OCCURRENCES:
            raise MuseError(
                f"A series can run 1 to {_MAX_OCCURRENCES:,} times. Leave the count out for one with no end."
            )
    if lasting:
        spans.append(lasting.span())
    rule, begins, doubt = read_details(text, rule, frequency.part, spans, ref)
    begins = begins or _find_first_month(text[frequency.start : frequency.end], rule, now)
    first = _first_occurrence(rule, now, begins)
    if rule.unit in ("minute", "hour"):
        rule = rule._replace(times=())
    day = (begins or now).date()
    names_days = rule.month_days or rule.nth or rule.quota
    if starting and rule.unit in ("month", "year") and first.day != day.day and not names_days:
        # Set on 31 January, it first falls on 28 February, which alone would not bring it back to the 31st.
        rule = rule._replace(month_days=(day.day,), month=day.month if rule.unit == "year" else None)
    if lasting:
        length = (parse_number(lasting[1] or lasting[3]), lasting[2] or _HAN_UNITS[lasting[4]])
        rule = rule._replace(until=to_last_day(shift_from_now(ReferenceTime(first), [length]), ref) - timedelta(1))
    if starting and rule.until and rule.until < first.date():
        raise MuseError(f"That series ends on {rule.until}, before it first falls. Give a later end.")
    return Series(rule, first, spans, doubt)


def _find_first_month(words: str, rule: Repeat, now: datetime) -> datetime | None:
    """The start of a rule that keeps to the calendar's quarters, or to its odd or even months."""
    named = re.search("quarter|季|[单双](?=数?月)", words)
    if not named or not rule.month_days:
        return None
    place = {"单": 1, "双": 0}.get(named[0], int(rule.month_days != (-1,)))
    ahead = (place - now.month) % rule.interval or rule.interval * (0 < rule.month_days[-1] < now.day)
    return max(now, local_datetime(month_start(now.date(), ahead), time(), now))


def _first_occurrence(rule: Repeat, now: datetime, begins: datetime | None) -> datetime:
    day = (begins or now).date()
    start = local_datetime(day, rule.times[0] if rule.times else DEFAULT_TIME, now)
    endless = rule._replace(until=None, total=None)
    if rule.unit in ("minute", "hour"):
        start = start if rule.times or begins else now
    elif (rule.weekdays or rule.month_days) and not (begins and begins < now):
        # "Every other Monday" begins with the next Monday, whichever week that is in.
        endless = endless._replace(interval=1)
    first = endless.after(start, now)
    if first is None:
        raise MuseError("That series never falls. Give a nearer start or a shorter interval.")
    return first
