"""Getting about: panes, the cursor, views, the filter, zoom, the detail and the mouse."""

from textual.events import MouseScrollDown

from muse.core.commands import run_line


def cursor(ui):
    return ui.app.dashboard.active.current.label


async def test_numbers_and_tab_choose_panes_and_the_detail_follows(full, dashboard):
    async with dashboard(full) as ui:
        await ui.press("4", "j")
        assert cursor(ui) == "Lin"
        assert "Worth saying" in ui.text and "╭─ Lin ─" in ui.text
        await ui.press("tab")
        assert cursor(ui) == "How is the move going?"
        await ui.press("tab", "G")
        assert cursor(ui) == "Rent a longtail"
        await ui.press("g", "down", "down", "k")
        assert cursor(ui) == "给妈妈订体检"
        await ui.press("shift+tab")
        assert "y copy" in ui.lines[-1]


async def test_brackets_turn_the_views_even_from_a_chinese_input_method(full, dashboard):
    async with dashboard(full) as ui:
        assert "Run 10 km" not in ui.text
        await ui.press("】")
        assert "Run 10 km" in ui.text and "thesis  " not in ui.text and "done 1" in ui.text
        await ui.press("]")
        assert "Run 10 km" in ui.text and "Choose a bicycle" in ui.text
        await ui.press("【", "[")
        assert "3 active" in ui.text


async def test_people_opens_on_the_quiet_ones_or_else_on_everyone(full, dashboard):
    async with dashboard(full) as ui:
        assert [person.name for person in ui.app.dashboard.panes[3].items] == ["Kai", "Lin", "林小满"]
        await ui.press("4", "t", "t", "t")
        assert len(ui.app.dashboard.active.items) == 4
        assert "all 4" in ui.text


async def test_the_filter_narrows_as_it_is_typed_and_escape_clears_it(full, dashboard):
    async with dashboard(full) as ui:
        await ui.type("f同学")
        assert [goal.label for goal in ui.app.dashboard.active.items] == ["Hand in the thesis"]
        await ui.type("\nd")
        assert full.goals.get("goal-1").status == "done"
        await ui.press("escape")
        assert "Choose a bicycle" in ui.text
        await ui.type("fgoal")
        assert "Nothing fits “goal”" in ui.text
        await ui.press("escape")
        assert "Choose a bicycle" in ui.text and "? help" in ui.lines[-1]


async def test_the_filter_finds_people_by_pinyin_and_beyond_the_quiet_ones(full, dashboard):
    async with dashboard(full) as ui:
        await ui.type("4fxiaoman\n")
        assert cursor(ui) == "林小满"
        await ui.press("escape", *"foolong", "enter")
        assert cursor(ui) == "Mei"


async def test_a_filter_over_thousands_builds_only_the_visible_rows(muse, dashboard):
    with muse.store.change("add"):
        for number in range(5000):
            muse.people.roster.add_person(f"Person {number}")
    async with dashboard(muse) as ui:
        await ui.press("4", "G")
        assert "Person 4999" in ui.text
        assert len(ui.app.dashboard.active._drawn) < 100
        await ui.type("f4321")
        assert [person.name for person in ui.app.dashboard.active.items] == ["Person 4321"]


async def test_zoom_gives_one_pane_the_room(full, dashboard):
    async with dashboard(full) as ui:
        await ui.press("z")
        assert "Reminders" not in ui.text and "60%" in ui.text
        await ui.press("3")
        assert "Renew the passport" in ui.text and "Goals" not in ui.text
        await ui.press("escape")
        assert "Goals" in ui.text


async def test_at_80_columns_enter_opens_the_detail_and_cursor_keys_scroll_it(full, dashboard):
    full.reminders.update("reminder-1", note="\n".join(f"step {number}" for number in range(60)))
    async with dashboard(full, (80, 24)) as ui:
        await ui.press("3")
        assert "step 1" not in ui.text
        await ui.press("enter")
        assert "step 1" in ui.text and "more" in ui.text
        await ui.press("G")
        assert "step 59" in ui.text and cursor(ui) == "Renew the passport"
        await ui.press("s")
        assert "step 59" in ui.text and full.reminders.get("reminder-1").due.day == 12
        await ui.press("d")
        assert "Drafts" in ui.text, "the record left the pane, so its detail closed"
        await ui.press("enter", "escape")
        assert "Drafts" in ui.text


async def test_the_mouse_picks_rows_views_keys_and_parts_of_today(full, dashboard):
    async with dashboard(full, (140, 40)) as ui:
        await ui.click("· Renew the")
        await ui.settle()
        assert cursor(ui) == "Renew the passport"
        await ui.click("d done")
        await ui.until(lambda: full.reminders.get("reminder-1").status == "resolved")
        await ui.click("done  all")
        await ui.until(lambda: ui.app.dashboard.active.view == "done")
        await ui.click("a word with")
        await ui.until(lambda: cursor(ui) == "Kai")
        await ui.click("Choose a", times=2)
        await ui.until(lambda: "Drafts" not in ui.text and "one is paid for" in ui.text)


async def test_the_wheel_moves_the_cursor(full, dashboard):
    async with dashboard(full) as ui:
        ui.app.post_message(MouseScrollDown(None, 5, 3, 0, 0, 0, False, False, False))
        await ui.until(lambda: cursor(ui) == "Choose a bicycle")


async def test_an_action_lands_on_the_same_record_after_a_re_sort(muse, other, dashboard):
    run_line(muse, "/muse remind A --due next monday")
    run_line(muse, "/muse remind B --due next tuesday")
    async with dashboard(muse) as ui:
        await ui.press("3")
        run_line(other, "/muse edit reminder-1 --due next friday")
        await ui.until(lambda: [each.text for each in ui.app.dashboard.active.items] == ["B", "A"])
        await ui.press("d")
    assert [each.text for each in muse.reminders.list()] == ["B"]


async def test_keys_typed_at_once_land_where_they_would_slowly(full, dashboard):
    async with dashboard(full) as ui:
        await ui.press(*"/muse done goal-31", "backspace", "enter", *"aNew onee", "backspace", "enter", "+", "3", "d")
    assert [(goal.title, goal.progress) for goal in full.goals.list()] == [
        ("Hand in the thesis", 0),
        ("给妈妈订体检", 0),
        ("New one", 10),
    ]
    assert full.reminders.get("reminder-1").status == "resolved"


async def test_namesakes_can_be_told_apart_in_a_small_pane(muse, dashboard):
    for name in ("王伟 (0002)", "王伟 (0003)", *"ABCDEFGHIJ"):
        muse.people.add(name)
    async with dashboard(muse, (80, 24)) as ui:
        assert "王伟 (0002)" in ui.text and "王伟 (0003)" in ui.text


async def test_with_no_record_under_the_cursor_the_detail_shows_today(muse, dashboard):
    muse.notes.add("Kai", "night shifts", at="-61d", new=True)
    async with dashboard(muse) as ui:
        assert "─ Today ─" in ui.text and "Kai  quiet 61 days" in ui.text
