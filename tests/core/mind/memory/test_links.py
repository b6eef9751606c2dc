import pytest

from muse.core.errors import MuseError


@pytest.fixture
def memories(mind):
    return [mind.memories.observe(words) for words in ("Clay", "Wheel", "Kiln", "Glaze")]


def reached(steps):
    return [(step.memory.content, step.depth) for step in steps]


def test_linking_again_changes_the_link_and_a_memory_cannot_link_to_itself(mind, memories):
    first = mind.links.create("Clay", "Wheel")
    again = mind.links.create("Wheel", "Clay", strength="iron")
    assert (again.id, again.strength) == (first.id, "iron")
    with pytest.raises(MuseError, match="two different"):
        mind.links.create("Clay", "Clay")


def test_a_trace_stops_at_its_depth_and_follows_one_way_links_one_way(mind, memories):
    mind.links.create("Clay", "Wheel")
    mind.links.create("Wheel", "Kiln", bidirectional=False)
    mind.links.create("Kiln", "Glaze")
    assert reached(mind.links.trace(memories[0], 2)) == [("Wheel", 1), ("Kiln", 2)]
    assert reached(mind.links.trace(memories[2], 3)) == [("Glaze", 1)]


def test_a_chain_takes_the_strongest_link_and_never_turns_back(mind, memories):
    mind.links.create("Clay", "Wheel", strength="weak")
    mind.links.create("Clay", "Kiln", strength="iron")
    mind.links.create("Kiln", "Glaze")
    assert reached(mind.links.chain(memories[0])) == [("Kiln", 1), ("Glaze", 2)]
