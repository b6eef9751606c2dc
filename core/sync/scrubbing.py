"""Purges in a round: owing them to the database, and carrying them into this machine's history and backups."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from ..people.records import Person
from ..review.records import Proposal
from ..store import Record, Selection, Store
from ..store.purge import purge
from .replica import Place, Replica
from .state import SyncIndex

PurgeRecord = Callable[[Record], object]
"""Purges a record with all that its kind says goes with it."""


def take_up_purges(store: Store, local: Replica, index: SyncIndex) -> None:
    """Note in `index` the purges made here. One also lists what it found only in a backup, whose id may be in use."""
    for name, tombstone in store.peers.read_purges().items():
        place, known = local.find_place(name), index.tombstones.get(name)
        if place is None or local.get(place) or (known and known.purged):
            continue
        index.unscrubbed.append(name)
        is_shared = name in index.versions or name in index.formerly_shared
        if is_shared and (known is None or known.created == tombstone.created):
            index.owed[name] = tombstone


def scrub(store: Store, index: SyncIndex, purge_record: PurgeRecord) -> None:
    """Purge the records that `index` lists as unscrubbed, and what quotes them. The caller holds the home's lock."""
    local = Replica(store, store.home)
    names = dict.fromkeys(each for name in index.unscrubbed for each in (name, *index.absorbed.pop(name, ())))
    places = [place for name in names if (place := local.find_place(name)) and not local.get(place)]
    by_table: defaultdict[tuple[type[Record], str], set[int]] = defaultdict(set)
    for place in places:
        by_table[place.kind, place.mind].add(place.number)
    selections = [
        store.table(kind, mind).select(lambda record, numbers=numbers: record.number in numbers)
        for (kind, mind), numbers in by_table.items()
    ]
    # What this machine wrote about a person meanwhile goes too: a memory of them, their share in a note.
    for place in (place for place in places if place.kind is Person):
        purge_record(Person(id=str(place.id), name=str(place.id)))
    if places:
        named = [(place.area, place.kind, place.number) for place in places]
        purge(store, [*selections, _select_proposals(store, places)], named=named)


def _select_proposals(store: Store, places: Iterable[Place]) -> Selection:
    quoted: set[tuple[str, str]] = set()
    for place in places:
        quoted |= {(place.mind, str(place.id)), ("", f"{place.area}/{place.id}")}
    return store.table(Proposal).select(
        lambda each: any(("", about) in quoted or (each.mind, about) in quoted for about in (*each.about, *each.made))
    )
