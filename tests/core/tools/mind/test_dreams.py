"""Dreams, imagining and the subconscious."""

from datetime import timedelta
from random import Random

import pytest

from muse.core.mind.memory.dreams import dream

from .conftest import ids


@pytest.fixture
def memories(tool, observe):
    """Each mode has a pair that only it joins."""
    tool("loop", action="open", content="whether to sell the violin")
    return {
        "emotional_chain": [observe("first snow", charge=["awe"]), observe("the organ", charge=["Awe", "fear"])],
        "somatic_cluster": [observe("bad news", somatic="throat"), observe("singing", somatic="Throat")],
        "entity_dream": [observe("kick-off", entity_name="Atlas"), observe("上线了", entity_name="Atlas")],
        "tension_dream": [observe("her violin case"), observe("violins in a window")],
    }


@pytest.mark.parametrize(
    ("mode", "why"),
    [("emotional_chain", "awe"), ("somatic_cluster", "throat"), ("entity_dream", "Atlas"), ("tension_dream", "loop-1")],
)
def test_a_dream_follows_its_mode_and_says_why(tool, memories, mode, why):
    dreamt = tool("dream", dream_mode=mode, seed=1)
    assert sorted(ids(dreamt, "steps")) == memories[mode]
    assert why in dreamt["steps"][1]["why"]


def test_a_temporal_dream_keeps_to_a_season_or_an_hour(muse, observe):
    seed = observe("a", at="2026-01-10T07:10")
    season, hour = observe("b", at="2024-12-30T15:00"), observe("c", at="2026-07-01T07:50")
    observe("d", at="2026-04-01T20:00")
    steps = [dream(muse.mind(), Random(n), "temporal_dream", seed=seed, depth=2).steps[1] for n in range(12)]
    assert {(step.memory.id, step.why.split()[2]) for step in steps} == {(season, "season,"), (hour, "hour,")}


def test_from_midnight_to_five_a_dream_is_deep_and_avoids_iron(clock, tool, observe, memories):
    iron = observe("a promise", grip="iron")
    assert tool("dream")["dream_mode"] == "emotional_chain"
    clock.advance(timedelta(hours=18, minutes=59))
    dreamt = tool("dream", depth=50)
    assert (dreamt["dream_mode"], len(dreamt["steps"]), iron in ids(dreamt, "steps")) == ("deep_dream", 8, False)
    clock.advance(timedelta(minutes=1))
    assert tool("dream")["dream_mode"] != "deep_dream"


def test_the_random_source_decides_the_walk(muse, memories):
    def walked(seed):
        return tuple(step.memory.id for step in dream(muse.mind(), Random(seed), "deep_dream").steps)

    assert walked(7) == walked(7)
    assert len({walked(seed) for seed in range(6)}) > 1


def test_a_dream_starts_where_it_is_told(tool, observe, memories):
    kin = observe("grandmother's radio", territory="kin")
    for start in ({"seed_territory": "kin"}, {"seed": kin}, {"seed": "radio"}):
        assert tool("dream", dream_mode="deep_dream", **start)["steps"][0]["id"] == kin


def test_visited_memories_gain_novelty_and_a_surprising_pair_is_only_proposed(muse, tool, memories):
    pair = memories["emotional_chain"]
    proposal = tool("dream", seed=1)["proposal"]
    assert sorted(ids(tool("query", sort_by="novelty", limit=2))) == pair
    assert tool("query")["total"] == 8
    assert tool("dream", seed=1)["proposal"] is None
    muse.review.accept(proposal["id"])
    fragment = tool("pull", id="memory-9")
    assert (fragment["vividness"], sorted(link["target_id"] for link in fragment["links"])) == ("fragmentary", pair)


def test_an_empty_mind_dreams_nothing_and_writes_nothing(muse, tool):
    assert tool("dream")["steps"] == tool("dream", mode="imagine")["steps"] == []
    assert muse.store.stamps() == {}


def test_imagine_sets_distant_memories_beside_a_seed(muse, tool, memories):
    before = muse.store.stamps()
    imagined = tool("dream", mode="imagine", seed="a violin", depth=6)
    assert (len(imagined["steps"]), set(ids(imagined, "steps")) & set(memories["tension_dream"])) == (6, set())
    assert all(words in imagined["prompt"] for words in ("a violin", "first snow"))
    assert muse.store.stamps() == before


def test_the_subconscious_finds_what_recurs_what_goes_together_the_mood_and_orphans(tool, observe, memories):
    observe("long ago", charge=["grief"], grip="iron", at="2025-01-01", entity_name="Once")
    for _ in range(3):
        tool("search", query="violin")
    assert tool("subconscious", action="patterns")["recalled_together"] == []
    found = tool("subconscious", action="process")
    (together,) = found["recalled_together"]
    assert (ids(together, "memories"), together["times"]) == (memories["tension_dream"], 3)
    assert [(each["name"], each["memory_count"]) for each in found["recurring_entities"]] == [("Atlas", 2)]
    assert (found["mood"]["inferred"], found["orphan_count"]) == ("awe", 6)
    assert tool("subconscious", action="process") == found
