"""The review queue."""

import json
from typing import get_args

import pytest

from muse.core import MuseError
from muse.core.kinds.review_actions import FUNCTIONS
from muse.core.review.actions import ACTIONS, ActionName
from tests.core.store.test_damage import holders


def propose(muse, title):
    return muse.review.propose("goal", f"Keep {title}", "add_goal", {"title": title}, key=title, editable="title")


def test_accepting_runs_the_action_and_one_undo_takes_both_back(muse, line):
    propose(muse, "bike")
    assert line("goals") == []
    assert line("accept 1 --text a better bike")["status"] == "accepted"
    assert [goal["title"] for goal in line("goals")] == ["a better bike"]
    line("undo")
    assert (line("goals"), len(line("review"))) == ([], 1)


@pytest.mark.parametrize("verb", ["reject", "forget"])
def test_a_rejected_proposal_never_returns(muse, line, verb):
    line(f"{verb} {propose(muse, 'bike').id}")
    assert propose(muse, "bike") is None
    assert line("review") == []


def test_a_proposal_that_cannot_be_carried_out_stays_and_spoils_no_bulk_accept(muse, line):
    propose(muse, "bike")
    propose(muse, "")
    with pytest.raises(MuseError, match="proposal-2"):
        line("accept 1 2")
    assert (line("goals"), len(line("review"))) == ([], 2)
    assert [each["id"] for each in line("accept --all")] == ["proposal-1"]
    assert (len(line("goals")), [each["id"] for each in line("review")]) == (1, ["proposal-2"])


def test_purging_what_a_proposal_made_takes_the_proposal_too(muse, line, home):
    propose(muse, "zebracorn")
    line("accept 1")
    line("forget goal-1 --purge")
    assert holders(home, "zebracorn") == []


def test_every_action_is_declared_and_has_a_function():
    assert set(get_args(ActionName)) == set(ACTIONS) == set(FUNCTIONS)


def test_a_proposal_stores_its_action_and_still_shows_a_command(muse, line, home):
    assert propose(muse, "bike").command == line("review")[0]["command"] == "muse goal"
    stored = json.loads((home / "review.json").read_bytes())["proposals"]["1"]
    assert stored["action"] == "add_goal" and "command" not in stored


@pytest.mark.parametrize(
    ("action", "arguments", "problem"),
    [("fly", {}, "no action “fly”"), ("merge_people", {"name": "Lin"}, "do not fit merge_people")],
)
def test_a_malformed_proposal_is_refused_and_can_be_rejected(muse, line, action, arguments, problem):
    muse.review.propose("odd", "From an edited export", action, arguments, key="k")
    with pytest.raises(MuseError, match=problem):
        line("accept 1")
    assert line("reject 1")["status"] == "rejected"
