"""Kind specs for entities and their relations."""

from typing import Any

from ... import limits
from ...mind.memory.records import Entity, Relation
from ...services import Services
from ...views.mind.entities import entity_page, relation_page
from ..mind_removal import forget_mind_record, select_mind_dependents
from ..spec import KindSpec


def _edit(muse: Services, entity: Entity, changes: dict[str, list[str]]) -> Entity:
    subjects, lists = muse.mind().subjects, {"alias": "aliases", "tag": "tags"}
    given: dict[str, Any] = {
        lists.get(name) or name.replace("type", "entity_type"): values if name in lists else values[-1]
        for name, values in changes.items()
    }
    subjects.update(entity.id, **given)
    return subjects.entities.table.get(entity.id) or entity


def _edit_relation(muse: Services, relation: Relation, changes: dict[str, list[str]]) -> Relation:
    return muse.store.table(Relation, muse.mind_name).update(
        relation,
        relation_type=limits.check_title(changes.get("type", [relation.relation_type])[-1], "relation type"),
        description=limits.check_text(
            changes.get("description", [relation.description])[-1], "description", required=False
        ),
    )


ENTITIES = KindSpec(
    Entity,
    entity_page,
    editable=("name", "type", "description", "alias", "tag"),
    edit=_edit,
    forget=forget_mind_record,
    dependents=select_mind_dependents,
)
RELATIONS = KindSpec(
    Relation,
    relation_page,
    editable=("type", "description"),
    edit=_edit_relation,
)
