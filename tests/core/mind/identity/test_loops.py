import pytest

from muse.core.errors import MuseError


@pytest.fixture
def cores(mind):
    return [mind.identity.seed(name, "So I am.").id for name in ("Candour", "Gentleness")]


def test_open_loops_are_listed_by_urgency_until_they_are_closed(mind):
    nagging, burning = mind.loops.open("Reply to Lin"), mind.loops.open("Fix the leak", "burning")
    assert mind.loops.list() == [burning, nagging]
    resolved = mind.loops.resolve(burning.id)
    assert (mind.loops.list(), mind.loops.list("resolved")) == ([nagging], [resolved])
    assert mind.loops.list(closed=True) == [nagging, resolved]
    with pytest.raises(MuseError, match="already"):
        mind.loops.resolve(burning.id)


def test_a_paradox_needs_two_cores_and_a_synthesis_that_becomes_a_memory(mind, cores):
    with pytest.raises(MuseError, match="two identity cores"):
        mind.loops.open_paradox("", cores[:1])
    paradox = mind.loops.open_paradox("", cores)
    with pytest.raises(MuseError, match="synthesis"):
        mind.loops.resolve(paradox.id)
    synthesis = mind.memories.get(mind.loops.resolve(paradox.id, "Say it kindly").synthesis_id)
    assert (paradox.content, synthesis.content, synthesis.mode) == (
        "Candour ↔ Gentleness",
        "Say it kindly",
        "synthesis",
    )


def test_evidence_for_a_burning_paradox_advances_after_two_engagements(mind, cores):
    memory = mind.observe("I was blunt")
    mind.identity.reinforce(cores[0], memory_id=memory.id)
    mind.loops.open_paradox("", cores)
    assert [mind.engage(memory.id).phase for _ in range(2)] == ["fresh", "active"]
