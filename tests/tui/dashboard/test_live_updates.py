"""What happens while it is open: other writers, the time, damage, the settings and faults."""

from datetime import timedelta

import pytest

from muse.tui.app import MuseApp
from muse.tui.key_help import list_dashboard_keys
from muse.tui.keymap_check import all_bindings
from muse.tui.panes.goals import GoalsPane


async def test_a_change_from_the_shell_shows_and_both_notes_are_kept(full, shell, dashboard):
    async with dashboard(full) as ui:
        await ui.type("4nfrom the form")
        shell("wechat", "note", "Kai", "from the shell")
        shell("goal", "Mend the gate")
        await ui.press("enter")
        await ui.until("Mend the gate")
    assert {"from the form", "from the shell"} < {note.text for note in full.notes.list("Kai")}


async def test_nothing_is_read_or_drawn_while_nothing_changes(full, dashboard, monkeypatch):
    async with dashboard(full) as ui:
        monkeypatch.setattr(full.store.session, "area", lambda name: pytest.fail(f"read {name}"))
        ui.app.poll_changes()
        assert not any(widget._repaint_required for widget in ui.app.dashboard.query("*"))


async def test_a_reminder_that_comes_due_is_said_once(full, other, clock, dashboard):
    async with dashboard(full) as ui:
        clock.advance(timedelta(hours=23, seconds=-1))
        ui.app.poll_changes()
        await ui.settle()
        assert ui.toasts == []
        clock.advance(timedelta(seconds=1))
        await ui.until("said · 09:00")
        await ui.press("+")
        assert ui.toasts[0] == "Reminder: Renew the passport", "an answer does not replace it"
        assert "   09:00 Renew the passport" in ui.lines[0]
    async with dashboard(full) as ui:
        assert ui.toasts == [] and "said · 09:00" in ui.text
    assert not other.reminders.say()


async def test_many_due_at_once_are_one_toast(muse, dashboard):
    for number in range(40):
        muse.reminders.add(f"errand {number}")
    async with dashboard(muse) as ui:
        (toast,) = ui.toasts
    assert toast.startswith("40 reminders") and toast.endswith("and 35 more in Reminders")


async def test_midnight_and_expiry_happen_while_it_is_open(full, clock, dashboard):
    async with dashboard(full) as ui:
        clock.advance(timedelta(hours=14))
        await ui.until("Wed 11 Nov")
        assert "62d" in ui.text and "3d late" in ui.text and "cargo bikes" in ui.text
        clock.advance(timedelta(days=14))
        await ui.until(lambda: "cargo bikes" not in ui.text)


@pytest.mark.parametrize("damage", [b"", b'{"token": "a", "peo'])
async def test_a_damaged_area_shows_its_error_while_the_others_work(full, home, dashboard, damage):
    good = (home / "people.json").read_bytes()
    async with dashboard(full) as ui:
        (home / "people.json").write_bytes(damage)
        await ui.until(lambda: ui.text.count("cannot be read") >= 2)
        await ui.press("d", "4", "t", "x", "]")
        assert full.goals.get("goal-1").status == "done"
        assert "restore" in ui.text and (home / "people.json").read_bytes() == damage
        (home / "people.json").write_bytes(good)
        await ui.until("Kai")


@pytest.mark.parametrize("area", ["plans", "feed", "people"])
async def test_it_opens_on_a_damaged_store(full, home, dashboard, area):
    (home / f"{area}.json").write_bytes(b"")
    async with dashboard(full) as ui:
        await ui.type("12345")
        assert "cannot be read" in ui.text and "Welcome" not in ui.text
        assert ("Choose a bicycle" in ui.text) == (area != "plans")


async def test_keys_from_the_settings_move_the_footer_and_help_too(full, other, dashboard):
    async with dashboard(full) as ui:
        other.configure("keys.goals.done", "D")
        other.configure("keys.app.demo", "ctrl+d")
        await ui.until("D done")
        await ui.press("d")
        assert full.history() == [] and ui.toasts == []
        await ui.press("D")
        assert full.goals.get("goal-1").status == "done"
        title, keys = list_dashboard_keys(full.settings, ui.app.dashboard.active)[0]
        assert title == "Goals" and keys[0][::2] == ("D", "goals.done")


async def test_wrong_settings_are_named_and_the_dashboard_goes_on(full, home, dashboard):
    (home / "config.toml").write_text('[dashboard]\ntheme = "plaid"\n[keys]\n"goal.done" = "D"\n"goals.cancel" = "q"\n')
    full.reload_settings()
    async with dashboard(full) as ui:
        (toast,) = ui.toasts
        assert all(said in toast for said in ("no theme “plaid”", "Did you mean goals.done?", "and app.quit"))
        (home / "config.toml").write_text("[keys")
        await ui.until(lambda: "not valid TOML" in ui.toasts[-1])
        await ui.press("d")
        assert full.goals.get("goal-1").status == "done"


def test_the_manual_names_every_key_of_the_dashboard(request):
    manual = (request.config.rootpath / "docs/reference/keys.md").read_text("utf-8")
    ours = ("app.", "list.", "pane.", "goals.", "feed.", "reminders.", "people.", "drafts.", "form.")
    assert [id for id in all_bindings() if id.startswith(ours) and f"`{id}`" not in manual] == []


async def test_a_theme_is_tried_on_and_remembered(muse, other, dashboard):
    async with dashboard(muse) as ui:
        await ui.press("T", "j")
        assert ui.app.theme == "muse-light"
        await ui.press("escape")
        assert ui.app.theme == "muse-dark"
        await ui.press("T", "j", "enter")
        assert ui.app.theme == "muse-light"
    other.reload_settings()
    assert MuseApp(other).theme == "muse-light"


async def test_every_one_of_textuals_themes_can_be_worn(full, dashboard):
    async with dashboard(full, (80, 24)) as ui:
        for theme in ui.app.available_themes:
            ui.app.theme = theme
            await ui.settle()
            assert "Choose a bicycle" in ui.text


async def test_the_welcome_blocks_nothing_and_offers_the_demo(muse, dashboard):
    async with dashboard(muse, (80, 24)) as ui:
        assert "Welcome" in ui.text and "Nodecode" not in ui.text and "3 then a sets a reminder" in ui.text
        await ui.press("D")
    assert ui.app.return_value == "demo" and muse.store.stamps() == {}


async def test_a_fault_leaves_the_typed_text_and_a_log_without_it(full, home, dashboard, monkeypatch):
    def broken(self, view):
        private = "the diagnosis"
        raise KeyError(private)

    with pytest.raises(KeyError):
        async with dashboard(full) as ui:
            await ui.type("4nhalf a note")
            monkeypatch.setattr(GoalsPane, "load", broken)
            full.goals.done("goal-1")
            await ui.until(lambda: ui.app.crash_report)
    log = (home / "errors.log").read_text()
    assert "half a note" in ui.app.crash_report and "KeyError" in log
    assert "diagnosis" not in log + ui.app.crash_report and "half a note" not in log


async def test_today_opened_by_its_key_follows_the_store(full, other, dashboard):
    async with dashboard(full) as ui:
        await ui.press(".")
        other.reminders.add("Water the fern", due="18:00")
        await ui.until(lambda: any("Water the fern" in line and "reminder-3" in line for line in ui.lines))
