from datetime import timedelta

import pytest

from muse.core.errors import MuseError
from muse.core.mind.identity.consent import ConsentError
from muse.core.mind.memory.filters import MemoryFilter
from muse.core.mind.service import Mind

from .conftest import ids


def test_a_mind_loads_no_other_service_until_it_needs_one(muse):
    def unused(*_):
        raise AssertionError("not needed to keep a memory")

    services = dict.fromkeys(("open_mind", "people", "review", "memory_search"), unused)
    mind = Mind(muse.store, muse.settings, "solo", all_names=["solo"], **services)
    kept = mind.observe("The kiln runs hot", about="Kiln")
    assert (kept.mind, kept.entity_name) == ("solo", "Kiln")


def test_each_mind_has_its_own_memories_and_an_unlisted_one_cannot_be_opened(mind, scout):
    mind.observe("Only here")
    assert (len(mind.memories), len(scout.memories), len(scout.open_mind(mind.name).memories)) == (1, 0, 1)
    with pytest.raises(MuseError, match="no mind"):
        mind.open_mind("stranger")


def test_consent_follows_the_role_and_history_the_actor(muse, mind):
    with muse.acting_as("phone", role="user"), muse.acting_as("phone", mind="scout"):
        mind.observe("Prefers tea", about="me")
    assert muse.history()[0].actor == "phone"
    with muse.acting_as("user", role="agent"), pytest.raises(ConsentError):
        mind.observe("Prefers coffee", about="me")
    assert mind.is_user


def test_an_actor_that_states_no_role_is_an_agent(muse, mind):
    with muse.acting_as("some script"):
        assert not mind.is_user


def test_an_agent_sees_only_the_open_areas(muse, as_agent):
    muse.configure("server.areas", "mind")
    assert muse.mind().can_access("people")
    with as_agent():
        assert [muse.mind().can_access(area) for area in ("mind", "people")] == [True, False]


def test_a_query_filters_and_then_orders(mind, clock):
    first = mind.observe("Glaze test one", territory="craft", grip="iron")
    clock.advance(timedelta(hours=1))
    second = mind.observe("Kiln test two", territory="craft")
    mind.observe("Glaze on a doughnut")
    craft = MemoryFilter(territory="craft")
    assert ids(mind.query(craft)) == [second.id, first.id]
    assert ids(mind.query(craft, order="grip")) == [first.id, second.id]
    assert ids(mind.query(craft, "glaze")) == [first.id]


def test_a_detail_gathers_what_refers_to_a_memory(mind):
    memory, other = mind.observe("Osmanthus by the gate"), mind.observe("Autumn walk")
    mind.links.create(memory.id, other.id)
    anchor = mind.anchors.create("桂花", memory=memory.id)
    loop = mind.loops.open("Plant one", ties=mind.resolve_ties([memory.id]))
    mind.loops.open("Unrelated")
    mind.engage(memory.id, "Smelled it again")
    detail = mind.detail(memory.id)
    assert [each.memory.id for each in detail.links] == [other.id]
    assert (detail.anchors, detail.loops, [each.note for each in detail.notes]) == (
        [anchor],
        [loop],
        ["Smelled it again"],
    )
