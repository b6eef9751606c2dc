"""Text that was not saved is offered again after Muse ends unasked."""

from contextlib import suppress

import pytest

from muse.core import Companion
from muse.core.commands import run_line
from muse.tui.forms import catalog
from muse.tui.modal import Modal

from .driver import make_key
from .sample import top_screen_name

CHAT = "Mei\n2026年11月01日 10:00\n周末见\n\nMe\n2026年11月01日 10:01\n好的"


def files_holding(home, words):
    return [path.name for path in home.rglob("*") if path.is_file() and words.encode() in path.read_bytes()]


@pytest.fixture
def interrupted(dashboard, muse):
    """Type, and end as a signal would."""

    async def run(keys, paste=""):
        async with dashboard(muse, (80, 24)) as ui:
            await ui.type(keys)
            if paste:
                await ui.paste(paste)
            ui.app.stop(143)
            await ui.settle()

    return run


async def test_a_form_comes_back_with_every_field_and_is_then_saved(dashboard, muse, home, interrupted):
    run_line(muse, "/wechat person 林小满 --new")
    await interrupted("4n", "搬去成都\n[Smile] 三月")
    async with dashboard(muse) as ui:
        assert "Note about 林小满" in ui.text and "[Smile] 三月" in ui.text
        assert ui.toasts == ["You had not saved this when Muse last ended."]
        await ui.press("enter")
        assert not list(home.glob("cache/unsaved*"))
    assert [note.text for note in muse.notes.list("林小满")] == ["搬去成都\n[Smile] 三月"]


async def test_a_restored_edit_keeps_what_was_changed_elsewhere_meanwhile(dashboard, muse, interrupted):
    muse.goals.add("Run")
    await interrupted("e a marathon")
    run_line(muse, "/muse edit goal-1 --priority high")
    async with dashboard(muse) as ui:
        await ui.press("enter")
    assert [(goal.title, goal.priority) for goal in muse.goals.list()] == [("Run a marathon", "high")]


async def test_the_palette_comes_back_unrun_and_outlives_a_second_end(dashboard, muse, interrupted):
    await interrupted("/muse goal Learn the cello")
    await interrupted("")
    async with dashboard(muse) as ui:
        assert ui.app.screen.typed == "/muse goal Learn the cello"
        assert not muse.goals.list()
        await ui.press("escape", "/", "up")
        assert ui.app.screen.typed == "/muse goal Learn the cello"


async def test_new_words_replace_a_line_that_came_back_and_the_history_keeps_it(dashboard, muse, interrupted):
    await interrupted("/muse goal Learn the cello")
    async with dashboard(muse) as ui:
        await ui.type("buy rosin")
        assert ui.app.screen.typed == "buy rosin"
        await ui.press("escape", "/", "up", "up")
        assert ui.app.screen.typed == "/muse goal Learn the cello"


async def test_a_pasted_chat_comes_back(dashboard, muse, interrupted):
    await interrupted("", CHAT)
    async with dashboard(muse) as ui:
        assert "Import a chat" in ui.text and "周末见" in ui.text


async def test_a_crash_keeps_the_text(dashboard, muse):
    with suppress(ZeroDivisionError):
        async with dashboard(muse) as ui:
            await ui.type("aPaint the shed")
            ui.app.call_later(lambda: 1 / 0)
            await ui.settle()
    assert "offers it again" in ui.app.crash_report
    async with dashboard(muse) as ui:
        assert "Keep a goal" in ui.text and "Paint the shed" in ui.text


async def test_a_form_that_crashes_again_comes_back_as_plain_text(dashboard, muse, interrupted):
    await interrupted("aPaint the shed")
    with suppress(ZeroDivisionError):
        async with dashboard(muse) as ui:
            ui.app.call_later(lambda: 1 / 0)
            await ui.settle()
    async with dashboard(muse) as ui:
        assert (top_screen_name(ui), ui.app.screen.typed) == ("Palette", "Paint the shed")


async def test_keys_typed_just_before_a_signal_are_kept_too(dashboard, muse, home):
    async with dashboard(muse) as ui:
        for key in "aEvery last word":
            ui.app.post_message(make_key(key))
        ui.app.stop(143)
        await ui.settle()
    assert files_holding(home, "Every last word")


