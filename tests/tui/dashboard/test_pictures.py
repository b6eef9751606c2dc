"""Snapshots of the dashboard and its forms."""

import pytest

SIZES = pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])


@SIZES
def test_empty(muse, picture, size):
    assert picture(muse, size=size)


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (120, 40), (200, 50)], ids="{0[0]}x{0[1]}".format)
def test_full(full, picture, size):
    assert picture(full, "4", "j", size=size)


@SIZES
def test_open_record(full, picture, size):
    assert picture(full, "j", "j", "enter", size=size)


@SIZES
def test_form(full, picture, size):
    assert picture(full, "j", "j", "e", size=size)


def test_light_theme_with_a_selection(full, picture):
    full.configure("theme", "muse-light")
    assert picture(full, "space", "space")


def test_zoom_with_a_filter(full, picture):
    assert picture(full, "z", "f", "b", "i", size=(80, 24))
