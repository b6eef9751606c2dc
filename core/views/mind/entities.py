"""Pages for entities and their relations."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...mind.memory.records import Entity, Relation
from ...services import Services
from ...text.strings import one_line
from ...text.wording import dot_join, format_count
from ..page import Fields, Page, Row, Rows, Span, rows_section, section
from .memories import memory_row

if TYPE_CHECKING:
    from ...mind.memory.subjects import Subject


def _format_relation(muse: Services, relation: Relation) -> str:
    ends = relation.from_entity_id, relation.to_entity_id
    names = muse.mind().subjects.names(ends)
    start, end = (names.get(each, (each,))[0] for each in ends)
    return f"{start} → {relation.relation_type} → {end}"


def entity_page(muse: Services, entity: Entity) -> Page:
    """An entity with its relations and latest memories."""
    mind = muse.mind()
    memories = mind.memories.about([entity.id])
    relations = mind.subjects.entities.relations([entity.id])
    person = mind.subjects.canonical(entity.id)
    facts = [
        ("Is", "" if person == entity.id else f"{person} in People"),
        ("Also called", ", ".join(entity.aliases)),
        ("Tags", ", ".join(entity.tags)),
    ]
    blocks = [
        Fields(facts),
        *section("About", entity.description),
        *rows_section(
            "Relations", [Row([_format_relation(muse, each)], f"/muse show {each.id}") for each in relations]
        ),
        *rows_section(
            format_count(len(memories), "memory", "memories"), [memory_row(muse, each) for each in memories[:20]]
        ),
    ]
    return Page(entity.name, blocks, dot_join(entity.id, entity.entity_type))


def relation_page(muse: Services, relation: Relation) -> Page:
    """How one entity stands to another."""
    return Page(_format_relation(muse, relation), section("About", relation.description), relation.id)


def entities_page(found: Sequence["Subject"]) -> Page:
    """A table of entities and people, with how many memories each has."""
    rows = [
        Row(
            [Span(each.id, "dim"), one_line(each.name), Span(each.entity_type, "dim"), str(each.memory_count)],
            f"/muse show {each.id}" if each.id.startswith("entity-") else f"/mind memories --about {each.id}",
        )
        for each in found
    ]
    table = Rows(rows, ("Id", "Name", "Type", "Memories"), "None yet. `mind remember TEXT --about NAME` starts one.")
    return Page("Entities", [table])
