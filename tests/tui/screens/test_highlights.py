"""Ticking the lines of a chat."""

import pytest

CHAT = "".join(
    f"2026-11-01, 09:0{n} - {said}\n"
    for n, said in enumerate(
        [
            "Mia: [/tmp] the marmalade won",
            "Mia: we're moving to Lisbon in March",
            "Sam: I'll send you my cousin's number on November 20",
            "Mia: my sister had a baby last month",
        ]
    )
)


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "chat.txt").write_text(CHAT)
    return path


async def test_after_an_import_lines_are_ticked_edited_and_kept_in_one_change(muse, dashboard, path):
    async with dashboard(muse) as ui:
        await ui.type(f"/muse import {path} --me Sam\n")
        await ui.until("keep 3")
        assert "[/tmp] the marmalade won" in ui.text
        await ui.press("e", *", for good", "enter", "n", "n", "space", "g", "f", "a")
        assert ui.app.screen is ui.app.dashboard
    assert [(note.kind, note.text) for note in muse.notes.list("Mia")] == [
        ("plan", "we're moving to Lisbon in March, for good"),
        ("fact", "[/tmp] the marmalade won"),
    ]
    assert (len(muse.reminders.list()), muse.review.list()) == (1, [])
    muse.undo()
    assert (muse.notes.list(), muse.reminders.list(), muse.people.get("Mia").messages) == ([], [], 4)


async def test_changed_ticks_are_dropped_only_on_a_yes_and_kept_lines_are_not_ticked_again(muse, dashboard, path):
    muse.notes.add("Mia", "we're moving to Lisbon in March")
    async with dashboard(muse) as ui:
        await ui.type(f"/wechat highlights {path} --me Sam\n")
        await ui.until("keep 2")
        await ui.press("]")
        assert "Lisbon" not in ui.text
        await ui.press("space", "escape")
        assert "keep none of these lines?" in ui.text
        await ui.press("y")
        assert ui.app.screen is ui.app.dashboard
    assert (len(muse.notes), muse.reminders.list()) == (1, [])
