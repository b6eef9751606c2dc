"""Values that must be a date and nothing else."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muse.core import when
from muse.core.errors import MuseError
from muse.core.when import parse_deadline, parse_due, parse_past

from .helpers import NOW, format_moment, table_rows

DUE = """
asap | 11-10 10:00
2026-12-01 | 12-01 09:00
2026-12-01T07:15 | 12-01 07:15
2026-12-01 03:15 | 12-01 03:15
2026-12-01T02:00:00Z | 12-01 10:00
2026-12-01T02:00:00.250-05:00 | 12-01 15:00
2026-12-01 02:00+01:00 | 12-01 09:00
20261201T101500Z | 12-01 18:15
2026/12/1 19:45 | 12-01 19:45
2026.12.1 | 12-01 09:00
2020-01-01 | 2020-01-01 09:00
24/12/2026 | 12-24 09:00
12/24/26 6pm | 12-24 18:00
24.12.2026 | 12-24 09:00
12/24 | 12-24 09:00
5/5 | 2027-05-05 09:00
now | 11-10 10:00
+90m | 11-10 11:30
+1h30m | 11-10 11:30
+2d | 11-12 10:00
2h | 11-10 12:00
1w | 11-17 10:00
3 days | 11-13 10:00
-1h | 11-10 09:00
in 5 mins | 11-10 10:05
in half an hour | 11-10 10:30
in an hour and a half | 11-10 11:30
in two and a half hours | 11-10 12:30
in 1.5 hours | 11-10 11:30
in 2 hours and 15 minutes | 11-10 12:15
in twenty-five minutes | 11-10 10:25
in a couple of days | 11-12 10:00
in 3 days at 5pm | 11-13 17:00
in a fortnight | 11-24 10:00
in 3 months | 2027-02-10 10:00
2 weeks from now | 11-24 10:00
a week from tomorrow | 11-18 09:00
a week on Friday | 11-20 09:00
today | 11-10 10:00
today at 8 | 11-10 20:00
today 5pm | 11-10 17:00
this evening | 11-10 20:00
this afternoon at 2 | 11-10 14:00
tonight at 9 | 11-10 21:00
tonight at 12 | 11-11 00:00
8 tonight | 11-10 20:00
eod | 11-10 17:00
noon | 11-10 12:00
midnight | 11-11 00:00
12am | 11-11 00:00
12pm | 11-10 12:00
7 a.m. | 11-11 07:00
3:30 | 11-10 15:30
03:30 | 11-11 03:30
at 5 | 11-10 17:00
5 o'clock | 11-10 17:00
half past four | 11-10 16:30
quarter to 6 | 11-10 17:45
TOMORROW MORNING | 11-11 09:00
tomorrow 8 | 11-11 08:00
tomorrow at 6 in the morning | 11-11 06:00
6.30pm tomorrow | 11-11 18:30
tomorrow night | 11-11 20:00
the day after tomorrow | 11-12 09:00
wed | 11-11 09:00
on Sat | 11-14 09:00
tue | 11-17 09:00
tuesday 3pm | 11-10 15:00
this friday | 11-13 09:00
this monday | 11-16 09:00
next wednesday | 11-18 09:00
friday next week | 11-20 09:00
next week on thursday at noon | 11-19 12:00
Fri, 4 Dec 2026 at 10:00 | 12-04 10:00
weekend | 11-14 09:00
next weekend | 11-21 09:00
next week | 11-16 09:00
next month | 12-01 09:00
Dec 4th | 12-04 09:00
December 4, 2027 8pm | 2027-12-04 20:00
the 4th of December | 12-04 09:00
4 Dec 10:30 | 12-04 10:30
10 Nov | 11-10 10:00
9 Nov | 2027-11-09 09:00
29 Feb | 2028-02-29 09:00
the 31st | 12-31 09:00
the 5th of next month | 12-05 09:00
mid-January | 2027-01-15 09:00
christmas | 12-25 09:00
2026-12-01 02:00 UTC | 12-01 10:00
4-Dec-2026 | 12-04 09:00
end of day tomorrow | 11-11 17:00
friday eod | 11-13 17:00
the last day of the month | 11-30 09:00
first monday of december | 12-07 09:00
last friday of the month | 11-27 09:00
in 4 business days | 11-16 09:00
周五下班前 | 11-13 17:00
今晚 | 11-10 20:00
今晚十点半 | 11-10 22:30
明早七点 | 11-11 07:00
明天凌晨2点 | 11-11 02:00
明天中午一点 | 11-11 13:00
明天中午12点 | 11-11 12:00
明晚12点 | 11-12 00:00
后天上午十点一刻 | 11-12 10:15
大后天 | 11-13 09:00
两点二十 | 11-10 14:20
下午3:30 | 11-10 15:30
周五 | 11-13 09:00
周五三点 | 11-13 15:00
周五10点 | 11-13 10:00
周五十点 | 11-13 10:00
星期天 | 11-15 09:00
这周四 | 11-12 09:00
下个礼拜一 | 11-16 09:00
下下周三 | 11-25 09:00
下周末 | 11-21 09:00
下个月5号 | 12-05 09:00
15号 | 11-15 09:00
十二月二十五日 | 12-25 09:00
2027年1月5日 14点30分 | 2027-01-05 14:30
明年3月8号 | 2027-03-08 09:00
十分钟后 | 11-10 10:10
一个半小时后 | 11-10 11:30
过两天 | 11-12 10:00
三个月以后 | 2027-02-10 10:00
下週五 下午兩點 | 11-20 14:00
後天 | 11-12 09:00
１２月１日　１８：００ | 12-01 18:00
春节 | 2027-02-06 09:00
除夕 | 2027-02-05 09:00
农历八月十五 | 2027-09-15 09:00
腊月初八 | 2027-01-15 09:00
"""
DEADLINE = """
end of the month | 11-30
the end of next month | 12-31
year-end | 12-31
eow | 11-15
end of the quarter | 12-31
q1 | 2027-03-31
this week | 11-15
next week | 11-22
February | 2027-02-28
november | 11-30
end of March 2028 | 2028-03-31
2027-06 | 2027-06-30
2027 | 2027-12-31
next year | 2027-12-31
next summer | 2027-08-31
in 10 days | 11-20
by friday | 11-13
2026-12-01T20:00:00Z | 12-02
年底 | 12-31
下个月底 | 12-31
本月底前 | 11-30
12月底 | 12-31
明年上半年 | 2027-06-30
两周内 | 11-24
"""
PAST = """
just now | 11-10 10:00
刚才 | 11-10 10:00
-2h | 11-10 08:00
3d | 11-07 10:00
2 weeks ago | 10-27 10:00
an hour ago | 11-10 09:00
today | 11-10 09:00
last night | 11-09 20:00
yesterday 4pm | 11-09 16:00
3pm | 11-09 15:00
tuesday | 11-03 09:00
last thursday | 11-05 09:00
the weekend | 11-07 09:00
25 Dec | 2025-12-25 09:00
the 14th | 10-14 09:00
昨天晚上 | 11-09 20:00
三天前 | 11-07 10:00
上周三 | 11-04 09:00
上个月5号 | 10-05 09:00
"""


@pytest.mark.parametrize(("phrase", "means"), table_rows(DUE))
def test_a_due_time_looks_ahead(phrase, means):
    assert format_moment(parse_due(phrase, NOW)) == means


@pytest.mark.parametrize(("phrase", "means"), table_rows(DEADLINE))
def test_a_deadline_is_the_last_day_of_what_it_names(phrase, means):
    assert format_moment(parse_deadline(phrase, NOW)) == means


@pytest.mark.parametrize(("phrase", "means"), table_rows(PAST))
def test_a_past_time_looks_back(phrase, means):
    assert format_moment(parse_past(phrase, NOW)) == means


@pytest.mark.parametrize(
    ("phrase", "says"),
    [
        ("5/6", "ambiguous"),
        ("5/6/2027", "ambiguous"),
        ("2027-02-29", "no such day"),
        ("31 April", "no such day"),
        ("13月1日", "no such day"),
        ("tomorrow 25:00", "no such time"),
        ("2026-12-01T25:00", "no such day or time"),
        ("9999-12-31", "too far"),
        ("0001-01-01T00:00+14:00", "too far"),
        ("in 99999999999999999999 days", "too far"),
        ("+250y", "too far"),
        ("whenever", "Type it like"),
        ("tomorrow or so", "Type it like"),
        ("", "Type it like"),
        ("on " * 5000, "Type it like"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_says_what_is_wrong(phrase, says):
    with pytest.raises(MuseError, match=says):
        parse_due(phrase, NOW)


def test_a_past_time_cannot_be_a_day_ahead():
    with pytest.raises(MuseError, match="still to come"):
        parse_past("tomorrow", NOW)


def test_a_time_in_the_hour_that_comes_twice_is_the_one_still_ahead():
    first = datetime(2026, 11, 1, 1, 10, tzinfo=ZoneInfo("America/New_York"))
    assert parse_due("1:30am", first).isoformat() == "2026-11-01T01:30:00-04:00"
    assert parse_due("1:30am", first.replace(fold=1)).isoformat() == "2026-11-01T01:30:00-05:00"


def test_hours_elapse_while_days_keep_the_wall_clock():
    eve = datetime(2027, 3, 13, 12, tzinfo=ZoneInfo("America/New_York"))
    assert parse_due("in 24 hours", eve).astimezone(UTC) - eve.astimezone(UTC) == timedelta(hours=24)
    assert parse_due("in 1 day", eve).isoformat() == "2027-03-14T12:00:00-04:00"
    assert parse_due("tomorrow 2:30am", eve).isoformat() == "2027-03-14T03:30:00-04:00"


WORDS = (
    "every each other in at on the of by until from for times a half next last end ago and , - / : . + 0 1 2 13 31 99 "
    "2026 00 1st 31st am pm day days week month year hour monday sat feb may tomorrow night weekly q1 christmas "
    "每 隔 个 半 天 周 月 年 号 点 分 一 二 十 百 零 两 几 上 下 前 后 底 末 初 廿 农历 晚上 到 共 次 第 ² ٣ İ"
)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=7), st.sampled_from(["", " "]))
def test_any_mix_of_date_words_is_read_or_refused(words, gap):
    text = gap.join(words)
    when.find_named_day(text, NOW)
    assert when.read_title(text, NOW).text
    for read in (parse_due, parse_past, lambda *given: when.begin_series(*given)[1]):
        with suppress(MuseError):
            assert read(text, NOW).tzinfo
    with suppress(MuseError):
        assert when.read_sentence(text, NOW).text
    try:
        rule = str(when.parse_repeat(text, NOW))
    except MuseError:
        return
    assert str(when.parse_stored_repeat(rule)) == rule
