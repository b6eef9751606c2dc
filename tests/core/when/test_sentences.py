"""Date phrases inside reminders, goals and notes."""

import pytest

from muse.core.when import find_named_day, read_sentence, read_title

from .helpers import NOW, format_moment, table_rows

ORDINARY = """
一月一次体检
hurry up, c'mon
watch Saturday Night Live
buy the Sunday Times
给周一鸣打电话
看十月围城
读每日新闻
buy 3 stamps
May said hi
march on
sat down
march 3 miles
you may 2 be right
look at 3 flats
book a table for 4
sit in the sun
put on sun cream
read chapter 3
go to the 3rd floor
add 1/2 cup of flour
support is 24/7
upgrade to 3.11.2
read John 3:16
buy Christmas presents
Black Friday list
write the weekly report
daily standup notes
prepare Friday's slides
reply to what Ana said yesterday
ask April about June
buy the morning paper
take the night train
run 5k in 30 degrees
a 20 minute walk
call 555-1234
read https://example.org/2026/11/20/today
watch "Friday Night Lights"
check every line
plan the weekend
do it now
一点建议
给他三点建议
坐3号线
买5号电池
去8号楼取快递
早一点睡
多喝一点水
快一点
写一下周报
买月饼
买3点心
fix the ratio 16:10
Sunday roast ingredients
Read by night
请老周一家吃饭
第一周跑三次
以后天气好再说
看《明天会更好》
喝下午茶
第三点要改
准备春节礼物
三个工作日内的事
"""
TIMED = """
dinner with April on Friday | dinner with April | 11-13 09:00
lunch with May at noon | lunch with May | 11-10 12:00
March 3 dentist | dentist | 2027-03-03 09:00
on the 15th pay Bo | pay Bo | 11-15 09:00
call Bo wed | call Bo | 11-11 09:00
大年初一拜年 | 拜年 | 2027-02-06 09:00
Friday Night Call Ana | Call Ana | 11-13 20:00
周五给周一鸣打电话 | 给周一鸣打电话 | 11-13 09:00
周五要还书，提醒我 | 要还书 | 11-13 09:00
call Ana tomorrow at 5 | call Ana | 11-11 17:00
Tomorrow, call Ana at 5pm | call Ana | 11-11 17:00
call Ana on Friday about the flat | call Ana about the flat | 11-13 09:00
remind me to stretch in 20 minutes | stretch | 11-10 10:20
me to buy 3 stamps on sat | buy 3 stamps | 11-14 09:00
buy 3 stamps fri | buy 3 stamps | 11-13 09:00
dentist sat 10am | dentist | 11-14 10:00
pay rent by the 1st | pay rent | 12-01 09:00
pay 300 on 25/12 | pay 300 | 12-25 09:00
renew passport (March 3) | renew passport | 2027-03-03 09:00
Call May on May 5. | Call May. | 2027-05-05 09:00
book a table for Friday tomorrow | book a table for Friday | 11-11 09:00
prepare Friday's slides tonight | prepare Friday's slides | 11-10 20:00
take the bins out at 7 | take the bins out | 11-10 19:00
call home at Christmas | call home | 12-25 09:00
old thing 2020-01-01 | old thing | 2020-01-01 09:00
tomorrow | tomorrow | 11-11 09:00
meeting 11-1pm tomorrow | meeting 11-1pm tomorrow | 11-11 11:00
meeting tomorrow from 3 to 4pm | meeting tomorrow from 3 to 4pm | 11-11 15:00
trip Nov 20-22 | trip Nov 20-22 | 11-20 09:00
明天3点到5点开会 | 明天3点到5点开会 | 11-11 15:00
周三和周五开会 | 周三和周五开会 | 11-11 09:00
明天下午三点开会 | 开会 | 11-11 15:00
提醒我明天给妈妈打电话 | 给妈妈打电话 | 11-11 09:00
半小时后，关火 | 关火 | 11-10 10:30
周五前交报告 | 交报告 | 11-13 09:00
下周一起吃饭 | 一起吃饭 | 11-16 09:00
下周一下午开会 | 开会 | 11-16 15:00
明天坐3号线去机场 | 坐3号线去机场 | 11-11 09:00
明天早一点出门 | 早一点出门 | 11-11 09:00
明天一点开会 | 开会 | 11-11 13:00
15号交房租 | 交房租 | 11-15 09:00
3号交房租 | 交房租 | 12-03 09:00
今天天气好去跑步 | 天气好去跑步 | 11-10 10:00
明天下午三点的会 | 明天下午三点的会 | 11-11 15:00
後天下午兩點開會 | 開會 | 11-12 14:00
"""
REPEATING = """
water every 3rd day | water | 11-13 09:00 | every 3 days
bins every second week | bins | 11-24 09:00 | every 2 weeks
rent every 3rd day of the month | rent | 12-03 09:00 | every month on the 3rd
每周日程整理 | 日程整理 | 11-17 09:00 | every week
water plants every Monday | water plants | 11-16 09:00 | every Monday
every day at 8pm take 2 pills | take 2 pills | 11-10 20:00 | every day at 20:00
at 7am every weekday, run | run | 11-11 07:00 | every weekday at 07:00
every Friday call Ana at 6 | call Ana | 11-13 18:00 | every Friday at 18:00
back up weekly | back up | 11-17 09:00 | every week
gym on Mondays and Thursdays | gym | 11-12 09:00 | every Monday and Thursday
brush 2 times every day | brush | 11-10 21:00 | 2 times a day
pills every morning for 5 days | pills | 11-11 09:00 | every day at 09:00 until 2026-11-15
on 1 Dec pay the rent, monthly | pay the rent | 12-01 09:00 | every month
every evening plan tomorrow | plan tomorrow | 11-10 20:00 | every day at 20:00
每天8点到9点跑步 | 8点到9点跑步 | 11-11 08:00 | every day at 08:00
每天吃药 | 吃药 | 11-11 09:00 | every day
每天早晚各一次滴眼药 | 滴眼药 | 11-10 20:00 | every day at 09:00 and 20:00
每周一三五晚上7点跑步 | 跑步 | 11-11 19:00 | every Monday, Wednesday and Friday at 19:00
每周一起吃饭 | 一起吃饭 | 11-17 09:00 | every week
工作日早上8点半打卡 | 打卡 | 11-11 08:30 | every weekday at 08:30
从下周一开始每两天浇花 | 浇花 | 11-16 09:00 | every 2 days
"""
DEADLINES = """
Run 10k by month-end | Run 10k | 11-30
Ship it, by next Friday. | Ship it | 11-20
Learn 500 words by the end of the year | Learn 500 words | 12-31
Move by March | Move | 2027-03-31
Retire by 2040 | Retire | 2040-12-31
Read Stand by Me by 20 Nov | Read Stand by Me | 11-20
月底前写完报告 | 写完报告 | 11-30
在12月20日之前，交论文 | 交论文 | 12-20
3月前搬家 | 搬家 | 2027-03-31
春节前减五斤 | 减五斤 | 2027-02-06
两周内读完 | 读完 | 11-24
Learn it by heart | Learn it by heart |
Grow sales by 20 | Grow sales by 20 |
Grow sales by 2000 | Grow sales by 2000 |
Cut the commute by 20 minutes | Cut the commute by 20 minutes |
Cut the budget by 2m | Cut the budget by 2m |
Cut costs by 1/3 | Cut costs by 1/3 |
Read the novel by Jan | Read the novel by Jan |
by friday | by friday |
三年前的照片整理好 | 三年前的照片整理好 |
明天前往北京 | 明天前往北京 |
学前端 | 学前端 |
"""
NOTES = """
moving in March | 2027-03-31
moving to Chengdu in November | 11-30
interview on the 14th | 11-14
said her exam is next Friday | 11-20
had coffee today, flies to Oslo on 3 Dec | 12-03
got married in March | 03-31
we met on Friday | 11-06
started a new job last week | 11-08
moved to Berlin in October | 10-31
the exam moved to Friday | 11-13
learned Spanish in 3 months |
booked a trip for Friday | 11-13
周五去复查 | 11-13
下周手术 | 11-22
三月搬家 | 2027-03-31
周五去复查了 | 11-06
周五就要走了 | 11-13
上个月换了工作 | 10-31
likes tea at 5pm |
swims every Friday |
swims on Fridays |
每周五游泳 |
"""


