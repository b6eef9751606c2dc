"""Parsing birthdays as people write them, and finding their next date."""

from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muse.core.errors import MuseError
from muse.core.people.birthday_parser import DayOrderError, parse_birthday
from muse.core.people.birthdays import Birthday

TODAY = date(2026, 11, 10)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "1990-04-12",
            "19900412",
            "1990/4/12",
            "1990.4.12",
            "1990年4月12日",
            "一九九〇年四月十二日",
            "１９９０-０４-１２",
        ),
        *("12 April 1990", "April 12th, 1990", "12-Apr-90", "Thursday, 12 April 1990", "12.04.1990", "32975"),
        *("1990-04-12T00:00:00Z", "1990-04-12 00:00:00", "19900412T231000Z", "90/4/12"),
    ],
)
def test_spellings_of_a_whole_date(text):
    assert parse_birthday(text, TODAY) == Birthday(4, 12, 1990)


@pytest.mark.parametrize("text", ["--04-12", "--0412", "04-12", "12 Apr", "april 12", "4月12号", "1604-04-12"])
def test_spellings_without_a_year(text):
    assert parse_birthday(text, TODAY).stored == "--04-12"


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ("农历八月十五", "--08-15"),
        ("八月十五", "--08-15"),
        ("腊月廿三", "--12-23"),
        ("正月初一", "--01-01"),
        ("2020年闰四月初十", "2020-04-10"),
        ("lunar 1990-02-30", "1990-02-30"),
    ],
)
def test_lunar_spellings(text, stored):
    birthday = parse_birthday(text, TODAY)
    assert (birthday.stored, birthday.lunar) == (stored, True)


@pytest.mark.parametrize("text", ["", "some spring", "1990-02-30", "1990-02-29", "13/13", "2090-01-01", "April 1990"])
def test_what_is_no_birthday_is_refused(text):
    with pytest.raises(MuseError, match="Write it like"):
        parse_birthday(text, TODAY)


def test_day_and_month_are_not_guessed():
    with pytest.raises(DayOrderError, match="3 Apr or 4 Mar"):
        parse_birthday("3/4/1990", TODAY)
    assert parse_birthday("3/4/1990", TODAY, order="dmy") == Birthday(4, 3, 1990)
    assert parse_birthday("3/4/01", TODAY, order="mdy") == Birthday(3, 4, 2001)
    assert parse_birthday("25/12/1990", TODAY) == Birthday(12, 25, 1990)


def test_the_29th_of_february_is_kept_on_the_28th_in_other_years():
    birthday = parse_birthday("--0229", TODAY)
    assert birthday.next(TODAY) == date(2027, 2, 28)
    assert birthday.next(date(2027, 3, 1)) == date(2028, 2, 29)
    assert birthday.turning(TODAY) is None


def test_a_lunar_birthday_moves_through_the_solar_year():
    birthday = Birthday(8, 15, 1990, lunar=True)
    assert birthday.next(date(2026, 9, 25)) == date(2026, 9, 25)
    assert birthday.next(date(2026, 9, 26)) == date(2027, 9, 15)
    assert birthday.turning(date(2026, 9, 1)) == 36


def test_the_twelfth_lunar_month_falls_in_the_next_solar_year():
    birthday = Birthday(12, 30, 1990, lunar=True)
    assert birthday.next(date(2026, 1, 10)) == date(2026, 2, 16)  # a short month: the eve of the new year
    assert birthday.turning(date(2026, 1, 10)) == 35


def test_a_leap_month_brings_no_second_birthday():
    assert Birthday(6, 10, lunar=True).next(date(2025, 7, 5)) == date(2026, 7, 23)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("0123456789-/. 年月日初十廿正腊闰八aprT:²٣", max_size=14), st.sampled_from(["", "dmy", "mdy", "ymd"]))
def test_any_text_is_refused_or_next_falls_within_a_year(text, order):
    with suppress(MuseError):
        birthday = parse_birthday(text, TODAY, order=order)
        assert Birthday.from_stored(birthday.stored, birthday.lunar) == birthday
        assert 0 <= (birthday.next(TODAY) - TODAY).days <= 385
