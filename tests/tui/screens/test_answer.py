"""The screen that shows any answer, the report, and help."""

from muse.core.commands import run_line

from ..sample import ExternalRecorder, cursor_line, top_screen_name


async def test_a_row_runs_when_chosen_and_escape_goes_back_a_step(dashboard, full):
    async with dashboard(full) as ui:
        await ui.type("/muse goals\nj\n")
        assert "goal-2 · active" in ui.text
        await ui.press("escape")
        assert "▌ goal-2" in ui.text
        await ui.press("escape")
        assert top_screen_name(ui) == "Dashboard"


async def test_a_listing_follows_the_store_and_keeps_its_row(dashboard, full):
    async with dashboard(full) as ui:
        await ui.type("/muse goals\nj/muse goal Urgent --priority high --deadline today\n")
        assert top_screen_name(ui) == "AnswerScreen"
        assert any("goal-4" in line and "Urgent" in line for line in ui.lines)
        await ui.press("enter")
        assert "goal-2 · active" in ui.text


async def test_a_long_listing_scrolls_by_key_and_page(dashboard, muse):
    with muse.store.unrecorded():
        for number in range(300):
            muse.goals.add(f"Number {number}")
    order = [f"/muse show {goal.id}" for goal in muse.goals.list()]
    async with dashboard(muse, (80, 24)) as ui:
        await ui.type("/muse goals\n")
        view = ui.app.screen.query_one("PageView")
        await ui.press(*"j" * 25, "k")
        assert view.row.run == order[24]
        await ui.press("G")
        assert view.row.run == order[-1]
        await ui.press("pageup", "pageup")
        assert view.top <= view.cursor < view.top + view.size.height < 290
        await ui.press("g")
        assert (view.top, view.row.run) == (0, order[0])


async def test_a_record_can_be_copied_edited_gone_to_and_forgotten(dashboard, full):
    seen = ExternalRecorder()
    async with dashboard(full, external=seen.external) as ui:
        await ui.type("/muse show goal-2\nye!\n")
        assert seen.copied[0].startswith("读完《夜航船》\ngoal-2")
        assert "读完《夜航船》!" in ui.app.screen.query_one(".sheet").border_title
        await ui.press("o")
        assert (top_screen_name(ui), ui.app.dashboard.active.current.id) == ("Dashboard", "goal-2")
        await ui.type("/muse show goal-2\nx")
        assert top_screen_name(ui) == "Dashboard"
    assert [goal.id for goal in full.goals.list()] == ["goal-1"]


async def test_keys_of_hidden_panes_do_nothing(dashboard, full):
    before = full.store.stamps()
    async with dashboard(full) as ui:
        await ui.type("/muse goals\ndcx")
    assert full.store.stamps() == before


async def test_the_report_charts_kinds_by_fill_and_changes_its_window(dashboard, full):
    async with dashboard(full) as ui:
        await ui.type("/wechat report\n")
        assert "█ said 1  ▓ plan 1  ▒ met 1  ░ fact 1" in ui.text.replace("\xa0", " ")
        assert "█\xa0done\xa01" in ui.text
        await ui.press("]")
        assert "The last 90 days" in ui.text
        assert "▓\xa0plan\xa02" in ui.text
        await ui.press("[", "[")
        assert "The last 7 days" in ui.text
        await ui.press("enter")
        assert "allergic to walnuts" in ui.text


async def test_help_lists_the_live_keys_then_the_commands(dashboard, full):
    run_line(full, "/muse config keys.review.accept v")
    async with dashboard(full) as ui:
        await ui.press("r", "?")
        assert any(line.split()[1:3] == ["v", "accept"] for line in ui.lines)
        await ui.press("i")
        assert "review.accept" in ui.text
        await ui.press("tab")
        assert "muse capture [WORDS]" in cursor_line(ui)
        await ui.press("enter")
        assert ui.app.screen.typed == "/muse capture "
        await ui.press("escape", "?")
        assert top_screen_name(ui) == "ReviewScreen"


async def test_full_screens_lead_to_each_other_without_piling_up(dashboard, full):
    async with dashboard(full) as ui:
        await ui.press("r", "m", "r", "m", "m", "r")
        assert [type(screen).__name__ for screen in ui.app.screen_stack] == ["Dashboard", "ReviewScreen"]


async def test_rows_from_another_mind_never_reach_this_ones_records(dashboard, full):
    full.configure("mind.tenants", "scout")
    run_line(full, "/mind loop The scout's own --mind scout")
    async with dashboard(full) as ui:
        await ui.type("/mind loops --mind scout\n\nx")
        assert "The scout's own" in ui.text
        assert "Kai" not in ui.text
    assert len(full.mind().loops.list()) == 1
