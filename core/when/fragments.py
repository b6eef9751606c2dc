"""The fragments that a date phrase is parsed into, and the calendar arithmetic that both languages share."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from ..errors import MuseError

FIRST_YEAR, LAST_YEAR = 1900, 2200
_SECONDS = {"second": 1, "minute": 60, "hour": 3600}
_DAYS = {"day": 1, "week": 7, "fortnight": 14, "month": 30, "quarter": 91, "year": 365}
_MONTHS = {"month": 1, "quarter": 3, "year": 12}


class ReferenceTime(NamedTuple):
    """The time that a phrase is relative to, and whether an ambiguous one means the future or the past."""

    now: datetime
    ahead: bool = True
    as_named: bool = False
    """Whether a time of today that has passed stays as it is, and does not become now. A series counts from it."""
    country: str = ""
    """The user's country, for its holidays, its working days and the order of `3/4`. Empty if it is not set."""

    @property
    def today(self) -> date:
        """The local day."""
        return self.now.date()


class DateFragment(NamedTuple):
    """One part of a phrase: a day or a run of days, a weekday, a time, a part of the day or an exact instant."""

    first: date | None = None
    last: date | None = None
    weekday: int | None = None
    clock: tuple[int, int] | None = None
    lacks_am_pm: bool = False
    """The hour came with no am or pm."""
    part: str | None = None
    instant: datetime | None = None
    keeps_time: bool = False
    """Counted from now, as in "in 2 days", so the time of day carries over."""
    certain: bool = True
    """Unmistakable inside a sentence. `sat` and 一点 are not."""
    error: str | None = None
    kind: Literal["", "date", "month-day", "festival", "season", "deadline"] = ""
    """How the day was named. A `date` has no year, a `month-day` no month, and a `deadline` is one by itself: 年前."""
    lunar: tuple[int, int] | None = None
    """The lunar month and day that it was named by."""
    zone: tzinfo | None = None
    """The zone of its time, where that is not the user's."""
    doubt: str | None = None
    """Why the reading is unsure, as a sentence. A value that must be a date is refused with it."""
    other: "DateFragment | None" = None
    """The next likeliest reading."""

    @property
    def length(self) -> int:
        """How many days it covers; 0 if it gives no date."""
        return (self.last - self.first).days + 1 if self.first and self.last else 0


class DatePhrase(NamedTuple):
    """Adjacent fragments joined into one, and their span in the text."""

    start: int
    end: int
    fragment: DateFragment


class DatePattern(NamedTuple):
    """A regular expression and the function that parses its match. It is compiled only for a text with a cue."""

    cues: str
    """Substrings, separated by spaces; `#` stands for any digit."""
    pattern: str
    parse: Callable[[re.Match[str], ReferenceTime], DateFragment | None]


def day_range(first: date, last: date | None = None, *, certain: bool = True) -> DateFragment:
    """The fragment for one day, or for a run of days."""
    if not FIRST_YEAR <= first.year <= LAST_YEAR:
        raise out_of_range()
    return DateFragment(first, last or first, certain=certain)


def names_day(fragment: DateFragment) -> bool:
    """Whether the fragment says which day, and not only when in the day."""
    return bool(fragment.first or fragment.instant) or fragment.weekday is not None


def out_of_range() -> MuseError:
    """The error for a year or an amount that is out of range."""
    return MuseError(f"That is too far from today. Give a date from {FIRST_YEAR} to {LAST_YEAR}.")


def checked_date(year: int, month: int, day: int) -> date:
    """That date, or a MuseError if it does not exist or is out of range."""
    if not FIRST_YEAR <= year <= LAST_YEAR:
        raise out_of_range()
    try:
        return date(year, month, day)
    except ValueError:
        raise MuseError(f"There is no such day as {year}-{month:02}-{day:02}. Check the day and the month.") from None


