"""To-dos, and the steps, progress and log of a goal."""

from datetime import date, timedelta

import pytest

from muse.core import AmbiguousError, MuseError
from muse.core.commands import run_line
from muse.core.views.text_output import draw


def run(muse, line):
    return run_line(muse, f"/muse {line}")


def steps(muse):
    return [step.text for step in muse.goals.list_steps("goal-1")]


def counts(muse):
    goal = muse.to_json(run(muse, "goals --all").value)[0]
    return goal["steps_done"], goal["steps_total"], goal["next_step"], goal["progress"]


@pytest.fixture
def move(muse):
    muse.goals.add("Move house")
    for line in ("todo Notice", "remind Van tomorrow", "todo Boxes", "todo Keys", "remind Pack daily"):
        run(muse, f"{line} --goal goal-1")
    return muse


def test_a_todo_has_its_fields_and_is_never_due(muse, clock):
    kept = muse.to_json(run(muse, "todo buy milk --by friday --tag shop --priority high").value)
    wanted = {"id": "todo-1", "text": "buy milk", "status": "open", "deadline": "2026-11-13", "goal_id": None}
    assert kept.items() >= (wanted | {"position": 1, "tags": ["shop"], "priority": "high", "closed": None}).items()
    clock.advance(timedelta(30))
    assert muse.reminders.say() == [] and muse.goals.list() == []


def test_a_closing_by_is_the_deadline(muse):
    todo = muse.todos.add("周五前交表")
    assert (todo.text, todo.deadline) == ("交表", date(2026, 11, 13))


def test_closing_reopening_and_editing(muse):
    muse.todos.add("buy milk", deadline="friday", note="oat")
    done = run(muse, "done milk two litres").value
    assert (done.status, done.closed, done.note) == ("done", muse.clock.utc(), "oat\ntwo litres")
    assert run(muse, "reopen milk").value.closed is None
    assert run(muse, "edit todo-1 --by none --text buy tea").value.deadline is None
    assert run(muse, "cancel tea").value.status == "cancelled"
    assert muse.todos.list() == [] and len(muse.todos.list(all=True)) == 1


def test_a_number_that_two_kinds_share_is_not_guessed(move):
    with pytest.raises(AmbiguousError):
        run(move, "done 1")


def test_loose_ones_come_first_and_a_closed_goals_steps_are_out_of_sight(move):
    move.todos.add("later")
    move.todos.add("sooner", deadline="friday", tags=["Shop"])
    assert [todo.text for todo in move.todos.list()] == ["sooner", "later", "Notice", "Boxes", "Keys"]
    assert [todo.text for todo in move.todos.list(tag="#shop")] == ["sooner"]
    move.goals.cancel("goal-1")
    assert len(move.todos.list()) == 2 and len(move.todos.list(goal="goal-1")) == 3


def test_progress_follows_the_ticks_of_todos_and_one_off_reminders(move):
    assert counts(move) == (0, 4, "Notice", 0)
    assert "1 of 4" in run(move, "done Notice").say
    run(move, "done reminder-1")
    assert counts(move) == (2, 4, "Boxes", 50)
    run(move, "cancel Boxes")
    assert "`done goal-1` closes the goal" in run(move, "done Keys").say
    assert counts(move) == (3, 3, None, 100) and move.goals.get(1).status == "active"
    run(move, "reopen reminder-1")
    assert counts(move) == (2, 3, "Van", 66)


@pytest.mark.parametrize("percent", [0, 10])
def test_progress_set_by_hand_stays_until_it_is_given_back(move, percent):
    run(move, f"progress goal-1 {percent}")
    move.todos.done("Notice")
    assert counts(move) == (1, 4, "Van", percent)
    assert run(move, "edit goal-1 --progress auto").value.progress == 25


def test_editing_a_goal_does_not_freeze_its_progress(move):
    move.todos.done("Notice")
    move.goals.update("goal-1", title="Move flat")
    move.todos.done("Boxes")
    assert counts(move)[3] == 50


def test_steps_of_both_kinds_are_reordered_and_one_undo_takes_it_back(move):
    run(move, "edit todo-3 --position 1")
    run(move, "edit reminder-1 --position 99")
    assert steps(move) == ["Keys", "Notice", "Boxes", "Van"]
    move.undo()
    assert steps(move) == ["Keys", "Notice", "Van", "Boxes"]
    with pytest.raises(MuseError, match="only a one-off"):
        run(move, "edit reminder-2 --position 1")


def test_a_loose_todo_joins_a_goal_as_its_last_step(move):
    move.todos.update(move.todos.add("Post").id, goal="Move")
    assert steps(move)[-1] == "Post"


def test_a_said_step_that_is_unticked_is_not_said_again(move, clock):
    clock.advance(timedelta(2))
    move.reminders.say()
    run(move, "done reminder-1")
    assert run(move, "reopen reminder-1").value.status == "delivered" and move.reminders.say() == []


def test_the_page_shows_steps_and_the_log_and_no_bar_without_either(move, clock, capsys):
    run(move, "log house got three quotes")
    clock.advance(timedelta(1))
    run(move, "log goal-1 chose the cheapest")
    draw(move.describe(move.get("goal-1")))
    page = capsys.readouterr().out
    assert "0 of 4" in page and "Boxes" in page
    assert page.index("11 Nov") < page.index("cheapest") < page.rindex("10 Nov") < page.index("quotes")
    draw(move.describe(move.goals.add("Bare")))
    assert "Progress" not in capsys.readouterr().out


def test_search_finds_todos_and_log_lines(move):
    move.goals.log("goal-1", "the boxes are in the cellar")
    assert {hit.id for hit in move.search.find("boxes")} == {"todo-2", "log-1"}


def test_forgetting_a_goal_takes_its_todos_and_log_and_undo_returns_them(move):
    move.goals.log("goal-1", "a line")
    assert "with its 3 to-dos" in run(move, "forget goal-1").say
    assert move.todos.list(all=True) == [] and len(move.reminders.list()) == 2
    move.undo()
    assert len(steps(move)) == 4 and len(move.goals.list_log("goal-1")) == 1


def test_a_purge_of_a_goal_leaves_no_word_of_its_todos_or_log(move, home):
    move.goals.log("goal-1", "cellar")
    move.forget("goal-1", purge=True)
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"Boxes" not in stored and b"cellar" not in stored


def test_reopening_what_was_forgotten_names_the_change_to_undo(muse, line):
    line("/todo buy stamps")
    line("/forget todo-1")
    line("/todo buy tape")
    with pytest.raises(MuseError, match="undo 2"):
        line("/reopen todo-1")
    line("/undo 2")
    assert len(muse.todos.list()) == 2
