"""Exported people read back the same, here and in other programs."""

import csv
import io

import pytest
import vobject

from muse.core import Companion
from muse.core.exchange.exporting import export_text
from tests.core.exchange.pasting import import_text

from .samples import cards

FIELDS = ("name", "aliases", "phones", "emails", "tags", "birthday", "lunar", "every", "about")


@pytest.fixture(autouse=True)
def people(muse, load):
    about = "第一行很长" * 12 + "\nsecond; with, marks \\n"
    muse.people.add("林小满", birthday="1990-08-15", lunar=True, aliases=["Mango, Jr."], about=about, every=30)
    muse.people.add("Ana Souza", birthday="--02-29", phones=["+1 555 0100", "555 0101"], tags=["a;b", "c"])
    muse.people.add("=SUM(A1)", birthday="腊月廿三", emails=["x@example.org"], about="@cmd", tags=["-1"], every="never")
    load(cards("FN:王伟|TEL:1001", "FN:王伟|TEL:1002"))


def details(muse):
    return [[getattr(person, field) for field in FIELDS] for person in muse.people.list()]


@pytest.mark.parametrize("name", ["vcard", "csv"])
def test_an_export_reads_back_the_same_and_adds_nothing_to_its_own_store(muse, tmp_path, clock, name):
    text = export_text(muse, name)
    other = Companion.open(tmp_path / "other", clock=clock)
    assert import_text(other, text).skipped == []
    assert details(other) == details(muse)
    again = import_text(muse, text)
    assert (again.added, again.updated) == ({}, {})


def test_a_birthday_with_no_year_gets_apples_stand_in_since_vcard_3_has_no_such_date(muse):
    assert "BDAY;X-APPLE-OMIT-YEAR=1604:1604-02-29" in export_text(muse, "vcard").splitlines()


def test_another_parser_reads_the_vcards(muse):
    muse.notes.add("林小满", "a private note")
    text = export_text(muse, "vcard")
    man, ana, *_ = vobject.readComponents(text)
    assert (man.n.value.family, man.n.value.given, man.note.value) == ("林", "小满", muse.people.get("林小满").about)
    assert (ana.n.value.family, ana.categories.value) == ("Souza", ["a;b", "c"])
    assert max(len(line.encode()) for line in text.split("\r\n")) <= 75
    assert "private" not in text


def test_no_cell_can_be_taken_for_a_formula(muse):
    cells = [cell for row in csv.reader(io.StringIO(export_text(muse, "csv"))) for cell in row]
    assert "'=SUM(A1)" in cells
    assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))] == []
