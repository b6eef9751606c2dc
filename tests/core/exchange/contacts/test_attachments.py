"""Relations, anniversaries and gifts in vCards and sheets, in and out."""

import json
from datetime import date

import pytest

from muse.core import Companion
from muse.core.errors import QuestionError
from muse.core.exchange.exporting import export_text
from muse.core.exchange.stores.nodecode_writer import format_nodecode
from tests.core.exchange.pasting import import_text


def card(name, *lines):
    return "\n".join(("BEGIN:VCARD", "VERSION:3.0", f"FN:{name}", *lines, "END:VCARD", ""))


def relations(muse):
    return [(each.contact, each.relation, each.of) for each in muse.relations.list()]


def gifts(muse):
    found = sorted(muse.gifts.list(), key=lambda gift: gift.number)
    return [(each.contact, each.kind, each.amount, each.text, each.at and muse.clock.day(each.at)) for each in found]


@pytest.mark.parametrize(
    ("lines", "relation"),
    [
        (("item1.X-ABRELATEDNAMES;type=pref:Mia Ek", "item1.X-ABLabel:_$!<YoungerSister>!$_"), "younger sister"),
        (("item2.X-ABLabel:表妹", "item2.X-ABRELATEDNAMES:Mia Ek"), "表妹"),
        (("X-MS-SPOUSE:Mia Ek",), "spouse"),
        (("RELATED;TYPE=co-worker;VALUE=text:Mia Ek",), "co-worker"),
        (("RELATED;TYPE=child:urn:uuid:03a0e51f-d1aa",), "child"),
        (("X-ANDROID-CUSTOM:vnd.android.cursor.item/relation;Mia Ek;8;;;;",), "mother"),
    ],
)
def test_a_relation_reaches_the_card_that_it_names(muse, lines, relation):
    import_text(muse, card("Ana", *lines) + card("Mia Ek", "UID:urn:uuid:03a0e51f-d1aa"))
    assert [(each.relation, each.of) for each in muse.relations.list("Mia Ek")] == [(relation, "Ana")]


def test_a_name_with_no_card_starts_nobody_and_goes_with_a_purge_of_that_name(muse):
    import_text(muse, card("Ana", "X-MS-SPOUSE:Bo Ek"))
    assert (len(muse.people), relations(muse)) == (1, [("Bo Ek", "spouse", "Ana")])
    muse.forget(muse.people.add("Bo Ek"), purge=True)
    assert relations(muse) == []


@pytest.mark.parametrize(
    ("lines", "on"),
    [
        (("item1.X-ABDATE:2015-06-20", "item1.X-ABLabel:_$!<Anniversary>!$_"), "2015-06-20"),
        (("X-ABDATE;X-APPLE-OMIT-YEAR=1604:1604-06-20",), "--06-20"),
        (("ANNIVERSARY:20150620T143000-0500",), "2015-06-20"),
        (("X-MS-ANNIVERSARY:20150620",), "2015-06-20"),
        (("X-ANDROID-CUSTOM:vnd.android.cursor.item/contact_event;--06-20;1;;;",), "--06-20"),
    ],
)
def test_an_anniversary_comes_in_once_and_not_again_after_it_is_forgotten(muse, lines, on):
    import_text(muse, card("Ana", *lines))
    (yearly,) = muse.dates.list()
    assert (yearly.what, yearly.on) == ("anniversary", on)
    muse.forget(yearly)
    assert import_text(muse, card("Ana", *lines)).added == {}


LEDGER = """姓名,关系,随礼,事由,日期
張偉,同事,800,结婚,2024/5/1
张伟,同事,"1,000元",满月,2025年10月3日
张伟,表哥,六百,乔迁,
林小满,,一箱酒,乔迁,去年国庆
王芳,,,,
合计,,2400,,
"""


def test_a_ledgers_rows_for_one_name_are_one_person(muse):
    result = import_text(muse, LEDGER)
    assert gifts(muse) == [
        ("張偉 (同事)", "given", 800, "结婚", date(2024, 5, 1)),
        ("張偉 (同事)", "given", 1000, "满月", date(2025, 10, 3)),
        ("张伟 (表哥)", "given", 600, "乔迁", None),
        ("林小满", "given", None, "乔迁 · 去年国庆 · 一箱酒", None),
    ]
    assert "随礼 was read as what you gave" in result.remarks[0]
    assert import_text(muse, LEDGER + "林小满,,200,生日,\n").added == {"gifts": 1}


@pytest.mark.parametrize(
    ("sheet", "kinds"),
    [
        ("姓名,收/送,金额(元),事由\n王芳,收,500,婚礼\n王芳,送,600,婚礼\n", ["received", "given"]),
        ("姓名,禮金,回禮\n王芳,500,600\n", ["given", "received"]),
        ("Name,Gift,Amount,Occasion\nBo,a kite,20,birthday\n", ["given"]),
    ],
)
def test_the_way_that_a_gift_went_is_read_from_its_column_or_its_row(muse, sheet, kinds):
    import_text(muse, sheet)
    assert ([gift[1] for gift in gifts(muse)], len(muse.people)) == (kinds, 1)


