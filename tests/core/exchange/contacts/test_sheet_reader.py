"""Sheets of people, from programs and typed by hand."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muse.core.errors import MuseError, QuestionError

from . import samples


def test_google(load, everyone):
    assert load(samples.GOOGLE).format == "google"
    man, ana = everyone()["林小满"], everyone()["Ana M. Souza"]
    assert (man.aliases, man.tags, man.birthday, man.about) == (("Mango",), ("同学",), "--04-12", "two\nlines")
    assert man.phones == ("138 0000 0001", "138 0000 0002")
    assert (ana.emails, ana.company, ana.tags) == (("ana@example.org",), "Acme", ())


def test_older_google_in_utf16(load, everyone):
    assert load(samples.OLDER_GOOGLE, "utf-16").format == "google"
    assert everyone()["Ana Souza"].tags == ("Choir",)


def test_outlook_writes_the_month_first_and_zeros_for_no_date(load, everyone):
    result = load(samples.OUTLOOK.replace(",", ";"))
    assert (result.format, result.skipped) == ("outlook", [])
    ana = everyone()["Ana Souza"]
    assert (ana.birthday, ana.phones, ana.role) == ("1990-04-12", ("555 0100",), "Editor")
    assert everyone()["Bo Na"].birthday is None


def test_an_outlook_file_that_proves_the_day_is_first_is_read_so(load, everyone):
    load(samples.OUTLOOK + ",Cy,,Young,,,,,,25/12/1980,\n")
    assert everyone()["Ana Souza"].birthday == "1990-12-04"


def test_outlook_in_chinese(load, everyone):
    assert load(samples.OUTLOOK_CHINESE, "gb18030").skipped == []
    man = everyone()["林小满"]
    assert (man.birthday, man.tags, man.company) == ("1990-04-12", ("同学", "朋友"), "青山书店")


def test_linkedin_connections_are_not_contact(load, everyone):
    result = load(samples.LINKEDIN, "utf-8-sig")
    assert (result.format, len(result.skipped)) == ("linkedin", 1)
    assert [(each.company, each.last_contact) for each in everyone().values()] == [("Acme, Inc.", None)]


def test_wechat_lists_give_only_friends_and_agree_with_each_other(load, everyone):
    assert len(load(samples.WECHATMSG).skipped) == 4
    assert {name: each.aliases for name, each in everyone().items()} == {"小满": ("Mango",), "阿远": ()}
    again = load(samples.WEFLOW)
    assert (again.format, again.added, again.updated) == ("wechat-contacts", {}, {})


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text,
        lambda text: text.replace(",", "\t").replace("\n", "\r"),
        lambda text: "联系人\n\n" + text.replace("\n", "\n,,,\n"),
        lambda text: text.replace(",", "，"),
    ],
)
def test_a_typed_sheet_however_it_was_saved(muse, load, everyone, resave):
    assert load(resave(samples.TYPED), "gb18030").added == {"people": 2}
    man = everyone()["林小满"]
    assert (man.birthday, man.lunar, man.tags, man.every, man.days_quiet) == ("--08-15", True, ("同学", "朋友"), 30, 70)
    assert [person.name for person in muse.people.quiet()] == ["林小满"]


def test_day_and_month_are_asked_for_unless_the_sheet_shows_them(load, everyone):
    sheet = "NAME,Birthday\nAna,3/4/1990\n"
    with pytest.raises(QuestionError, match=r"line 2.*3/4/1990.*--date-order"):
        load(sheet)
    assert everyone() == {}
    load(sheet, date_order="mdy")
    load("Name,Birthday\nBo,3/4/1990\nCy,25/12/1990\n")
    assert [each.birthday for each in everyone().values()] == ["1990-03-04", "1990-04-03", "1990-12-25"]


def test_bad_cells_and_unknown_columns_are_reported(load, everyone):
    result = load("Name,Phone,Birthday,Every,Shoe size\nAna,1.38E+10,soon,often,38\n")
    assert [skipped.where for skipped in result.skipped] == ["line 2"] * 3
    assert "Shoe size" in result.remarks[0]
    assert everyone()["Ana"].phones == ()


def test_what_a_spreadsheet_adds_is_not_taken_for_people_or_phones(load, everyone):
    rows = ['A,"13,800,000,001"', "王 伟,1.3800000002E+10", "C,13800000003.0", "D,#DIV/0!", "Total,4", "```"]
    assert load("\n".join(["```csv", "Name,Phone", *rows])).skipped == []
    phones = {name: each.phones for name, each in everyone().items()}
    assert phones == {"A": ("13800000001",), "王伟": ("13800000002",), "C": ("13800000003",), "D": ()}


BOOKS = [value for name, value in vars(samples).items() if name.isupper()] + [
    samples.cards("N;ENCODING=QUOTED-PRINTABLE:=E6=9E=|=97;;|BDAY:--0229|PHOTO:AA| BB", "FN:A|TEL:1|X-ALTBDAY:0078")
]


@settings(max_examples=100)
@given(st.sampled_from(BOOKS), st.randoms(use_true_random=False))
def test_cut_and_shuffled_books_are_read_or_refused(muse, load, book, random):
    header, *lines = book.split("\n")
    random.shuffle(lines)
    start, end = sorted(random.randrange(len(book)) for _ in range(2))
    text = "\n".join([header, *lines])
    with suppress(MuseError):
        assert load(text[:start] + text[end:], dry_run=True).added.get("people", 0) <= len(lines)
    assert len(muse.people) == 0


def test_built_in_groups_are_known_with_any_kind_of_space(load, everyone):
    load("Name,Phone,Labels\nAna,5550100,同学 ::: *\xa0myContacts\n")
    assert everyone()["Ana"].tags == ("同学",)


def test_a_last_contact_that_reads_both_ways_is_asked_about(load):
    with pytest.raises(QuestionError, match="line 2, does 05/03/2026"):
        load("Name,Last contact\nAna,05/03/2026\n")


@pytest.mark.parametrize("below", ["Bo,5550101,x", 'Bo,5550101,"x, y"'])
def test_a_stray_quote_does_not_swallow_the_rows_below(load, below):
    with pytest.raises(MuseError, match="line 2: a quote is not closed"):
        load(f'Name,Phone,Notes\nAna,5550100,"said hi\n{below}\n')


def test_a_row_wider_than_the_header_is_reported_unless_its_notes_hold_the_commas(load, everyone):
    assert [each.where for each in load("Name,Phone\nSouza, Ana,5550100\nCy,5550102,,\n").skipped] == ["line 2"]
    assert load('Name,Phone,Notes\nBo,5550101,tea, no milk\nDi,5550103,"a,\nb, c" \n').skipped == []
    assert {name: person.about for name, person in everyone().items()} == {
        "Cy": "",
        "Bo": "tea, no milk",
        "Di": "a,\nb, c",
    }


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("big5", "姓名,電話\n陳雅婷,0912345678\n林志豪,0922333444\n"), ("gb18030", "姓名,电话\n陈雅婷,1\n林志豪,2\n")],
)
def test_a_sheet_in_a_chinese_code_page_gives_the_names(muse, tmp_path, line, encoding, text):
    (tmp_path / "people.csv").write_bytes(text.encode(encoding))
    line(f"import {tmp_path / 'people.csv'}")
    assert {person.name for person in muse.people.list()} == {row.split(",")[0] for row in text.split()[1:]}
