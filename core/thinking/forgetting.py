"""Forgetting and purging in the minds."""

from collections.abc import Collection
from contextlib import suppress
from typing import TYPE_CHECKING

from ..errors import MuseError, StoreError
from ..mind import removal
from ..mind.consent_records import ConsentDecision, Grant, Relationship
from ..mind.crossing import minds_on_disk
from ..mind.identity_records import Core, Vow
from ..mind.records import Entity, Memory
from ..mind.wake_records import Run, Skill
from ..mind.work_records import Letter, Task
from ..people.records import Merged, Person
from ..review.records import Proposal
from ..store import Record, Selection
from ..store.storage import areas_in
from ..text import fold
from .mind import Mind
from .proposals import is_about
from .sharing import foreign_id

if TYPE_CHECKING:
    from ..companion import Companion


def forget(mind: Mind, record: Record) -> None:
    """Remove a record of `mind`, with what hangs on it and the proposals about it. One undo brings all back."""
    if not mind.is_user and isinstance(record, Core | Vow | Grant | Relationship | ConsentDecision):
        raise MuseError(f"No tool deletes {record.id}. Only the user can forget a {record.stored_as.noun}.")
    with mind.store.change("forget"):
        mind.proposals.withdraw({str(record.id)})
        removal.forget(mind.store, mind.name, [record])


def footprint(mind: Mind, record: Record) -> list[Selection]:
    """What a purge of one record of `mind` removes. The memories about an entity go too, if it is a person."""
    is_person = isinstance(record, Entity) and record.entity_type == "person"
    return [
        mind.store.table(type(record), mind.name).where(lambda each: each.id == record.id),
        *_footprint(mind.muse, mind.name, {str(record.id)}, with_memories=is_person),
        *(_traces_of_task(mind.muse, record) if isinstance(record, Task) else ()),
    ]


def _traces_of_task(muse: "Companion", task: Task) -> list[Selection]:
    """A task's words are also in its review, its handoff, and the runs and skills of whichever mind did it."""
    store = muse.store
    ids = {task.id, *(each.id for each in store.table(Task, task.owner).all() if each.review_of == task.id)}
    selections = [store.table(Task, task.owner).where(lambda each: each.id in ids)]
    for mind in minds_on_disk(store):
        selections += [store.table(kind, mind).where(lambda each: each.task_id in ids) for kind in (Letter, Run, Skill)]
    return selections


def footprint_of_person(muse: "Companion", person: Person) -> list[Selection]:
    """What a purge of `person` removes from every mind on disk, listed in the settings or not."""
    store = muse.store
    pointers = [pointer for pointer in store.table(Merged).all() if pointer.into == person.id]
    theirs = {person.id, *(f"person-{pointer.number}" for pointer in pointers)}
    others = [other for other in store.table(Person).all() if other.id != person.id]
    names = {*map(fold, (person.name, *person.aliases))} - {fold(n) for o in others for n in (o.name, *o.aliases)}
    areas = {area for folder in (store.home, *store.backups.folders()) for area in areas_in(folder)}
    selections: list[Selection] = []
    for mind in sorted(area.removeprefix("mind/") for area in areas if area.startswith("mind/")):
        ids = set(theirs)
        selections += [_entities_of(muse, mind, ids, names), *_footprint(muse, mind, ids, with_memories=True)]
    return selections


def _entities_of(muse: "Companion", mind: str, ids: set[str], names: Collection[str]) -> Selection:
    """The entities that stood for a person. Their ids join `ids`, so that the memories about them are found."""

    def is_them(entity: Entity) -> bool:
        may_be = not entity.person_id and (entity.guessed or entity.entity_type == "person")
        if entity.person_id in ids or (may_be and fold(entity.name) in names):
            ids.add(entity.id)
        return entity.id in ids

    table = muse.store.table(Entity, mind)
    for entity in table.all():
        is_them(entity)
    return table.where(is_them)


def _footprint(muse: "Companion", mind: str, ids: set[str], *, with_memories: bool) -> list[Selection]:
    own = removal.footprint(muse.store, mind, ids, with_memories=with_memories)
    lent = {foreign_id(mind, each) for each in ids}
    for other in minds_on_disk(muse.store):
        # One mind's damaged file must not keep a secret from being purged in another.
        with suppress(StoreError):
            if other != mind and any(each.drawn_from for each in muse.store.table(Memory, other).all()):
                own += removal.footprint(muse.store, other, set(lent), with_memories=False)
    return [*own, muse.store.table(Proposal).where(lambda each: is_about(each, mind, ids))]
