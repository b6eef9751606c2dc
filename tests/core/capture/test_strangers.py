"""Chinese words about someone whom Muse does not know yet."""

import pytest

from muse.core.capture.offers import offer_readings
from muse.core.commands.offers import keep_offers


def keep(muse, words):
    return muse.to_json(keep_offers(muse, offer_readings(muse, words)[:1]).value)


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("我爸血糖高，别买甜的", "爸爸"),
        ("雅婷對花生過敏", "雅婷"),
        ("二舅又催婚", "二舅"),
        ("邻居刘阿姨帮忙浇花，钥匙在她那", "刘阿姨"),
        ("阿杰对虾过敏", "阿杰"),
        ("小周下个月离职", "小周"),
        ("到家了，妈瘦了好多", "妈妈"),
        ("昨天跟怡君吃飯，她換工作了", "怡君"),
        ("表弟浩浩不吃辣", "浩浩"),
        ("爸复查 李医生说药先不加", "爸爸"),
    ],
)
def test_news_of_a_relative_or_a_named_person_starts_them_alone(muse, words, name):
    assert offer_readings(muse, words)[0].label.endswith(f"{name} (someone new)")
    assert keep(muse, words)["contact"] == name
    assert [person.name for person in muse.people.list()] == [name]


@pytest.mark.parametrize(
    "words",
    [
        "给爸买降压药",
        "周总结还没写",
        "寄一张明信片",
        "买小黄瓜和老陈醋",
        "爸爸的药",
        "下周老师家访",
        "明天给王总回电话",
    ],
)
def test_an_errand_or_a_word_that_looks_like_a_name_starts_nobody(muse, words):
    keep(muse, words)
    assert muse.people.list() == []


def test_someone_known_is_not_started_again_under_a_longer_name(muse):
    muse.people.add("浩浩"), muse.people.add("妈妈")
    assert [keep(muse, words)["contact"] for words in ("表弟浩浩不吃辣", "我妈膝盖疼")] == ["浩浩", "妈妈"]
    assert len(muse.people) == 2


@pytest.mark.parametrize("words", ["外婆正月初六八十大寿", "每个月给奶奶打个电话", "给陈老师写个拜年消息"])
def test_a_birthday_a_rhythm_and_a_greeting_start_their_person(muse, words):
    keep(muse, words)
    [person] = muse.people.list()
    assert person.name in words


def test_a_day_of_the_first_month_is_lunar_and_the_age_is_kept(muse):
    assert {"birthday": "--01-06", "lunar": True}.items() <= keep(muse, "外婆正月初六八十大寿").items()
    assert [note.text for note in muse.notes.list()] == ["外婆正月初六八十大寿"]


@pytest.mark.parametrize("known", [["悦悦"], ["林悦"], ["悦悦", "林悦"]])
def test_two_names_of_one_person_both_find_them(muse, known):
    for name in known:
        muse.people.add(name)
    keep(muse, "悦悦就是林悦")
    assert len(muse.people) == 1
    assert muse.people.get("悦悦") == muse.people.get("林悦")


def test_asking_for_a_name_keeps_no_relation(muse):
    muse.people.add("大姨")
    assert offer_readings(muse, "大姨家孙女叫什么来着")[0].kind == "search"
