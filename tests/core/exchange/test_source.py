"""Files are read the same however they were saved, and refused past the limits."""

import io
import json
import zipfile
from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muse.core import limits
from muse.core.errors import MuseError
from muse.core.exchange import source as source_module
from muse.core.exchange.dates import parse_date, parse_datetime
from muse.core.exchange.json_xml import iter_json, load_json, load_xml
from muse.core.exchange.sheet import Spreadsheet
from muse.core.exchange.source import ImportSource


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("text", "encodings"),
    [
        ("name\n周\n", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030"]),
        ("name\n小林🌙\n", ["utf-8", "gb18030"]),
        ("姓名\n叶萍\n", ["utf-8", "gb18030"]),
        ("name\nMüller\nConceição\nRenée’s\n", ["utf-8", "cp1252"]),
        ("name\nJosé\n", ["utf-8", "cp1252"]),
        ("name\nОля\n", ["utf-8"]),
        ("x" * 600_000 + "\n林小满\n", ["utf-8", "gb18030"]),
        ("x" * 600_000 + "\nRenée\n", ["utf-8", "cp1252"]),
        ("Name\n陳雅婷\n林志豪\n", ["utf-8", "big5"]),
        ("x" * 600_000 + "\n陳雅婷,林志豪\n", ["big5"]),
        ("Name,Phone\nHélène,13800000000\nÉloïse,13800000001\n", ["cp1252"]),
        ("10:02 小满: ok\n" * 50, ["gb18030"]),
    ],
    ids=range(12),
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends_give_the_same_text(text, encodings, ending):
    for encoding in encodings:
        assert ImportSource.of_bytes(text.replace("\n", ending).encode(encoding), "x").text() == text, encoding


def test_a_file_cut_inside_a_character_is_still_utf8():
    assert ImportSource.of_bytes("林小满".encode()[:-1], "x").text().startswith("林小")


def test_a_damaged_byte_costs_one_character_of_a_chinese_file():
    line = "林小满: 后天去成都出差\n"
    source = ImportSource.of_bytes(line.encode() + b"\xff" + line.encode(), "x")
    assert source.text() == f"{line}\ufffd{line}"


def test_bytes_that_are_text_in_two_encodings_are_read_in_the_one_given():
    source = ImportSource.of_bytes("name\n叶萍\n".encode("gb18030"), "x")  # also valid UTF-8
    source.set_encoding("gb18030")
    assert source.text() == "name\n叶萍\n"


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
def test_colours_and_padding_do_not_hide_the_encoding(encoding):
    assert ImportSource.of_bytes(("\x1b[32m林小满\x1b[0m" + "\0" * 40).encode(encoding), "x").text() == "林小满"


@pytest.mark.parametrize(("name", "encoding"), [("与小满的聊天", "gb18030"), ("與雅婷的對話", "big5")])
def test_zip_members_with_names_in_an_unstated_encoding(name, encoding):
    raw = name.encode(encoding)
    data = zipped({"x" * len(raw): "", "照片.jpg": ""}).replace(b"x" * len(raw), raw)
    assert [member.stem for member in ImportSource.of_bytes(data, "a.zip").members()] == [name, "照片"]


JSON = st.recursive(
    st.none() | st.integers() | st.floats(allow_nan=False) | st.text('[]{}"\\a 林🌙\n', max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text('a"]', max_size=2), inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(JSON, max_size=4), st.integers(1, 9))
def test_streamed_json_equals_parsed_json_wherever_the_chunks_end(values, size):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(source_module, "CHUNK", size)
        source = ImportSource.of_text(json.dumps({"before": 1, "list": values}, indent=1).replace("\n", "\r\n"))
        assert list(iter_json(source, "list.item")) == values


@pytest.mark.parametrize(
    ("odd", "value"),
    [('"a\\ud83d"', "a?"), ('"a\tb"', "a\tb"), ("1e999", float("inf")), ('[{}, {"id": 0}]', [{}, {"id": 0}])],
)
def test_a_long_array_of_objects_is_read_whole_despite_an_odd_one(odd, value):
    items = ", ".join(f'{{"id": {odd if number == 2_000 else number}}}' for number in range(5_000))
    source = ImportSource.of_text(f'{{"list": [{items}], "other": [{items}]}}')
    assert list(iter_json(source, "list.item")) == [{"id": value if n == 2_000 else n} for n in range(5_000)]


def test_half_an_emoji_in_json_becomes_text_that_can_be_stored():
    assert load_json(ImportSource.of_text('["a\\ud83d"]')) == ["a?"]


def test_deep_nesting_is_refused_but_brackets_in_text_are_not():
    assert load_json(ImportSource.of_text(json.dumps(['\\"' + "[" * 500]))) == ['\\"' + "[" * 500]
    with pytest.raises(MuseError, match="100 deep"):
        load_json(ImportSource.of_text("[" * 101 + "]" * 101))
    with pytest.raises(MuseError, match="100 deep"):
        load_xml(ImportSource.of_text("<a>" * 101 + "</a>" * 101))


def test_xml_entities_are_not_expanded():
    with pytest.raises(MuseError, match="XML"):
        load_xml(ImportSource.of_text('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'))


def test_large_files_and_swelling_zips_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_BYTES", 1_000_000)
    with pytest.raises(MuseError, match="unzips to more than 1 MB"):
        ImportSource.of_bytes(zipped({"a.txt": "0" * 600_000, "b.txt": "0" * 600_000}), "x.zip").members()
    with pytest.raises(MuseError, match="more than 1 MB"):
        ImportSource.of_stream(io.BytesIO(b"0" * 1_000_001))


@pytest.mark.parametrize(
    "text",
    [
        'Name,E-mail\n"Lin, Wei",a@example.org\n',
        "NAME;e_mail\nLin, Wei;a@example.org\n",
        "sep=|\nname|email\nLin, Wei|a@example.org\n",
        "My friends\t\n\t\n Name \tEmail\n\nLin, Wei\ta@example.org\n\t\n",
    ],
)
def test_sheets_give_the_same_rows(text):
    sheet = Spreadsheet.find_with_headings(ImportSource.of_text(text), "name", "email")
    assert [row for _, row in sheet.rows()] == [{"name": "Lin, Wei", "email": "a@example.org"}]


@pytest.mark.parametrize(
    "text",
    ["1990-04-12", "19900412", "1990/4/12", "1990年4月12日", "12.04.90", "12 Apr 1990", "April 12, 1990", "32975"],
)
def test_dates_in_other_spellings(text):
    assert parse_date(text, "dmy", latest=2026) == date(1990, 4, 12)


def test_partial_and_impossible_dates_are_not_dates():
    assert [parse_date(text) for text in ("April 12", "0/0/00", "31/02/2026", "soon")] == [None] * 4
    assert parse_datetime("3/25/26 12:07 AM", "mdy") == datetime(2026, 3, 25, 0, 7)


@pytest.mark.parametrize("chunk", [1, 3, 1000])
def test_terminal_colours_and_nul_padding_are_not_text(monkeypatch, chunk):
    monkeypatch.setattr(source_module, "CHUNK", chunk)
    source = ImportSource.of_text("\x1b[1;32mMia\x1b[0m\0\0\0\0,[32m\r\r\n")
    assert (source.text(), source.is_binary) == ("Mia,[32m\n", False)


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
def test_a_character_that_a_fold_split_is_whole_again_and_lines_keep_their_numbers(encoding):
    name = "林小满的妈妈".encode(encoding)
    source = ImportSource.of_bytes(b"FN:" + name[:1] + b"\r\n " + name[1:7] + b"\r\n " + name[7:] + b"\r\nTEL:1", "a")
    source.set_encoding(encoding)
    assert list(source.rejoin_folded_characters().lines()) == ["FN:林小满的妈妈", " ", " ", "TEL:1"]
