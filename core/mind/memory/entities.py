"""The entities that a mind keeps itself, and how they relate."""

from collections.abc import Collection, Sequence
from typing import Any

from ... import limits
from ...errors import MuseError
from ...store import Store
from ...text.strings import fold
from ..list_fields import parse_word_list
from .records import ENTITY_TYPES, ME, Entity, Relation


def _names(entity: Entity) -> set[str]:
    return {fold(name) for name in (entity.name, *entity.aliases)}


def _ends(relation: Relation) -> tuple[str, str]:
    return relation.from_entity_id, relation.to_entity_id


class Entities:
    """One mind's entities and relations. Ids of people pass through it as plain values."""

    def __init__(self, store: Store, mind: str) -> None:
        self._store = store
        self.table = store.table(Entity, mind)
        self._relations = store.table(Relation, mind)

    def find_by_name(self, name: str) -> Entity | None:
        """The entity with this name or alias, in any case or width. One that is linked to a person comes last."""
        return min(self.table.lookup(_names, fold(name)), key=lambda entity: bool(entity.person_id), default=None)

    def create(self, name: str, *, guessed: bool = False, **fields: Any) -> Entity:
        """Keep an entity. If the name is known, that entity gains the fields that are given instead."""
        with self._store.change("entity"):
            known = self.find_by_name(name)
            if known and not known.person_id:
                if not known.guessed and fields.get("entity_type") not in (None, known.entity_type):
                    raise MuseError(
                        f"{known.id} has that name already, as a {known.entity_type}. Update it, or use another name."
                    )
                return self.update(known, **fields)
            return self.table.add(Entity(guessed=guessed, **_validate_fields(fields | {"name": name})))

    def update(self, entity: Entity, **fields: Any) -> Entity:
        """Change the fields that are not None. An old name stays as an alias."""
        given = _validate_fields(fields)
        with self._store.change("edit"):
            for name in (given.get("name", entity.name), *given.get("aliases", ())):
                if (other := self.find_by_name(name)) and other.id != entity.id and not other.person_id:
                    raise MuseError(f"{other.id} has that name already. Choose another.")
            if fold(renamed := given.get("name", entity.name)) != fold(entity.name):
                aliases = (*given.get("aliases", entity.aliases), entity.name)
                given["aliases"] = tuple(alias for alias in dict.fromkeys(aliases) if fold(alias) != fold(renamed))
            return self.table.update(entity, guessed=entity.guessed and "entity_type" not in given, **given)

    def relate(self, from_id: str, to_id: str, relation_type: str, description: str = "") -> Relation:
        """Say how one entity stands to another. Saying it again changes only the description."""
        relation_type = limits.check_title(relation_type, "relation type")
        description = limits.check_text(description, "description", required=False)
        if from_id == to_id:
            raise MuseError(f"Both ends are {from_id}. A relation joins two different entities.")
        with self._store.change("relate", f"{from_id} to {to_id}"):
            for known in self.relations([from_id]):
                if _ends(known) == (from_id, to_id) and fold(known.relation_type) == fold(relation_type):
                    return self._relations.update(known, description=description or known.description)
            return self._relations.add(
                Relation(
                    from_entity_id=from_id, to_entity_id=to_id, relation_type=relation_type, description=description
                )
            )

    def relations(self, ids: Sequence[str]) -> list[Relation]:
        """The relations from or to any of `ids`, oldest first."""
        found = {relation.id: relation for each in ids for relation in self._relations.lookup(_ends, each)}
        return sorted(found.values(), key=lambda relation: relation.number)

    def related_ids(self) -> Collection[str]:
        """The ids at either end of any relation."""
        return self._relations.index(_ends).keys()


def _validate_fields(fields: dict[str, Any]) -> dict[str, Any]:
    given = {name: value for name, value in fields.items() if value is not None}
    for name, value in given.items():
        if name == "name":
            given[name] = " ".join(limits.check_title(value, "name").split())
        elif name == "entity_type":
            given[name] = limits.check_choice(value, "type of entity", ENTITY_TYPES)
        elif name == "description":
            given[name] = limits.check_text(value, name, required=False)
        else:
            given[name] = parse_word_list(value, {"aliases": "alias", "tags": "tag"}[name])
    if ME in map(fold, (given.get("name", ""), *given.get("aliases", ()))):
        raise MuseError("`me` is the user, and always there. Give this entity another name.")
    return given
