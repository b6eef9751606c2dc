"""While another program holds the home's lock, the dashboard goes on answering and loses nothing."""

from muse.core.store.lock import hold_lock
from muse.tui import write_queue

WAITING = "Waiting for another Muse"


async def test_keys_work_meanwhile_and_the_changes_follow_in_order(full, dashboard):
    async with dashboard(full) as ui:
        with hold_lock(full.home / "lock"):
            await ui.press("d", "d", "j", "c", "4")
            await ui.until(WAITING)
            assert ui.app.dashboard.active.heading == "People" and not full.history()
        await ui.until(lambda: WAITING not in ui.text)
        assert [change.summary.split()[:2] for change in full.history()] == [["cancel", "goal-2"], ["done", "goal-1"]]


async def test_a_form_keeps_its_text_when_the_wait_is_given_up(full, dashboard, monkeypatch):
    monkeypatch.setattr(write_queue, "LOCK_TIMEOUT", 0.3)
    async with dashboard(full) as ui:
        with hold_lock(full.home / "lock"):
            await ui.type("a学游泳\n")
            await ui.until("Nothing was changed")
        await ui.type("吧\n")
        assert "学游泳吧" in [goal.title for goal in full.goals.list()]


async def test_a_reminder_is_said_once_the_lock_is_free(muse, dashboard):
    muse.reminders.add("Water the fern", due=muse.clock.utc())
    held = hold_lock(muse.home / "lock")
    held.__enter__()
    async with dashboard(muse) as ui:
        assert "Water the fern" in ui.text and not ui.toasts
        held.__exit__(None, None, None)
        await ui.until(lambda: ui.toasts == ["Reminder: Water the fern"])


async def test_a_palette_line_waits_and_runs_once(muse, dashboard):
    muse.goals.add("First")
    async with dashboard(muse) as ui:
        with hold_lock(muse.home / "lock"):
            await ui.type("/muse goal Swim\n\n")
            await ui.until(WAITING)
        await ui.until(lambda: ui.app.screen is ui.app.dashboard)
        assert sorted(goal.title for goal in muse.goals.list()) == ["First", "Swim"]


async def test_the_reading_position_follows(muse, dashboard):
    article = muse.feed.add("Long", "A line.\n\n" * 200)
    async with dashboard(muse) as ui:
        await ui.press("2", "enter")
        with hold_lock(muse.home / "lock"):
            await ui.press("pagedown", "escape")
            assert ui.app.screen is ui.app.dashboard
        await ui.until(lambda: muse.feed.get(article.id).position > 0)
