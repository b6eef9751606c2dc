from datetime import timedelta

import pytest

from muse.core.mind.upkeep import convergence, paradoxes, repair, similarity, work
from muse.core.mind.wakes.wake_scheduler import log_run

LONG = "The studio kiln heats unevenly along the back shelf near the window"


def run_twice(upkeep_pass, mind):
    """A pass's count, having checked that it finds nothing more when it is run again."""
    count = upkeep_pass.run(mind)
    assert upkeep_pass.run(mind) == 0
    return count


@pytest.mark.parametrize(("other", "kind"), [(LONG.upper(), "merge"), (f"{LONG}, not", "link")])
def test_a_repeat_is_proposed_as_a_merge_and_a_negation_only_as_a_link(mind, other, kind):
    mind.observe(LONG)
    mind.observe(other)
    assert run_twice(similarity.propose_links_and_merges, mind) == 1
    assert ([each.kind for each in mind.proposals.own()], len(mind.memories)) == ([kind], 2)


def test_rejected_links_raise_the_threshold(mind):
    first, *others = (mind.observe(f"Note {number}") for number in range(5))
    drafts = [similarity.link_proposal(similarity.SimilarPair(0.6, first, other), "") for other in others]
    for proposal in mind.proposals.offer("link", drafts):
        mind.proposals.decide(proposal.id, accept=False)
    assert (run_twice(similarity.tune_threshold, mind), mind.proposals.threshold()) == (1, 0.7)


def test_references_to_a_missing_memory_are_dropped(mind):
    gone, other = mind.memories.observe("Gone"), mind.memories.observe("Here")
    mind.links.create(gone.id, other.id)
    with mind.store.unrecorded():
        mind.memories.table.remove(gone)
    assert (run_twice(repair.repair_references, mind), mind.links.list_for(other.id)) == (1, [])


def test_an_orphan_is_offered_the_entity_that_it_names_after_a_week(mind, clock):
    kiln, memory = mind.subjects.ensure("Kiln"), mind.observe("The kiln cracked")
    assert repair.rescue_orphans.run(mind) == 0
    clock.advance(timedelta(days=7))
    assert run_twice(repair.rescue_orphans, mind) == 1
    mind.proposals.decide("proposal-1", accept=True)
    assert mind.memories.get(memory.id).entity == kiln


def test_a_challenge_that_names_another_core_suggests_a_paradox(mind):
    cores = tuple(mind.identity.seed(name, "So I am.").id for name in ("Candour", "Gentleness"))
    mind.identity.challenge(cores[0], "It rained")
    assert paradoxes.detect_paradoxes.run(mind) == 0
    mind.identity.challenge(cores[0], "Gentleness would have served better")
    assert (run_twice(paradoxes.detect_paradoxes, mind), mind.proposals.own()[0].about) == (1, cores)


@pytest.mark.parametrize(("territory", "count"), [("craft", 1), ("kin", 0)])
def test_only_a_shareable_memory_is_proposed_to_another_mind(mind, scout, territory, count):
    mind.observe(LONG, territory="craft")
    scout.observe(LONG, territory=territory)
    assert run_twice(convergence.propose_connections, mind) == count


def test_an_accepted_skill_that_lies_unused_is_proposed_for_degrading(mind, clock):
    _, skill = log_run(mind, "succeeded", summary="Swept")
    mind.skills.review(skill.id, "accept")
    assert work.propose_skill_reviews.run(mind) == 0
    clock.advance(timedelta(days=90))
    assert (run_twice(work.propose_skill_reviews, mind), mind.proposals.own()[0].title) == (
        1,
        "Degrade the skill “Swept”",
    )
