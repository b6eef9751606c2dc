"""The agenda, the catch-up and the weekly review, driven by their keys."""

from datetime import timedelta

from rich.cells import cell_len


def cursor(ui):
    return next(line for line in ui.lines if "▌" in line)


def due(muse, reference):
    return f"{muse.reminders.get(reference).due.astimezone(muse.clock.zone):%d %H:%M}"


async def test_rows_are_done_moved_dropped_and_opened(week, dashboard):
    async with dashboard(week, (80, 24)) as ui:
        assert all(hint in ui.lines[-1] for hint in ("ctrl+p", ". today", "W agenda"))
        await ui.press("W", "d")
        assert week.reminders.get("bank").resolution == "done" and "vitamins" in cursor(ui)
        await ui.type("jsfriday\n")
        assert due(week, "Dentist") == "13 15:00" and "Book the movers" in cursor(ui)
        await ui.press("g", "j", "c")
        assert week.todos.get("todo-1").status == "cancelled"
        await ui.press("u", "g", "enter")
        assert week.todos.get("todo-1").status == "open" and "reminder-3" in ui.text


async def test_a_later_turn_waits_for_the_earlier_ones_but_not_for_a_missed_one(muse, clock, dashboard):
    muse.reminders.add("Pills", every="every day at 8pm")
    clock.advance(timedelta(1))
    async with dashboard(muse) as ui:
        await ui.press("W", "j", "d")
        assert "comes first" in ui.toasts[-1] and due(muse, "Pills") == "10 20:00"
        await ui.type("ks9pm\n")
        assert due(muse, "Pills") == "11 21:00"
        await ui.press("u", "g", "d")
        assert due(muse, "Pills") == "12 20:00"
        assert [turn.outcome for turn in muse.reminders.get("Pills").turns] == ["skipped", "done"]


async def test_the_days_go_forward_and_back_but_not_before_today(week, dashboard):
    async with dashboard(week) as ui:
        await ui.press("W", "]")
        assert "Tue 17 Nov to Mon 23 Nov" in ui.lines[0] and "取快递" in ui.text
        await ui.press("[", "[")
        assert "Tue 10 Nov to" in ui.lines[0]
        await ui.click("31")
        assert "Thu 31 Dec to" in ui.lines[0] and "January 2027" in ui.text
        await ui.press(*"]" * 60)
        assert "to Wed 10 Nov 2027" in ui.lines[0]
        await ui.type("./agenda 3\n")
        assert "Tue 10 Nov to Thu 12 Nov" in ui.lines[0]


async def test_every_key_is_harmless_with_nothing_planned_at_any_size(muse, dashboard):
    async with dashboard(muse) as ui:
        for command in ("agenda 366", "catch-up", "weekly"):
            await ui.type(f"/{command}\n")
            await ui.press(*"jkGgdscwySCDn", "enter", "pagedown")
            for size in ((60, 20), (5, 3), (200, 50)):
                await ui.resize(*size)
                assert {cell_len(line) for line in ui.lines} == {size[0]}
            await ui.press("escape")
    assert muse.history() == []


async def test_markup_stays_text(muse, dashboard):
    muse.reminders.add("[/tmp] [b]x\x1b[2J", due="tomorrow")
    async with dashboard(muse) as ui:
        await ui.press("W")
        assert "[/tmp] [b]x" in cursor(ui) and "\x1b" not in ui.text


async def test_the_next_thing_shows_at_80_columns_whatever_is_overdue(muse, dashboard):
    for number in range(30):
        muse.reminders.add(f"Stale {number}", due="2026-11-01")
    muse.reminders.add("File the taxes", due=muse.clock.now() - timedelta(hours=1))
    muse.reminders.add("Dentist", due="2026-11-11 15:00")
    async with dashboard(muse, (80, 24)) as ui:
        assert "09:00 File the taxes" in ui.lines[0] and "Wed 15:00 Dentist" in ui.lines[0]


async def test_after_a_month_away_ten_keys_clear_everything_and_as_many_undos_bring_it_back(away, dashboard):
    for number in range(14):
        away.clock.advance(timedelta(-30))
        away.reminders.add(f"Stale {number}", due="2026-11-15")
        away.clock.advance(timedelta(30))
    before = len(away.today().older)
    async with dashboard(away, (80, 24)) as ui:
        assert "Welcome back after 30 days" in ui.lines[0] and "File the taxes" in cursor(ui) and not ui.toasts
        await ui.press("d", "R", "C", "S", "enter")
        assert "Nothing older is waiting" in ui.text
        assert (away.today().older, away.today().reminders) == ([], [])
        assert away.goals.get("thesis").status == "active"
        await ui.press(*"uuuu")
        assert len(away.today().older) == before and away.today().planned[0].title == "File the taxes"
    async with dashboard(away) as ui:
        assert ui.app.screen is ui.app.dashboard


async def test_a_brief_opens_over_the_catch_up_that_opened_by_itself(away, dashboard):
    async with dashboard(away, (80, 24)) as ui:
        await ui.press("ctrl+p")
        await ui.type("Kai\n")
        assert "─ Kai ─" in ui.text
        await ui.press("escape")
        assert "Welcome back" in ui.lines[0]


async def test_a_dashboard_left_running_answers_the_first_key_after_an_absence_with_the_catch_up(week, dashboard):
    async with dashboard(week, (80, 24)) as ui:
        week.clock.advance(timedelta(6))
        before = len(week.history())
        await ui.press("d")
        assert "Welcome back after 6 days" in ui.lines[0] and len(week.history()) == before
        await ui.press("escape", "j")
        assert ui.app.screen is ui.app.dashboard


async def test_a_person_in_the_catch_up_is_talked_to_or_written_to(away, dashboard):
    async with dashboard(away) as ui:
        await ui.press("G", "k", "k")
        assert "Lin" in cursor(ui)
        await ui.press("d", "w")
        assert away.people.get("Lin").days_quiet == 0 and "Draft to Kai" in ui.text


async def test_the_weekly_review_keeps_moves_and_drops(muse, clock, dashboard):
    for text in ("Keep", "Move", "Drop"):
        muse.todos.add(text)
    clock.advance(timedelta(8))
    muse.todos.done(muse.todos.add("Milk").id)
    async with dashboard(muse, (80, 24)) as ui:
        await ui.press("W", "W", "c")
        assert "✓ Milk" in cursor(ui) and muse.todos.get("Milk").status == "done"
        await ui.type("nysfriday\nc")
        assert "Nothing has stood still" in ui.text
        await ui.press("n")
        assert "Move" in cursor(ui)
        await ui.press("n")
        assert "Agenda" in ui.lines[0]
    assert [each.text for each in muse.todos.list()] == ["Move", "Keep"]
