"""Screens over the dashboard: each closes once, and they never pile up."""

import threading

import pytest

from muse.core.commands import run_line
from muse.tui import command_runner

from .sample import fill, top_screen_name


def screen_names(ui):
    return [type(screen).__name__ for screen in ui.app.screen_stack[1:]]


@pytest.fixture
def full(muse):
    return fill(muse)


async def test_reading_the_open_article_again_shows_it_once(dashboard, full):
    article = full.feed.list()[0]
    async with dashboard(full) as ui:
        await ui.type(f"/muse read {article.id}\n" * 3)
        assert screen_names(ui) == ["Reader"]
        assert article.title in ui.text
        await ui.type("/muse goals\n")
        await ui.press("escape")
        assert screen_names(ui) == ["Reader"]


async def test_a_typed_answer_replaces_the_one_before_it(dashboard, full):
    async with dashboard(full, (80, 24)) as ui:
        for number, line in enumerate(["/muse goals\n\n", "/wechat report\n?", "/muse show goal-1\n"] * 2):
            await ui.type(line)
            await ui.resize(60 + number, 20)
        assert screen_names(ui) == ["AnswerScreen"]
        assert "goal-1 · active" in ui.text


async def test_a_tall_pile_of_see_through_screens_is_drawn(dashboard, full):
    async with dashboard(full, (80, 24)) as ui:
        for _ in range(12):
            ui.app.action_palette("on top")
        await ui.settle()
        await ui.resize(70, 20)
        assert "on top" in ui.text


async def test_a_slow_answer_waits_until_the_form_has_closed(dashboard, full, monkeypatch):
    go_on, run_request = threading.Event(), command_runner.run_request

    def run_late(muse, request, **options):
        assert request.command.name != "muse search" or go_on.wait(30)
        return run_request(muse, request, **options)

    monkeypatch.setattr(command_runner, "run_request", run_late)
    async with dashboard(full) as ui:
        await ui.type("/muse search bicycle\naFix the ")
        go_on.set()
        await ui.finish()
        await ui.type("xylophone\n")
        assert screen_names(ui) == ["AnswerScreen"]
    assert "Fix the xylophone" in [goal.title for goal in full.goals.list()]


@pytest.mark.parametrize("times", [2, 3])
async def test_a_double_click_in_one_read_is_one_choice(dashboard, full, times):
    async with dashboard(full) as ui:
        await ui.press("T")
        await ui.click("muse-light", times)
        assert (top_screen_name(ui), ui.app.theme) == ("Dashboard", "muse-light")
        assert ui.app.dashboard.active is ui.app.dashboard.panes[0]


async def test_a_double_click_on_a_dialogs_key_does_not_reach_the_screen_under_it(dashboard, full):
    async with dashboard(full) as ui:
        await ui.type("/muse goals\n/")
        await ui.click("esc close", 2)
        assert screen_names(ui) == ["AnswerScreen"]


async def test_a_screen_that_is_told_twice_to_close_leaves_the_one_under_it(dashboard, full):
    async with dashboard(full) as ui:
        await ui.type("r/")
        palette = ui.app.screen
        palette.dismiss()
        palette.dismiss()
        await ui.settle()
        assert screen_names(ui) == ["ReviewScreen"]


@pytest.mark.parametrize("size", [(80, 3), (80, 1), (1, 1), (4, 30)])
async def test_a_page_with_no_room_takes_its_keys_and_comes_back(dashboard, full, size):
    article = run_line(full, "/muse article Long --content " + "word " * 400).value
    async with dashboard(full, (80, 24)) as ui:
        await ui.type(f"/muse read {article.id}\n")
        await ui.resize(*size)
        await ui.press("G", "j", "pagedown", "k", "enter", "g")
        await ui.resize(80, 24)
        assert "word word" in ui.text


async def test_a_long_fields_hint_is_drawn_at_any_width(dashboard, full):
    async with dashboard(full, (80, 24)) as ui:
        await ui.press("i")
        for columns in (*range(24, 12, -1), 1):
            await ui.resize(columns, 12)
        await ui.resize(80, 24)
        assert "a path: chats" in ui.text