def test_an_ambiguous_day_of_a_gift_is_asked_about(muse):
    with pytest.raises(QuestionError):
        import_text(muse, "Name,Gave,Date\nBo,20,3/4/2025\n")


def test_a_date_column_without_gifts_is_reported_as_unused(muse):
    assert "Date" in import_text(muse, "Name,Phone,Date\nBo,123,2025-01-01\n").remarks[0]


def test_googles_pairs_of_columns_come_in(muse):
    header = "First Name,Phone 1 - Value,Relation 1 - Label,Relation 1 - Value,Event 1 - Label,Event 1 - Value\n"
    import_text(muse, header + "Ana,1,Child ::: Spouse,Mia ::: Bo,Anniversary,2015-06-20\n")
    assert relations(muse) == [("Mia", "Child", "Ana"), ("Bo", "Spouse", "Ana")]
    assert muse.dates.list()[0].on == "2015-06-20"


@pytest.fixture
def family(muse):
    muse.people.add("Ana", call="Annie", polite=True)
    muse.relations.add("Mia", "daughter; eldest", "Ana")
    muse.dates.add("Ana", "wedding", "20 June")
    muse.dates.add("Mia", "忌日", "2020-02-30", lunar=True)
    muse.gifts.add("Ana", "=teapot", kind="given", amount="$19.50", at="2026-01-04")
    muse.gifts.settle(muse.gifts.add("Mia", kind="lent", amount=300).id)
    muse.notes.add("Ana", "dinner", others=["Mia"])
    muse.tags.set_rhythm("family", 7)
    return muse


@pytest.mark.parametrize("format", ["vcard", "csv", "json"])
def test_an_export_brings_relations_and_dates_to_another_home_and_adds_nothing_to_its_own(
    family, format, tmp_path, clock
):
    other, text = Companion.open(tmp_path / "other", clock=clock), export_text(family, format)
    import_text(other, text)
    assert relations(other) == relations(family)
    assert [(each.what, each.day) for each in other.dates.list()] == [(e.what, e.day) for e in family.dates.list()]
    assert (other.people.get("Ana").call, other.people.get("Ana").polite) == ("Annie", True)
    assert import_text(family, text).added == {}


def test_the_sheet_of_gifts_reads_back(family, tmp_path, clock):
    other, text = Companion.open(tmp_path / "other", clock=clock), export_text(family, "gifts")
    import_text(other, text)
    assert gifts(other) == gifts(family) and not other.gifts.get(2).open
    assert import_text(family, text).added == {}


def test_the_calendar_and_markdown_hold_them(family):
    calendar, markdown = export_text(family, "ical"), export_text(family, "markdown")
    assert "SUMMARY:Ana: wedding" in calendar and "RRULE:FREQ=YEARLY" in calendar
    assert calendar.count("SUMMARY:Mia: 忌日 (lunar)") == 10
    assert markdown.count("Mia is Ana's daughter") == markdown.count("dinner") == 2
    assert all(words in markdown for words in ("wedding: 20 Jun", "$19.50", "settled", "family: every 7 days"))


def test_nodecode_gets_a_copy_of_a_shared_note_for_each_person(family):
    memory = json.loads(format_nodecode(family)["wechat/memory.json"])
    assert ([(note["id"], note["contact"]) for note in memory["notes"]], memory["next_id"]) == (
        [(1, "Ana"), (2, "Mia")],
        3,
    )


@pytest.mark.parametrize(
    "arrive",
    [
        lambda muse: muse.notes.add("bo ek", "likes tea"),
        lambda muse: import_text(muse, card("Bo Ek")),
        lambda muse: muse.people.update(muse.people.add("Bosse").id, aliases=["Bo Ek"]),
        lambda muse: muse.relations.add("Bo Ek", "spouse", "Ana"),
    ],
)
def test_a_relation_by_name_alone_is_linked_when_that_person_arrives(muse, arrive):
    import_text(muse, card("Ana", "X-MS-SPOUSE:Bo Ek"))
    arrive(muse)
    assert [each.person_id for each in muse.relations.list()] == [muse.people.get("Bo Ek").id]


def test_a_relation_by_name_alone_is_not_linked_to_one_of_two_namesakes(muse):
    import_text(muse, card("Ana", "X-MS-SPOUSE:Bo Ek"))
    import_text(muse, card("Bo Ek", "TEL:+46701234567") + card("Bo Ek", "TEL:+46709876543"))
    assert [each.person_id for each in muse.relations.list()] == [""]
