"""A sentence's reading: the kinds of phrase, doubt, the other readings, and that no word is lost."""

import re
from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muse.core.errors import MuseError
from muse.core.when import detector, parse_stored_repeat, read_sentence, read_title

from .helpers import NOW, SHANGHAI, format_moment, table_rows

SURE = """
order wine 3 weeks before Christmas | order wine | 12-04 09:00
shop the Saturday after Thanksgiving | shop | 11-28 09:00
pack the night before 4 Dec | pack | 12-03 20:00
call Bo after Christmas | call Bo | 12-26 09:00
talk on 4 Dec at 3pm, remind me an hour before | talk on 4 Dec at 3pm | 12-04 14:00
party on Friday at 8, remind me at 6 | party on Friday at 8 | 11-13 18:00
sync on Friday at 9 am pst | sync | 11-14 01:00
sync tomorrow 9am London time | sync | 11-11 17:00
sync tomorrow 10:00 utc+2 | sync | 11-11 16:00
rehearsal sunday 15 18:30 | rehearsal | 11-15 18:30
expires on 3 May in 2029 | expires | 2029-05-03 09:00
file on the 9th day of next month | file | 12-09 09:00
next month on the 5th pay Bo | pay Bo | 12-05 09:00
vet on January twenty third at four-fifteen | vet | 2027-01-23 16:15
ring Bo 10 tomorrow | ring Bo | 11-11 10:00
ring Bo tomorrow at 8p | ring Bo | 11-11 20:00
ring Bo tonight around 9 | ring Bo | 11-10 21:00
ring Bo at ten to 5 | ring Bo | 11-10 16:50
ring Bo thrusday 0930 | ring Bo | 11-12 09:30
class 3pm to 4pm friday | class 3pm to 4pm friday | 11-13 15:00
fair 5-7 dec | fair 5-7 dec | 12-05 09:00
same time next week physio | physio | 11-17 10:00
ring Bo in 2-3 days | ring Bo | 11-12 10:00
ring Bo after work | ring Bo | 11-10 18:00
send $15 December 3 | send $15 | 12-03 09:00
read chapter 3 tomorrow | read chapter 3 | 11-11 09:00
drinks thursday at 8 | drinks | 11-12 20:00
alarm at 5 tomorrow | alarm | 11-11 05:00
renew the visa before March | renew the visa | 2027-02-28 09:00
flowers on mother's day | flowers | 2027-05-09 09:00
端午前一周订票 | 订票 | 2027-06-02 09:00
提前两天提醒我12月8号交稿 | 12月8号交稿 | 12-06 09:00
明天东京时间下午3点开会 | 开会 | 11-11 14:00
小年扫房 | 扫房 | 2027-01-30 09:00
带娃六一去公园 | 带娃去公园 | 2027-06-01 09:00
冬至那天包饺子 | 包饺子 | 12-22 09:00
年前洗车 | 洗车 | 2027-02-05 09:00
双十一零点下单 | 下单 | 11-11 00:00
等会儿回电话 | 回电话 | 11-10 10:30
两三天后再问 | 再问 | 11-12 10:00
12.8 下午2点 演出 | 演出 | 12-08 14:00
12月18号（周五）交稿 | 交稿 | 12-18 09:00
周六7点吃火锅 | 吃火锅 | 11-14 19:00
周五给初二的侄女买书 | 给初二的侄女买书 | 11-13 09:00
"""
REPEATS = """
swim tue thu sat 6am | swim | 11-12 06:00 | every Tuesday, Thursday and Saturday at 06:00
pay the card on the 20th every month | pay the card | 11-20 09:00 | every month on the 20th
invoice at the end of each quarter | invoice | 12-31 09:00 | every 3 months on the last day
run daily except sunday | run | 11-11 09:00 | every Monday, Tuesday, Wednesday, Thursday, Friday and Saturday
rent every 3rd, remind me a day before | rent every 3rd | 12-02 09:00 | every month on the 2nd
every friday 6pm pst call Jo | call Jo | 11-14 10:00 | every Saturday at 10:00
every Christmas ring Jo | ring Jo | 12-25 09:00 | every year
每月初一十五上香 | 上香 | 11-23 09:00 | every lunar month on day 1 and 15
每年端午包粽子 | 包粽子 | 2027-06-09 09:00 | every year on lunar month 5 day 5
双月5号抄表 | 抄表 | 12-05 09:00 | every 2 months on the 5th
每月最后一个工作日对账 | 对账 | 11-30 09:00 | every month on the last working day
"""
DOUBTFUL = """
vet on Mon Dec 8 | is a Tuesday, not a Monday | 12-08 09:00 | 12-07 09:00
ring Bo tomorrow or friday | two times | 11-11 09:00 | 11-13 09:00
train on saturday at 6 | morning or in the evening | 11-14 18:00 | 11-14 06:00
watch 28 weeks later | may be a title | 2027-05-25 10:00 |
conference 3/12 at 4 | ambiguous | 12-03 16:00 | 2027-03-12 16:00
ring Bo today at 8am | has passed | 11-10 10:00 | 11-11 08:00
ring Bo on 8 Nov | just passed | 2027-11-08 09:00 | 11-08 09:00
ring Bo wed 10am their time | “their time” | 11-11 10:00 |
ring Bo tomorrow at 3 or 4 | “or 4” | 11-11 15:00 |
ring Bo wensday at 3pm | “wensday” | 11-10 15:00 |
pay Bo on payday | “payday” | |
ring Bo when I land | “when I land” | |
ring Bo tomorrow at 25:00 | no such time | |
every Easter hide eggs | moves from year to year | 2027-03-28 09:00 |
开学前买书包 | “开学前” | |
明天三点开会，提前提醒我 | “提前” | 11-11 15:00 |
初五中午聚会 | which lunar month | 11-13 12:00 | 2027-02-10 12:00
"""
DEADLINES = """
Pass the test before June | Pass the test | 2027-05-31
Find a flat by summer | Find a flat | 2027-06-01
Read 20 books this year | Read 20 books this year | 12-31
今年要学会游泳 | 今年要学会游泳 | 12-31
Run a marathon on 25 April | Run a marathon on 25 April | 2027-04-25
Be in bed by 11 every night | Be in bed by 11 every night |
Plan Friday's party | Plan Friday's party |
"""


