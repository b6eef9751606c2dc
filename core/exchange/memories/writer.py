"""Writes imported records into one mind, and recognises those that it has already."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, TypeVar, cast

from msgspec.structs import fields, replace

from ... import limits
from ...errors import MuseError
from ...mind.memory.entities import Entities
from ...mind.memory.records import ENTITY_TYPES, ME, Entity, Memory, Version
from ...mind.shared_tables import SharedTable
from ...store import Record
from ...text.strings import fold
from ..format import ImportJob

R = TypeVar("R", bound=Record)

_STAMPS = Record.__struct_fields__
_OWN_WORDS = ("content", "description", "summary")
_TYPES_BY_WORD = {
    **{each: each for each in ENTITY_TYPES},
    **dict.fromkeys(("people", "human", "individual", "friend", "colleague", "contact", "人", "人物"), "person"),
    **dict.fromkeys(("organisation", "company", "team", "institution", "组织", "公司"), "organization"),
    **dict.fromkeys(("location", "city", "country", "地点"), "place"),
    "项目": "project",
}


def build_entity(name: str, type_word: str, **more: Any) -> Entity:
    """An entity of the type that `type_word` means. One that Muse lacks becomes a tag on a concept."""
    known: Any = _TYPES_BY_WORD.get(fold(type_word))
    entity = Entity(name=limits.check_title(name, "name"), entity_type=known or "concept", **more)
    return entity if known or not type_word.strip() else replace(entity, tags=(*entity.tags, type_word.strip()))


class MindWriter:
    """Works on the mind's tables, since the settings may not list that mind yet."""

    def __init__(self, job: ImportJob, mind: str, siblings: Sequence[str] = ()) -> None:
        """`siblings` are the other minds that the import fills, whose tasks and letters share this one's numbers."""
        self.job = job
        self.siblings = siblings
        self.mind = mind
        self.store = job.muse.store
        self._entities = Entities(self.store, mind)
        self._known: dict[type[Record], defaultdict[Hashable, list[Any]]] = {}
        self._matched: set[str | int] = set()

    def keep(self, record: R) -> R:
        """Store `record` and return it. If the mind has it, return that, with whatever `record` adds to it."""
        limits.check_text(record.label, record.stored_as.noun, required=False)
        kind, known = type(record), self._index(type(record))
        key, is_unique = _identify(record), bool(record.stored_as.merge.same or record.stored_as.merge.single)
        unmatched = (each for each in known[key] if is_unique or each.id not in self._matched)
        if ours := next(unmatched, None):
            stored = cast(R, self._update(self.store.table(kind, self.mind).get(ours.id) or ours, record))
        elif edited := self._find_edited(record):
            return edited
        else:
            stored = self._add(record)
            known[key] += [stored] if is_unique else []
        self._matched.add(stored.id)
        return stored

    def keep_entity(self, entity: Entity) -> str:
        """The id for memories about `entity`. A person is kept in People too, and has the id there."""
        if fold(entity.name) == ME:
            return ME
        ours = self._entities.find_by_name(entity.name)
        if ours and fold(ours.name) != fold(entity.name):  # renamed since
            return ours.person_id or ours.id
        if entity.entity_type == "person" and ours is None:
            entity = replace(entity, person_id=self._find_or_add_person(entity.name))
        stored = self.keep(replace(entity, person_id=ours.person_id) if ours else entity)
        return stored.person_id or stored.id

    def find_subject(self, name: str) -> str:
        """The id of what has this name. An unknown one becomes an entity, which may turn out to be a person."""
        if found := self._entities.find_by_name(name):
            return found.person_id or found.id
        return self.keep_entity(Entity(name=limits.check_title(name, "name"), guessed=True))

    def _find_or_add_person(self, name: str) -> str:
        """Empty where the name fits several people, or could not be a person's."""
        roster = self.job.muse.people.roster
        with suppress(MuseError):
            if person := roster.find_exact(name) or roster.find_exact(name.replace("_", " ")):
                return person.id
            person = roster.add_person(name)
            self.job.result.add("people")
            return person.id
        return ""

    def _find_edited(self, record: R) -> R | None:
        """What `record` has become here. A memory is known by its versions, and any other by the time it was made."""
        if isinstance(record, Memory):
            versions = self.store.table(Version, self.mind).lookup(_time_and_words, (record.at, record.content))
            return self.store.table(type(record), self.mind).get(versions[0].memory_id) if versions else None
        candidates = self._index(type(record))["edited", record.created]
        found = next((each for each in candidates if each.id not in self._matched), None)
        if found:
            candidates.remove(found)
        return found

    def _index(self, kind: type[Record]) -> defaultdict[Hashable, list[Any]]:
        if kind not in self._known:
            known = self._known[kind] = defaultdict(list)
            for each in self.store.table(kind, self.mind).all():
                known[_identify(each)].append(each)
                if each.revision > 1:
                    known["edited", each.created].append(each)
        return self._known[kind]

    def _add(self, record: R) -> R:
        kind = type(record)
        if kind.stored_as.across_minds:
            others = [*self.job.muse.mind_names, *self.siblings]
            stored = SharedTable(self.store, kind, self.mind, others).add(record, self.mind)
        else:
            stored = self.store.table(kind, self.mind).add(record)
        self.job.result.add(kind.stored_as.table)
        return stored

    def _update(self, ours: R, theirs: R) -> R:
        """The later of two states of one record stands. Of two records with one name, ours only gains what it lacks."""
        kind = ours.stored_as
        given = {each.name: getattr(theirs, each.name) for each in fields(theirs) if each.name not in _STAMPS}
        if ours.created == theirs.created and ours.id not in self._matched:
            changes = given if theirs.updated > ours.updated else {}
        else:
            changes = {name: value for name, value in given.items() if value and getattr(ours, name) in ("", (), None)}
            differs = (
                given.get(name) not in (None, "", getattr(ours, name, "")) for name in _OWN_WORDS if name not in changes
            )
            if kind.merge.single or any(differs):
                changes = {}
                self.job.result.skip(
                    f"{self.mind}, {kind.noun} {theirs.label[:60]}".strip(), f"{ours.id} is here already, and was kept"
                )
        if not changes:
            return ours
        stored = self.store.table(type(ours), self.mind).update(ours, **changes)
        self.job.result.update(kind.table, stored.revision - ours.revision)
        return stored


def _time_and_words(version: Version) -> tuple[tuple[datetime, str]]:
    return ((version.at, version.content),)


def _identify(record: Record) -> Hashable:
    """What two copies of one record share."""
    rules = record.stored_as.merge
    if rules.same or rules.single:
        return tuple(fold(str(getattr(record, name))) for name in rules.same)
    return record.created, record.label or getattr(record, "content", ""), getattr(record, "memory_id", "")
