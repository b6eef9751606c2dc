"""Importing the reference memory server's memory.jsonl."""

import json

import pytest

from tests.core.exchange.pasting import import_text

from .samples import GRAPH

LINES = [json.loads(line) for line in GRAPH.splitlines()]
ADDED = {"people": 1, "entities": 4, "memories": 4, "relations": 2}


def test_observations_become_memories_about_entities_people_and_the_user(muse):
    result = import_text(muse, GRAPH)
    assert (result.format, result.added, result.skipped) == ("memory-server", ADDED, [])
    mind = muse.mind()
    about = {each.content: each.entity_name for each in mind.with_names(mind.memories.all())}
    assert about == {"Keeps bees": "Ines_Roca", "会说中文": "Ines_Roca", "Held in June": "Honey fair"} | {
        "Likes heather honey": "me"
    }
    assert (mind.subjects.get("Hive").entity_type, mind.subjects.get("Honey fair").tags) == ("organization", ("event",))
    assert [each.relation_type for each in mind.subjects.entities.relations(["person-1"])] == ["works_at"]


def test_a_known_person_is_not_started_again(muse):
    muse.notes.add("Ines Roca", "moved house")
    assert "people" not in import_text(muse, GRAPH).added
    assert len(muse.mind().memories.about([muse.people.get("Ines Roca").id])) == 2


def test_a_second_import_adds_only_what_is_new(muse):
    import_text(muse, GRAPH)
    muse.mind().edit("Keeps bees", content="Keeps forty hives")
    muse.mind().subjects.update("Honey fair", name="June fair")
    again = import_text(muse, GRAPH)
    assert (again.added, again.updated, again.skipped) == ({}, {}, [])
    assert import_text(muse, GRAPH.replace('"Held in June"', '"Held in June", "Free"')).added == {"memories": 1}


def test_it_goes_into_the_chosen_mind(muse):
    muse.configure("tenants", "scout")
    import_text(muse.for_mind("scout"), GRAPH)
    assert (len(muse.mind("scout").memories), len(muse.mind().memories)) == (4, 0)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + GRAPH.replace("\n", "\r\n\r\n").rstrip(),
        json.dumps(LINES, indent=2),
        "# my notes\n```json\n" + GRAPH.replace('"entity"', '"Entity "').replace("]}", "],}") + "```",
        "\n".join(json.dumps(line, indent=2, sort_keys=True) for line in LINES),
        json.dumps(
            {
                key: [{k: v for k, v in line.items() if k != "type"} for line in LINES if line["type"] == kind]
                for key, kind in (("entities", "entity"), ("relations", "relation"))
            }
        ),
    ],
    ids=["windows", "list", "typed", "indented", "read_graph"],
)
def test_other_layouts_give_the_same(muse, text):
    result = import_text(muse, text)
    assert (result.added, result.skipped) == (ADDED, [])


def test_what_cannot_come_in_is_reported_by_line(muse):
    odd = ['{"type": "entity", "name": "Cut', '{"type": "note"}', '{"type": "entity", "entityType": "place"}']
    odd.append('{"type": "entity", "name": "Girona", "entityType": "city", "createdAt": "2026"}')
    result = import_text(muse, "\n".join([*odd, GRAPH]))
    assert [each.where for each in result.skipped] == ["line 1", "line 2", "line 3", "line 4, createdAt"]
    assert result.added == ADDED
