"""Snapshots of the palette, its panels and every full screen. The panes behind have their own, so they are hidden."""

import pytest

from ..sample import fill, log_successful_wake, wait_for_results

KEYS = {"\n": "enter", "\t": "tab", "\x06": "ctrl+f", "\x10": "ctrl+p"}
SIZES = pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
BOTH = {
    "muse_panel": "/muse\n",
    "wechat_panel": "/wechat\n",
    "mind_panel": "/mind\n",
    "listing": "/muse goals --all\n",
    "report": "/wechat report\n",
    "search": "\x06bicycle",
    "review": "r",
    "memories": "m",
}
FULL = {
    "completion": "/muse done ",
    "plain_words": "\x10明天下午三点提醒我交房租",
    "error": "/muse done goal-9\n",
    "brief": "/wechat brief Ana\n",
    "reader": "/muse read feed-2\n",
    "help": "r?",
    "loops": "m2",
    "identity": "m3",
    "tasks": "m4j",
    "letters": "m5",
    "skills": "m6",
    "consent": "m7j",
    "wakes": "m8",
}


def visiting(typed):
    async def visit(ui):
        for widget in ui.app.dashboard.children:
            widget.display = False
        await ui.press(*(KEYS.get(key, key) for key in typed))
        await wait_for_results(ui)

    return visit


@SIZES
@pytest.mark.parametrize("name", BOTH)
def test_empty(picture, muse, name, size):
    assert picture(muse, size=size, before=visiting(BOTH[name]))


@SIZES
@pytest.mark.parametrize("name", BOTH | FULL)
def test_full(picture, full, name, size):
    assert picture(log_successful_wake(full), size=size, before=visiting((BOTH | FULL)[name]))


@pytest.mark.parametrize("name", ["report", "memories"])
def test_light_and_smallest(picture, muse, name):
    muse.configure("theme", "muse-light")
    assert picture(fill(muse), size=(60, 20), before=visiting(BOTH[name]))
