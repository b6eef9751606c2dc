"""Phrases as they are typed in a hurry, which read with no doubt."""

import pytest

from muse.core.when import read_sentence

from .helpers import NOW


@pytest.mark.parametrize(
    ("words", "due", "title"),
    [
        ("the friday after next pay the nanny", "11-20 09:00", "pay the nanny"),
        ("black friday look at the price", "11-27 09:00", "look at the price"),
        ("sunday brunch 11", "11-15 11:00", "brunch"),
        ("friday week dentist 10.15", "11-20 10:15", "dentist"),
        ("scrubs in dryer 45 min", "11-10 10:45", "scrubs in dryer"),
        ("1:1 thursdays 3pm", "11-12 15:00", "1:1"),
        ("water the fern every 2 wks", "11-24 09:00", "water the fern"),
        ("2.22娃儿报名", "02-22 09:00", "娃儿报名"),
        ("情人节头一天摆巧克力", "02-13 09:00", "摆巧克力"),
        ("等一下三點打給客戶", "11-10 15:00", "等一下打給客戶"),
        ("跨年夜十一點出門", "12-31 23:00", "出門"),
        ("明天去山上看日落", "11-11 09:00", "去山上看日落"),
    ],
)
def test_a_hurried_phrase_is_read_whole(words, due, title):
    reading = read_sentence(words, NOW)
    assert (f"{reading.due:%m-%d %H:%M}", reading.text, reading.doubt) == (due, title, None)


@pytest.mark.parametrize("words", ["2.25公斤面粉", "查快递单号", "dinner for 4", "pay the milkman 4.50"])
def test_a_number_that_is_no_time_is_left_alone(words):
    assert read_sentence(words, NOW)[:2] == (words, None)
