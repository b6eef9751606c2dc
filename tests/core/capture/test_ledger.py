"""Red envelopes, loans and questions about them, in plain words."""

import pytest

from muse.core.capture.offers import offer_readings
from muse.core.commands.offers import keep_offers


def keep(muse, *sentences):
    for words in sentences:
        keep_offers(muse, offer_readings(muse, words)[:1])
    return sorted((gift.contact, gift.kind, gift.amount) for gift in muse.gifts.list() if not gift.settled)


@pytest.mark.parametrize(
    ("words", "gifts"),
    [
        ("给爸妈红包各3000", [("妈妈", "given", 3000), ("爸爸", "given", 3000)]),
        ("压岁钱 朵朵600 乐乐800", [("乐乐", "given", 800), ("朵朵", "given", 600)]),
        ("紅包 阿公6000 阿嬤3600", [("阿公", "given", 6000), ("阿嬤", "given", 3600)]),
        ("爷爷硬塞给我1000🧧", [("爷爷", "received", 1000)]),
        ("开工红包188 王总发的", [("王总", "received", 188)]),
        ("林悦结婚随礼1288", [("林悦", "given", 1288)]),
        ("借给表弟浩浩两千，说过完元宵还", [("浩浩", "lent", 2000)]),
        ("明天给妈妈红包2000", []),
        ("记得给朵朵压岁钱600", []),
        ("给儿子交学费8000", []),
    ],
)
def test_each_sum_goes_to_its_person_as_one_change(muse, words, gifts):
    assert keep(muse, words) == gifts
    muse.undo()
    assert muse.gifts.list() == []


def test_a_gift_of_an_earlier_year_is_dated_in_it(muse):
    keep(muse, "前年我搬家林悦给了888")
    assert muse.gifts.list()[0].at.year == 2024


@pytest.mark.parametrize(
    "sentences", [("借给张伟两千", "张伟还了1500，剩下的下个月"), ("lent Sam $2,000", "sam paid me back $1,500")]
)
def test_a_part_payment_lowers_the_loan_and_is_no_gift(friends, sentences):
    assert [gift[1:] for gift in keep(friends, *sentences)] == [("lent", 500)]
    assert friends.gifts.list()[0].text == " · ".join(sentences)


@pytest.mark.parametrize("words", ["乐乐那个是800不是600", "乐乐不是600，是800"])
def test_a_correction_changes_that_persons_sum(muse, words):
    assert keep(muse, "压岁钱 朵朵600 乐乐600", words) == [("乐乐", "given", 800), ("朵朵", "given", 600)]


def test_a_sum_jotted_down_twice_is_in_doubt_and_the_rest_comes_first(muse):
    keep(muse, "压岁钱 朵朵600")
    rest, both, *_ = offer_readings(muse, "红包：朵朵600（除夕给过了） 阿杰家小宝600")
    assert (rest.label, both.label) == ("Given to 小宝 (someone new)", "Given to 朵朵, 小宝")
    assert rest.doubt == "600 for 朵朵 is kept already, as gift-1."


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("谁还欠我钱", "/wechat gifts --kind lent"),
        ("who owes me money?", "/wechat gifts --kind lent"),
        ("我还欠张伟多少", "/wechat gifts 张伟 --kind borrowed"),
        ("过年红包一共给了多少", "/wechat gifts"),
        ("和张伟的人情往来", "/wechat gifts 张伟"),
    ],
)
def test_a_question_about_money_shows_the_ledger(friends, words, line):
    first = offer_readings(friends, words)[0]
    assert (first.line, first.keeps) == (line, False)


@pytest.mark.parametrize(
    ("words", "day"),
    [("借给张伟两千，说月底还", "2026-11-30"), ("lent Sam $600, he'll pay back by april 9", "2027-04-09")],
)
def test_a_loan_with_a_day_to_pay_it_back_is_offered_again_with_a_reminder(friends, words, day):
    plain, reminding, *_ = offer_readings(friends, words)
    assert (plain.kind, plain.due) == ("gift", None)
    assert keep_offers(friends, [reminding]).value.kind == "lent"
    assert [
        (each.text, each.due.astimezone(friends.clock.zone).isoformat()[:10]) for each in friends.reminders.list()
    ] == [(words, day)]


def test_money_from_someone_is_a_repayment_only_while_they_owe(friends):
    assert offer_readings(friends, "Sam paid 150")[0].kind != "gift"
    assert keep(friends, "lent Sam $600", "Sam paid 150", "sam paid back 200") == [("Sam Okafor", "lent", 250)]
