"""Finding the records that two machines each made while apart, and that are one thing."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping

import msgspec
from msgspec.structs import replace

from ..people.records import Draft, MergeRedirect, Note
from ..review.records import Proposal
from ..store import EPOCH, Record
from ..store.merging import identify
from .replica import Place, Replica

_FindKey = Callable[[Record], Hashable | None]


class DuplicateFinder:
    """Pairs the places that changed here with those that came in. `before` has each as it was at the last round."""

    def __init__(
        self, local: Replica, ours: list[Place], theirs: list[Place], before: Mapping[Place, Record | None]
    ) -> None:
        self._local = local
        self._ours = ours
        self._theirs = theirs
        self._before = before
        self._paired: set[Place] = set()

    def find_next(self) -> dict[Place, Place]:
        """Each of ours with its duplicate. Merging them can reveal more, so ask again until there are none."""
        ours, theirs = (
            [place for place in places if not self._before[place] and place not in self._paired]
            for places in (self._ours, self._theirs)
        )
        duplicates = (
            self._pair_by_key(identify, self._ours, self._theirs)
            or self._pair_by_key(_identify_by_source, ours, theirs)
            or dict(self._pair_by_proposal(ours, theirs))
        )
        self._paired.update(duplicates.values())
        return duplicates

    def _pair_by_key(self, find_key: _FindKey, ours: list[Place], theirs: list[Place]) -> dict[Place, Place]:
        mine = self._index_new_keys(find_key, ours)
        tables = {(place.area, place.kind) for place in mine.values()}
        others = self._index_new_keys(find_key, (place for place in theirs if (place.area, place.kind) in tables))
        return {mine[key]: place for key, place in others.items() if key in mine}

    def _index_new_keys(self, find_key: _FindKey, places: Iterable[Place]) -> dict[Hashable, Place]:
        keys = ((place, find_key(record)) for place in places if (record := self._local.get(place)))
        return {
            (place.area, place.kind, key): place
            for place, key in keys
            if key is not None and not ((old := self._before[place]) and find_key(old) == key)
        }

    def _pair_by_proposal(self, ours: list[Place], theirs: list[Place]) -> Iterator[tuple[Place, Place]]:
        """Where both sides accepted one proposal, the first two records of a kind that this added."""
        proposals = (self._local.get(place) for place in self._theirs if place.kind is Proposal)
        made = [each.made for each in proposals if isinstance(each, Proposal) and len(each.made) > 1]
        mine, others = (self._index_keyless(places if made else []) for places in (ours, theirs))
        for names in made:
            for place in (mine[name] for name in names if name in mine):
                if duplicate := next((others[n] for n in names if n in others and others[n].kind is place.kind), None):
                    yield place, duplicate
                    break

    def _index_keyless(self, places: list[Place]) -> dict[str, Place]:
        """The records that no key tells apart, by the names that a proposal's `made` has for them."""
        return {
            f"{place.area}/{place.id}": place
            for place in places
            if (record := self._local.get(place)) and identify(record) is None and place.kind is not MergeRedirect
        }


def _identify_by_source(record: Record) -> Hashable | None:
    """A value that two new records share if Muse made both from one thing, such as a chat or an export."""
    if isinstance(record, MergeRedirect):  # its id is its content
        return None
    if isinstance(record, Note) and record.refiled_from:
        return record.person_id, record.refiled_from
    if isinstance(record, Note) and record.source == "seen":
        return record.person_id, record.text, record.at
    if isinstance(record, Draft) and record.occasion:
        return record.person_id, record.occasion, record.created.year
    if isinstance(record, Proposal):  # whose fingerprint can depend on an id that has changed since
        return msgspec.json.encode((record.mind, record.action, record.arguments, record.about))
    return msgspec.json.encode(replace(record, id="", updated=EPOCH, revision=1))
