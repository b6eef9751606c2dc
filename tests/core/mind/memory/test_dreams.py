from random import Random

from muse.core.mind.memory.dreams import dream, imagine, keep_fragment


def contents(steps):
    return [step.memory.content for step in steps]


def test_a_dream_follows_a_shared_charge_and_only_proposes_its_fragment(mind):
    seed = mind.observe("Rain on the roof", charge=["calm"])
    mind.observe("Bread rising slowly", charge=["Calm"])
    mind.observe("Missed the train", charge=["anger"])
    dreamt = dream(mind, Random(1), "emotional_chain", seed=seed.id)
    assert contents(dreamt.steps) == ["Rain on the roof", "Bread rising slowly"]
    assert (dreamt.proposal.status, [each.novelty for each in mind.memories.all()]) == ("pending", [0.1, 0.1, 0])


def test_a_tension_dream_joins_the_memories_that_share_a_word_with_a_loop_in_any_form(mind):
    mind.loops.open("Unfinished studies")
    seed = mind.observe("I study at night")
    mind.observe("She studied law")
    mind.observe("A sunny studio")
    assert contents(dream(mind, Random(1), "tension_dream", seed=seed.id).steps) == [seed.content, "She studied law"]


def test_imagining_picks_memories_that_share_no_words_with_the_seed(mind):
    mind.observe("Glazing the teapot")
    mind.observe("Night ferry")
    assert contents(imagine(mind, Random(1), seed="teapot glaze").steps) == ["Night ferry"]


def test_a_kept_fragment_is_faint_and_linked_to_both_sources(mind):
    sources = mind.observe("Rain").id, mind.observe("Bread").id
    fragment = keep_fragment(mind, *sources)
    assert (fragment.vividness, fragment.drawn_from) == ("fragmentary", sources)
    assert all(mind.links.are_linked(fragment.id, each) for each in sources)
