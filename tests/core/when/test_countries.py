"""What `muse.country` decides, and the Chinese calendar."""

from datetime import date, datetime
from itertools import islice

import holidays
import pytest

from muse.core.errors import MuseError
from muse.core.when import parse_due, parse_stored_repeat, read_sentence
from muse.core.when.almanac import describe_lunar_day, solar_term
from muse.core.when.countries import is_known_country
from muse.core.when.workdays import is_working_day

from .helpers import NOW, SHANGHAI, format_moment

SEPTEMBER = datetime(2026, 9, 18, 10, tzinfo=SHANGHAI)  # a Friday; China works on Sunday the 20th


@pytest.mark.parametrize(
    ("phrase", "country", "means"),
    [
        ("3/4", "US", "2027-03-04"),
        ("3/4", "GB", "2027-04-03"),
        ("mother's day", "GB", "2027-03-07"),
        ("veterans day", "US", "11-11"),
        ("columbus day", "US", "2027-10-11"),
        ("the june bank holiday", "IE", "2027-06-07"),
        ("next summer", "AU", "12-01"),
        ("父亲节", "TW", "2027-08-08"),
        ("diwali", "", "2027-10-29"),
    ],
)
def test_the_country_settles_a_phrase(phrase, country, means):
    assert format_moment(parse_due(phrase, NOW, country).date()) == means


def test_with_no_country_an_ambiguous_date_names_the_setting():
    with pytest.raises(MuseError, match=r"muse\.country"):
        parse_due("3/4", NOW)


def test_working_days_keep_the_swapped_weekend_and_skip_the_holiday():
    reading = read_sentence("每个工作日早上9点打卡", SEPTEMBER, "CN")
    assert reading.every == "every working day in CN at 09:00"
    turns = islice(parse_stored_repeat(reading.every).occurrences(reading.due), 6)
    assert [turn.day for turn in turns] == [20, 21, 22, 23, 24, 28]
    assert read_sentence("每个工作日早上9点打卡", SEPTEMBER).every == "every weekday at 09:00"


@pytest.mark.parametrize(
    ("phrase", "means"),
    [("下个工作日", "09-20"), ("国庆假期最后一天", "10-07"), ("国庆后", "10-08"), ("节前", "09-24")],
)
def test_a_holiday_is_its_days_off(phrase, means):
    assert format_moment(parse_due(phrase, SEPTEMBER, "CN").date()) == means


def test_a_lunar_monthly_repeat_follows_the_moon():
    turns = parse_stored_repeat("every lunar month on day 1 and 15").occurrences(NOW)
    assert [f"{turn:%m-%d}" for turn in islice(turns, 4)] == ["11-23", "12-09", "12-23", "01-08"]


def test_every_known_country_has_holidays():
    supported = holidays.list_supported_countries()
    letters = [chr(code) for code in range(65, 91)]
    known = {one + two for one in letters for two in letters if is_known_country(one + two)}
    assert {"US", "CN", "TW", "HK", "GB"} <= known <= supported.keys()


def test_qingming_agrees_with_the_holidays_library():
    for year in range(2008, 2060):
        named = holidays.country_holidays("CN", years=year, language="zh_CN").get_named("清明节", lookup="exact")
        assert named == [solar_term("清明", year)]


def test_a_term_minutes_from_midnight_falls_on_its_day():
    assert solar_term("雨水", 2026) == date(2026, 2, 18)


@pytest.mark.parametrize(
    ("day", "country", "words"),
    [
        (date(2027, 1, 30), "CN", "腊月廿三 小年"),
        (date(2027, 2, 5), "TW", "臘月廿九 除夕"),
        (date(2026, 12, 22), "HK", "冬月十四 冬至"),
        (date(2025, 8, 13), "CN", "闰六月二十"),
        (date(2027, 2, 5), "US", ""),
    ],
)
def test_the_lunar_day_in_words(day, country, words):
    assert describe_lunar_day(day, country) == words


@pytest.mark.parametrize(
    ("country", "day", "works"),
    [
        ("GB", "2027-03-29", False),  # Easter Monday
        ("UK", "2027-08-30", False),  # the summer bank holiday
        ("GB", "2027-08-31", True),
        ("HK", "2027-03-26", False),  # Good Friday
        ("HK", "2027-10-01", False),
        ("HK", "2027-03-06", False),  # a Saturday
        ("HK", "2027-03-08", True),
    ],
)
def test_working_days_are_those_of_an_office(country, day, works):
    assert is_working_day(date.fromisoformat(day), country) == works