@pytest.mark.parametrize("keys", [("escape", "y"), ("ctrl+q", "y")])
async def test_text_that_was_given_up_leaves_no_copy(dashboard, muse, home, keys):
    async with dashboard(muse) as ui:
        await ui.type("aA passing thought")
        await ui.finish()
        assert files_holding(home, "passing") == ["unsaved-1.json"]
        assert (home / "cache/unsaved-1.json").stat().st_mode & 0o077 == 0
        await ui.press(*keys)
    assert not files_holding(home, "passing")


async def test_text_whose_record_or_form_has_gone_is_offered_in_the_palette(dashboard, muse, interrupted, monkeypatch):
    muse.goals.add("Run")
    await interrupted("e far")
    muse.forget("goal-1")
    async with dashboard(muse) as ui:
        assert (top_screen_name(ui), ui.app.screen.typed) == ("Palette", "Run far")
    await interrupted("aSwim")
    monkeypatch.delitem(catalog.FORMS, "new_goal")
    async with dashboard(muse) as ui:
        assert (top_screen_name(ui), ui.app.screen.typed) == ("Palette", "Swim")


async def test_any_screen_that_holds_typed_text_takes_part(dashboard, muse):
    class Jotter(Modal):
        typed = "two\nlines"

    async with dashboard(muse) as ui:
        await ui.app.push_screen(Jotter())
        ui.app.stop(143)
        await ui.settle()
    async with dashboard(muse) as ui:
        assert ui.app.screen.typed == "two\nlines"


async def test_a_line_for_another_mind_still_goes_to_that_mind(dashboard, muse, interrupted):
    muse.configure("mind.tenants", "scout")
    await interrupted("mM/mind loop Ask about the map")
    async with dashboard(muse) as ui:
        assert ui.app.screen.typed == "/mind loop Ask about the map --mind scout"


async def test_a_purge_reaches_the_copy(dashboard, muse, home, interrupted):
    run_line(muse, "/wechat person Lin --new")
    await interrupted("4nher diagnosis")
    assert files_holding(home, "diagnosis")
    muse.forget("person-1", purge=True)
    assert not files_holding(home, "diagnosis")


@pytest.mark.parametrize(("purged", "comes_back"), [("person-1", False), ("goal-1", True)])
async def test_an_open_form_is_copied_again_after_a_purge_unless_its_record_went(
    dashboard, muse, home, purged, comes_back
):
    run_line(muse, "/wechat person Lin --new")
    muse.goals.add("Run")
    async with dashboard(muse) as ui:
        await ui.type("4nher diagnosis")
        await ui.finish()
        Companion.open(home).forget(purged, purge=True)
        await ui.finish()
        assert not files_holding(home, "diagnosis")
        ui.app.stop(143)
        await ui.settle()
    assert bool(files_holding(home, "diagnosis")) == comes_back


async def test_a_secret_in_the_palette_is_not_copied(dashboard, muse, home, interrupted):
    await interrupted("/muse config mind.command agent --key hunter2")
    assert not files_holding(home, "hunter2")
    await interrupted("/wechat note Lin 发来https://example.org/a?key=hunter2 about her move")
    assert not files_holding(home, "hunter2")
    async with dashboard(muse) as ui:
        assert ui.app.screen.typed == "/wechat note Lin 发来 about her move"


async def test_a_second_dashboard_leaves_the_first_ones_text_alone(dashboard, muse, home, interrupted):
    async with dashboard(muse) as first:
        await first.type("aMine")
        await first.finish()
        await interrupted("aYours")
        assert (files_holding(home, '"Mine"'), files_holding(home, '"Yours"')) == (
            ["unsaved-1.json"],
            ["unsaved-2.json"],
        )


async def test_a_damaged_copy_or_an_unwritable_cache_stops_nothing(dashboard, muse, home):
    (home / "cache").mkdir(parents=True)
    (home / "cache/unsaved-1.json").write_text('[{"text": ')
    async with dashboard(muse) as ui:
        assert top_screen_name(ui) == "Dashboard"
    (home / "cache/unsaved-1.json").unlink()
    (home / "cache").rmdir()
    (home / "cache").touch()
    async with dashboard(muse) as ui:
        await ui.type("aStill typing")
        await ui.finish()
        await ui.press("enter")
    assert [goal.title for goal in muse.goals.list()] == ["Still typing"]
