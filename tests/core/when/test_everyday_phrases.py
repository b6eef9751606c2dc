"""Phrases as they are typed in a hurry, which read with no doubt."""

import pytest

from muse.core.when import read_sentence

from .helpers import NOW


@pytest.mark.parametrize(
    ("words", "due", "title"),
    [
        ("the friday after next pay the nanny", "11-20 09:00", "pay the nanny"),
        ("black friday look at the price", "11-27 09:00", "look at the price"),
        ("sunday brunch 11", "11-15 11:00", "brunch"),
        ("friday week dentist 10.15", "11-20 10:15", "dentist"),
        ("scrubs in dryer 45 min", "11-10 10:45", "scrubs in dryer"),
        ("1:1 thursdays 3pm", "11-12 15:00", "1:1"),
        ("water the fern every 2 wks", "11-24 09:00", "water the fern"),
        ("2.22娃儿报名", "02-22 09:00", "娃儿报名"),
        ("情人节头一天摆巧克力", "02-13 09:00", "摆巧克力"),
        ("等一下三點打給客戶", "11-10 15:00", "等一下打給客戶"),
        ("跨年夜十一點出門", "12-31 23:00", "出門"),
        ("每週一跟四晚上7:10追垃圾車", "11-12 19:10", "追垃圾車"),
        ("11/18中午12點搶票 前十分鐘叫我", "11-18 11:50", "11/18中午12點搶票 叫我"),
        ("租約3月31日到期，一個月前提醒我", "02-28 09:00", "租約3月31日到期"),
        ("單數月25號對發票", "11-25 09:00", "對發票"),
        ("pill every nite 9:30", "11-10 21:30", "pill"),
        ("mon thru fri 4:30pm check the board", "11-10 16:30", "check the board"),
        ("timesheet every second thursday starting 19 nov", "11-19 09:00", "timesheet"),
        ("20号的火车 头天晚上提醒我收拾", "11-19 20:00", "20号的火车 提醒我收拾"),
        ("明天6点50叫我", "11-11 06:50", "叫我"),
        ("十五号前后交房租", "11-15 09:00", "交房租"),
        ("明天去山上看日落", "11-11 09:00", "去山上看日落"),
        ("review every mon 9.30", "11-16 09:30", "review"),
        ("service 6th December 10.30", "12-06 10:30", "service"),
        ("dinner later 7.30", "11-10 19:30", "dinner later"),
        ("call the plumber 3.30", "11-10 15:30", "call the plumber"),
        ("dentist 1430 friday", "11-13 14:30", "dentist"),
        ("yoga alternate tuesdays 4pm from next wk", "11-17 16:00", "yoga"),
        ("vet a fortnight tomorrow", "11-25 09:00", "vet"),
        ("up at 5 tomorrow", "11-11 05:00", "up"),
        ("essay due sunday 11:59", "11-15 23:59", "essay"),
        ("明天六点半晨会", "11-11 06:30", "晨会"),
        ("后天下午2-4点培训", "11-12 14:00", "后天下午2-4点培训"),
        ("dentist 24th quarter to 4", "11-24 15:45", "dentist"),
        ("practice mon and wed 7pm every week", "11-11 19:00", "practice"),
        ("明天上午十点儿子过来", "11-11 10:00", "儿子过来"),
        ("每個月最後一日做月結", "11-30 09:00", "做月結"),
        ("兩點四個字開會", "11-10 14:20", "開會"),
        ("chase in 10 business days", "11-24 09:00", "chase"),
        ("next next monday dentist", "11-23 09:00", "dentist"),
        ("seminar 4-5 thurs", "11-12 16:00", "seminar 4-5"),
        ("read chapters 4-5 thurs", "11-12 09:00", "read chapters 4-5"),
        ("12月四级报名", "12-01 09:00", "四级报名"),
        ("半个点后关火", "11-10 10:30", "关火"),
        ("周六上午十点一十开会", "11-14 10:10", "开会"),
        ("每月5號跟20號對帳", "11-20 09:00", "對帳"),
        ("月尾交租", "11-30 09:00", "交租"),
        ("周六前把一月班表排好", "11-14 09:00", "把一月班表排好"),
    ],
)
def test_a_hurried_phrase_is_read_whole(words, due, title):
    reading = read_sentence(words, NOW)
    assert (f"{reading.due:%m-%d %H:%M}", reading.text, reading.doubt) == (due, title, None)


@pytest.mark.parametrize(
    "words", ["2.25公斤面粉", "查快递单号", "dinner for 4", "pay the milkman 4.50", "post it to Sun Life"]
)
def test_a_number_that_is_no_time_is_left_alone(words):
    assert read_sentence(words, NOW)[:2] == (words, None)


@pytest.mark.parametrize(
    "words",
    [
        "找师傅修2号烤箱",
        "下周一三五早上练车",
        "还有三天到期 续会员",
        "周五下午的会改到四点了",
        "dentist was moved from tuesday to thursday 3pm",
        "remind me tomorrow and the day after",
        "meeting 3pm instead of 2pm friday",
        "明天十点都到会议室",
        "下周一二交作业",
        "3 to 5 friday workshop",
        "7 30 tomorrow run",
        "first and third monday 7pm club",
        "team meeting 10-11 mondays",
        "dentist tomorrow fortnight",
        "五一前一周的周五订票",
        "今天起连续七天吃药",
        "今天下午4.30开会",
        "明天3个会",
        "taxi monday 4.30",
        "周六6点钓鱼",
        "周三第三节课收作业",
        "remind me 11.11 to buy a vacuum",
        "remind me 30 before the 2pm call",
        "remind me tmrw and friday to chase",
    ],
)
def test_a_time_that_is_only_partly_understood_is_in_doubt(words):
    reading = read_sentence(words, NOW)
    assert (bool(reading.doubt), reading.text) == (True, words)
