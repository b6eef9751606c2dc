"""Chooses the three people whom Today and the catch-up name."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest

from msgspec import Struct

from ..people.records import Note, Person
from ..text.strings import one_line
from ..text.wording import format_count

_PEOPLE = 3


class PersonToContact(Struct, frozen=True):
    """Someone who is worth a word, and why."""

    id: str
    name: str
    why: str


def choose_people(
    waiting: Sequence[Person], plans_due: Sequence[Note], quiet: Sequence[Person]
) -> list[PersonToContact]:
    """Who awaits a reply, then whose plan has come due, then the quiet: those with a rhythm or the most notes first."""
    chosen: dict[str, PersonToContact] = {}
    for each in _list_candidates(waiting, plans_due, quiet):
        chosen.setdefault(each.id, each)
        if len(chosen) == _PEOPLE:
            break
    return list(chosen.values())


def _list_candidates(
    waiting: Sequence[Person], plans_due: Sequence[Note], quiet: Sequence[Person]
) -> Iterator[PersonToContact]:
    yield from (PersonToContact(each.id, each.name, "awaits your reply") for each in waiting)
    for note in plans_due:
        yield PersonToContact(note.person_id, note.contact, f"ask how it went: {one_line(note.text, 120)}")
    for each in nsmallest(_PEOPLE, quiet, key=lambda person: (not person.every, -person.notes)):
        why = "no contact yet" if each.days_quiet is None else f"quiet {format_count(each.days_quiet, 'day')}"
        yield PersonToContact(each.id, each.name, why)
