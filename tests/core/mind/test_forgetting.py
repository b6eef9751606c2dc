import pytest

from muse.core.errors import MuseError
from muse.core.mind.forgetting import forget, select_person_for_purge


def test_forgetting_a_memory_takes_its_dependents_and_one_undo_restores_them(muse, mind):
    memory, other = mind.observe("The gate"), mind.observe("The path")
    mind.links.create(memory.id, other.id)
    mind.anchors.create("gate", memory=memory.id)
    loop = mind.loops.open("Oil the hinge", ties=[memory.id, other.id])
    before = mind.detail(memory.id)
    forget(mind, memory)
    assert (mind.links.list_for(other.id), mind.anchors.list()) == ([], [])
    assert mind.loops.get(loop.id).linked_entity_ids == (other.id,)
    muse.undo()
    after = mind.detail(memory.id)
    assert (len(after.links), len(after.anchors), len(after.loops)) == (len(before.links), 1, 1)


def test_forgetting_an_entity_keeps_the_memories_about_it(mind):
    memory = mind.observe("Runs hot", about="Kiln")
    forget(mind, mind.subjects.entities.find_by_name("kiln"))
    assert mind.memories.get(memory.id).entity == ""


def test_only_the_user_forgets_a_core(mind, as_agent):
    core = mind.identity.seed("Candour", "I say what I think.")
    with as_agent(), pytest.raises(MuseError, match="Only the user"):
        forget(mind, core)
    forget(mind, core)
    assert mind.identity.cores() == []


def test_a_persons_purge_selects_their_memories_in_every_mind_and_no_others(muse, mind, scout):
    lin = mind.subjects.create("Lin", "person")
    for each in (mind, scout):
        each.observe(f"Lin told {each.name}", about="Lin")
        each.observe("The weather")
    selections = select_person_for_purge(muse.store, muse.people.get(lin.id))
    selected = {record.label for table, test in selections for record in table.all() if test(record)}
    assert selected == {f"Lin told {mind.name}", "Lin told scout"}
