"""Proposing to merge people who are probably there twice."""

from collections.abc import Iterable
from contextlib import suppress

from ..errors import StoreError
from ..people.duplicates import Duplicate, find_duplicates, match_by_script
from ..services import Services
from ..text.strings import one_line


def propose_merges(muse: Services, new_ids: Iterable[str]) -> int:
    """Queue a merge for each likely duplicate of the people with these ids, and count the new proposals."""
    ids = set(new_ids)
    everyone = list(muse.people.roster.people.all()) if ids else []
    return _propose(muse, find_duplicates(everyone, ids))


def propose_script_merges(muse: Services) -> None:
    """Queue a merge of any two people such as 張偉 and 张伟. It is no change of the user's, so undo passes over it."""
    with suppress(StoreError):
        with muse.store.reading():
            found = list(match_by_script(muse.people.roster.people.all()))
        if found:
            with muse.store.unrecorded():
                _propose(muse, found)


def _propose(muse: Services, duplicates: Iterable[Duplicate]) -> int:
    proposals = [
        muse.review.propose(
            "merge",
            f"Merge {one_line(person.name, 60)} into {one_line(into.name, 60)}",
            "merge_people",
            {"name": person.id, "into": into.id},
            key=" ".join(sorted((person.id, into.id))),
            why=f"They may be one person: {why}.",
            about=[person.id, into.id],
        )
        for person, into, why in duplicates
    ]
    return sum(proposal is not None for proposal in proposals)