def month_start(day: date, months: int = 0) -> date:
    """The first day of the month that lies `months` from that of `day`."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, 1)


def month_end(day: date, months: int = 0) -> date:
    """The last day of the month that lies `months` from that of `day`."""
    return month_start(day, months + 1) - timedelta(1)


def weekday_in_week(day: date, weekday: int, weeks: int = 0) -> date:
    """That weekday in the week that lies `weeks` from that of `day`. Weeks start on Monday."""
    return day + timedelta(weekday - day.weekday() + 7 * weeks)


def nth_weekday(month: date, nth: int, weekday: int) -> date | None:
    """The first to fifth such weekday in the month of `month`, or with -1 its last."""
    first, last = month_start(month), month_end(month)
    if nth < 0:
        return last - timedelta((last.weekday() - weekday) % 7)
    day = first + timedelta((weekday - first.weekday()) % 7 + 7 * (nth - 1))
    return day if day <= last else None


@lru_cache(maxsize=4096)
def lunar_to_solar(year: int, month: int, day: int) -> date | None:
    """The solar date of a lunar one; None beyond the tables. The 30th of a short month is its last day."""
    import lunardate

    calendar: Any = lunardate.LunarDate  # pyright's bundled stubs are older than the library
    try:
        return calendar(year, month, day).to_solar_date()
    except ValueError:
        return lunar_to_solar(year, month, 29) if day == 30 else None


def calendar_period(unit: str, ref: ReferenceTime, offset: int = 0) -> DateFragment:
    """This week, weekend, month, quarter or year, or the one `offset` away."""
    today = ref.today
    if unit in ("week", "weekend"):
        return day_range(weekday_in_week(today, 0 if unit == "week" else 5, offset), weekday_in_week(today, 6, offset))
    size = _MONTHS[unit]
    first = month_start(today, offset * size - (today.month - 1) % size)
    return day_range(first, month_end(first, size - 1))


def part_of_range(span: DateFragment, where: str) -> DateFragment:
    """The `start`, `middle` or `end` of a run of days, or its `early` or `late` third."""
    assert span.first and span.last
    first, last = span.first, span.last
    third = timedelta(((last - first).days + 1) // 3)
    if where == "early":
        return day_range(first, max(first, first + third - timedelta(1)))
    if where == "late":
        return day_range(last - third, last)
    if where == "middle":
        return day_range(first.replace(day=15) if 27 <= (last - first).days <= 30 else first + (last - first) // 2)
    return day_range(first if where == "start" else last)


def pick_nearest(choices: Iterable[DateFragment], ref: ReferenceTime) -> DateFragment:
    """Of `choices` in order of time, the first that is not over, or looking back, the last that has begun."""
    today, known = ref.today, list(choices)
    if ref.ahead:
        found = [fragment for fragment in known if fragment.last and fragment.last >= today][:1]
    else:
        found = [fragment for fragment in known if fragment.first and fragment.first <= today][-1:]
    if not found:
        raise MuseError("There is no such day. Check the day and the month.")
    return found[0]


def day_of_year(month: int, day: int, year: int | None, ref: ReferenceTime) -> DateFragment:
    """A day and a month, in the nearest year that has them unless one is given."""
    if year is not None:
        return day_range(checked_date(year, month, day))
    reach = 8 if (month, day) == (2, 29) else 1
    years = range(ref.today.year - reach, ref.today.year + reach + 1)
    return pick_nearest(_valid_days((year, month, day) for year in years), ref)._replace(kind="date")


def day_of_month(day: int, ref: ReferenceTime, months: int | None = None) -> DateFragment:
    """A day of the month `months` away, or of the nearest month that has it."""
    if months is not None:
        first = month_start(ref.today, months)
        return day_range(checked_date(first.year, first.month, day))
    starts = (month_start(ref.today, offset) for offset in range(-2, 3))
    return pick_nearest(_valid_days((first.year, first.month, day) for first in starts), ref)._replace(kind="month-day")


def named_month(
    month: int, year: int | None, ref: ReferenceTime, where: str | None = None, size: int = 1
) -> DateFragment:
    """`size` months from `month`, or the part of them that `where` names, in the nearest year unless one is given."""

    def in_year(year: int) -> DateFragment:
        first = checked_date(year, month, 1)
        span = day_range(first, month_end(first, size - 1))
        return part_of_range(span, where) if where else span

    return (
        in_year(year)
        if year is not None
        else pick_nearest((in_year(ref.today.year + step) for step in (-1, 0, 1)), ref)
    )


def shift_from_now(ref: ReferenceTime, amounts: Iterable[tuple[float, str]], sign: int = 1) -> DateFragment:
    """Now, moved by amounts of units. Hours are elapsed time; days and longer keep the wall clock."""
    seconds = months = whole_days = 0
    for count, unit in amounts:
        if count * (_SECONDS.get(unit) or _DAYS[unit] * 86_400) > 300 * 365 * 86_400:
            raise out_of_range()
        if unit in _SECONDS:
            seconds += round(count * _SECONDS[unit])
        elif unit in _MONTHS:
            full, rest = divmod(count * _MONTHS[unit], 1)
            months, whole_days = months + int(full), whole_days + round(rest * 30)
        else:
            full, rest = divmod(count * _DAYS[unit], 1)
            whole_days, seconds = whole_days + int(full), seconds + round(rest * 86_400)
    moved = ref.now + timedelta(sign * whole_days)
    if months:
        from dateutil.relativedelta import relativedelta

        moved += relativedelta(months=sign * months)
    if whole_days + months and not seconds:
        return day_range(moved.date())._replace(keeps_time=True)
    return instant_fragment(moved.astimezone(UTC) + timedelta(seconds=sign * seconds), ref)


def instant_fragment(instant: datetime, ref: ReferenceTime) -> DateFragment:
    """The fragment for one instant. With no zone it is local."""
    if not FIRST_YEAR <= instant.year <= LAST_YEAR:
        raise out_of_range()
    zone = ref.now.tzinfo
    return DateFragment(instant=instant.astimezone(zone) if instant.tzinfo else instant.replace(tzinfo=zone))


def reference_in_year(year: int, ref: ReferenceTime) -> ReferenceTime:
    """`ref` moved to the start of that year, so that the nearest day ahead is that year's."""
    return ref._replace(now=datetime.combine(checked_date(year, 1, 1), ref.now.timetz()), ahead=True)


def _valid_days(triples: Iterable[tuple[int, int, int]]) -> Iterable[DateFragment]:
    for triple in triples:
        try:
            yield day_range(checked_date(*triple))
        except MuseError:
            continue
