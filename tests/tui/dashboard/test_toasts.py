"""Toasts show every character, and keep out of the way."""

import pytest


@pytest.mark.parametrize("lead", ["", "a"])
async def test_no_chinese_character_is_lost_over_the_seam_of_two_panes(full, dashboard, lead):
    words = "上次你说下周五去复查，准备得怎么样了？有空一起吃饭" + lead
    async with dashboard(full, (80, 24)) as ui:
        ui.app.notify(words)
        await ui.until(f"│ {words} │")


async def test_an_answer_gives_way_to_a_form_and_a_reminder_stays(full, dashboard):
    full.reminders.add("Water the fern", due=full.clock.utc())
    async with dashboard(full, (80, 24)) as ui:
        await ui.press("d")
        assert len(ui.toasts) == 2
        await ui.press("a")
        await ui.until("│ Water the fern │")
        assert ui.toasts == ["Reminder: Water the fern"]
        await ui.click("─ Reminder ─")
        assert not ui.toasts


async def test_a_reminders_toast_goes_when_it_is_resolved(full, dashboard):
    full.reminders.add("吃药", due=full.clock.utc(), every="daily")
    async with dashboard(full) as ui:
        assert ui.toasts == ["Reminder: 吃药"]
        await ui.press("3", "d")
        assert [toast.split()[0] for toast in ui.toasts] == ["Done"]
