"""Turning a fragment into the instant or the days that it means."""

from datetime import UTC, date, datetime, time, timedelta

from . import times
from .fragments import DateFragment, ReferenceTime, names_day, weekday_in_week


def to_last_day(fragment: DateFragment, ref: ReferenceTime) -> date:
    """The day by which what the fragment names is over: the 31st for "March"."""
    return (
        to_day_range(fragment, ref)[1]
        if names_day(fragment) and not fragment.instant
        else to_instant(fragment, ref).date()
    )


def to_instant(fragment: DateFragment, ref: ReferenceTime) -> datetime:
    """The instant that the fragment means. A run of days means its first one that is not past."""
    if fragment.instant:
        return fragment.instant
    now, today = ref.now, ref.today
    named = times.to_time(fragment)
    if fragment.zone and named:
        if not names_day(fragment):
            there = to_instant(fragment._replace(zone=None), ref._replace(now=now.astimezone(fragment.zone)))
        else:
            day = to_instant(fragment._replace(zone=None), ref).date()
            there = datetime.combine(day, named[0], fragment.zone)
        return there.astimezone(now.tzinfo)
    at, carry = named or (now.time() if fragment.keeps_time else times.DEFAULT_TIME, 0)
    if not names_day(fragment):
        around = [local_datetime(today + timedelta(step), at, now) for step in (-1, 0, 1)]
        return min(one for one in around if one >= now) if ref.ahead else max(one for one in around if one <= now)
    first, last = to_day_range(fragment, ref)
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


def to_day_range(fragment: DateFragment, ref: ReferenceTime) -> tuple[date, date]:
    """The first and the last day of a fragment that names a day."""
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
