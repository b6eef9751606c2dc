"""Forgetting a mind's record, and selecting what a purge removes from the minds."""

from collections.abc import Collection
from contextlib import suppress

from tinydb import where

from ..errors import MuseError, StoreError
from ..people.records import MergeRedirect, Person
from ..review.records import Proposal
from ..store import Record, Selection, Store
from ..store.storage import list_areas
from ..text.strings import fold
from . import dependents
from .identity.consent_records import ConsentDecision, Grant, Relationship
from .identity.records import Core, Vow
from .memory.records import Entity, Memory
from .memory.sharing import foreign_id
from .proposals import is_about
from .service import Mind
from .shared_tables import minds_on_disk
from .wakes.records import Skill, WakeRun
from .work.records import Letter, Task


def forget(mind: Mind, record: Record) -> None:
    """Remove a record of `mind`, with its dependents and the proposals about it. One undo brings all back."""
    if not mind.is_user and isinstance(record, Core | Vow | Grant | Relationship | ConsentDecision):
        raise MuseError(f"No tool deletes {record.id}. Only the user can forget a {record.stored_as.noun}.")
    with mind.store.change("forget"):
        mind.proposals.withdraw({str(record.id)})
        dependents.remove_with_dependents(mind.store, mind.name, [record])


def select_record_for_purge(mind: Mind, record: Record) -> list[Selection]:
    """What a purge of one record of `mind` removes. The memories about an entity go too, if it is a person."""
    is_person = isinstance(record, Entity) and record.entity_type == "person"
    return [
        mind.store.table(type(record), mind.name).select(lambda each: each.id == record.id),
        *_select_ids(mind.store, mind.name, {str(record.id)}, with_memories=is_person),
        *(_select_task_copies(mind.store, record) if isinstance(record, Task) else ()),
    ]


def _select_task_copies(store: Store, task: Task) -> list[Selection]:
    """A task's words are also in its review, its handoff, and the runs and skills of whichever mind did it."""
    ids = {task.id, *(each.id for each in store.table(Task, task.owner).search(where("review_of") == task.id))}
    selections = [store.table(Task, task.owner).select(lambda each: each.id in ids)]
    for mind in minds_on_disk(store):
        selections += [
            store.table(kind, mind).select(lambda each: each.task_id in ids) for kind in (Letter, WakeRun, Skill)
        ]
    return selections


def select_person_for_purge(store: Store, person: Person) -> list[Selection]:
    """What a purge of `person` removes from every mind on disk, listed in the settings or not."""
    redirects = store.table(MergeRedirect).search(where("into") == person.id)
    theirs = {person.id, *(f"person-{redirect.number}" for redirect in redirects)}
    others = store.table(Person).search(where("id") != person.id)
    names = {*map(fold, (person.name, *person.aliases))} - {fold(n) for o in others for n in (o.name, *o.aliases)}
    areas = {area for folder in (store.home, *store.backups.folders()) for area in list_areas(folder)}
    selections: list[Selection] = []
    for mind in sorted(area.removeprefix("mind/") for area in areas if area.startswith("mind/")):
        ids = set(theirs)
        selections += [
            _select_person_entities(store, mind, ids, names),
            *_select_ids(store, mind, ids, with_memories=True),
        ]
    return selections


def _select_person_entities(store: Store, mind: str, ids: set[str], names: Collection[str]) -> Selection:
    """The entities that stood for a person. Their ids join `ids`, so that the memories about them are found."""

    def is_person(entity: Entity) -> bool:
        may_be = not entity.person_id and (entity.guessed or entity.entity_type == "person")
        if entity.person_id in ids or (may_be and fold(entity.name) in names):
            ids.add(entity.id)
        return entity.id in ids

    table = store.table(Entity, mind)
    for entity in table.all():
        is_person(entity)
    return table.select(is_person)


def _select_ids(store: Store, mind: str, ids: set[str], *, with_memories: bool) -> list[Selection]:
    own = dependents.select_for_purge(store, mind, ids, with_memories=with_memories)
    foreign_ids = {foreign_id(mind, each) for each in ids}
    for other in minds_on_disk(store):
        # One mind's damaged file must not keep a secret from being purged in another.
        with suppress(StoreError):
            if other != mind and any(each.drawn_from for each in store.table(Memory, other).all()):
                own += dependents.select_for_purge(store, other, set(foreign_ids), with_memories=False)
    return [*own, store.table(Proposal).select(lambda each: is_about(each, mind, ids))]
