"""Markup, emoji codes, control sequences and very long lines, through the palette and every full screen."""

import pytest

from muse.core.commands import run
from muse.core.mind.wakes import wake_scheduler

from ..sample import propose_note, wait_for_results

MARKUP = "[/tmp] [Smile] :100: [@click=app.quit]x[/]"
CONTROLS = "\x1b[2J\x1b]0;title\x07\x9b\u202e"
TEXT = f"{MARKUP} {CONTROLS} a [/ 看\t" + "长" * 300 + " " + "w" * 900


@pytest.fixture
def hostile(muse):
    with muse.store.unrecorded():
        muse.goals.add(TEXT, description=TEXT * 50)
        muse.goals.done(muse.goals.add(TEXT).id)
        muse.feed.add(TEXT, f"{TEXT}\n\n# {TEXT}\n\n{'> ' * 40}{TEXT}\n\n|{MARKUP}|\n|-|\n|{TEXT}|", why=TEXT)
        run(muse, "wechat note", name=MARKUP, text=TEXT)
        run(muse, "wechat draft", name=MARKUP, text=TEXT)
        run(muse, "mind remember", content=TEXT * 50, about=MARKUP, tags=["[/b]"])
        run(muse, "mind loop", content=TEXT)
        run(muse, "mind task", title=TEXT)
        run(muse, "mind letter", content=TEXT)
        wake_scheduler.start_wake(muse.mind())
        wake_scheduler.log_run(muse.mind(), "succeeded", summary=TEXT)
        muse.mind().identity.seed(MARKUP, TEXT)
        propose_note(muse, MARKUP, TEXT)
        muse.review.propose("[/kind]", TEXT, "add_goal", {"title": TEXT}, key="1", why=TEXT)
    return muse


VISITS = (
    "/muse\n",
    "/muse done ",
    "/muse done goal-1",
    "/wechat\n",
    "/mind\n",
    "/muse goals\n",
    "/muse show goal-1\n",
    "/wechat brief Smile\n",
    "/wechat report\nG",
    "/muse read feed-1\n",
    "r",
    "re",
    "rj\n",
    "m",
    "m\n",
    "me",
    "mX",
    "m2",
    *("m3", "m4", "m5", "m6", "m8"),
    f"mf{MARKUP}",
    f"mfno {MARKUP}",
    "\x06Smile",
    f"\x06no {MARKUP}",
    f"\x10{MARKUP}",
    f"/muse done no {MARKUP}",
    f"/muse show no{MARKUP}\n",
)


@pytest.mark.parametrize("size", [(60, 20), (200, 50)])
async def test_it_shows_as_typed_and_nothing_reaches_the_terminal(dashboard, hostile, size):
    keys = {"\n": "enter", "\x06": "ctrl+f", "\x10": "ctrl+p"}
    async with dashboard(hostile, size) as ui:
        for widget in ui.app.dashboard.children:
            widget.display = False
        for visit in VISITS:
            await ui.press(*(keys.get(key, key) for key in visit))
            await wait_for_results(ui)
            assert "[/tmp] [Smile] :100:" in ui.text, visit
            for key in ("G", "g") if visit.endswith("\n") else ("f12",):
                await ui.press(key)
                assert not set(ui.text) & set("\x1b\x07\x9b\u202e\t"), visit
                assert {strip.cell_length for strip in ui.app.screen._compositor.render_strips()} == {size[0]}, visit
            while len(ui.app.screen_stack) > 1:
                await ui.app.pop_screen()
