"""Plain words in the palette: marks, doubt, and several lines."""

from muse.tui.palette.history import PaletteHistory
from muse.tui.palette.suggestions import suggest


def list_marks(muse, line):
    return [(line[start:end], role) for start, end, role in suggest(muse, line).stretches]


def test_each_stretch_is_marked_where_it_stands(muse):
    assert list_marks(muse, "  I need to pay Bo tomorrow #bills") == [
        ("I need to ", "filler"),
        ("tomorrow", "read"),
        ("#bills", "filler"),
    ]
    assert list_marks(muse, "/remind vet tomorrow or blursday") == [("tomorrow", "read"), ("blursday", "unread")]
    assert list_marks(muse, "/remind vet tomorrow --due friday") == []


async def test_doubt_is_said_and_marked_and_the_other_reading_can_be_chosen(dashboard, muse):
    async with dashboard(muse) as ui:
        await ui.press("ctrl+p")
        await ui.type("remind me on 3/4 to see the vet")
        assert "the day and the month are ambiguous" in ui.text
        marked = [each.text for each in ui.app.screen.query_one("PaletteInput").render_line(0) if each.style.reverse]
        assert "3/4" in marked[0]
        await ui.press("down", "enter")
    assert [(str(each.due.date()), each.text) for each in muse.reminders.list()] == [("2027-04-03", "see the vet")]
    assert "remind me on 3/4 to see the vet" in PaletteHistory(muse.store.cache).lines


async def test_pasted_lines_are_previewed_together_and_kept_as_one_change(dashboard, muse):
    async with dashboard(muse) as ui:
        await ui.press("ctrl+p")
        await ui.paste("- milk\n- call the vet tomorrow at 3\n- learn piano\n")
        assert all(label in ui.text for label in ("1. To-do", "2. Reminder", "3. Goal", "3 lines as one change"))
        await ui.press("enter")
        await ui.finish()
        assert (len(muse.todos.list()), len(muse.reminders.list()), len(muse.goals.list())) == (1, 1, 1)
        await ui.press("u")
    assert [*muse.todos.list(), *muse.reminders.list(), *muse.goals.list()] == []
