"""The palette, key by key."""

import pytest

from muse.core.commands import Answer, command, option, registry
from muse.core.errors import QuestionError
from muse.tui.palette.history import PaletteHistory
from muse.tui.palette.suggestions import suggest

from ..sample import top_screen_name, wait_for_results


def titles(muse):
    return [goal.title for goal in muse.goals.list()]


async def test_lines_typed_in_one_burst_run_exactly(dashboard, full):
    async with dashboard(full) as ui:
        await ui.type("/muse done goal-1\n/muse goal quit x and q\n/muse goal 明天见 [x] --odd it's #1\n")
        assert full.get("goal-1").status == "done"
        assert set(titles(full)) == {"读完《夜航船》", "quit x and q", "明天见 [x] --odd it's #1"}
        assert top_screen_name(ui) == "Dashboard"
        assert "明天见" in ui.toasts[-1]


async def test_enter_runs_the_line_and_not_a_longer_completion(dashboard, muse):
    with muse.store.unrecorded():
        for number in range(12):
            muse.goals.add(f"Goal {number}")
    async with dashboard(muse) as ui:
        await ui.type("/muse done goal-1")
        await ui.until("goal-12")
        await ui.press("enter")
    assert [goal.id for goal in muse.goals.list(all=True) if goal.status == "done"] == ["goal-1"]


async def test_typing_after_choosing_a_row_unchooses_it(dashboard, full):
    async with dashboard(full) as ui:
        await ui.type("/muse")
        await ui.press("down", *" goal Swim", "enter")
    assert set(titles(full)) == {"Pick a bicycle", "读完《夜航船》", "Swim"}


async def test_a_pasted_line_replaces_the_slash_and_runs_only_with_its_enter(dashboard, muse):
    async with dashboard(muse) as ui:
        await ui.press("/")
        await ui.paste("/muse goal One")
        assert (ui.app.screen.typed, titles(muse)) == ("/muse goal One", [])
        await ui.press("enter", "/")
        await ui.paste("/muse goal Two\r")
        assert (sorted(titles(muse)), top_screen_name(ui)) == (["One", "Two"], "Dashboard")


async def test_a_paste_keeps_all_its_lines_and_waits_for_enter(dashboard, full, line):
    async with dashboard(full) as ui:
        await ui.type("/wechat note Lin ")
        await ui.paste("first\r\nsecond\x1b[2J\rthird\n")
        assert "first↵second↵third" in ui.text
        await ui.press("enter")
    assert line("/wechat brief Lin")["notes"][0]["text"] == "first\nsecond\nthird"


@pytest.mark.parametrize(
    ("keys", "shown"),
    [(["ctrl+p"], "first↵second!"), (["ctrl+f"], "first second!"), (["a"], "first second!")],
)
async def test_what_was_copied_in_the_dashboard_pastes_as_plain_text(dashboard, full, keys, shown):
    async with dashboard(full) as ui:
        ui.app.copy_to_clipboard("first\nsecond\x1b[2J!")
        await ui.press(*keys, "ctrl+v")
        assert shown in ui.text


async def test_the_effect_shows_before_enter_and_changes_nothing(dashboard, muse):
    async with dashboard(muse) as ui:
        await ui.type("/muse remind renew the passport --due friday")
        await ui.until("Reminder · Fri 13 Nov 09:00 · renew the passport")
        assert not muse.reminders.list()
        assert not muse.history()


async def test_an_error_shows_in_place_and_the_text_can_be_mended(dashboard, full):
    async with dashboard(full) as ui:
        await ui.type("/muse done goal-19\n")
        await wait_for_results(ui)
        assert "✗" in ui.text
        assert ui.app.screen.typed == "/muse done goal-19"
        await ui.press("backspace", "enter")
        assert full.get("goal-1").status == "done"


async def test_a_slow_command_that_fails_gives_its_line_back(dashboard, muse, tmp_path):
    async with dashboard(muse) as ui:
        await ui.type(f"/muse import {tmp_path}/absent.vcf\n")
        await ui.until("✗")
        assert ui.app.screen.typed == f"/muse import {tmp_path}/absent.vcf"


@pytest.mark.parametrize(
    ("typed", "shown", "completed"),
    [
        ("/wec", "Another name for people", "/wechat "),
        ("/muse", "Keep a goal", "/muse "),
        ("/muse prog", "how far", "/muse progress "),
        ("/muse done bicy", "Pick a bicycle", "/muse done goal-1 "),
        ("/wechat brief lxm", "林小满", "/wechat brief 林小满 "),
        ("/muse goal Swim --dead", "--deadline", "/muse goal Swim --deadline "),
    ],
)
async def test_tab_completes(dashboard, full, typed, shown, completed):
    async with dashboard(full) as ui:
        await ui.type(typed)
        await wait_for_results(ui)
        assert shown in ui.text
        await ui.press("tab")
        assert ui.app.screen.typed == completed


async def test_enter_on_a_chosen_completion_types_it_without_running(dashboard, full):
    async with dashboard(full) as ui:
        await ui.type("/muse cancel ")
        await ui.press("down", "down", "enter")
        assert ui.app.screen.typed == "/muse cancel goal-1 "
        assert len(titles(full)) == 2


async def test_a_panel_row_runs_or_starts_its_line(dashboard, full):
    async with dashboard(full) as ui:
        await ui.type("/muse\n")
        assert "2 goals active" in ui.text
        assert len(titles(full)) == 2
        await ui.press("down", "enter")
        assert titles(full) == ["读完《夜航船》"]
        await ui.type("/muse\n")
        await ui.press("down", "down", "down", "enter", *"Swim", "enter")
        assert "Swim" in titles(full)


