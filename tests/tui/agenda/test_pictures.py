"""Snapshots of planning a move, seeing the week, coming back after a month, and the weekly review."""

import pytest

SIZES = [(80, 24), (120, 40), (200, 50)]


def sizes(count):
    return pytest.mark.parametrize("size", SIZES[:count], ids="{0[0]}x{0[1]}".format)


STEPS = """Give notice by 11 Nov
Book the movers by 12 Nov
Get boxes by 13 Nov
打包书和厨房用品 by 14 Nov
Redirect the post by 16 Nov
Read the meters
Clean the flat
Hand over the keys
"""


@pytest.mark.parametrize("seen", ["steps", "week"])
def test_a_house_move_planned_from_the_footer(muse, picture, seen):
    async def plan(ui):
        for hint, keys in (("a add", "aMove house by 20 Dec\n"), ("enter steps", "\n"), ("a add", "a" + STEPS)):
            assert hint in ui.lines[-1]
            await ui.type(keys)
        await ui.press("escape")
        assert muse.goals.get("Move house").steps_total == 8
        if seen == "week":
            await ui.press("escape")
            assert "W agenda" in ui.lines[-1]
            await ui.press("W")

    assert picture(muse, size=(80, 24), before=plan)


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
