"""What each pane's keys do."""

from datetime import timedelta

import pytest

from muse.tui.external import ExternalPrograms


async def test_goal_keys(full, dashboard):
    async with dashboard(full) as ui:
        await ui.press("+", "+", "=", "-")
        assert full.goals.get("goal-1").progress == 20
        assert ui.toasts == ["▰▱▱▱▱ 20% · Hand in the thesis"], "each answer replaces the last"
        await ui.press("d", "c")
        assert [full.goals.get(n).status for n in (1, 2)] == ["done", "cancelled"]
        await ui.press("G", "d")
        assert "Only a goal can be done" in ui.toasts[-1]
        await ui.press("p")
        assert ui.app.dashboard.active.current == full.goals.get("Rent a longtail")
        await ui.press("]", *"fthesis", "enter", "d")
        assert full.goals.get("goal-1").status == "active"


async def test_forget_offers_undo_and_redo_puts_it_back(full, dashboard):
    async with dashboard(full) as ui:
        await ui.press("u")
        assert "no change of yours" in ui.toasts[-1]
        await ui.press("4", "x")
        assert full.people.find("Kai") is None and "undo" in ui.toasts[-1]
        await ui.press("u")
        assert full.people.get("Kai").notes == 1 and "Kai  " in ui.text
        await ui.press("ctrl+r")
        assert full.people.find("Kai") is None


async def test_several_selected_are_one_change(full, dashboard):
    async with dashboard(full) as ui:
        await ui.press("space", "j", "space")
        assert "2 selected" in ui.text and ui.text.count("◆") == 2
        await ui.press("d")
        assert [goal.id for goal in full.goals.list()] == ["goal-2"]
        assert [change.summary for change in full.history()] == ["done 2 goals"]
        await ui.press("u", "g", "space", "escape")
        assert len(full.goals.list()) == 3 and "selected" not in ui.text


async def test_a_selection_is_refused_whole_if_one_of_it_has_gone(full, other, dashboard):
    async with dashboard(full) as ui:
        await ui.press("space", "space")
        other.forget("goal-2")
        ui.app.dashboard.active.action_done()
        await ui.settle()
        assert full.goals.get("goal-1").status == "active" and "goal-2" in ui.toasts[-1]


async def test_feed_keys(full, dashboard, external, handed):
    async with dashboard(full, external=external) as ui:
        await ui.press("2", "o", "s", "+", "n", "-")
        assert handed == ["https://example.org/bikes"]
        assert [(each.kept, each.feedback) for each in full.feed.list()] == [(True, "more"), (False, "less")]
        await ui.press("o")
        assert "no web address" in ui.toasts[-1]
        await ui.press("enter")
        await ui.until("先写，再改。")
        await ui.press("escape")
        assert "1 unread" in ui.text
        await ui.press("A", "n")
        assert "all read" in ui.text and ui.toasts[-1] == "Nothing is unread."
        await ui.press("d", "s")
        assert [(each.id, each.kept) for each in full.feed.list()] == [("feed-2", False)]
        await ui.press("R")
        await ui.until(lambda: "subscri" in ui.toasts[-1])


async def test_reminder_keys(full, dashboard):
    first, repeat = full.reminders.list()
    async with dashboard(full) as ui:
        await ui.press("3", "s")
        assert full.reminders.get(first.id).due == first.due + timedelta(1)
        await ui.type("Stomorrow 3pm\n")
        assert "Wed 15:00" in ui.text
        await ui.press("c", "d")
        assert full.reminders.get(first.id).resolution == "dismissed"
        assert full.reminders.get(repeat.id).due == repeat.due + timedelta(30)
        await ui.press("C")
        assert full.reminders.list() == []


async def test_people_keys(full, dashboard):
    async with dashboard(full) as ui:
        await ui.press("4", "t", "s")
        assert full.people.get("Kai").days_quiet == 0 and full.people.get("Lin").snoozed_until
        await ui.type("S3w\n")
        assert full.clock.days_since(full.people.get("林小满").snoozed_until) == -21
        await ui.press("g", "b")
        assert "Worth saying" in ui.text and ui.app.screen is not ui.app.dashboard
        await ui.press("escape", "G", "space", "k", "space", "M", "right", "enter")
    assert full.people.get("林小满").name == "Lin" and len(full.people) == 3


async def test_draft_keys(full, dashboard, external, handed):
    async with dashboard(full, external=external) as ui:
        await ui.press("5", "y")
        assert handed == [ui.app.clipboard] == ["How is the move going?"]
        await ui.press("d")
        assert full.people.get("Lin").days_quiet == 0
        await ui.press("]", "d", "[", "c")
    assert [draft.status for draft in full.drafts.list(all=True)] == ["dismissed"]


async def test_without_a_browser_the_address_is_copied(full, dashboard):
    async with dashboard(full, external=ExternalPrograms(browse=lambda url: False)) as ui:
        await ui.press("2", "o")
        assert ui.app.clipboard == "https://example.org/bikes" and "no browser" in ui.toasts[-1]


async def test_every_pane_key_is_harmless_in_an_empty_pane(muse, dashboard):
    async with dashboard(muse) as ui:
        for pane in "12345":
            touch = "" if pane == "3" else "t"  # among the reminders it opens the form for a to-do
            await ui.press(pane, *f"jkgGexdc+-psS{touch}MyoAzz][JKLR", "space", "pagedown", "enter", "escape")
            assert ui.app.screen is ui.app.dashboard
    assert muse.history() == []


@pytest.mark.parametrize(
    ("key", "screen"),
    [
        ("/", "Palette"),
        ("、", "Palette"),
        ("ctrl+p", "Palette"),
        ("ctrl+f", "SearchScreen"),
        ("r", "ReviewScreen"),
        ("m", "MindScreen"),
        ("？", "HelpScreen"),
        ("P", "ReportScreen"),
        (".", "AnswerScreen"),
    ],
)
async def test_a_key_opens_its_screen_and_escape_comes_back(full, dashboard, key, screen):
    async with dashboard(full) as ui:
        await ui.press(key)
        assert type(ui.app.screen).__name__ == screen
        await ui.press("escape", "q")
        assert ui.app.return_code == 0
