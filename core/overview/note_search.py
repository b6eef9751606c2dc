"""Finds notes by their words or by whom they are about."""

from collections.abc import Sequence

from ..people.records import Note, Person
from ..services import Services
from ..text.strings import fold


def search_notes(muse: Services, query: str, limit: int) -> Sequence[Note]:
    """The notes that fit `query`: some words, a name, or a name followed by words. An empty one gives the latest."""
    if not query.strip():
        return muse.notes.list(limit=limit)
    found: list[Note] = []
    if addressed := muse.people.match_prefix(query):
        words = fold(addressed.text).split()
        found += [each for each in muse.notes.list(addressed.name) if all(word in fold(each.text) for word in words)]
    if len(found) < limit:
        hits = muse.search.records(query, limit, ("note", "person"))
        found += [muse.people.roster.with_contact(hit) for hit in hits if isinstance(hit, Note)]
        found += [each for hit in hits if isinstance(hit, Person) for each in muse.notes.list(str(hit.id), limit=limit)]
    return list({each.id: each for each in found}.values())[:limit]
