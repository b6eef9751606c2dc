"""Making one person of two, and forgetting one."""

from collections.abc import Iterable
from datetime import datetime

from ..errors import MuseError
from ..store.table import Selection
from ..text import fold, one_line
from .records import Merged, Person
from .roster import Roster, distinct

_TOUCHES_KEPT = 400


def latest_touches(touches: Iterable[datetime]) -> tuple[datetime, ...]:
    """Touches as they are stored: oldest first, and enough of them for a year's chart."""
    return tuple(sorted(set(touches))[-_TOUCHES_KEPT:])


def merge(roster: Roster, person: Person, into: Person) -> Person:
    """Move everything of `person` to `into`, whose own details win where both have one."""
    from .duplicates import distinct_phones

    if person.id == into.id:
        raise MuseError(f"Both names mean {one_line(into.name, 60)}. Name two different people.")
    for note in roster.notes_of(person):
        roster.notes.update(note, person_id=into.id)
    for draft in roster.drafts_of(person):
        roster.drafts.update(draft, person_id=into.id)
    for pointer in _pointers(roster, person):
        roster.merged.update(pointer, into=into.id)
    roster.merged.add(Merged(into=into.id), person.number)
    roster.people.remove(person)
    # With no namesake left, nothing is needed to tell them apart.
    alone = not roster.by_name(into.plain_name) and len(roster.by_alias(into.plain_name)) == 1
    name = into.plain_name if alone and fold(person.plain_name) == fold(into.plain_name) else into.name
    born = into if into.birthday else person
    lost_birthday = f"Another birthday on record: {person.born}" if person.born not in (None, born.born) else ""
    return roster.people.update(
        into,
        name=name,
        aliases=distinct((*into.aliases, person.plain_name, *person.aliases), name),
        tags=distinct((*into.tags, *person.tags)),
        phones=distinct_phones((*into.phones, *person.phones)),
        emails=distinct((*into.emails, *person.emails)),
        company=into.company or person.company,
        role=into.role or person.role,
        about="\n".join(distinct((into.about, person.about, lost_birthday))),
        birthday=born.birthday,
        lunar=born.lunar,
        every=into.every or person.every,
        handles=tuple(dict.fromkeys((*into.handles, *person.handles))),
        imported=into.imported and person.imported,
        touches=latest_touches((*into.touches, *person.touches)),
        chats=(*into.chats, *person.chats),
    )


def forget(roster: Roster, person: Person) -> None:
    """Remove a person with their notes and drafts."""
    for note in roster.notes_of(person):
        roster.notes.remove(note)
    for draft in roster.drafts_of(person):
        roster.drafts.remove(draft)
    for pointer in _pointers(roster, person):
        roster.merged.remove(pointer)
    roster.people.remove(person)


def footprint(roster: Roster, person: Person) -> list[Selection]:
    """Every record of `person`, under their earlier ids too, and of anyone of that name who was forgotten before."""
    if roster.was_merged(person.id):
        raise MuseError(f"{person.id} was merged into someone else. Purge that person by their whole name instead.")
    ids = {person.id, *(f"person-{pointer.number}" for pointer in _pointers(roster, person))}
    others = {other.id for other in roster.people.all()} | {f"person-{each.number}" for each in roster.merged.all()}
    name = fold(person.name)

    # Old copies are searched for people first, so the ids found here are known when their notes are reached.
    def is_them(found: Person) -> bool:
        if found.id not in others and fold(found.name) == name:
            ids.add(found.id)
        return found.id in ids

    def led_to_them(pointer: Merged) -> bool:
        if pointer.into in ids and f"person-{pointer.number}" not in others:
            ids.add(f"person-{pointer.number}")
        return f"person-{pointer.number}" in ids

    return [
        roster.people.where(is_them),
        roster.merged.where(led_to_them),
        roster.notes.where(lambda note: note.person_id in ids),
        roster.drafts.where(lambda draft: draft.person_id in ids),
    ]


def _pointers(roster: Roster, person: Person) -> list[Merged]:
    return [pointer for pointer in roster.merged.all() if pointer.into == person.id]