@pytest.mark.parametrize(
    ("steps", "words"), [(0, "Worth saying"), (3, "周五去复查"), (4, "Notes by week"), (5, "How is the move going?")]
)
async def test_the_wechat_panel_opens_a_brief_the_quiet_ones_the_report_and_the_drafts(dashboard, full, steps, words):
    async with dashboard(full) as ui:
        await ui.type("/wechat\n")
        await ui.press(*["down"] * steps, "enter")
        assert top_screen_name(ui) in ("AnswerScreen", "ReportScreen")
        assert words in ui.text


async def test_typing_over_a_panel_starts_a_new_line(dashboard, full):
    async with dashboard(full) as ui:
        await ui.type("/mind\n")
        assert "3 memories" in ui.text
        await ui.type("/muse goal Swim\n")
    assert "Swim" in titles(full)


async def test_a_click_runs_a_row(dashboard, full):
    async with dashboard(full) as ui:
        await ui.type("/muse\n")
        await ui.pilot.click("ChoiceList", offset=(4, 1))
        await ui.settle()
    assert full.get("goal-1").status == "done"


async def test_plain_words_become_the_likeliest_thing_or_the_chosen_one(dashboard, full, line):
    async with dashboard(full) as ui:
        await ui.press("ctrl+p", *"明天下午三点提醒我交房租", "enter")
        assert ("交房租", "2026-11-11T15:00:00+08:00") in [(r["text"], r["due"]) for r in line("/muse reminders")]
        await ui.press("ctrl+p", *"today the roof leaked")
        await wait_for_results(ui)
        choices = ui.app.screen.query_one("ChoiceList").items
        await ui.press(*["down"] * [each.label for each in choices].index("Idea"), "enter")
        assert [idea["title"] for idea in line("/muse ideas")] == ["today the roof leaked"]


@pytest.mark.parametrize(
    "words",
    [
        "call the bank on Friday at 3pm",
        "read Dune by June",
        "save 500 by March",
        "keep running",
        "cancel a subscription",
        "draft the chapter by Friday",
        "remember to water the fern",
    ],
)
def test_a_sentence_that_opens_with_a_commands_name_is_plain_words(full, words):
    suggestions = suggest(full, words)
    assert suggestions.selects_first
    assert suggestions.choices[0].label != "Command"


@pytest.mark.parametrize(
    ("words", "says"), [("done goal-1", "Done"), ("note Lin is back", "is back"), ("idea a shed", "a shed")]
)
def test_a_line_that_can_only_be_a_command_needs_no_slash(full, words, says):
    suggestions = suggest(full, words)
    assert (suggestions.selects_first, suggestions.tone) == (False, "good")
    assert says in suggestions.message


def test_a_sentence_that_would_work_as_a_command_is_offered_as_one_too(full):
    assert suggest(full, "done bicycle").choices[-1].line == "/done bicycle"


async def test_a_refused_command_without_its_slash_is_never_kept_as_words(dashboard, full):
    before = full.store.stamps()
    async with dashboard(full) as ui:
        await ui.press("ctrl+p", *"done goal-99", "enter")
        assert "✗" in ui.text
    assert full.store.stamps() == before


async def test_a_question_is_asked_in_place(dashboard, muse, monkeypatch):
    @command("muse ask", option("me", "NAME"))
    def ask(muse, me=""):
        """Ask."""
        if not me:
            raise QuestionError("Which of them is you?", "me", ["Ana", "Lin Wei"])
        return Answer(None, f"You are {me}")

    real = registry.find_command
    monkeypatch.setattr("muse.core.commands.parser.find_command", lambda *n: ask if n[1] == "ask" else real(*n))
    async with dashboard(muse) as ui:
        await ui.type("/muse ask\n")
        await wait_for_results(ui)
        assert "Which of them is you?" in ui.text
        await ui.press("down", "enter")
        assert ui.toasts == ["You are Lin Wei"]


async def test_up_brings_back_lines_that_ran_or_were_left(dashboard, muse):
    async with dashboard(muse) as ui:
        await ui.type("/muse goal One\n/muse idea half a thou")
        await ui.press("escape", "/", "up")
        assert ui.app.screen.typed == "/muse idea half a thou"
        await ui.press("up", "up")
        assert ui.app.screen.typed == "/muse goal One"
        await ui.press("down", "down", *"one", "up")
        assert ui.app.screen.typed == "/muse goal One"
        await ui.press("down")
        assert ui.app.screen.typed == "/one"


async def test_quitting_over_a_typed_line_asks_first(dashboard, muse):
    async with dashboard(muse) as ui:
        await ui.type("/muse goal Swim")
        await ui.press("ctrl+q")
        assert top_screen_name(ui) == "Confirm"


async def test_a_purge_leaves_no_trace_in_the_history(dashboard, muse, home):
    async with dashboard(muse) as ui:
        await ui.type("/wechat note Zebedee keeps bees\n/wechat forget Zebedee --purge\n/muse goal Swim\n")
    assert PaletteHistory(muse.store.cache).lines == ["/muse goal Swim"]
    assert not [path for path in home.rglob("*") if path.is_file() and b"Zebedee" in path.read_bytes()]


async def test_a_fault_in_a_preview_keeps_the_line(dashboard, muse, monkeypatch):
    monkeypatch.setattr("muse.tui.palette.suggestions.preview", lambda *_: 1 / 0)
    async with dashboard(muse) as ui:
        await ui.type("/muse goal Swim")
        await ui.until("no preview")
        await ui.press("enter")
    assert titles(muse) == ["Swim"]
