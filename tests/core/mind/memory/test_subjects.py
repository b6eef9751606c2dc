import pytest

from muse.core.errors import MuseError, NotFoundError


def test_an_unknown_name_starts_an_entity_and_only_a_stated_type_starts_a_person(muse, mind):
    assert mind.subjects.ensure("Kiln") == mind.subjects.ensure("KILN") == "entity-1"
    assert mind.subjects.ensure("Lin", "person") == muse.people.get("Lin").id
    with pytest.raises(NotFoundError):
        mind.subjects.ensure("entity-9")


def test_a_renamed_entity_keeps_its_old_name_and_names_are_unique(mind):
    kiln, _ = mind.subjects.create("Kiln", "place"), mind.subjects.create("Wheel", "concept")
    assert mind.subjects.update(kiln.id, name="Oven").aliases == ("Kiln",)
    for name in ("wheel", "me"):
        with pytest.raises(MuseError, match="name"):
            mind.subjects.update(kiln.id, name=name)


def test_a_guessed_entity_becomes_the_person_of_that_name(mind):
    mind.observe("Collects maps", about="Lin")
    lin = mind.subjects.create("Lin", "person")
    assert (lin.id, lin.memory_count) == ("person-1", 1)
    assert [each.id for each in mind.subjects.list()] == ["person-1"]


def test_part_of_a_name_is_the_person_only_for_the_user(mind, as_agent):
    lin = mind.subjects.create("Lin Wei", "person")
    assert mind.subjects.ensure("Lin") == lin.id
    with as_agent():
        assert mind.subjects.ensure("Lin") == "entity-1"
        assert mind.subjects.find_near_people("Lin") == {lin.id: "Lin Wei"}


def test_an_agent_finds_nobody_while_people_is_closed(muse, as_agent):
    muse.mind().subjects.create("Lin", "person")
    muse.configure("server.areas", "mind")
    with as_agent():
        assert (muse.mind().subjects.find("Lin"), muse.mind().subjects.names(["person-1"])) == (None, {})


def test_a_persons_name_counts_in_a_text_only_with_its_capital(mind):
    will = mind.subjects.create("Will", "person")
    assert (mind.subjects.find_named_in("Will called"), mind.subjects.find_named_in("it will rain")) == ([will.id], [])


def test_relating_again_changes_only_the_description(mind):
    entities, ends = mind.subjects.entities, [mind.subjects.ensure(name) for name in ("Kiln", "Studio")]
    entities.relate(*ends, "is in")
    entities.relate(*ends, "Is In", "by the door")
    assert [(each.relation_type, each.description) for each in entities.relations(ends)] == [("is in", "by the door")]
