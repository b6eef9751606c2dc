"""The search screen."""

import threading

import pytest

from muse.core.search.service import Search

from ..sample import cursor_line, top_screen_name, wait_for_results


async def test_it_finds_as_you_type_and_marks_the_match(dashboard, full):
    async with dashboard(full) as ui:
        await ui.press("ctrl+f", *"bicy")
        await wait_for_results(ui)
        assert "3 found" in ui.text
        await ui.press("ctrl+u", "查")
        await wait_for_results(ui)
        assert "林小满" in cursor_line(ui)
        strips = ui.app.screen._compositor.render_strips()
        assert [part.text for strip in strips for part in strip if part.style and part.style.underline] == ["查"]


async def test_enter_typed_at_once_goes_to_the_result_of_all_the_words(dashboard, full):
    async with dashboard(full) as ui:
        await ui.press("ctrl+f", *"passport", "enter")
        await ui.until(lambda: top_screen_name(ui) == "Dashboard")
        assert ui.app.dashboard.active.current.id == "reminder-1"


@pytest.mark.parametrize(
    ("words", "screen", "record"), [("桂花", "MindScreen", "memory-1"), ("answer Kai", "MindScreen", "loop-1")]
)
async def test_a_minds_record_is_found_in_the_mind(dashboard, full, words, screen, record):
    async with dashboard(full) as ui:
        await ui.press("ctrl+f", *words, "enter")
        await ui.until(lambda: top_screen_name(ui) == screen)
        await ui.settle()
        assert ui.app.screen.rows.current.id == record


async def test_arrows_choose_and_tab_opens_the_detail(dashboard, full):
    async with dashboard(full, (80, 24)) as ui:
        await ui.press("ctrl+f", *"bicycle", "down", "down", "up")
        assert "2 of 3" in ui.text
        await ui.press("tab")
        assert "found" not in ui.text
        await ui.press("escape", "s")
        await wait_for_results(ui)
        assert "bicycles" in ui.lines[0]


async def test_results_follow_the_store(dashboard, full):
    async with dashboard(full) as ui:
        await ui.press("ctrl+f", *"passport")
        await ui.until("1 found")
        full.forget("reminder-1")
        await ui.until("Nothing holds “passport”")
        await ui.press("enter")
        assert top_screen_name(ui) == "SearchScreen"


async def test_keys_work_while_the_index_is_built(dashboard, full, monkeypatch):
    started, go_on = threading.Event(), threading.Event()
    monkeypatch.setattr(Search, "warm", lambda *_: started.set() or go_on.wait(30))
    async with dashboard(full) as ui:
        try:
            await ui.press("ctrl+f", *"walnut")
            await ui.until("Reading the store")
            assert started.is_set()
            assert "walnut" in ui.lines[0]
        finally:
            go_on.set()
        await ui.until("1 found")


async def test_a_large_store_shows_results_while_its_index_is_built_and_then_the_rest(muse, dashboard, monkeypatch):
    monkeypatch.setattr("muse.tui.screens.search.SHORT_BACKLOG", 2)
    monkeypatch.setattr("muse.core.search.early._MOST_RECORDS", 2)
    for text in ("She ran far", "Running late", "Likes tea"):
        muse.notes.add("Ana", text)
    is_built = threading.Event()
    monkeypatch.setattr(muse.search.builder, "advance", lambda _: not is_built.wait(0.01))
    try:
        async with dashboard(muse) as ui:
            await ui.press("ctrl+f", *"run")
            await ui.until(lambda: "1 so far  building the index…" in ui.text and "Running late" in ui.text)
            is_built.set()
            await ui.until(lambda: "2 found" in ui.text and "She ran far" in ui.text)
    finally:
        is_built.set()
