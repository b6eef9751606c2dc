"""Snapshots of seeing the week, coming back after a month, and reviewing the week."""

import pytest

SIZES = [(80, 24), (120, 40), (200, 50)]


def sizes(count):
    return pytest.mark.parametrize("size", SIZES[:count], ids="{0[0]}x{0[1]}".format)


@sizes(3)
def test_the_week(week, picture, size):
    assert picture(week, "W", "j", "j", size=size)


@sizes(2)
def test_coming_back(away, picture, size):
    assert picture(away, size=size)


def test_cleared(away, picture):
    assert picture(away, "d", "R", "C", "S", "enter", size=(80, 24))


def test_today_after_a_month(away, picture):
    assert picture(away, "escape", ".", size=(80, 24))


@pytest.mark.parametrize("step", [0, 1])
def test_weekly_review(away, picture, step):
    assert picture(away, "d", "R", "escape", "W", "W", *"n" * step, size=(80, 24))
