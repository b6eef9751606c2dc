"""Chinese words that change what is kept, say what was done, or ask about the days ahead. It is Tuesday 10 November."""

import pytest

from muse.core.capture.offers import offer_lines


@pytest.fixture
def plans(muse, line):
    line("/todo 把年终总结发给王总 --by friday")
    line('/remind 抢31号回衡阳的票 --due "tomorrow 8:50"')
    line('/remind 跟小周交接 --due "thursday 15:30"')
    line('/remind 部门开会 --due "friday 10:00"')
    line("/todo 试纸快没了，买了寄回来")
    line("/goal 读12本书")
    return muse


@pytest.mark.parametrize(
    ("words", "preview"),
    [
        ("交接改到周五上午十点", "Move · to Fri 13 Nov 10:00 · 跟小周交接"),
        ("交接改成四点", "Move · to Thu 12 Nov 16:00 · 跟小周交接"),
        ("把总结推到下周一", "Move · to Mon 16 Nov · 把年终总结发给王总"),
        ("週五的會改到下週一", "Move · to Mon 16 Nov 10:00 · 部门开会"),
        ("交接推迟半小时", "Move · to Thu 12 Nov 16:00 · 跟小周交接"),
        ("票抢到了", "Done · 抢31号回衡阳的票"),
        ("总结已经发了", "Done · 把年终总结发给王总"),
        ("勾掉抢票", "Done · 抢31号回衡阳的票"),
        ("交接搞定", "Done · 跟小周交接"),
        ("交接取消了", "Drop · 跟小周交接"),
        ("交接不用去了", "Drop · 跟小周交接"),
        ("買了新手機", "Note · 買了新手機"),
        ("撤销", "Undo · your last change"),
        ("读完《长安的荔枝》", "Log on 读12本书 · 读完《长安的荔枝》"),
        ("读书目标改成10本", "Log on 读12本书 · 读书目标改成10本"),
        ("今天有什么安排", "Today"),
        ("這週有什麼事？", "Agenda · the next 6 days"),
    ],
)
def test_the_first_offer_does_what_was_asked(plans, words, preview):
    first = offer_lines(plans, words)[0][0]
    assert (first.preview, first.doubt) == (preview, None)


@pytest.mark.parametrize("words", ["试纸快没了", "买了寄回来", "把沙发挪到阳台", "体检改到周五", "读完《三体》再还书"])
def test_words_that_name_no_plan_change_none(plans, words):
    assert offer_lines(plans, words)[0][0].kind != "change"


def test_a_correction_that_cannot_be_placed_is_in_doubt(plans):
    assert "corrects" in offer_lines(plans, "打错了，是小邹")[0][0].doubt
