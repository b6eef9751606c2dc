"""The floor plan at every size."""

from itertools import combinations, product

import pytest
from rich.cells import cell_len
from textual.geometry import Size

from muse.tui.dashboard.layout import COLUMNS, DETAIL, LayoutMode, LayoutState, compute_layout

NAMES = [name for column in COLUMNS for name in column]


@pytest.mark.parametrize("look", LayoutMode)
def test_the_panes_tile_the_screen_and_the_active_one_has_room(look):
    for width, height, welcome in product(range(60, 201, 4), range(18, 49, 3), (False, True)):
        lines = dict(zip(NAMES, (0, 1000, 3, width % 7, 40), strict=True))
        plan = compute_layout(
            Size(width, height), LayoutState(lines, active := NAMES[(width + height) % 5], look, welcome)
        )
        assert sum(region.area for region in plan.values()) == width * height
        assert not any(one.overlaps(another) for one, another in combinations(plan.values(), 2))
        assert plan[active].height >= 3 and plan[active].width >= 32
        assert look is not LayoutMode.ALL or (set(NAMES) <= plan.keys() and (DETAIL in plan or not welcome))


def test_room_that_a_short_pane_does_not_need_goes_to_a_long_one():
    plan = compute_layout(Size(120, 38), LayoutState(dict.fromkeys(NAMES, 1) | {"feed": 500}, "goals"))
    assert [plan[name].height for name in COLUMNS[0]] == [4, 30, 4]


def test_at_120_columns_the_detail_takes_what_people_and_a_few_drafts_leave():
    few = compute_layout(Size(120, 38), LayoutState(dict.fromkeys(NAMES, 0), "goals"))
    many = compute_layout(Size(120, 38), LayoutState(dict.fromkeys(NAMES, 500), "goals"))
    assert {region.width for region in many.values()} == {60}
    assert (few[DETAIL].height, many[DETAIL].height) == (30, 14)


async def test_a_narrow_pane_cuts_a_note_and_not_the_name(muse, dashboard):
    for number in range(30):
        muse.notes.add(f"Maximiliana Featherstone {number}", "a long note about the move", at="-30d")
    async with dashboard(muse, (80, 24)) as ui:
        assert "Maximiliana Featherstone 1 " in ui.text


async def test_every_line_fills_the_terminal_as_it_is_resized(full, dashboard):
    async with dashboard(full) as ui:
        await ui.press("4")
        for size in [(60, 20), (71, 30), (80, 24), (100, 40), (112, 20), (200, 50), (30, 8), (3, 2), (120, 40)]:
            await ui.pilot.resize_terminal(*size)
            await ui.settle()
            assert [cell_len(line) for line in ui.lines] == [size[0]] * size[1]
            if size[0] >= 60:
                assert all(word in ui.text for word in ("Goals", "Feed", "Reminders", "Drafts", "Kai", "? help"))


async def test_chinese_and_latin_names_line_up(muse, dashboard):
    for name in ("王小明", "Bob", "🌙 Yue"):
        muse.notes.add(name, "hello", at="-30d")
    async with dashboard(muse, (200, 50)) as ui:
        await ui.press("4", "z")
        rows = [line for line in ui.lines if " 30d" in line]
    assert len(rows) == 3 and len({cell_len(row[: row.index(" 30d")]) for row in rows}) == 1


async def test_a_next_step_with_no_room_to_be_read_is_left_out(muse, dashboard):
    muse.todos.add("Find the form", goal=muse.goals.add("Renew both of our passports").id)
    muse.todos.add("Book a van", goal=muse.goals.add("Move").id)
    muse.notes.add("Lin", "hums")
    async with dashboard(muse, (80, 24)) as ui:
        assert "→" not in next(line for line in ui.lines if "○ Renew" in line) and "→ Book a van" in ui.text
