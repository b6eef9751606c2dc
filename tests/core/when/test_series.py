"""Repeat rules and their occurrences."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from muse.core.errors import MuseError
from muse.core.when import begin_series, parse_repeat, parse_stored_repeat

from .helpers import NOW, SHANGHAI, format_moment, table_rows

RULES = """
daily | every day | 11-11 09:00
day | every day | 11-11 09:00
every evening | every day at 20:00 | 11-10 20:00
every night at 11 | every day at 23:00 | 11-10 23:00
daily at 8am and 8pm | every day at 08:00 and 20:00 | 11-10 20:00
weekdays | every weekday | 11-11 09:00
mon-fri 7:30 | every weekday at 07:30 | 11-11 07:30
weekends | every Saturday and Sunday | 11-14 09:00
weekly | every week | 11-17 09:00
monday | every Monday | 11-16 09:00
mon,wed,fri | every Monday, Wednesday and Friday | 11-11 09:00
weekly on Tue and Thu at 6pm | every Tuesday and Thursday at 18:00 | 11-10 18:00
every other Monday | every 2 weeks on Monday | 11-16 09:00
fortnightly | every 2 weeks | 11-24 09:00
3 days | every 3 days | 11-13 09:00
2w | every 2 weeks | 11-24 09:00
every other day | every 2 days | 11-12 09:00
every 2 hours | every 2 hours | 11-10 12:00
every half an hour | every 30 minutes | 11-10 10:30
monthly | every month | 12-10 09:00
quarterly | every 3 months | 2027-02-10 09:00
every 15th | every month on the 15th | 11-15 09:00
monthly on the 1st and 15th | every month on the 1st and 15th | 11-15 09:00
the last day of every month | every month on the last day | 11-30 09:00
first Monday of each month | every month on the first Monday | 12-07 09:00
every last friday of the month | every month on the last Friday | 11-27 09:00
yearly | every year | 2027-11-10 09:00
every March 3 | every year on 3 March | 2027-03-03 09:00
every second Sunday of May | every year on the second Sunday of May | 2027-05-09 09:00
daily until friday | every day until 2026-11-13 | 11-11 09:00
weekly, 3 times | every week, 3 times | 11-17 09:00
every 2 weeks starting 1 Dec | every 2 weeks | 12-01 09:00
每天 | every day | 11-11 09:00
每晚十点 | every day at 22:00 | 11-10 22:00
每天早上8点和晚上8点 | every day at 08:00 and 20:00 | 11-10 20:00
每个工作日 | every weekday | 11-11 09:00
周一到周五 | every weekday | 11-11 09:00
每週五 | every Friday | 11-13 09:00
每周五十点 | every Friday at 10:00 | 11-13 10:00
每周二和周四 | every Tuesday and Thursday | 11-12 09:00
每周末 | every Saturday and Sunday | 11-14 09:00
每两周 | every 2 weeks | 11-24 09:00
隔周三 | every 2 weeks on Wednesday | 11-11 09:00
每隔3天 | every 3 days | 11-13 09:00
每三个月 | every 3 months | 2027-02-10 09:00
每半年 | every 6 months | 2027-05-10 09:00
每月1号和15号 | every month on the 1st and 15th | 11-15 09:00
每月底 | every month on the last day | 11-30 09:00
每月第一个周一 | every month on the first Monday | 12-07 09:00
每年3月8日 | every year on 8 March | 2027-03-08 09:00
每年农历八月十五 | every year on lunar month 8 day 15 | 2027-09-15 09:00
每年腊月初八早上7点 | every year on lunar month 12 day 8 at 07:00 | 2027-01-15 07:00
每天，直到月底 | every day until 2026-11-30 | 11-11 09:00
"""


def series(every, start, count):
    found = [start]
    while len(found) < count and (following := parse_stored_repeat(every).after(start, found[-1])):
        found.append(following)
    return found


@pytest.mark.parametrize(("phrase", "rule", "first"), table_rows(RULES))
def test_a_phrase_gives_a_rule_that_reads_back(phrase, rule, first):
    assert str(parse_repeat(phrase, NOW)) == rule == str(parse_stored_repeat(rule))
    assert format_moment(begin_series(phrase, NOW)[1]) == first


@pytest.mark.parametrize(
    "phrase",
    ["", "often", "every 0 days", "every 99999999999 years", "every 32nd", "every 30 Feb", "daily at 25:00", "每0天",
     "daily until 2020-01-01", "daily, 0 times", "every day or so", "every 5 seconds",
     "每月农历三十一", "每年农历十三月一日"],
)  # fmt: skip
def test_a_bad_rule_is_refused(phrase):
    with pytest.raises(MuseError):
        begin_series(phrase, NOW)


def test_a_monthly_repeat_survives_short_months():
    found = series("every month", datetime(2027, 1, 31, 9, tzinfo=SHANGHAI), 4)
    assert [f"{one:%d %b}" for one in found] == ["31 Jan", "28 Feb", "31 Mar", "30 Apr"]


def test_a_leap_day_returns_to_the_29th():
    assert [one.day for one in series("every year", datetime(2028, 2, 29, tzinfo=SHANGHAI), 5)] == [29, 28, 28, 28, 29]


def test_the_wall_clock_is_kept_across_daylight_saving():
    found = series("every day", datetime(2027, 3, 13, 2, 30, tzinfo=ZoneInfo("America/New_York")), 3)
    assert [f"{one:%H:%M%z}" for one in found] == ["02:30-0500", "03:30-0400", "02:30-0400"]


def test_an_hour_that_comes_twice_fires_once():
    found = series("every day", datetime(2026, 10, 31, 1, 30, tzinfo=ZoneInfo("America/New_York")), 3)
    assert [one.day for one in found] == [31, 1, 2]


def test_a_series_with_an_end_is_over():
    assert len(series("every day, 3 times", NOW, 9)) == 3
    assert format_moment(series("every week until 2026-11-24", NOW, 9)[-1]) == "11-24 10:00"


@pytest.mark.parametrize(
    "rule", sorted({rule for _, rule, _ in table_rows(RULES) if "until" not in rule and "," not in rule})
)
def test_leaping_ahead_agrees_with_walking(rule):
    start = begin_series(rule, NOW)[1]
    *_, before, last = series(rule, start, 30)
    assert parse_stored_repeat(rule).after(start, last - timedelta(seconds=1)) == last > before
