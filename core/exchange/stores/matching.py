"""Which records of another store this one has already."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any

from ...people.records import Person
from ...people.roster import Roster
from ...store import Record
from ...store.records import needed_ids
from ...text.strings import fold

# Tables in which no two records share this field. An empty name means that there is only one record.
_UNIQUE = {
    "own_names": "name",
    "articles": "key",
    "dismissals": "key",
    "subscriptions": "url",
    "proposals": "fingerprint",
    "rhythms": "tag",
    "grants": "domain",
    "brief": "",
    "relationships": "",
}


def match_records(
    ours: Iterable[Record], theirs: Sequence[Record], new_ids: Mapping[str, str]
) -> dict[str | int, Record]:
    """For each id of `theirs`, the same record among `ours`, though it may have another id or be edited."""
    found: dict[str | int, Record] = {}
    unmatched = {record.id: record for record in ours}
    if not unmatched or not theirs:
        return found
    kind = theirs[0].stored_as

    def pair(key: Callable[[Any, Mapping[str, str]], Hashable], fits: Callable[[Record, Record], bool]) -> None:
        groups: defaultdict[Hashable, list[Record]] = defaultdict(list)
        for record in reversed(unmatched.values()):
            groups[key(record, {})].append(record)
        for record in theirs:
            group = () if record.id in found else groups.get(key(record, new_ids), ())
            if group and fits(group[-1], record):
                found[record.id] = unmatched.pop(group.pop().id)

    def content_key(record: Record, ids: Mapping[str, str]) -> Hashable:
        owners = tuple(ids.get(owner, owner) for name in kind.needs for owner in needed_ids(record, name))
        return record.created, record.label, owners

    if (field := _UNIQUE.get(kind.table)) is not None:
        pair(lambda record, _: field and fold(getattr(record, field)), lambda _, __: True)
    else:
        pair(lambda record, ids: (record.id, content_key(record, ids)), lambda _, __: True)
        pair(content_key, lambda _, __: True)
    pair(lambda record, _: (record.id, record.created), _one_is_an_edit)
    pair(lambda record, _: record.created, _one_is_an_edit)
    return found


def match_people(roster: Roster, theirs: Iterable[Person]) -> dict[str | int, Record]:
    """Like `match_records`, by name. Whoever was renamed or merged since has the old name as an alias."""
    fitting = ((person.id, roster.by_ids(roster.names.find_exact(person.name))) for person in theirs)
    return {person_id: people[0] for person_id, people in fitting if len(people) == 1}


def _one_is_an_edit(ours: Record, theirs: Record) -> bool:
    """Two records made in one second are one only if the later change also has the higher revision."""
    older, newer = sorted((ours, theirs), key=lambda record: record.updated)
    return newer.updated > older.updated and newer.revision > older.revision
