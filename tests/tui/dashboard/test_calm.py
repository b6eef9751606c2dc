"""The dashboard says little, cuts no word to a stub, and hides what is not set up."""

import re

import pytest
from textual.color import Color

from muse.core.commands import run, run_line
from muse.core.commands.completion import complete
from muse.tui.themes import DARK, LIGHT

CONNECTIONS = re.compile(r"sync|telegram|\bbot\b|voice|\bmodel|agent|mcp|token|\bserve|inbox|wake", re.IGNORECASE)


@pytest.mark.parametrize(("width", "most"), [(80, 8), (120, 11), (200, 15)])
async def test_the_footer_is_short_and_keeps_the_ways_in(full, dashboard, width, most):
    async with dashboard(full, (width, 24)) as ui:
        for pane in "12345":
            await ui.press(pane)
            keys = [hint.split()[0] for hint in re.split(" {2,}", ui.lines[-1].strip())]
            assert keys[-5:] == ["ctrl+p", "/", ".", "W", "?"] and 7 <= len(keys) <= most


async def test_undo_is_offered_once_there_is_a_change(full, dashboard):
    async with dashboard(full) as ui:
        assert "u undo" not in ui.lines[-1]
        await ui.press("d")
        assert "u undo" in ui.lines[-1]


async def test_a_large_window_keeps_today_under_the_detail(muse, dashboard):
    muse.goals.add("Move house")
    async with dashboard(muse, (200, 50)) as ui:
        muse.todos.add("Buy tape", deadline=muse.clock.today())
        await ui.finish()
        assert ui.text.count("to-do  Buy tape") == 1 and "todo-1" not in ui.text
        await ui.press("2")
        assert ui.text.count("to-do  Buy tape") == 1, "an empty pane's detail is Today already"


async def test_a_narrow_pane_names_whole_views_and_the_present_one(full, dashboard):
    async with dashboard(full, (80, 24)) as ui:
        await ui.press("4")
        assert " quiet  all  waiting  birthdays ─╯" in ui.text
        await ui.press("[")
        assert " all  waiting  birthdays  a–z ─╯" in ui.text


async def test_a_tag_shows_whole_or_not_at_all(muse, dashboard):
    muse.goals.add("Short", tags=["long-term-projects"])
    muse.goals.add("A title that is long enough to leave a few cells only", tags=["long-term-projects"])
    async with dashboard(muse, (80, 24)) as ui:
        await ui.press("z")
        assert ui.text.count("#") == ui.text.count("#long-term-projects") == 1


@pytest.mark.parametrize("keys", [(), ("?",), ("ctrl+p",), ("ctrl+f",), ("r",), (".",), ("W",)])
async def test_a_fresh_home_shows_no_connection(muse, dashboard, keys):
    async with dashboard(muse, (200, 60)) as ui:
        await ui.press(*keys)
        assert not CONNECTIONS.findall(ui.text)


@pytest.mark.parametrize("command", ["status", "doctor", "config"])
def test_nor_do_its_reports(muse, command):
    assert not CONNECTIONS.findall(repr(run(muse, f"muse {command}").page()).replace(str(muse.home), ""))


@pytest.mark.parametrize("line", ["/", "/s", "/t", "/muse ", "/mind ", "/muse config "])
def test_nor_do_its_completions(muse, line):
    assert not CONNECTIONS.findall(" ".join(each.word for each in complete(muse, line, 200)))


def test_a_connection_shows_when_asked_for_or_set_up(muse):
    assert "muse sync" in [each.word for each in complete(muse, "/syn")]
    assert "model.url" in [each.word for each in complete(muse, "/muse config mod")]
    muse.configure("model.url", "http://127.0.0.1:9/v1")
    page = repr(run(muse, "muse config").page())
    assert "model.name" in page and "sync.url" not in page
    assert "muse ask" in [each.word for each in complete(muse, "/a")]


def luminance(colour):
    parts = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in Color.parse(colour).normalized]
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True))


@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=lambda theme: theme.name)
def test_every_text_colour_can_be_read(theme):
    for name in (name for name in theme.variables if name.startswith("text")):
        low, high = sorted((luminance(theme.variables[name]), luminance(theme.background)))
        assert (high + 0.05) / (low + 0.05) >= 4.5, name


async def test_a_to_do_and_its_reminder_are_one_row(muse, dashboard):
    run_line(muse, "muse todo Post the form --by friday --remind friday 15:00")
    (before,) = muse.reminders.list()
    async with dashboard(muse, (80, 24)) as ui:
        (row,) = (line for line in ui.lines[1:] if "Post the form" in line)
        assert "☐" in row and "Fri 15:00" in row
        await ui.press("3", "s")
        assert muse.reminders.get(before.id).due != before.due
        await ui.press("d")
        assert not muse.todos.list() and not muse.reminders.list()


async def test_people_get_the_room_of_unused_goals_and_feed(muse, dashboard):
    for number in range(20):
        muse.drafts.add(muse.people.add(f"Pal {number:02}").id, "Hello")
    async with dashboard(muse, (100, 30)) as ui:
        assert sum("Pal" in line[50:] for line in ui.lines) >= 12 and sum("Pal" in line[:50] for line in ui.lines) >= 12