@pytest.mark.parametrize("text", ORDINARY.strip().splitlines())
def test_an_ordinary_sentence_stays_whole(text):
    reading = read_sentence(text, NOW)
    assert (reading.text, reading.due) == (text, None)
    reading = read_title(text, NOW)
    assert (reading.text, reading.deadline, reading.doubt) == (text, None, None)


@pytest.mark.parametrize(("text", "left", "due"), table_rows(TIMED))
def test_a_reminder_gives_up_its_time(text, left, due):
    timed = read_sentence(text, NOW)
    assert (timed.text, format_moment(timed.due), timed.every) == (left, due, None)


@pytest.mark.parametrize(("text", "left", "due", "every"), table_rows(REPEATING))
def test_a_reminder_gives_up_its_repeat(text, left, due, every):
    timed = read_sentence(text, NOW)
    assert (timed.text, format_moment(timed.due), timed.every) == (left, due, every)


@pytest.mark.parametrize(("title", "left", "deadline"), table_rows(DEADLINES))
def test_a_goal_gives_up_its_deadline(title, left, deadline):
    reading = read_title(title, NOW)
    assert (reading.text, format_moment(reading.deadline)) == (left, deadline)


@pytest.mark.parametrize(("text", "day"), table_rows(NOTES))
def test_a_note_names_a_day(text, day):
    assert format_moment(find_named_day(text, NOW)) == day


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("只候补上了，后天再看看", "只候补上了，再看看"),
        ("候补成功 1月31日 9:12 杭州东", "候补成功 杭州东"),
        ("方案下下周一交", "方案下下周一交"),
        ("还了一半，剩下的下个月", "还了一半，剩下的下个月"),
        ("年后再说：改版方案", "年后再说：改版方案"),
        ("1.31到2.13回老家", "1.31到2.13回老家"),
        ("儿子六月中考", "儿子中考"),
    ],
)
def test_a_chinese_title_still_reads_well_without_its_time(words, title):
    reading = read_sentence(words, NOW)
    assert (reading.text, bool(reading.due)) == (title, True)
