"""Merging and forgetting people, and selecting their records for a purge."""

from collections.abc import Iterable, Set
from datetime import datetime

from tinydb import where

from ..errors import MuseError
from ..store.table import Selection
from ..text.strings import fold, one_line
from .names import name_key
from .records import MergeRedirect, Person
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
        roster.notes.update(note, person_id=into.id)
    for draft in roster.drafts_of(person):
        roster.drafts.update(draft, person_id=into.id)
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


def forget(roster: Roster, person: Person) -> None:
    """Remove a person with their notes and drafts."""
    for note in roster.notes_of(person):
        roster.notes.remove(note)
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


def select_person_records(roster: Roster, ids: Set[str]) -> list[Selection]:
    """Every record of this area that belongs to one of these people."""
    return [
        roster.people.select(lambda person: person.id in ids),
        roster.merged.select(lambda redirect: _old_id(redirect) in ids),
        roster.notes.select(lambda note: note.person_id in ids),
        roster.drafts.select(lambda draft: draft.person_id in ids),
    ]


def _old_id(redirect: MergeRedirect) -> str:
    return f"person-{redirect.number}"


def _redirects_to(roster: Roster, person: Person) -> list[MergeRedirect]:
    return roster.merged.search(where("into") == person.id)
