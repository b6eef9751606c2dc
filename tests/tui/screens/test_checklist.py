"""A goal's checklist, loose to-dos and refiling, by keys."""

import re
from datetime import timedelta

import pytest

STEPS = [
    "Give notice by friday",
    "Book the van",
    "Get three quotes",
    "买纸箱",
    "Pack the kitchen",
    "Redirect the post",
    "Read the meters",
    "Hand back the keys",
]


async def press_offered(ui, label):
    """Press the key that the footer gives for `label`."""
    found = re.search(rf"(?:^|  | )(\S+) {label}(?:  |\s*$)", ui.lines[-1])
    assert found, f"the footer does not offer {label!r}: {ui.lines[-1]}"
    await ui.press({"esc": "escape"}.get(found[1], found[1]))


async def plan_a_move(ui):
    await press_offered(ui, "add")
    await ui.type("Move house by 20 Dec\n")
    await press_offered(ui, "steps")
    await press_offered(ui, "add")
    for step in STEPS:
        await ui.type(step)
        await press_offered(ui, "add")
    await press_offered(ui, "back")
    await ui.press(*["up"] * 5)
    await press_offered(ui, "up")
    await ui.press("up")
    await press_offered(ui, "tick")


def steps(muse):
    return [step.text for step in muse.goals.list_steps("goal-1")]


@pytest.fixture
def move(muse):
    muse.goals.add("Move house")
    for text in ("Notice", "Van", "Keys"):
        muse.todos.add(text, goal="goal-1")
    return muse


async def test_a_house_move_is_planned_with_only_the_footer_for_help(muse, dashboard):
    async with dashboard(muse, (80, 24)) as ui:
        await plan_a_move(ui)
        assert steps(muse) == ["Give notice", "Get three quotes", "Book the van", *STEPS[3:]]
        await press_offered(ui, "back")
        assert "→ Get three quotes" in ui.text and muse.goals.get("goal-1").steps_done == 1


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids="{0[0]}x{0[1]}".format)
def test_picture_of_a_planned_move(muse, picture, size):
    assert picture(muse, before=plan_a_move, size=size)


def test_picture_of_the_dashboard_with_steps_todos_and_turns(muse, picture, clock):
    muse.reminders.add("Stretch daily at 8am")
    muse.reminders.add("Run 3 times a week")
    for done in (True, False, True):
        clock.advance(timedelta(1))
        if done:
            muse.reminders.resolve("Stretch")
            muse.reminders.resolve("Run")
    muse.todos.add("Buy milk")
    muse.todos.add("Return the library books by monday")

    async def plan(ui):
        await plan_a_move(ui)
        await press_offered(ui, "log")
        await ui.type("The landlord agreed to the 20th\n")
        await press_offered(ui, "back")

    assert picture(muse, before=plan)


async def test_keys_typed_ahead_land_on_the_right_steps(move, dashboard):
    async with dashboard(move) as ui:
        await ui.type("\naA\nB\n\nKKg  ")
        assert steps(move) == ["Notice", "Van", "B", "Keys", "A"] and move.goals.get(1).next_step == "B"
        await ui.press("k", "space", "u", "u")
        assert move.goals.get(1).next_step == "Van"


async def test_a_pasted_list_is_one_change_of_several_steps(move, dashboard):
    async with dashboard(move) as ui:
        await ui.press("enter", "a")
        await ui.paste("- [ ] Post\r\r2. Meters\r3、退钥匙\r[x] 3.5 kg")
        assert steps(move)[3:] == ["Post", "Meters", "退钥匙", "[x] 3.5 kg"] and "[x] 3.5 kg" in ui.text
        await ui.press("escape", "u")
        assert len(steps(move)) == 3


async def test_typed_words_survive_a_refusal_and_escape(move, dashboard):
    async with dashboard(move) as ui:
        await ui.press("enter", "a")
        await ui.paste("x" * 2_001)
        await ui.press("enter")
        assert "limit" in ui.toasts[-1] and len(ui.app.screen.typed) == 2_001
        await ui.press("escape", "escape")
        assert "Discard" in ui.text


async def test_the_last_tick_offers_to_close_the_goal(move, dashboard):
    async with dashboard(move) as ui:
        await ui.press("enter", "space", "space", "space")
        await press_offered(ui, "goal done")
        assert move.goals.get(1).status == "done"


async def test_the_checklist_closes_when_its_goal_is_forgotten(move, dashboard):
    async with dashboard(move) as ui:
        await ui.press("enter")
        await ui.type("/forget goal-1\n")
        assert ui.app.screen is ui.app.dashboard


async def test_loose_todos_stand_under_the_timed_ones(move, dashboard):
    move.reminders.add("Dentist next month")
    async with dashboard(move) as ui:
        await ui.type("3tbuy milk\n")
        assert [each.text for each in ui.app.dashboard.active.items] == ["Dentist", "buy milk"]
        await ui.press("s")
        assert "never due" in ui.toasts[-1]
        await ui.type("e today\nd")
        assert (move.todos.get("milk").text, move.todos.get("milk").status) == ("buy milk today", "done")


async def test_one_key_refiles_a_selection_and_one_undo_returns_it(muse, dashboard):
    muse.goals.add("buy milk")
    muse.ideas.add("buy eggs")
    async with dashboard(muse) as ui:
        await ui.press("space", "space", "R", "enter")
        assert [todo.text for todo in muse.todos.list()] == ["buy milk", "buy eggs"] and muse.goals.list() == []
        await ui.press("u")
        assert muse.todos.list() == [] and len(muse.goals.list()) == 1


async def test_refiling_as_a_note_asks_whom_it_is_about(muse, dashboard):
    muse.goals.add("Sam's dad died")
    async with dashboard(muse) as ui:
        await ui.type("Rn\n")
        assert "about someone" in ui.text
        await ui.press("tab", *"Sam", "enter")
        assert [note.text for note in muse.notes.list("Sam")] == ["Sam's dad died"]
