"""Which records of another store this one has already, though they may have other ids or be edited."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

from ...people.records import Person
from ...people.roster import Roster
from ...store import Record
from ...store.merging import identify
from ...store.records import needed_ids
from ...text.strings import fold

_MIN_LIKENESS = 55

ListFormer = Callable[[Record], list[Record]]
"""Lists one of our records and its former versions, newest first."""


class _Matches:
    """Pairs records off in passes, from the surest sign to the weakest."""

    def __init__(self, ours: Iterable[Record], theirs: Sequence[Record], list_former: ListFormer) -> None:
        self.found: dict[str | int, Record] = {}
        self.unmatched = {record.id: record for record in ours}
        self._theirs = theirs
        self._list_former = list_former

    def add(self, theirs: Record, ours: Record) -> None:
        self.found[theirs.id] = ours
        self.unmatched.pop(ours.id, None)

    def list_left(self) -> list[Any]:
        return [record for record in self._theirs if record.id not in self.found]

    def pair(
        self,
        key: Callable[[Any], Hashable],
        fits: Callable[[Any, Any], bool] = lambda _, __: True,
        *,
        evenly: bool = False,
    ) -> None:
        """Pair those with one key, in order. With `evenly`, only where both stores have as many with that key."""
        left = self.list_left() if self.unmatched else []
        ours, theirs = _group(self.unmatched.values() if left else (), key), _group(left, key)
        for value, group in theirs.items():
            if value is not None and not (evenly and len(group) != len(ours[value])):
                for our, their in zip(ours[value], group, strict=False):
                    if fits(our, their):
                        self.add(their, our)

    def pair_edited(self) -> None:
        """Pair what was made in the same second, and has been edited in either store."""
        self.pair(lambda each: (each.created, each.label), lambda our, their: our.revision + their.revision > 2)
        left = _group(self.list_left(), lambda each: (each.created, each.label))
        times = {created for created, _ in left}
        for our in [each for each in self.unmatched.values() if each.created in times]:
            keys = ((our.created, version.label) for version in self._list_former(our))
            if group := next(filter(None, map(left.get, keys)), None):
                self.add(group.pop(0), our)
        self.pair(lambda each: each.created, self._may_be_edit, evenly=True)
        self.pair(lambda each: (each.id, each.created), self._may_be_edit)

    def _may_be_edit(self, ours: Record, theirs: Record) -> bool:
        """Whether an edit can explain their other label. Where history reaches our first version, none of ours can."""
        if _was_edited_later(theirs):
            return True
        if theirs.revision > 1:  # made and edited within one second, as by a script: only the words can tell
            return any(_are_alike(each.label, theirs.label) for each in self._list_former(ours))
        return _was_edited_later(ours) and all(each.revision > 1 for each in self._list_former(ours))


def _was_edited_later(record: Record) -> bool:
    return record.revision > 1 and record.updated > record.created


def _are_alike(one: str, other: str) -> bool:
    from rapidfuzz import fuzz

    return fuzz.ratio(fold(one), fold(other)) >= _MIN_LIKENESS


def _group(records: Iterable[Record], key: Callable[[Any], Any]) -> defaultdict[Any, list[Record]]:
    groups: defaultdict[Any, list[Record]] = defaultdict(list)
    for record in records:
        groups[key(record)].append(record)
    return groups


def _content_key(record: Record) -> Hashable:
    owners = tuple(owner for name in record.stored_as.needs for owner in needed_ids(record, name))
    return record.created, record.label, owners


def match_records(ours: Iterable[Record], theirs: Sequence[Record], former: ListFormer) -> dict[str | int, Record]:
    """For each id of `theirs`, the same record among `ours`. Their references must have this store's ids already."""
    matches = _Matches(ours, theirs, former)
    matches.pair(identify)
    matches.pair(lambda each: (each.id, _content_key(each)), _is_not_another)
    matches.pair(_content_key, _is_not_another)
    if theirs and theirs[0].stored_as.merge.same != ("key",):  # an article's key is never edited
        matches.pair_edited()
    return matches.found


def _is_not_another(ours: Record, theirs: Record) -> bool:
    return identify(ours) == identify(theirs) or ours.revision + theirs.revision > 2


def match_people(roster: Roster, theirs: Sequence[Person], former: ListFormer) -> dict[str | int, Record]:
    """Like `match_records`, and by name. Whoever was renamed or merged in either store has the old name as an alias."""
    matches = _Matches(roster.people.all(), theirs, former)
    matches.pair(lambda each: (each.created, fold(each.name)))

    def match_by_old_name(*, made_together: bool) -> None:
        for person in matches.list_left():
            for named in filter(None, map(roster.by_name, person.aliases)):
                fits = named.created == person.created if made_together else person.plain_name == person.name
                if fits and named.id in matches.unmatched and person.id not in matches.found:
                    matches.add(person, named)

    match_by_old_name(made_together=True)
    for person in matches.list_left():
        if len(people := roster.by_ids(roster.names.find_exact(person.name))) == 1:
            matches.add(person, people[0])
    match_by_old_name(made_together=False)
    matches.pair_edited()
    return matches.found
