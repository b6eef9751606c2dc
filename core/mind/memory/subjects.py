"""What memories are about. A person is the person in People; the mind keeps only their id."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import msgspec
from tinydb import where

from ...errors import MuseError, NotFoundError, Remedy, StoreError
from ...people.mentions import find_mentioned
from ...people.records import Person
from ...people.roster import Roster
from ...store import Store
from ...store.lookup import find
from ...text.strings import fold, one_line
from ..access import AreaAccess
from ..identity.cores import Identity
from ..identity.records import Feeling
from ..list_fields import parse_word_list
from ..text_matching import PhraseMatcher
from ..work.records import Agent, Project
from .entities import Entities
from .memories import Memories
from .records import ME, Entity

if TYPE_CHECKING:
    from ...people.service import People


class Subject(msgspec.Struct, frozen=True, kw_only=True):
    """An entity, a person, an identity core or the user, in one shape."""

    id: str
    name: str
    entity_type: str
    description: str = ""
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    memory_count: int = 0


def _build_matcher(named: Collection[Any]) -> PhraseMatcher:
    # A name of one character, such as 周, is mostly a piece of another word.
    return PhraseMatcher({each.id: [name for name in (each.name, *each.aliases) if len(name) > 1] for each in named})


def _names(people: Collection[Person]) -> dict[str, tuple[str, ...]]:
    return {person.id: (person.name, *person.aliases) for person in people}


def _entity_of(feeling: Feeling) -> tuple[str]:
    return (feeling.entity,)


class Subjects:
    """Finds, names and creates the subjects of one mind.

    Where People is closed to the caller nothing is read from it: a name then makes an entity of the mind's own, which
    the user still sees as that person.
    """

    def __init__(
        self,
        store: Store,
        mind: str,
        access: AreaAccess,
        memories: Memories,
        identity: Identity,
        people: Callable[[], "People"],
    ) -> None:
        self._store = store
        self._mind = mind
        self._access = access
        self._memories = memories
        self._identity = identity
        self._people = people
        self._roster = Roster(store)
        self.entities = Entities(store, mind)

    def canonical(self, value: str) -> str:
        """The id that a stored value stands for now, after any merge of people."""
        record = self._get_record(value)
        return record.id if record else value

    def names(self, values: Iterable[str]) -> dict[str, tuple[str, ...]]:
        """The name, then the aliases, behind each value that still has any."""
        with self._store.reading():
            found: dict[str, tuple[str, ...]] = {}
            people: Mapping[str, tuple[str, ...]] | None = None
            for value in values:
                # Every recall asks for all of them, so the common case skips building a Subject.
                if people is None and value.startswith("person-") and self._can_read_people:
                    people = self._roster.people.cached(_names)
                if people and value in people:
                    found[value] = people[value]
                elif subject := self._get_subject(value):
                    found[value] = (subject.name, *subject.aliases)
            return found

    def values_of(self, subject_id: str) -> set[str]:
        """Every value in use that stands for this subject: one person may have had several ids."""
        if not subject_id.startswith("person-"):
            return {subject_id}
        with_feelings = self._store.table(Feeling, self._mind).index(_entity_of)
        in_use = {*self._memories.count_by_entity(), *self.entities.related_ids(), *with_feelings}
        return {subject_id} | {value for value in in_use if self.canonical(value) == subject_id}

    def find(self, reference: str) -> str | None:
        """The id of the subject with exactly this id, name or alias."""
        key = fold(reference)
        if subject := self._get_subject(key):
            return subject.id
        entity = self.entities.find_by_name(key)
        if entity and not _may_be_person(entity):
            return entity.id
        if self._can_read_people and (person := self._roster.find_exact(key)):
            return person.id
        if entity:
            return self.canonical(entity.id)
        core = self._identity.find_by_name(key)
        return core.id if core else None

    def get(self, reference: str) -> Subject:
        """One subject, by its id, its name, or a unique piece of that."""
        found = self.find(reference)
        if found is None:
            try:
                found = find(self.entities.table, reference).id
            except NotFoundError:
                found = self._find_person_by_part(reference)
        subject = self._get_subject(found) if found else None
        if subject is None:
            raise NotFoundError(
                f"No entity or person fits “{one_line(reference, 60)}”.", Remedy("mind entities", "lists them")
            )
        counts = self._memories.count_by_entity()
        return msgspec.structs.replace(subject, memory_count=sum(counts.get(v, 0) for v in self.values_of(subject.id)))

    def filter_values(self, reference: str) -> set[str] | None:
        """The values for a filter by entity: None where none is asked for, and empty for one that is unknown."""
        if not reference.strip():
            return None
        try:
            return self.values_of(self.find(reference) or self.get(reference).id)
        except NotFoundError:
            return set()

    def ensure(self, reference: str, entity_type: str | None = None) -> str:
        """The id of the subject with this id or name. An unknown name creates an entity; a person only if asked.

        The user, who reads the answer at once, may give a part of a person's name.
        """
        found = self.find(reference)
        if found is None and entity_type is None and (named := self._find_project_or_agent(reference)):
            return self.find(named.name) or self.create(named.name, named.stored_as.noun).id
        prefix, _, digits = fold(reference).partition("-")
        if found is None and prefix in ("entity", "person", "core") and digits.isdecimal():
            raise NotFoundError(f"There is no {prefix}-{digits[:20]} here. Give a name, or an id that is listed.")
        if found and (entity_type is None or fold(reference) == found):
            return found
        if entity_type is None and self._store.is_user and self.find_near_people(reference):
            return self._roster.look_up(reference).id
        if entity_type:
            return self.create(reference, entity_type).id
        return self.entities.create(reference, guessed=True).id

    def find_named_person(self, text: str) -> str:
        """The id of the person whom `text` names, if it names exactly one who is known."""
        try:
            named = find_mentioned(self._roster, text) if self._can_read_people else []
        except StoreError:  # A damaged people file must not lose a memory.
            return ""
        return named[0].id if len(named) == 1 else ""

    def find_near_people(self, name: str) -> dict[str, str]:
        """The ids and names of the other people of whose name `name` is a whole word, or two Chinese characters."""
        if not (name.strip() and self._can_read_people):
            return {}
        found = self._roster.by_ids(self._roster.names.find_similar(name))
        return {person.id: person.name for person in found if fold(person.name) != fold(name)}

    def create(self, name: str, entity_type: str | None = None, **fields: Any) -> Subject:
        """Create a subject, or add to the one of that name. A person is created in People."""
        with self._store.change("entity"):
            known = self.find(name) or ""
            is_person = entity_type == "person" or (entity_type is None and known.startswith("person-"))
            if known != ME and is_person and self._can_read_people:
                person = self._roster.find_or_add(name)
                self.link_to_people()
                return self.update(person.id, **fields)
            made = self.entities.create(name, entity_type=entity_type, guessed=entity_type is None, **fields)
            return self.get(made.id)

    def update(self, reference: str, **fields: Any) -> Subject:
        """Change a subject. A person is changed in People, where tags and aliases are added to theirs."""
        given = {name: value for name, value in fields.items() if value is not None}
        with self._store.change("edit"):
            subject = self.get(reference)
            record = self._get_record(subject.id)
            if isinstance(record, Person):
                self._update_person(record, given)
            elif record is None:
                raise MuseError(f"{subject.id} is no entity to update. An identity core changes by evolving.")
            else:
                entity = self.entities.update(record, **given)
                if entity.entity_type == "person" and self._can_read_people:
                    self.entities.table.update(entity, person_id=self._roster.find_or_add(entity.name).id)
            return self.get(subject.id)

    def find_unlinked_people(self) -> list[tuple[Entity, Person]]:
        """The entities that have turned out to be people, and are joined to them only by name so far."""
        with self._store.reading():
            unlinked = self.entities.table.search(where("person_id") == "")
            return [(entity, person) for entity in unlinked if (person := self._find_linked_person(entity))]

    def link_to_people(self) -> int:
        """Store the person's id on each entity from `find_unlinked_people`, inside the open change."""
        return len(
            [self.entities.table.update(entity, person_id=person.id) for entity, person in self.find_unlinked_people()]
        )

    def find_named_in(self, text: str) -> list[str]:
        """The ids of the people and entities that `text` names."""
        found = self.entities.table.cached(_build_matcher).find(text)
        if self._can_read_people:
            people = self._roster.by_ids(self._roster.people.cached(_build_matcher).find(text))
            # Only its capital tells Will from will.
            found += [p.id for p in people if any(not n.isascii() or n in text for n in (p.name, *p.aliases))]
        return list(dict.fromkeys(map(self.canonical, found)))

    def guess_subject(self, text: str) -> str:
        """The id of the person or entity that `text` names, if it names exactly one; else empty."""
        named = self.find_named_in(text)
        return named[0] if len(named) == 1 else ""

    def counts(self) -> Counter[str]:
        """How many memories there are about each subject."""
        counts = Counter[str]()
        for value, count in self._memories.count_by_entity().items():
            counts[self.canonical(value)] += count
        return counts

    def list(self, entity_type: str | None = None) -> Sequence[Subject]:
        """The mind's entities and everyone in People, those with the most memories first."""
        with self._store.reading():
            counts = self.counts()
            people = self._roster.people.all() if self._can_read_people else ()
            ids = [*(self.canonical(entity.id) for entity in self.entities.table.all()), *(p.id for p in people)]
            found = filter(None, map(self._get_subject, dict.fromkeys([*ids, *([ME] if counts[ME] else [])])))
            wanted = (each for each in found if entity_type in (None, each.entity_type))
            counted = (msgspec.structs.replace(each, memory_count=counts[each.id]) for each in wanted)
            return sorted(counted, key=lambda subject: -subject.memory_count)

    @property
    def _can_read_people(self) -> bool:
        return self._access.allows("people") and self._people_are_readable

    @cached_property
    def _people_are_readable(self) -> bool:
        """While People's file is damaged the mind keeps working, as if People were closed."""
        try:
            self._roster.people.all()
        except StoreError:
            return False
        return True

    def _find_project_or_agent(self, reference: str) -> Project | Agent | None:
        both = (*self._store.table(Project, self._mind).all(), *self._store.table(Agent, self._mind).all())
        return next((each for each in both if fold(reference) in (each.id, fold(each.name))), None)

    def _get_record(self, value: str) -> Person | Entity | None:
        if value.startswith("person-"):
            return self._roster.by_id(value) if self._can_read_people else None
        entity = self.entities.table.get(value) if value.startswith("entity-") else None
        return entity and (self._find_linked_person(entity) or entity)

    def _find_linked_person(self, entity: Entity) -> Person | None:
        if not (_may_be_person(entity) and self._can_read_people):
            return None
        if entity.person_id:
            return self._roster.by_id(entity.person_id)
        people = self._roster.by_ids(self._roster.names.find_exact(entity.name))
        return people[0] if len(people) == 1 else None

    def _find_person_by_part(self, reference: str) -> str | None:
        if not self._can_read_people:
            return None
        try:
            return self._roster.look_up(reference).id
        except NotFoundError:
            return None

    def _get_subject(self, value: str) -> Subject | None:
        if value == ME:
            return Subject(id=ME, name=ME, entity_type="person", description="The user")
        if value.startswith("core-"):
            core = self._identity.table.get(value)
            return core and Subject(id=core.id, name=core.name, entity_type="core", description=core.content)
        record = self._get_record(value)
        if record is None:
            return None
        kind, about = (
            ("person", record.about) if isinstance(record, Person) else (record.entity_type, record.description)
        )
        return Subject(
            id=record.id,
            name=record.name,
            entity_type=kind,
            description=about,
            aliases=record.aliases,
            tags=record.tags,
        )

    def _update_person(self, person: Person, given: dict[str, Any]) -> None:
        if given.get("entity_type", "person") != "person":
            raise MuseError(f"{person.id} is a person in People, and stays one. Create the other entity by its type.")
        self._people().update(
            person.id,
            name=given.get("name"),
            aliases=parse_word_list(given.get("aliases", ()), "alias"),
            tags=parse_word_list(given.get("tags", ()), "tag"),
        )
        # What an address book says of them is the user's, so the mind's own words become a memory.
        description = given.get("description", "").strip()
        if description and all(memory.content != description for memory in self._memories.about([person.id])):
            self._memories.observe(description, entity=person.id, territory="kin")


def _may_be_person(entity: Entity) -> bool:
    return entity.guessed or entity.entity_type == "person" or bool(entity.person_id)
