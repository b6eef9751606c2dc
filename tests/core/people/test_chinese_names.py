"""Traditional and Simplified as one, and pinyin in search and sorting."""

import pytest

from muse.core import Companion
from muse.core.exchange.exporting import export_text
from muse.core.people.records import Person
from muse.core.subscriptions.relevance.terms import extract_terms
from muse.core.text.chinese_script import fold_script, is_traditional, to_simplified, to_traditional
from tests.core.exchange.pasting import import_text


def test_folding_keeps_the_length_and_is_done_after_once():
    every = "".join(map(chr, range(0x3400, 0xA000)))
    folded = fold_script(every)
    assert len(folded) == len(every) and fold_script(folded) == folded
    assert fold_script("看著頭髮，裡面") == fold_script("看着头发，里面")


def test_text_is_told_apart_and_converted_for_a_reader():
    assert [is_traditional(text) for text in ("我們週末見", "著名的乾隆", "我们", "hello")] == [
        True,
        False,
        False,
        False,
    ]
    assert (to_traditional("头发，台湾"), to_simplified("看著著名的人")) == ("頭髮，台灣", "看着著名的人")


def test_either_script_reaches_one_person_and_the_words_stay_as_written(muse, line):
    line("note 張偉 喜歡釣魚")
    assert line("note 张伟喜欢爬山")["contact"] == "張偉"
    assert [hit.snippet for hit in muse.search.find("喜欢")] == ["喜欢爬山", "喜歡釣魚"]
    assert muse.search.find("钓鱼")[0].snippet_matches == ((2, 4),)
    assert [each.name for each in muse.people.list("钓鱼")] == ["張偉"]


def test_the_feed_matches_across_scripts(muse, line):
    muse.feed.add("陽台種菜", "先把盆換大一點。")
    assert [each["title"] for each in line("feed 阳台")] == ["陽台種菜"]
    assert extract_terms("機器學習與讀書") == extract_terms("机器学习与读书")


@pytest.fixture
def both(muse):
    """A home from before the two scripts were one."""
    with muse.store.unrecorded():
        return [muse.people.roster.people.add(Person(name=name)) for name in ("张伟", "張偉")]


def test_two_who_differ_only_by_script_stay_reachable_and_are_proposed_once(muse, both, line):
    assert [muse.people.get(each.name).id for each in both] == [each.id for each in both]
    line("note 張偉 你好")
    (proposal,) = line("review")
    assert proposal["title"] == "Merge 張偉 into 张伟"
    muse.review.accept(proposal["id"])
    assert (len(muse.people), muse.people.get("張偉").notes, line("review")) == (1, 1, [])
    muse.undo()
    muse.review.reject(proposal["id"])
    assert (len(muse.people), line("review")) == (2, [])


def test_an_export_keeps_both(muse, both, tmp_path, clock):
    other = Companion.open(tmp_path / "other", clock=clock)
    import_text(other, export_text(muse, "json"))
    assert [each.name for each in other.people.list()] == ["张伟", "張偉"]


@pytest.mark.parametrize("typed", ["linxiaoman", "lin xiao man", "lxm", "xiaoman", "Xiaoman Lin", "linxia"])
def test_search_finds_a_name_by_its_pinyin(muse, typed):
    muse.notes.add("林小滿", "下个月搬家")
    muse.notes.add("曾伟", "下个月搬家")
    assert (muse.search.find(typed)[0].id, {hit.title for hit in muse.search.find(typed)}) == ("person-1", {"林小滿"})


def test_pinyin_narrows_a_search_to_that_persons_notes(muse):
    muse.notes.add("林小满", "下个月搬家")
    muse.notes.add("曾伟", "下个月搬家")
    assert [hit.title for hit in muse.search.find("zengwei 搬家")] == ["曾伟"]


def test_people_sort_by_pinyin_among_the_other_names(muse, line):
    ordered = ["Ana", "陳靜", "Émile", "李娜", "林安", "单田", "曾伟", "张安", "张伟", "章明", "Zoe"]
    for name in sorted(ordered, reverse=True):
        muse.people.add(name)
    assert [each["name"] for each in line("people contacts --sort pinyin")] == ordered
