"""Proposing to merge people whom an import has probably brought in twice."""

from collections.abc import Iterable

from ..people.duplicates import find_duplicates
from ..services import Services
from ..text.strings import one_line


def propose_merges(muse: Services, new_ids: Iterable[str]) -> int:
    """Queue a merge for each likely duplicate of the people with these ids, and count the new proposals."""
    ids = set(new_ids)
    everyone = list(muse.people.roster.people.all()) if ids else []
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
        for person, into, why in find_duplicates(everyone, ids)
    ]
    return sum(proposal is not None for proposal in proposals)
