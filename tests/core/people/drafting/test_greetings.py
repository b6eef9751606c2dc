"""One greeting a person for an occasion."""

import pytest

from muse.core.errors import MuseError
from muse.core.people.drafting.greetings import OCCASIONS, find_occasion


def test_everyone_with_the_tag_gets_different_words_in_their_language_as_one_change(muse, line):
    for name in ("张伟", "李娜", "王芳", "刘洋", "陳志明", "Ana Souza"):
        muse.people.add(name, tags=["school"])
    muse.people.add("王建国", tags=["school"], call="王老师", polite=True)
    muse.people.add("Dentist")
    texts = {draft["contact"]: draft["text"] for draft in line("/wechat greet 春节 --tag school")}
    assert len({text.partition("，")[2] for text in texts.values()}) == len(texts) == 7
    assert texts["Ana Souza"].isascii() and ", Ana!" in texts["Ana Souza"]
    assert texts["王建国"].startswith("王老师，") and "您" in texts["王建国"] and "你" not in texts["王建国"]
    assert not set(texts["陳志明"]) & set("乐愿过节")
    muse.undo()
    assert muse.drafts.list() == []


def test_greeting_again_lists_those_not_sent_and_adds_none(muse):
    for name in ("Ana", "Kai"):
        muse.people.add(name)
    first, second = muse.drafts.greet("Christmas")
    muse.drafts.mark(first.id, "sent")
    assert (muse.drafts.greet("xmas"), len(muse.drafts.list(all=True))) == ([second], 2)


def test_birthdays_are_greeted_from_a_week_before(muse):
    for name, born in (("Ana", "--11-14"), ("Kai", "--12-14"), ("Mei", "--11-10")):
        muse.people.add(name, birthday=born)
    assert [draft.contact for draft in muse.drafts.greet("生日")] == ["Mei", "Ana"]


def test_someone_in_mourning_is_not_wished_a_happy_day(muse):
    muse.notes.add("小刘", "父亲去世了", at="-30d")
    (draft,) = muse.drafts.greet("Spring Festival")
    assert "保重" in draft.text and "！" not in draft.text


def test_an_occasion_is_found_however_it_is_spelled():
    assert [find_occasion(each.name) for each in OCCASIONS] == list(OCCASIONS)
    assert {find_occasion(typed).name for typed in ("中秋節", "mid-autumn", "中秋节快乐")} == {"Mid-Autumn Festival"}


def test_an_unknown_occasion_or_tag_is_refused_with_what_to_do(muse):
    with pytest.raises(MuseError, match="Spring Festival"):
        muse.drafts.greet("清明")
    with pytest.raises(MuseError, match="Nobody has the tag"):
        muse.drafts.greet("春节", tag="nope")


def test_a_festival_leaves_out_those_never_kept_up_with_unless_they_are_asked_for(muse):
    muse.people.add("Ana")
    muse.people.add("Plumber", every="never", tags=["trade"])
    assert [draft.contact for draft in muse.drafts.greet("Christmas")] == ["Ana"]
    assert [draft.contact for draft in muse.drafts.greet("Christmas", tag="trade")] == ["Plumber"]


@pytest.mark.parametrize("occasion", ["春节", "元宵", "中秋", "生日"])
def test_a_greeting_suits_an_elder_of_the_family_and_someone_with_a_title(muse, occasion):
    for name in ("妈妈", "爸爸", "外婆", "二舅", "奶奶", "大姨"):
        muse.people.add(name, birthday="--11-11")
    for name in ("王总", "陈老师", "李主任", "刘阿姨", "赵经理"):
        muse.people.add(name, birthday="--11-11")
    texts = {draft.contact: draft.text for draft in muse.drafts.greet(occasion)}
    assert len(texts) == 11
    for name, text in texts.items():
        unfit = ("你", "愿您") if name[0] in "王陈李刘赵" else ("愿你", "家人", "感谢")
        assert [word for word in unfit if word in text] == [], text


def test_a_greeting_to_someone_new_starts_them(muse, line):
    [draft] = line("/wechat greet 春节 --to 陈老师")
    assert draft["contact"] == muse.people.get("陈老师").name


def test_people_who_are_greeted_one_by_one_get_different_words(muse):
    texts = [muse.drafts.greet("春节", to=name)[0].text for name in ("王总", "陈老师", "李主任")]
    assert len({text.partition("，")[2] for text in texts}) == 3
