"""vCards as phones write them."""

import quopri
from datetime import date

import pytest

from .samples import cards


def test_quoted_printable_is_joined_before_it_is_decoded(load, everyone):
    name = "爱新觉罗小满的妈妈呀"
    coded = quopri.encodestring(name.encode()).decode().replace("=\n", "")
    android = "X-ANDROID-CUSTOM:vnd.android.cursor.item/nickname;Mango;1;;"
    body = f"FN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:{coded[:69]}=|{coded[69:]}|TEL;CELL;PREF:138|{android}"
    assert load(cards(body, version="2.1")).format == "vcard"
    assert (everyone()[name].phones, everyone()[name].aliases) == (("138",), ("Mango",))


def test_a_charset_is_honoured(load, everyone):
    load(cards("N;CHARSET=GB2312;ENCODING=QUOTED-PRINTABLE:=C1=D6;=D0=A1=C2=FA;;;", version="2.1"))
    assert list(everyone()) == ["林小满"]


def test_quoted_printable_with_no_charset_or_an_unknown_one_is_detected(load, everyone):
    names = ("FN;ENCODING=QUOTED-PRINTABLE:M=FCller", "FN;CHARSET=X-NONE;ENCODING=QUOTED-PRINTABLE:=C1=D6=D0=A1=C2=FA")
    load(cards(*names, version="2.1"))
    assert set(everyone()) == {"Müller", "林小满"}


def test_groups_folds_escapes_and_photos(load, everyone):
    apple = (
        r"N:Souza;Ana;;Dr.;|FN:Dr. Ana So| uza|item1.TEL;type=CELL;type=pref:555 0100|item1.X-ABLabel:_$!<Main>!$_|"
        r"TEL;type=FAX:555 0199|ORG:Acme\; Sons;Sales|NOTE:one\ntwo\, three|CATEGORIES:myContacts,starred,Choir|"
        "PHOTO;ENCODING=b:AAAA| BBBB|CCCC==||EMAIL:ana@example.org"
    )
    assert load(cards(apple).replace("\r\n", "\r\r\n")).skipped == []
    ana = everyone()["Dr. Ana Souza"]
    assert (ana.aliases, ana.phones, ana.emails) == (("Ana Souza",), ("555 0100",), ("ana@example.org",))
    assert (ana.company, ana.about, ana.tags) == ("Acme; Sons", "one\ntwo, three", ("Choir",))
    assert (ana.notes, ana.last_contact, ana.quiet) == (0, None, False)


def test_version_4(load, everyone):
    body = 'FN:Kai|TEL;VALUE=uri;TYPE="voice,home":tel:+1-555-0100|BDAY;ALTID=1:--0412|BDAY;ALTID=1;VALUE=text:spring'
    result = load(cards(body, "KIND:group|FN:Choir", version="4.0"))
    assert [(kai.phones, kai.birthday) for kai in everyone().values()] == [(("+1-555-0100",), "--04-12")]
    assert [skipped.why for skipped in result.skipped] == ["a group, not a person"]


@pytest.mark.parametrize(
    ("line", "birthday", "lunar"),
    [
        ("BDAY:19900412", "1990-04-12", False),
        ("BDAY:--0229", "--02-29", False),
        ("BDAY;value=date:1604-04-12", "--04-12", False),
        ("BDAY;X-APPLE-OMIT-YEAR=2016:2016-04-12", "--04-12", False),
        ("X-ALTBDAY;CALSCALE=chinese:007800070815", "1990-08-15", True),
        ("BDAY:1990-10-03|X-ALTBDAY;CALSCALE=chinese:007800070815", "1990-08-15", True),
        ("X-ALTBDAY;CALSCALE=chinese:--0815", "--08-15", True),
    ],
)
def test_birthdays(load, everyone, line, birthday, lunar):
    load(cards(f"FN:Mei|{line}"))
    assert (everyone()["Mei"].birthday, everyone()["Mei"].lunar) == (birthday, lunar)
    assert not lunar or everyone()["Mei"].next_birthday == date(2027, 9, 15)


def test_names_come_from_whatever_the_card_has(load, everyone):
    result = load(cards("FN:Ana", "N:周;;;;", "N:林;小满;;;|FN:小满 林", "EMAIL:bo@example.org", "NOTE:nobody"))
    assert list(everyone()) == ["Ana", "周", "林小满", "bo@example.org"]
    assert [skipped.where for skipped in result.skipped] == ["card 5"]


@pytest.mark.parametrize("bad", ["X-CHAT/WORK:a1", "BDAY;VALUE=text:some spring", "X-ALTBDAY;CALSCALE=hebrew:--0105"])
def test_a_bad_line_is_reported_and_its_card_comes_in(load, everyone, bad):
    result = load(cards(f"FN:Kai|{bad}|TEL:555"))
    assert (everyone()["Kai"].phones, everyone()["Kai"].birthday) == (("555",), None)
    assert [skipped.where for skipped in result.skipped] == ["card 1, line 4"]


def test_a_cut_or_oversized_card_costs_no_other(load, everyone):
    result = load(cards("FN:Cut").replace("END:VCARD\r\n", "") + cards(f"FN:{'x' * 2001}", "FN:Whole"))
    assert list(everyone()) == ["Cut", "Whole"]
    assert [skipped.where for skipped in result.skipped] == ["card 1", "card 2"]


def test_a_soft_break_may_be_followed_by_spaces(load, everyone):
    load("BEGIN:VCARD\nFN;ENCODING=QUOTED-PRINTABLE:=E6=9E=97=E5=B0=  \n=8F=E6=BB=A1\nEND:VCARD\n")
    assert list(everyone()) == ["林小满"]
