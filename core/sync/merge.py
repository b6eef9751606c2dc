"""Merging the records that a round received into the home's, in memory."""

from collections.abc import Iterable
from datetime import datetime

from msgspec.structs import asdict, replace

from ..feed.records import Article, Dismissal
from ..people.records import MergeRedirect, Note, Person
from ..people.removal import without_people
from ..people.tie_records import PersonRelation
from ..plans.records import Todo
from ..review.records import Proposal
from ..store import Record
from ..store.merging import identify, merge_record, was_edited
from ..store.peers import Tombstone
from ..store.records import key_of, needed_ids
from . import conflicts
from .duplicates import DuplicateFinder
from .numbering import Incoming, allocate_place
from .references import IdChanges
from .replica import Place, Replica
from .state import SyncIndex


class Merge:
    """Brings `base` up to date with what came in, and `local` to what both sides did. It notes purges in `index`."""

    def __init__(
        self, local: Replica, base: Replica, index: SyncIndex, seat: int, now: datetime, read_body: conflicts.ReadBody
    ) -> None:
        self._local = local
        self._base = base
        self._index = index
        self._seat = seat
        self._now = now
        self._read_body = read_body
        self._gone: dict[Place, Record] = {}
        """The last version of each record that either side has removed since the last round."""
        self._to_propose: list[Place] = []
        """The removed records that had been edited, whose return is offered in review."""
        self._lost: list[tuple[Place, dict[str, object]]] = []

    def run(self, ours: Iterable[Place], incoming: Incoming) -> int:
        """Merge, given the places that changed here. Return the number of conflicts that now wait in review."""
        ours = list(ours)
        before = {place: self._base.get(place) for place in (*ours, *incoming)}
        self._gone = {place: old for place in ours if (old := before[place]) and not self._local.get(place)}
        for place, theirs in incoming.items():
            self._merge_place(place, theirs)
        only_ours = [place for place in ours if place not in incoming]
        self._mend_crossed_merges(only_ours)
        self._carry_edits_to_survivors(before)
        for place in before:
            self._follow_redirects(place)
        self._merge_duplicates(only_ours, list(incoming), before)
        self._remove_dismissed(only_ours, list(incoming))
        for place, old in before.items():
            self._remove_if_orphan(place, old)
        return self._propose()

    def _merge_place(self, place: Place, theirs: Record | Tombstone) -> None:
        base, ours, owed = self._base.get(place), self._local.get(place), self._index.owed.get(place.name)
        if isinstance(theirs, Tombstone):
            self._base.put(place, None)
            if ours:
                edited = was_edited(base, ours) if base else ours.revision > theirs.revision
                self._remove(place, propose=edited and not theirs.purged)
            return
        self._base.put(place, None if owed and owed.purged else theirs)
        if owed and (owed.purged or theirs.revision <= owed.revision):
            self._local.put(place, None)
        elif ours == base:
            self._local.put(place, theirs)
        elif ours:
            self._combine(place, base, ours, theirs)
        elif base and was_edited(base, theirs):
            self._gone[place] = theirs
            self._to_propose.append(place)

    def _combine(self, place: Place, base: Record | None, ours: Record, theirs: Record) -> None:
        if isinstance(ours, Article) and isinstance(theirs, Article):
            fetched_twice = base is None and ours.subscription_id and not ours.kept
            if fetched_twice or self._read_body(ours.body) == self._read_body(theirs.body):
                ours = replace(ours, body=theirs.body)
            if fetched_twice:  # each machine words its own reason for a pick
                ours = replace(ours, why=theirs.why, title=theirs.title, topic_id=theirs.topic_id)
        merged, lost = merge_record(base, ours, theirs)
        self._local.put(place, merged)
        self._lost += [(place, values) for values in lost if place.kind is not MergeRedirect]

    def _remove(self, place: Place, *, propose: bool) -> None:
        if record := self._local.get(place):
            self._gone[place] = record
            self._local.put(place, None)
            self._to_propose += [place] if propose and place.kind not in (MergeRedirect, Proposal) else []

    def _resolve_person(self, number: int) -> int | None:
        """The person whom a number means after all merges; None if they lead to nobody."""
        seen: set[int] = set()
        while not self._local.get(Place("people", Person, number)):
            redirect = self._local.get(Place("people", MergeRedirect, number))
            if not isinstance(redirect, MergeRedirect) or number in seen:
                return None
            seen.add(number)
            number = int(key_of(redirect.into))
        return number

    def _mend_crossed_merges(self, ours: list[Place]) -> None:
        """Where each side merged the other's survivor away, ours is taken back, or nobody would be left."""
        for place in (place for place in ours if place.kind is MergeRedirect):
            redirect, person = self._local.get(place), place._replace(kind=Person)
            if isinstance(redirect, MergeRedirect) and self._resolve_person(place.number) is None:
                target = place._replace(number=int(key_of(redirect.into)))
                if self._local.get(target) and (kept := self._base.get(person)):
                    self._local.put(place, None)
                    self._local.put(person, kept)
                    self._to_propose = [each for each in self._to_propose if each != person]

    def _carry_edits_to_survivors(self, before: dict[Place, Record | None]) -> None:
        """An edit to someone who was merged on the other side is an edit to the person who was kept."""
        for place in [place for place in self._to_propose if place.kind is Person]:
            kept = place._replace(number=self._resolve_person(place.number) or 0)
            if isinstance(survivor := self._local.get(kept), Person):
                edited, old = asdict(self._gone[place]), before[place]
                changes = {name: value for name, value in edited.items() if value != getattr(old, name, None)}
                changes["aliases"] = tuple(each for each in changes.get("aliases", ()) if each != survivor.name)
                self._combine(kept, None, replace(Person(name=survivor.name), **changes), survivor)
                self._to_propose.remove(place)

    def _follow_redirects(self, place: Place) -> None:
        """Give a record of someone who was merged on the other side to the person who was kept."""
        record, changes = self._local.get(place), IdChanges()
        for parent in self._list_missing_parents(place, record) if record else ():
            if parent.kind is Person and (number := self._resolve_person(parent.number)):
                changes.add(parent, parent._replace(number=number))
        if record:
            self._local.put(place, _without_repeats(changes.rewrite(place.area, record)))

    def _merge_duplicates(self, ours: list[Place], theirs: list[Place], before: dict[Place, Record | None]) -> None:
        """Make one record of what both sides made."""
        finder = DuplicateFinder(self._local, ours, theirs, before)
        while duplicates := finder.find_next():
            changes = IdChanges(duplicates)
            for place, kept in duplicates.items():
                self._absorb(place, kept, changes)
            for place in changes.rewrite_all(self._local):
                self._local.put(place, _without_repeats(self._local.get(place)))

    def _absorb(self, place: Place, kept: Place, changes: IdChanges) -> None:
        ours, theirs = self._local.get(place), self._local.get(kept)
        assert ours and theirs
        # Neither the minute at which each side made it, nor which of two duplicates it refers to, is a disagreement.
        when = {name: value for name, value in asdict(theirs).items() if name == "at"}
        self._combine(kept, None, replace(changes.rewrite(place.area, ours), **when), theirs)
        self._local.put(place, None)
        self._lost = [(kept if each == place else each, values) for each, values in self._lost]
        self._index.absorbed.setdefault(kept.name, []).append(place.name)
        if place.kind is Person:
            redirect = place._replace(kind=MergeRedirect)
            self._local.put(
                redirect, MergeRedirect(id=str(redirect.id), into=str(kept.id), created=self._now, updated=self._now)
            )

    def _remove_dismissed(self, ours: list[Place], theirs: list[Place]) -> None:
        """An article that one side dismissed stays out, though the other fetched it under another id."""
        for dismissing, adding in ((ours, theirs), (theirs, ours)):
            dismissals = (self._local.get(place) for place in dismissing if place.kind is Dismissal)
            keys = {identify(each) for each in dismissals if each}
            for place in (place for place in adding if place.kind is Article) if keys else ():
                if isinstance(article := self._local.get(place), Article) and identify(article) in keys:
                    self._remove(place, propose=article.kept or not article.subscription_id)

    def _list_missing_parents(self, place: Place, record: Record) -> list[Place]:
        needed = (
            Place(place.area, kind, int(key_of(each)))
            for name, kind in record.stored_as.needs.items()
            for each in needed_ids(record, name)
            if key_of(each).isdecimal()
        )
        return [parent for parent in dict.fromkeys(needed) if not self._local.get(parent)]

    def _is_purged(self, place: Place) -> bool:
        return any(each[place.name].purged for each in (self._index.owed, self._index.tombstones) if place.name in each)

    def _remove_if_orphan(self, place: Place, old: Record | None) -> None:
        record = self._local.get(place)
        missing = [
            parent
            for parent in (self._list_missing_parents(place, record) if record else ())
            if parent in self._gone or parent.name in self._index.tombstones or parent.name in self._index.owed
        ]
        if not (record and missing):
            return
        if (
            isinstance(record, Note)
            and (shared := without_people(record, {str(each.id) for each in missing})) != record
        ):
            self._local.put(place, shared)
        elif isinstance(record, Todo) and isinstance(old, Todo) and old.goal_id != record.goal_id:
            # It was only moved to the goal that is gone, and a purge of that must not destroy it.
            self._local.put(place, replace(record, goal_id=None, revision=record.revision + 1))
        else:
            self._remove(place, propose=bool(record.label))
            self._purge_with_parents(place, record)

    def _purge_with_parents(self, place: Place, record: Record) -> bool:
        """Purge a removed record if one that it needs was purged, and return whether that is so."""
        if not any(map(self._is_purged, self._list_missing_parents(place, record))):
            return False
        self._index.unscrubbed.append(place.name)
        if place.name in self._index.versions:
            self._index.owed[place.name] = Tombstone.of(record, purged=True)
            self._base.put(place, None)
        return True

    def _propose(self) -> int:
        proposals = [
            conflicts.propose_other_value(place, record, values, self._read_body)
            for place, values in self._lost
            if (record := self._local.get(place) or self._gone.get(place)) and not self._is_purged(place)
        ]
        for place in dict.fromkeys(self._to_propose):
            if not self._purge_with_parents(place, record := self._gone[place]):
                needed = [self._gone[each] for each in self._list_missing_parents(place, record) if each in self._gone]
                proposals.append(conflicts.propose_return(place, record, needed, self._read_body))
        for proposal in proposals:
            place = allocate_place(self._local, Place("review", Proposal, 0), self._seat)
            self._local.put(place, replace(proposal, id=place.id, created=self._now, updated=self._now))
        return len(proposals)


def _without_repeats(record: Record | None) -> Record | None:
    """What is left of a record that names two others which have become one, such as two people who shared a note."""
    if isinstance(record, PersonRelation) and record.person_id == record.of_id:
        return None
    if isinstance(record, Proposal):
        return replace(record, made=tuple(dict.fromkeys(record.made)))
    if isinstance(record, Note) and len(people := tuple(dict.fromkeys(record.person_ids))) < len(record.person_ids):
        return replace(record, with_ids=people[1:])
    return record
