"""The tool for entities: what memories are about."""

from ...companion import Companion
from ...mind.memory.records import EntityType, Relation
from ...mind.service import Mind
from ...text.wording import format_count
from ...views.json_output import to_json
from ...views.mind.json_rows import JsonRow
from ..declaration import Result, Tool
from .arguments import METADATA_FIELDS, Limit, Strings, id_or_name

ENTITY = Tool(
    "mind_entity",
    "What memories are about. A person is the one in People, with the same id. Name one by `entity_id` or `name`.",
    "mind",
    aliases={
        "id": "entity_id",
        "to_entity_id": "entity_id",
        "entity_name": "name",
        "entity": "name",
        "type": "entity_type",
        "memory_id": "observation_id",
    },
)


@ENTITY.action("create")
def create_entity(
    muse: Companion,
    name: str,
    entity_type: EntityType | None = None,
    description: str | None = None,
    aliases: Strings | None = None,
    tags: Strings | None = None,
) -> Result:
    """Start an entity, or return the one of that name."""
    subjects = muse.mind().subjects
    made = subjects.create(name, entity_type, description=description, aliases=aliases, tags=tags)
    near = subjects.find_near_people(made.name) if made.entity_type == "person" else {}
    return Result(muse.to_json(made) | ({"near_matches": near} if near else {}))


@ENTITY.action("get", "reads", "with its memories and relations")
def get_entity(muse: Companion, entity_id: str = "", name: str = "", limit: Limit = 20) -> Result:
    """Read one entity."""
    mind = muse.mind()
    subject = mind.subjects.get(id_or_name(entity_id, name, "entity_id"))
    values = mind.subjects.values_of(subject.id)
    relations = [_relation_to_json(mind, each) for each in mind.subjects.entities.relations(sorted(values))]
    memories = mind.with_names(mind.memories.about(values)[:limit])
    return Result(
        muse.to_json(subject) | {"memories": memories, "relations": relations}, omit_from_text=METADATA_FIELDS
    )


@ENTITY.action("list", "reads")
def list_entities(muse: Companion, entity_type: EntityType | None = None, limit: Limit = 100) -> Result:
    """List entities and people, those with the most memories first."""
    found = muse.mind().subjects.list(entity_type)
    return Result({"results": found[:limit], "total": len(found)}, f"{len(found[:limit]):,} of {len(found):,}.")


@ENTITY.action("update", hint="with `entity_id`, `name` renames")
def update_entity(
    muse: Companion,
    entity_id: str = "",
    name: str = "",
    new_name: str = "",
    entity_type: EntityType | None = None,
    description: str | None = None,
    aliases: Strings | None = None,
    tags: Strings | None = None,
) -> Result:
    """Change an entity."""
    subject = muse.mind().subjects.update(
        id_or_name(entity_id, name, "entity_id"),
        name=new_name or (entity_id and name) or None,
        entity_type=entity_type,
        description=description,
        aliases=aliases,
        tags=tags,
    )
    return Result(subject)


@ENTITY.action("relate")
def relate(
    muse: Companion, from_entity_id: str, to_entity_id: str, relation_type: str, description: str = ""
) -> Result:
    """Say how one entity stands to another."""
    subjects = (mind := muse.mind()).subjects
    with muse.store.change("relate"):
        ends = subjects.get(from_entity_id).id, subjects.get(to_entity_id).id
        return Result(_relation_to_json(mind, subjects.entities.relate(*ends, relation_type, description)))


@ENTITY.action("link", hint="make a memory about an entity, a person or an identity core")
def link_entity(muse: Companion, observation_id: str, entity_id: str = "", name: str = "") -> Result:
    """Give a memory its entity."""
    return Result(
        muse.mind().edit(observation_id, about=id_or_name(entity_id, name, "entity_id"), reason="entity linked")
    )


@ENTITY.action("backfill", hint="give memories without an entity the known one that they name")
def backfill(muse: Companion, entity_id: str = "", name: str = "", dry_run: bool = False) -> Result:
    """Find entities in the words of memories."""
    from ...mind.memory import maintenance

    tied = maintenance.backfill(muse.mind(), only=entity_id or name, dry_run=dry_run)
    results = [{"id": memory.id, "entity": memory.entity, "entity_name": memory.entity_name} for memory in tied[:200]]
    say = f"{'Would link' if dry_run else 'Linked'} {format_count(len(tied), 'memory', 'memories')}."
    return Result({"results": results, "linked": len(tied), "dry_run": dry_run}, say)


def _relation_to_json(mind: Mind, relation: Relation) -> JsonRow:
    ends = {"from": relation.from_entity_id, "to": relation.to_entity_id}
    names, shown = mind.subjects.names(ends.values()), to_json(relation, mind.store.clock.zone)
    for end, value in ends.items():
        shown |= {f"{end}_entity_id": mind.subjects.canonical(value), f"{end}_name": names.get(value, ("",))[0]}
    return shown
