"""The review queue."""

import pytest

from muse.core import MuseError
from tests.core.store.test_damage import holders


def propose(muse, title):
    return muse.review.propose("goal", f"Keep {title}", "muse goal", {"title": title}, key=title, editable="title")


def test_accepting_runs_the_command_and_one_undo_takes_both_back(muse, line):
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
