"""Merging and forgetting people, and selecting their records for a purge."""

from collections.abc import Iterable, Set
from datetime import datetime

from msgspec.structs import replace
from tinydb import where

from ..errors import MuseError
from ..store.table import Selection
from ..text.strings import fold, one_line
from .names import name_key
from .records import MergeRedirect, Note, Person
from .roster import Roster, dedupe_folded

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
        first, *others = dict.fromkeys(into.id if each == person.id else each for each in note.person_ids)
        roster.notes.update(note, person_id=first, with_ids=tuple(others))
    for draft in roster.drafts_of(person):
        roster.drafts.update(draft, person_id=into.id)
    _move_ties(roster, person, into)
    for redirect in _redirects_to(roster, person):
        roster.merged.update(redirect, into=into.id)
    roster.merged.add(MergeRedirect(into=into.id), person.number)
    roster.people.remove(person)
    # With no namesake left, nothing is needed to tell them apart.
    alone = not roster.by_name(into.plain_name) and len(roster.by_alias(into.plain_name)) == 1
    name = into.plain_name if alone and fold(person.plain_name) == fold(into.plain_name) else into.name
    born = into if into.birthday else person
    lost_birthday = f"Another birthday on record: {person.born}" if person.born not in (None, born.born) else ""
    return roster.people.update(
        into,
        name=name,
        aliases=dedupe_folded((*into.aliases, person.plain_name, *person.aliases), name),
        tags=dedupe_folded((*into.tags, *person.tags)),
        phones=distinct_phones((*into.phones, *person.phones)),
        emails=dedupe_folded((*into.emails, *person.emails)),
        company=into.company or person.company,
        role=into.role or person.role,
        about="\n".join(dedupe_folded((into.about, person.about, lost_birthday))),
        call=into.call or person.call,
        polite=into.polite or person.polite,
        birthday=born.birthday,
        lunar=born.lunar,
        every=into.every or person.every,
        handles=tuple(dict.fromkeys((*into.handles, *person.handles))),
        imported=into.imported and person.imported,
        touches=latest_touches((*into.touches, *person.touches)),
        chats=(*into.chats, *person.chats),
    )


def _move_ties(roster: Roster, person: Person, into: Person) -> None:
    """Move gifts, dates and relations, except repeats and the relations between the two."""
    for gift in roster.gifts_of(person):
        roster.gifts.update(gift, person_id=into.id)
    dates = {(fold(each.what), each.day) for each in roster.dates_of(into)}
    for yearly in roster.dates_of(person):
        if (fold(yearly.what), yearly.day) in dates:
            roster.dates.remove(yearly)
        else:
            roster.dates.update(yearly, person_id=into.id)
    known = {each.key for each in roster.relations_of(into)}
    for relation in roster.relations_of(person):
        ends = {name: into.id for name in ("person_id", "of_id") if getattr(relation, name) == person.id}
        moved = replace(relation, **ends)
        if moved.person_id == moved.of_id or moved.key in known:
            roster.relations.remove(relation)
        else:
            roster.relations.update(relation, **ends)


def without_people(note: Note, ids: Set[str]) -> Note:
    """`note` as it stays for the others who share it. It is unchanged if there are none."""
    left = [each for each in note.person_ids if each not in ids]
    return replace(note, person_id=left[0], with_ids=tuple(left[1:])) if note.with_ids and left else note


def list_shared_notes(roster: Roster, person: Person) -> list[Note]:
    """The notes that stay with others when `person` goes, or that stayed when they were forgotten."""
    if roster.people.get(person.id):
        return [note for note in roster.notes_of(person) if note.with_ids]
    from ..store.purge import find_former_records

    shared = roster.notes.select(lambda note: bool(note.with_ids) and person.id in note.person_ids)
    numbers = {note.number for note in find_former_records(roster.store, shared)}
    numbers |= _find_notes_left_by(roster, person)
    return [note for number in sorted(numbers) if (note := roster.notes.get(number))]


def _find_notes_left_by(roster: Roster, person: Person) -> set[int]:
    """The notes that were changed, and not removed, by the change that removed `person`."""
    found: set[int] = set()
    for entry in roster.store.history.entries():
        edits = {each.table: each for each in entry.edits() if each.area == roster.people.area}
        if "people" in edits and "notes" in edits and str(person.number) in edits["people"].removed:
            found.update(map(int, edits["notes"].changed))
    return found


def forget(roster: Roster, person: Person) -> None:
    """Remove a person with all their records. A shared note stays with the others."""
    for note in roster.notes_of(person):
        if note.with_ids:
            left = without_people(note, {person.id})
            roster.notes.update(note, person_id=left.person_id, with_ids=left.with_ids)
        else:
            roster.notes.remove(note)
    for relation in roster.relations_of(person):
        roster.relations.remove(relation)
    for yearly in roster.dates_of(person):
        roster.dates.remove(yearly)
    for gift in roster.gifts_of(person):
        roster.gifts.remove(gift)
    for draft in roster.drafts_of(person):
        roster.drafts.remove(draft)
    for redirect in _redirects_to(roster, person):
        roster.merged.remove(redirect)
    roster.people.remove(person)


def current_and_merged_ids(roster: Roster, person: Person) -> set[str]:
    """Their id, and those of the people who were merged into them."""
    return {person.id, *map(_old_id, _redirects_to(roster, person))}


def all_historical_ids(roster: Roster, person: Person) -> set[str]:
    """`current_and_merged_ids`, plus those found only in history and backups: old merges and forgotten namesakes."""
    from ..store.purge import find_former_records

    if roster.was_merged(person.id):
        raise MuseError(f"{person.id} was merged into someone else. Purge that person by their whole name instead.")
    ids, name = current_and_merged_ids(roster, person), name_key(person.name)
    namesakes = find_former_records(roster.store, roster.people.select(lambda other: name_key(other.name) == name))
    ids |= {other.id for other in namesakes if isinstance(other, Person) and not roster.by_id(other.id)}
    redirects = find_former_records(roster.store, roster.merged.select(bool))
    lost = [each for each in redirects if isinstance(each, MergeRedirect) and not roster.by_id(_old_id(each))]
    while more := {_old_id(redirect) for redirect in lost if redirect.into in ids} - ids:
        ids |= more
    return ids


def select_person_records(roster: Roster, ids: Set[str], name: str) -> list[Selection]:
    """Every record of this area that belongs to these ids of one person alone, or that gives only their `name`."""
    return [
        roster.people.select(lambda person: person.id in ids),
        roster.merged.select(lambda redirect: _old_id(redirect) in ids),
        roster.notes.select(lambda note: note.person_id in ids and all(each in ids for each in note.with_ids)),
        roster.relations.select(
            lambda each: each.person_id in ids or each.of_id in ids or name_key(each.name) == name_key(name)
        ),
        roster.dates.select(lambda yearly: yearly.person_id in ids),
        roster.gifts.select(lambda gift: gift.person_id in ids),
        roster.drafts.select(lambda draft: draft.person_id in ids),
    ]


def _old_id(redirect: MergeRedirect) -> str:
    return f"person-{redirect.number}"


def _redirects_to(roster: Roster, person: Person) -> list[MergeRedirect]:
    return roster.merged.search(where("into") == person.id)
