"""Words that may or may not change a plan. It is Tuesday 10 November."""

from datetime import timedelta

import pytest

from muse.core.capture.offers import offer_lines, offer_readings


@pytest.mark.parametrize(
    ("kept", "words"),
    [
        ("/todo pay Tom", "Tom paid"),
        ("/todo 给妈妈打电话", "妈妈打电话了"),
        ("/remind dentist friday 3pm", "her dentist appointment is cancelled"),
        ("/remind lunch with Priya friday 1pm", "Priya cancelled"),
        ("/todo send the report to Tom", "finished the report"),
        ("/todo 把总结发给张伟", "总结完了"),
        ("/todo 买鸡蛋和牛奶", "鸡蛋买了"),
        ("/goal read 20 novels", "finished the novel"),
        ("/goal 读12本书", "这本书读完了"),
        ("/todo buy milk frother", "bought milk"),
        ("/todo 买牛奶杯", "牛奶买了"),
        ("/todo 交电话费", "电费交了"),
        ("/todo send the contract", "sent the contact"),
        ("/todo buy wine for the dinner", "dinner is cancelled"),
        ("/todo prepare slides for the meeting", "meeting moved to friday"),
        ("/todo rebook the flight", "flight got cancelled"),
        ("/todo 订机票", "机票取消了"),
        ("/todo 取消健身卡", "健身卡不用办了"),
        ("/todo pay rent", "rent is now 1500"),
        ("/todo buy sheets", "change the sheets for saturday"),
        ("/todo ask Tom about the invoice", "invoice done"),
        ("/todo call the plumber", "did the plumber call"),
        ("/todo send the signed lease", "signed the lease"),
        ("/todo get passport photos", "get passport photos done"),
        ("/todo 交房租", "把房租交了"),
    ],
)
def test_words_in_a_title_that_may_mean_something_else_do_not_act(friends, line, kept, words):
    line(kept)
    offers = offer_lines(friends, words)[0]
    assert offers[0].kind != "change" or offers[0].doubt
    assert any(offer.keeps for offer in offers)


@pytest.fixture
def plans(friends, line):
    line("/todo pay the gas bill")
    line("/todo order ink for the printer")
    line("/remind piano tuning with Mr Abbot friday 3pm")
    line("/goal learn Italian")
    line("/todo 交物业费")
    line('/remind 带猫去洗澡 --due "friday 10:00"')
    line('/remind 瑜伽课 --every "every monday 7pm"')
    return friends


@pytest.mark.parametrize(
    ("words", "preview"),
    [
        ("abbot is ill, tuning is now monday at 4pm", "Move · to Mon 16 Nov 16:00 · piano tuning with Mr Abbot"),
        ("can't do friday, piano saturday instead", "Move · to Sat 14 Nov 15:00 · piano tuning with Mr Abbot"),
        ("the ink can wait till the 20th", "Move · to Fri 20 Nov · order ink for the printer"),
        ("gas bill went out this morning", "Done · pay the gas bill"),
        ("no need for the ink, found a spare", "Drop · order ink for the printer"),
        ("物业费刚转过去了 两千", "Done · 交物业费"),
        ("店里没位子，洗澡改周六下午两点", "Move · to Sat 14 Nov 14:00 · 带猫去洗澡"),
        ("猫洗澡提前一小时", "Move · to Fri 13 Nov 09:00 · 带猫去洗澡"),
        ("瑜伽不上了 别再提醒", "Drop · 瑜伽课"),
    ],
)
def test_a_change_in_other_words_is_offered_first_and_in_doubt(plans, words, preview):
    first, *rest = offer_lines(plans, words)[0]
    assert (first.preview, bool(first.doubt)) == (preview, True)
    assert any(offer.keeps for offer in rest)


@pytest.mark.parametrize("words", ["paid the water bill", "Tom paid his gas bill", "finished italian lesson 4"])
def test_a_weak_hint_comes_after_the_ordinary_reading(plans, words):
    first, *rest = offer_readings(plans, words)
    assert first.keeps and "Done" in [offer.label for offer in rest]


@pytest.mark.parametrize(
    "words",
    [
        "haven't paid the gas bill",
        "paid half the gas bill",
        "might move the tuning to monday",
        "don't cancel the tuning",
        "move the piano to the hall tomorrow",
        "remind me tomorrow to get the tuning rescheduled",
        "物业费还没交",
        "物业费交了吗",
        "明天把物业费交了",
        "洗澡可能改到周六",
        "瑜伽课别取消",
    ],
)
def test_what_is_not_done_or_not_decided_is_no_change(plans, words):
    assert "change" not in [offer.kind for offer in offer_readings(plans, words)]


def test_forget_it_asks_once_the_last_change_is_old(plans, clock):
    clock.advance(timedelta(hours=2))
    assert "older" in offer_readings(plans, "forget it")[0].doubt
    assert offer_readings(plans, "undo that")[0].doubt is None


def test_a_plan_is_found_by_its_new_title_and_not_once_it_is_done(plans, line):
    assert offer_readings(plans, "ordered the ink")[0].label == "Done"
    line('/edit todo-2 --text "order toner"')
    assert offer_readings(plans, "ordered the toner")[0].line == "/muse done todo-2"
    line("/done todo-2")
    assert offer_readings(plans, "ordered the toner")[0].kind != "change"