@pytest.mark.parametrize(("text", "left", "due"), table_rows(SURE))
def test_each_kind_of_phrase_is_read_without_doubt(text, left, due):
    reading = read_sentence(text, NOW)
    assert (reading.text, format_moment(reading.due), reading.every, reading.doubt) == (left, due, None, None)


@pytest.mark.parametrize(("text", "left", "due", "every"), table_rows(REPEATS))
def test_each_kind_of_repeat_is_read_and_reads_back(text, left, due, every):
    reading = read_sentence(text, NOW)
    assert (reading.text, format_moment(reading.due), reading.every, reading.doubt) == (left, due, every, None)
    assert str(parse_stored_repeat(every)) == every


@pytest.mark.parametrize(("text", "says", "due", "other"), table_rows(DOUBTFUL))
def test_doubt_keeps_the_words_whole_and_offers_the_other_reading(text, says, due, other):
    reading = read_sentence(text, NOW)
    assert says in reading.doubt
    assert (reading.text, format_moment(reading.due)) == (text, due)
    assert format_moment(reading.others[0].due if reading.others else None) == other


@pytest.mark.parametrize(("title", "left", "deadline"), table_rows(DEADLINES))
def test_a_goal_takes_a_period_as_its_deadline(title, left, deadline):
    reading = read_title(title, NOW)
    assert (reading.text, format_moment(reading.deadline), reading.doubt) == (left, deadline, None)


def test_an_errand_takes_any_day_and_a_goal_does_not():
    errand = read_title("ring the bank on friday", NOW, is_errand=True)
    assert (errand.text, format_moment(errand.deadline), errand.is_deadline) == ("ring the bank", "11-13", False)
    assert read_title("ring the bank on friday", NOW).deadline is None


def test_a_deadline_that_cannot_be_read_is_in_doubt():
    assert "end of term" in read_title("Finish the essay by the end of term", NOW).doubt


def test_tomorrow_is_in_doubt_just_after_midnight():
    reading = read_sentence("post it tomorrow at 10am", NOW.replace(hour=0, minute=40))
    assert reading.doubt
    assert [format_moment(each.due) for each in (reading, *reading.others)] == ["11-11 10:00", "11-10 10:00"]


@pytest.mark.parametrize(("text", "due"), [("初四中午聚餐", "02-09 12:00"), ("廿八理发", "02-04 09:00")])
def test_a_bare_lunar_day_near_the_new_year_is_one_of_its_days(text, due):
    reading = read_sentence(text, datetime(2027, 1, 25, 10, tzinfo=SHANGHAI))
    assert (format_moment(reading.due), reading.doubt) == (f"2027-{due}", None)


def test_the_stretches_say_what_became_of_each_part():
    text = " remind me tomorrow to print Friday's slides before payday"
    marked = [(text[start:end], role) for start, end, role in read_sentence(text, NOW).stretches]
    assert marked == [
        ("remind me", "filler"),
        ("tomorrow", "read"),
        ("to", "filler"),
        ("Friday", "subject"),
        ("payday", "unread"),
    ]


WORDS = """
remind me to call Bo milk the a at on by in for and or of from until before after every each next this last except
tomorrow tonight friday Mon wed sat May june christmas easter week weeks day days month year morning night noon
1 2 7 15 30 0930 2027 1st 22nd 3pm 9p 5:30 3/4 12/24 2.3 half past est London time working twice , . - ( ) 's "
提醒我 明天 周五 下周 每 每天 每月 个 三 十五 点 半 号 月 天 前 后 提前 到 和 的 都 在 初五 小年 春节 假期
节后 年前 清明 晚上 下班 北京时间 等会儿 工作日 除外 开会 买菜 ， 一次 İ ²
"""
SENTENCES = st.builds(
    str.join, st.sampled_from(["", " ", " "]), st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=9)
)


@settings(max_examples=1200, derandomize=True, deadline=None)
@given(SENTENCES, st.sampled_from(["", "CN"]))
def test_no_sentence_loses_a_word(text, country):
    readings = [read_title(text, NOW, country), read_title(text, NOW, country, is_errand=True)]
    with suppress(MuseError):
        readings.append(read_sentence(text, NOW, country))
    for reading in readings:
        edges = [edge for start, end, _ in reading.stretches for edge in (start, end)]
        assert edges == sorted(edges)
        assert all(0 <= edge <= len(text) for edge in edges)
        gone = {at for start, end, role in reading.stretches if role in ("read", "filler") for at in range(start, end)}
        title = iter(reading.text)
        assert all(char in title for at, char in enumerate(text) if char.isalnum() and at not in gone)
        assert reading.text
        if reading.doubt or not (reading.due or reading.deadline):
            assert reading.text == text.strip()
        assert reading.doubt or all(role != "unread" for *_, role in reading.stretches)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(SENTENCES)
def test_the_detector_s_cues_hide_nothing_that_it_would_find(text):
    for cues, template, alternatives in detector.PATTERNS:
        for match in re.finditer(template.format("|".join(alternatives)), text.lower(), re.ASCII):
            assert any(cue in match[0] for cue in cues)
