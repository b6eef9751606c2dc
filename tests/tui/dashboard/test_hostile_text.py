"""Users' text shows as typed in every widget of the dashboard, and the terminal obeys none of it."""

import pytest
from rich.cells import cell_len

from muse.core.text.strings import strip_controls

TEXTS = ["看 [/tmp] [Smile] 10:100: a [/", "[@click=app.quit]x[/] \x1b[2Jb\x07\x9b$x\u202e"]


def fill(muse, text, name):
    muse.goals.add(text, criteria=text, description=text, tags=[name])
    muse.interests.add(text, why=text)
    muse.ideas.add(text, why=text)
    muse.feed.add(text, "body", why=text)
    muse.reminders.add(text, due=muse.clock.utc())
    muse.notes.add(name, text, at="-30d", new=True)
    muse.drafts.add(name, text)


def is_sound(ui):
    return strip_controls(ui.text) == ui.text and {cell_len(line) for line in ui.lines} == {ui.app.size.width}


@pytest.mark.parametrize("text", TEXTS)
async def test_it_shows_as_typed_in_rows_titles_forms_and_toasts(muse, dashboard, text):
    shown = strip_controls(text)
    fill(muse, text, shown)
    async with dashboard(muse, (200, 50)) as ui:
        await ui.until(lambda: any(shown in toast.render_line(0).text for toast in ui.app.screen.query("Toast")))
        for number, pane in enumerate(ui.app.dashboard.panes, 1):
            await ui.press(str(number))
            for widget in (pane, ui.app.dashboard.query_one("Detail")):
                assert any(shown in strip.text for strip in widget.render_lines(widget.outer_size.region))
            await ui.press("e")
            assert ui.app.screen.focused.value == shown and shown in ui.text and is_sound(ui)
            await ui.press("escape")
        await ui.press("f")
        await ui.paste(text)
        assert f"“{shown}”" in ui.text and is_sound(ui)
        await ui.press("escape", "x")
        assert shown in ui.toasts[-1] and is_sound(ui)


@pytest.mark.parametrize("size", [(60, 20), (120, 40)])
async def test_very_long_text_is_cut_to_a_preview(muse, dashboard, size):
    fill(muse, "长" * 900 + "\n\t" + "x" * 1000, "名" * 1000)
    with muse.store.change("note"):
        for _ in range(50):
            muse.notes.add("名" * 1000, "line\r\n" * 100, at="-30d")
    async with dashboard(muse, size) as ui:
        await ui.press("escape")
        for pane in "1345":
            for keys in ([pane], ["enter", "G"], ["escape", "e"], ["escape"]):
                await ui.press(*keys)
                assert is_sound(ui)
        assert "Goals" in ui.text and "…" in ui.text
