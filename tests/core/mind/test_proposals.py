from datetime import timedelta

import pytest

from muse.core.errors import NotFoundError
from muse.core.mind.upkeep.similarity import SimilarPair, link_proposal


@pytest.fixture
def drafts(mind):
    first, *others = (mind.observe(f"Note {number}") for number in range(7))
    return [link_proposal(SimilarPair(0.6, first, other), "Alike.") for other in others]


def test_a_kind_has_four_slots_and_nothing_is_proposed_twice(mind, drafts):
    assert len(mind.proposals.offer("link", drafts[:2])) == 2
    assert [each.title for each in mind.proposals.offer("link", drafts)] == [each.title for each in drafts[2:4]]
    assert mind.proposals.count_free_slots("link") == 0


def test_an_accepted_proposal_holds_its_slot_for_the_day_and_a_rejected_one_for_a_week(mind, clock, drafts):
    accepted, rejected = mind.proposals.offer("link", drafts[:2])
    mind.proposals.decide(accepted.id, accept=True)
    mind.proposals.decide(rejected.id, accept=False)
    assert (mind.links.are_linked(*accepted.about), mind.links.are_linked(*rejected.about)) == (True, False)
    assert mind.proposals.stats()["accept_rate"] == 0.5
    free = []
    for days in (0, 1, 7):
        clock.advance(timedelta(days))
        free.append(mind.proposals.count_free_slots("link"))
    assert free == [2, 3, 4]


def test_another_mind_neither_sees_nor_decides_a_proposal(mind, scout, drafts):
    [proposal] = mind.proposals.offer("link", drafts[:1])
    assert (mind.proposals.visible(), scout.proposals.visible()) == ([proposal], [])
    with pytest.raises(NotFoundError):
        scout.proposals.decide(proposal.id, accept=True)
