"""What search takes from a record: a heading, a text, and whom it is about."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from tinydb import where

from ..errors import StoreError
from ..people.records import Draft, MergeRedirect, Note, Person
from ..review.records import Proposal
from ..store import Record, Store, Table

Owners = Mapping[str, tuple[str, ...]]
"""For the id of a person or an entity, its name and then its aliases."""

# These have a label for history's sake, but are bookkeeping that nobody would look for.
_NOT_INDEXED = frozenset({"dismissal", "Feed brief", "own name", "state"})
# For each kind whose label is running text, the field that says whom it is about.
_OWNER_FIELDS = {"note": "person_id", "draft": "person_id", "memory": "entity"}


class IndexDocument(NamedTuple):
    """The two columns of a record in the index."""

    heading: str
    text: str


def is_searchable(kind: type[Record]) -> bool:
    """Whether records of this kind are indexed at all."""
    has_words = kind.label is not Record.label or kind.words is not Record.words
    return has_words and kind.stored_as.noun not in _NOT_INDEXED


def is_about_someone(kind: type[Record]) -> bool:
    """Whether the label of this kind is running text, which goes under the name of a person or an entity."""
    return kind.stored_as.noun in _OWNER_FIELDS


def is_visible(record: Record, mind: str) -> bool:
    """Whether a search from `mind` may show `record`. Only proposals share a file between minds."""
    return not isinstance(record, Proposal) or record.mind in ("", mind)


def owner_of(record: Record) -> str:
    """The id of whom `record` is about, or nothing."""
    field = _OWNER_FIELDS.get(record.stored_as.noun)
    return getattr(record, field) if field else ""


def to_document(record: Record, owners: Owners) -> IndexDocument:
    """What the index should hold for `record`."""
    if is_about_someone(type(record)):
        return IndexDocument("\n".join(owners.get(owner_of(record), ())), f"{record.label}\n{record.words()}")
    if isinstance(record, Proposal) and record.status != "pending":
        return IndexDocument("", "")
    return IndexDocument(record.label, record.words())


def title_of(record: Record, owners: Owners) -> str:
    """The title of a hit: a note or a draft goes by its person."""
    return owners.get(record.person_id, ("",))[0] if isinstance(record, Note | Draft) else record.label


def read_owners(store: Store, table: Table[Any]) -> Owners:
    """Everyone whom the records of `table` can be about."""
    if not is_about_someone(table.kind):
        return {}
    entities = next((each for each in store.tables(table.area) if each.kind.stored_as.table == "entities"), None)
    if entities is None:
        return store.table(Person).cached(_names_by_id)
    owners = dict(entities.cached(_names_by_id))
    with suppress(StoreError):  # a mind stays searchable while People is damaged
        owners |= store.table(Person).cached(_names_by_id)
        owners |= {f"person-{old.number}": owners.get(old.into, ()) for old in store.table(MergeRedirect).all()}
        owners |= {old.id: owners.get(old.person_id, ()) for old in entities.search(where("person_id") != "")}
    return owners


def collect_names(people: Collection[Person]) -> set[str]:
    """The names and aliases of `people`, and the given name within each name of three characters."""
    names = {name for person in people for name in (person.name, *person.aliases)}
    return names | {name[1:] for name in names if len(name) == 3}


def _names_by_id(records: Collection[Any]) -> Owners:
    return {record.id: (record.name, *record.aliases) for record in records}
