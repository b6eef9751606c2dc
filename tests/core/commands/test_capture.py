"""`muse capture`: keeping the first offer, asking in doubt, and several lines as one change."""

import pytest

from muse.core.commands import parse_argv, run, run_request
from muse.core.errors import MuseError, QuestionError

LIST = "- milk\n- [ ] call the vet tomorrow at 3\n\n2. https://example.org/a\nlearn piano #music\n"


def capture(muse, words, **arguments):
    return run(muse, "muse capture", words=words, **arguments)


def test_a_dry_run_lists_the_offers_and_keeps_nothing(muse, home):
    offers = muse.to_json(capture(muse, "email the landlord by fri", dry_run=True).value)
    assert offers[0] == {
        "kind": "todo",
        "line": "/muse todo email the landlord --by 2026-11-13 --remind 2026-11-13T09:00+08:00",
        "preview": "To-do · by Fri 13 Nov · reminds 09:00 · email the landlord",
        "doubt": None,
        "due": "2026-11-13T09:00:00+08:00",
        "deadline": "2026-11-13",
        "every": None,
    }
    assert offers[1]["kind"] == "reminder"
    assert not home.exists()


def test_in_doubt_it_lists_the_readings_and_keeps_the_one_that_is_picked(muse):
    request = parse_argv(["capture", "dentist", "on", "3/4"])
    with pytest.raises(QuestionError, match=r"(?s)Nothing was kept.*1\. Reminder.*4 Mar.*2\. Reminder.*3 Apr") as asked:
        run_request(muse, request)
    assert muse.reminders.list() == []
    for reply in ("2", asked.value.choices[1]):
        assert str(run_request(muse, request.answered("pick", reply)).value.due.date()) == "2027-04-03"
    with pytest.raises(QuestionError):
        run_request(muse, request.answered("pick", "99"))


@pytest.mark.parametrize("words", ["/muse forget goal-1 --purge", "done goal-1", "undo", "todo: x --goal goal-1"])
def test_the_words_are_never_run_as_a_command(muse, words):
    goal = muse.goals.add("Swim")
    capture(muse, words)
    capture(muse, f"{words}\n{words}")
    assert muse.goals.list() == [goal]


def test_several_lines_are_several_records_and_one_change(muse, line):
    kinds = [offer["kind"] for offer in capture(muse, LIST, dry_run=True).value]
    assert kinds == ["todo", "reminder", "link", "goal"]
    labels = [record.label for record in capture(muse, LIST).value]
    assert labels == ["milk", "call the vet", "https://example.org/a", "learn piano"]
    line("/muse undo")
    assert [*muse.todos.list(), *muse.reminders.list(), *muse.feed.list(), *muse.goals.list()] == []


def test_one_line_in_doubt_keeps_none_until_it_is_settled(muse):
    with pytest.raises(QuestionError, match="3/4"):
        capture(muse, "buy milk\ndentist on 3/4")
    assert muse.todos.list() == []
    assert len(capture(muse, "buy milk\ndentist on 3/4", picks=["2"]).value) == 2


def test_a_word_or_two_is_kept_and_only_a_question_is_a_search(muse):
    assert capture(muse, "dog food").value.text == "dog food"
    capture(muse, "where is the dog food?")
    assert len(muse.todos.list()) == 1


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (" ", "empty"),
        ("a b c\n" * 201, "limit is 200"),
        ("la " * 900, "limit is 2,000"),
        ("x\n" + "la " * 900, "2,000"),
    ],
    ids=["empty", "lines", "long", "long line"],
)
def test_too_little_or_too_much_is_refused(muse, words, says):
    with pytest.raises(MuseError, match=says):
        capture(muse, words)
