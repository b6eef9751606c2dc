"""Commands and pages for the entities that memories are about."""

from typing import Any

from ... import limits
from ...companion import Companion
from ...mind.memory.records import ENTITY_TYPES, Entity, Relation
from ...text.strings import one_line
from ...text.wording import dot_join, format_count
from ...views.page import Fields, Page, Row, Rows, Span, section
from ..declaration import LIMIT, Answer, KindSpec, command, option
from .memories import footprint_in_mind, forget_in_mind, listed, memory_row


def _relation_words(muse: Companion, relation: Relation) -> str:
    ends = relation.from_entity_id, relation.to_entity_id
    names = muse.mind().subjects.names(ends)
    start, end = (names.get(each, (each,))[0] for each in ends)
    return f"{start} → {relation.relation_type} → {end}"


def _page(muse: Companion, entity: Entity) -> Page:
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
        *listed("Relations", [Row([_relation_words(muse, each)], f"/muse show {each.id}") for each in relations]),
        *listed(format_count(len(memories), "memory", "memories"), [memory_row(muse, each) for each in memories[:20]]),
    ]
    return Page(entity.name, blocks, dot_join(entity.id, entity.entity_type))


def _edit(muse: Companion, entity: Entity, changes: dict[str, list[str]]) -> Entity:
    subjects, lists = muse.mind().subjects, {"alias": "aliases", "tag": "tags"}
    given: dict[str, Any] = {
        lists.get(name) or name.replace("type", "entity_type"): values if name in lists else values[-1]
        for name, values in changes.items()
    }
    subjects.update(entity.id, **given)
    return subjects.entities.table.get(entity.id) or entity


def _edit_relation(muse: Companion, relation: Relation, changes: dict[str, list[str]]) -> Relation:
    return muse.store.table(Relation, muse.mind_name).update(
        relation,
        relation_type=limits.title(changes.get("type", [relation.relation_type])[-1], "relation type"),
        description=limits.text(changes.get("description", [relation.description])[-1], "description", required=False),
    )


ENTITIES = KindSpec(
    Entity,
    _page,
    editable=("name", "type", "description", "alias", "tag"),
    edit=_edit,
    forget=forget_in_mind,
    dependents=footprint_in_mind,
)
RELATIONS = KindSpec(
    Relation,
    lambda muse, relation: Page(_relation_words(muse, relation), section("About", relation.description), relation.id),
    editable=("type", "description"),
    edit=_edit_relation,
)


@command(
    "mind entities", option("entity_type", "TYPE", flag="type", choices=ENTITY_TYPES, help="Only this type"), LIMIT
)
def entities(muse: Companion, entity_type: str | None = None, limit: int | None = None) -> Answer:
    """List what the memories are about: entities, and the people who have any."""
    known = muse.mind().subjects.list(entity_type)
    found = limits.first([each for each in known if each.memory_count or each.id.startswith("entity-")], limit)
    rows = [
        Row(
            [Span(each.id, "dim"), one_line(each.name), Span(each.entity_type, "dim"), str(each.memory_count)],
            f"/muse show {each.id}" if each.id.startswith("entity-") else f"/mind memories --about {each.id}",
        )
        for each in found
    ]
    table = Rows(rows, ("Id", "Name", "Type", "Memories"), "None yet. `mind remember TEXT --about NAME` starts one.")
    return Answer(found, page=lambda: Page("Entities", [table]))
