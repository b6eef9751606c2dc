"""Who a card is: namesakes, second imports and likely duplicates."""

import pytest

from muse.core.errors import AmbiguousError

from .samples import cards

TWO_WANGS = cards("FN:王伟|TEL:138 0000 0001", "FN:王伟|TEL:139 0000 0002")


def test_namesakes_stay_two_and_each_can_be_addressed(muse, load, line, everyone):
    assert load(TWO_WANGS).added == {"people": 2}
    again = load(TWO_WANGS)
    assert (again.added, again.updated, list(everyone())) == ({}, {}, ["王伟 (0001)", "王伟 (0002)"])
    for typed in ("brief 王伟", "note 王伟 你好"):
        with pytest.raises(AmbiguousError, match=r"(?s)138 0000 0001.*139 0000 0002"):
            line(f"/wechat {typed}")
    assert line("/wechat note 王伟（0002）下周搬家")["text"] == "下周搬家"
    assert line("/wechat brief 0002")["person"]["notes"] == 1


def test_news_of_one_namesake_does_not_make_them_a_duplicate_of_the_other(load):
    load(TWO_WANGS)
    result = load(cards("FN:王伟|TEL:139 0000 0002|TITLE:店长"))
    assert (result.added, result.updated) == ({}, {"people": 1})


def test_a_third_namesake_is_marked_too_and_companies_are_preferred(load, everyone):
    load(cards("FN:王伟|TEL:1001|ORG:青山", "FN:王伟|TEL:1002|ORG:绿水"))
    load(cards("FN:王伟|TEL:1003|ORG:白云"))
    assert list(everyone()) == ["王伟 (青山)", "王伟 (绿水)", "王伟 (白云)"]


def test_a_card_completes_someone_who_was_only_noted(muse, load, everyone):
    muse.notes.add("ana souza", "coffee")
    result = load(cards("FN:Ana Souza|TEL:555 0100|BDAY:--0412"))
    assert (result.added, result.updated) == ({}, {"people": 1})
    assert [(each.notes, each.phones, each.birthday) for each in everyone().values()] == [(1, ("555 0100",), "--04-12")]


def test_a_noted_name_is_not_given_to_one_of_two_namesakes(muse, load, everyone):
    muse.notes.add("王伟", "你好")
    assert load(TWO_WANGS).added == {"people": 2, "proposals": 2}
    assert everyone()["王伟"].phones == ()


def test_one_person_in_two_books_is_known_by_name_and_number(load, everyone):
    load(cards("FN:林小满|TEL:+86 138-0000-0001|BDAY:--0412"))
    result = load("Name,Phone,Email,Birthday\n林小满,13800000001,man@example.org,1990-04-12\n")
    man = everyone()["林小满"]
    assert (result.updated, len(man.phones), man.emails) == ({"people": 1}, 1, ("man@example.org",))
    assert man.birthday == "1990-04-12"


def test_a_birthday_that_differs_is_reported_and_not_replaced(load, everyone):
    load(cards("FN:Mei|TEL:555|BDAY:--0412"))
    assert "keeps the birthday 12 Apr" in load(cards("FN:Mei|TEL:555|BDAY:--0501")).skipped[0].why
    assert everyone()["Mei"].birthday == "--04-12"


def test_a_father_and_a_son_with_one_name_and_landline_stay_two(load):
    book = cards("FN:John Roe|TEL:555 0100|BDAY:19500101", "FN:John Roe|TEL:555 0100|BDAY:19800202")
    assert load(book).added["people"] == 2


def test_a_second_import_respects_edits_and_merges(muse, load, everyone):
    book = cards("FN:Ana|CATEGORIES:old", "FN:Bo", "FN:Cy")
    load(book)
    muse.people.update("Ana", name="Anna", without=["old"])
    muse.people.merge("Bo", "Cy")
    again = load(book)
    assert (again.added, again.updated, everyone()["Anna"].tags) == ({}, {}, ())


@pytest.mark.parametrize(
    ("first", "second", "why"),
    [
        ("FN:林小满|TEL:13800000001", "FN:Mango|TEL:+8613800000001", "both have"),
        ("FN:Ana|EMAIL:A@example.org", "FN:Mrs Souza|EMAIL:a@example.org", "both have"),
        ("FN:Ana Souza|TEL:5550100", "FN:Souza, Ana|EMAIL:a@example.org", "same name"),
        ("FN:王伟|TEL:1001", "FN:王伟|TEL:1002", "same name"),
        ("FN:林小满|TEL:1001", "FN:Xiaoman Lin|EMAIL:x@example.org", "pinyin"),
        ("FN:小满", "FN:林小满|TEL:1001", "part of the other"),
    ],
)
def test_likely_duplicates_are_proposed_and_never_merged_unasked(muse, load, first, second, why):
    load(cards(first))
    assert load(cards(second)).added == {"people": 1, "proposals": 1}
    (proposal,) = muse.review.list()
    assert (why in proposal.why, len(muse.people)) == (True, 2)
    muse.review.accept(proposal.id)
    assert len(muse.people) == 1


def test_a_rejected_merge_never_returns(muse, load):
    load(cards("FN:Ana|TEL:5550100", "FN:Bo|TEL:5550100"))
    muse.review.reject(1)
    load(cards("FN:Ana|TEL:5550100|TITLE:Editor"))
    assert muse.review.list() == []


def test_three_cards_of_one_person_can_all_be_accepted(muse, load):
    load(cards(*(f"FN:{name}|TEL:5550100" for name in ("Ana", "Bo", "Cy"))))
    for proposal in muse.review.list():
        muse.review.accept(proposal.id)
    assert [sorted(person.aliases) for person in muse.people.list()] == [["Bo", "Cy"]]


def test_a_switchboard_makes_nobody_a_duplicate(load):
    assert load(cards(*(f"FN:Clerk{n}|TEL:5550100" for n in range(6)))).added == {"people": 6}


def test_merged_namesakes_get_their_plain_name_back(muse, load):
    load(TWO_WANGS)
    assert muse.people.merge("0001", "0002").name == "王伟"


def test_one_undo_takes_a_book_back_with_its_proposals(muse, load):
    load(cards("FN:Ana|TEL:5550100", "FN:Bo|TEL:5550100"))
    muse.undo()
    assert (len(muse.people), muse.review.list()) == (0, [])
