"""The Repeat rule: its English wording and its occurrences."""

from collections import deque
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import count, islice, takewhile
from typing import NamedTuple

from .almanac import solar_to_lunar
from .fragments import LAST_YEAR, lunar_to_solar, month_end, month_start, nth_weekday, weekday_in_week
from .resolve import local_datetime
from .vocabulary import MONTH_NAMES, WEEKDAY_NAMES, format_ordinal
from .workdays import is_working_day, nth_working_day

WORKDAYS = (0, 1, 2, 3, 4)
_NTH = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", -1: "last"}
_ELAPSED = {"minute": timedelta(minutes=1), "hour": timedelta(hours=1)}


class Repeat(NamedTuple):
    """Every `interval` minutes, hours, days, weeks, months or years. What it leaves open, the series' start gives."""

    unit: str
    interval: int = 1
    weekdays: tuple[int, ...] = ()
    """Monday is 0. With `nth`, the one weekday of a monthly or yearly rule."""
    nth: int | None = None
    month_days: tuple[int, ...] = ()
    """-1 is the last day. A day that a month lacks falls on its last."""
    month: int | None = None
    times: tuple[time, ...] = ()
    until: date | None = None
    total: int | None = None
    lunar: bool = False
    """Whether the month and the days of a yearly or monthly rule are lunar ones."""
    quota: int | None = None
    """How often it is to be done in each day, week or month. Where no days or times are named, they are spread out."""
    working: bool = False
    """Whether it falls on working days: each one, or a month's `nth`."""
    country: str = ""
    """Whose working days those are. The rule names it, so that it reads the same on every machine."""

    def __str__(self) -> str:
        """The rule in plain English, which reads back as the same rule."""
        words = f"every {self.unit}" if self.interval == 1 else f"every {self.interval} {self.unit}s"
        if self.quota:
            words = f"{self.quota} times a {self.unit}"
        names = _join_with_and([WEEKDAY_NAMES[day] for day in self.weekdays])
        month = MONTH_NAMES[self.month - 1] if self.month else ""
        if self.working:
            words = f"{words} on the {_NTH[self.nth]} working day" if self.nth else "every working day"
            words += self.country and f" in {self.country}"
        elif self.lunar and not self.month:
            words = "every lunar month on day " + _join_with_and(list(map(str, self.month_days)))
        elif self.lunar:
            words += f" on lunar month {self.month} day {self.month_days[0]}"
        elif self.nth:
            words += f" on the {_NTH[self.nth]} {names}" + (month and f" of {month}")
        elif self.weekdays and self.interval == 1 and not self.quota:
            words = "every weekday" if self.weekdays == WORKDAYS else f"every {names}"
        elif self.weekdays:
            words += f" on {names}"
        elif month:
            words += f" on {self.month_days[0]} {month}"
        elif self.month_days:
            words += " on the " + _join_with_and(
                ["last day" if day < 0 else format_ordinal(day) for day in self.month_days]
            )
        if self.times:
            words += " at " + _join_with_and([f"{at:%H:%M}" for at in self.times])
        if self.until:
            words += f" until {self.until}"
        return words + (f", {self.total} time{'s' * (self.total > 1)}" if self.total else "")

    def after(self, start: datetime, moment: datetime) -> datetime | None:
        """The first occurrence later than `moment` in the series that began at `start`, unless it is over."""
        moment = moment.astimezone(UTC)
        # A counted series is walked from its start; any other leaps to just before `moment`.
        found = self.occurrences(start, 0 if self.total else self._periods_before(start, moment))
        return next((one for one in found if one > moment), None)

    def occurrences(self, start: datetime, skipped: int = 0) -> Iterator[datetime]:
        """The occurrences of the series that began at `start`, without those of its first `skipped` periods."""
        found = islice(self.spread()._occurrences_from(start, skipped), self.total)
        return takewhile(lambda one: not self.until or one.date() <= self.until, found)

    def latest(self, start: datetime, moment: datetime) -> datetime | None:
        """The last occurrence that is not later than `moment`, however many came before it."""
        moment, reach, found = moment.astimezone(UTC), timedelta(hours=1), None
        while found is None and moment - reach / 8 >= start - timedelta(1):
            following = self.after(start, moment - reach)
            while following and following <= moment:
                found, following = following, self.after(start, following)
            reach *= 8
        return found

    def last_between(self, start: datetime, since: datetime, before: datetime, most: int) -> list[datetime]:
        """The last `most` occurrences from `since` on that are earlier than `before`."""
        leap = max(self._periods_before(start, since), self._periods_before(start, before) - most)
        found = takewhile(lambda one: one < before, self.occurrences(start, 0 if self.total else leap))
        return list(deque((one for one in found if one >= since), most))

    def spread(self) -> "Repeat":
        """The rule that says when a quota is reminded of: three a week fall on Monday, Wednesday and Friday."""
        if not (quota := self.quota):
            return self
        rule = self._replace(quota=None)
        if self.unit == "day":
            minutes = (9 * 60 + 12 * 60 * index // (quota - 1) for index in range(quota))
            return rule._replace(times=self.times or tuple(time(*divmod(each, 60)) for each in minutes))
        if self.unit == "week":
            return rule._replace(weekdays=self.weekdays or tuple(sorted({7 * n // quota for n in range(quota)})))
        return rule._replace(month_days=self.month_days or tuple(1 + 28 * n // quota for n in range(quota)))

    def shift(self, days: int) -> "Repeat | None":
        """The rule that falls so many days later, or earlier. None where no rule says that."""
        if not days:
            return self
        if self.lunar or self.working or self.nth or self.quota:
            return None
        if self.month:
            day = date(2028, self.month, self.month_days[0]) + timedelta(days)
            return self._replace(month=day.month, month_days=(day.day,))
        numbers = [day + days or -1 for day in self.month_days]
        if any(not (0 < day <= 28 and 0 <= day + days <= 28) for day in self.month_days):
            return None
        weekdays = sorted((day + days) % 7 for day in self.weekdays)
        return self._replace(weekdays=tuple(weekdays), month_days=tuple(sorted(numbers, key=lambda day: day % 33)))

    def period_start(self, day: date, ahead: int = 0) -> date:
        """The first day of the quota's day, week or month that holds `day`, or of the one `ahead` periods later."""
        if self.unit == "day":
            return day + timedelta(ahead)
        return weekday_in_week(day, 0, ahead) if self.unit == "week" else month_start(day, ahead)

    def _periods_before(self, start: datetime, moment: datetime) -> int:
        if self.unit in _ELAPSED:
            passed = (moment - start) // _ELAPSED[self.unit]
        else:
            passed = (moment - start).days // {"day": 1, "week": 7, "month": 31, "year": 366}[self.unit]
        return max(0, passed // self.interval - 1)

    def _occurrences_from(self, start: datetime, skipped: int) -> Iterator[datetime]:
        for index in count(skipped):
            steps = index * self.interval
            if self.unit in _ELAPSED:
                yield (start.astimezone(UTC) + steps * _ELAPSED[self.unit]).astimezone(start.tzinfo)
                continue
            anchor, falls = self._days(start.date(), steps)
            if anchor.year > LAST_YEAR:
                return
            moments = (local_datetime(day, at, start) for day in falls for at in self.times or (start.time(),))
            yield from (one for one in moments if one >= start)

    def _days(self, start: date, steps: int) -> tuple[date, list[date]]:
        """A day in the period that lies `steps` from the start, and the days of it on which the rule falls."""
        if self.unit == "day":
            return (day := start + timedelta(steps)), [day] * (not self.working or is_working_day(day, self.country))
        if self.unit == "week":
            week = [weekday_in_week(start, day, steps) for day in self.weekdays or (start.weekday(),)]
            return week[0], week
        if self.lunar and self.month:
            # The last lunar months of a year fall early in the next solar one, so begin a year back.
            found = lunar_to_solar(start.year - 1 + steps, self.month, self.month_days[0])
            return date(start.year - 1 + steps, 1, 1), [found] if found else []
        months = steps if self.unit == "month" else steps * 12 + (self.month or start.month) - start.month
        first, last = month_start(start, months), month_end(start, months)
        if self.lunar:
            return first, [
                day
                for day in map(date.fromordinal, range(first.toordinal(), last.toordinal() + 1))
                if self._has_lunar_day(day)
            ]
        if self.nth and self.working:
            return first, [nth_working_day(first, self.nth, self.country)]
        if self.nth:
            return first, list(filter(None, [nth_weekday(first, self.nth, self.weekdays[0])]))
        numbers = {last.day if day < 0 else min(day, last.day) for day in self.month_days or (start.day,)}
        return first, [first.replace(day=number) for number in sorted(numbers)]

    def _has_lunar_day(self, day: date) -> bool:
        is_last = 30 in self.month_days and solar_to_lunar(day + timedelta(1))[1] == 1
        return is_last or solar_to_lunar(day)[1] in self.month_days


def _join_with_and(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
