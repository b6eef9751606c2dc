"""Finding a number for each record that the shared store does not know yet.

Seats keep joined machines from clashing. A home that joins with records of its own has no such guarantee: each is found
in the shared store, or keeps its number, or gets a new one.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping

import msgspec
from msgspec.structs import replace

from ..feed.records import Article
from ..people.records import MergeRedirect, Person
from ..store import EPOCH, Record
from ..store.merging import identify
from ..store.peers import SEATS, Tombstone, round_up_to_seat
from ..store.records import MIND, needed_ids
from .references import IdChanges
from .replica import Place, Replica
from .state import Manifest, SyncIndex

Incoming = Mapping[Place, Record | Tombstone]


def _counter_of(place: Place) -> str:
    return (Person if place.kind is MergeRedirect else place.kind).stored_as.counter


def _slot_of(place: Place) -> tuple[str, str, int]:
    """What no two records may share: a note and a draft have one series of numbers, as have all minds' tasks."""
    return MIND if place.kind.stored_as.across_minds else place.area, _counter_of(place), place.number


def allocate_place(local: Replica, like: Place, seat: int) -> Place:
    """A place in the same table as `like`, under a number that only this machine can give out."""
    counter = _counter_of(like)
    minds = [area for area in local.list_areas() if area.startswith(MIND)] if like.kind.stored_as.across_minds else []
    number = round_up_to_seat(max(local.read_counter(area, counter) for area in (like.area, *minds)), seat)
    local.raise_counter(like.area, counter, number + 1)
    return like._replace(number=number)


def is_same_record(ours: Record, theirs: Record | Tombstone) -> bool:
    """Whether two records with one id are copies: made in the same second, and alike unless one was edited later."""
    if ours.created != theirs.created:
        return False
    if isinstance(theirs, Tombstone):
        alike = Tombstone.of(ours).checksum == theirs.checksum
    else:
        alike = _describe(ours) == _describe(theirs)
    return alike or any(each.revision > 1 and each.updated != each.created for each in (ours, theirs))


def _describe(record: Record) -> Hashable:
    owners = tuple(needed_ids(record, name) for name in record.stored_as.needs)
    content = record.label or msgspec.json.encode(replace(record, id="", updated=EPOCH, revision=1))
    return record.created, content, owners


def plan_moves(
    new: Mapping[Place, Record], incoming: Incoming, local: Replica, index: SyncIndex, manifest: Manifest, seat: int
) -> dict[Place, Place]:
    """Where those of this machine's `new` records go that cannot stay. The counters must be raised already."""
    arrived = {place: each for place, each in incoming.items() if place.name not in index.versions}
    taken, known = set(map(_slot_of, arrived)), set(index.formerly_shared)
    other_seats = {member.seat for member in manifest.members.values()} - {seat}
    by_table: defaultdict[tuple[str, type[Record]], dict[Place, Record]] = defaultdict(dict)
    for place, record in new.items():
        by_table[place.area, place.kind][place] = record

    def may_stay(place: Place) -> bool:
        if place.kind is MergeRedirect and place._replace(kind=Person).name in index.versions:
            return True
        if _slot_of(place) in taken:
            return False
        if not index.joining or place.name in known:
            return True
        # Another machine may have given this number out offline, or may yet.
        unused = place.number >= manifest.counters.get(place.area, {}).get(_counter_of(place), 1)
        return unused and place.number % SEATS not in other_seats

    moves: dict[Place, Place] = {}
    changes = IdChanges()
    for (area, kind), records in sorted(by_table.items(), key=lambda table: _count_references(table[0][1])):
        records = {place: changes.rewrite(area, record) for place, record in records.items()}
        theirs = {place: each for place, each in arrived.items() if place.kind is kind and place.area == area}
        found = _match(records, theirs, known, by_content=index.joining)
        for place in records:
            target = found.get(place) or (place if may_stay(place) else allocate_place(local, place, seat))
            if target != place:
                moves[place] = target
                changes.add(place, target)
    return moves


def _count_references(kind: type[Record]) -> tuple[bool, bool, int]:
    """A sort key that puts a kind after those that it refers to."""
    return kind.stored_as.area == "review", kind.stored_as.area == MIND, len(kind.stored_as.needs)


def _match(ours: Mapping[Place, Record], theirs: Incoming, known: set[str], *, by_content: bool) -> dict[Place, Place]:
    """For each of our records that the shared store has too, its place there."""
    found = {
        place: place
        for place, record in ours.items()
        if (other := theirs.get(place))
        and (is_same_record(record, other) or (place.name in known and record.created == other.created))
    }
    for key_of in (_describe, identify) if by_content else ():
        free: defaultdict[Hashable, list[Place]] = defaultdict(list)
        matched = set(found.values())
        for place, other in theirs.items():
            if isinstance(other, Record) and place not in matched and (key := key_of(other)) is not None:
                free[key].append(place)
        for place, record in ours.items() if free else ():
            if place not in found and (places := free.get(key_of(record))):
                found[place] = places.pop(0)
    return found


def rename_body(name: str, place: Place) -> str:
    """The name that an article's body has once the article is at `place`."""
    return name and f"{place.id}.{name.partition('.')[2]}"


def apply_moves(replica: Replica, moves: Mapping[Place, Place]) -> None:
    """Move the records, and rewrite every reference to them."""
    records = {old: record for old in moves if (record := replica.get(old))}
    for old in records:
        replica.put(old, None)
    for old, record in records.items():
        new = moves[old]
        body = {"body": rename_body(record.body, new)} if isinstance(record, Article) else {}
        replica.put(new, replace(record, id=new.id, **body))
    IdChanges(moves).rewrite_all(replica)
