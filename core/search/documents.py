"""What search takes from a record: a heading, a text, and whom it is about."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from tinydb import where

from ..errors import StoreError
from ..people.pinyin import to_search_words
from ..people.records import MergeRedirect, Person
from ..review.records import Proposal
from ..store import DetailedRecord, Record, Store, Table
from ..store.records import MIND, needed_ids
from ..store.storage import AREAS

Owners = Mapping[str, tuple[str, ...]]
"""For the id of a person or an entity, its name and then its aliases."""

# These have a label for history's sake, but are bookkeeping that nobody would look for.
_NOT_INDEXED = frozenset({"dismissal", "Feed brief", "own name", "rhythm", "state"})
# For each kind whose label is running text, the fields that say whom it is about.
_OWNER_FIELDS = {
    "note": ("person_id", "with_ids"),
    "tie": ("person_id", "of_id"),
    "memory": ("entity",),
    **dict.fromkeys(("draft", "date", "gift"), ("person_id",)),
}


class IndexDocument(NamedTuple):
    """The two columns of a record in the index."""

    heading: str
    text: str


def is_searchable(kind: type[Record]) -> bool:
    """Whether records of this kind are indexed at all."""
    has_words = kind.label is not Record.label or kind.words is not Record.words
    return has_words and kind.stored_as.noun not in _NOT_INDEXED


def list_searchable_tables(store: Store, mind: str) -> list[Table[Any]]:
    """The tables that a search from `mind` covers."""
    areas = (*AREAS, f"{MIND}/{mind}")
    return [table for area in areas for table in store.tables(area) if is_searchable(table.kind)]


def is_about_someone(kind: type[Record]) -> bool:
    """Whether the label of this kind is running text, which goes under the name of a person or an entity."""
    return kind.stored_as.noun in _OWNER_FIELDS


def keeps_bodies(kind: type[Record]) -> bool:
    """Whether a record of this kind can have most of its text in a file of its own."""
    return "body" in kind.stored_as.hidden


def is_visible(record: Record, mind: str) -> bool:
    """Whether a search from `mind` may show `record`. Only proposals share a file between minds."""
    return not isinstance(record, Proposal) or record.mind in ("", mind)


def owners_of(record: Record) -> list[str]:
    """The ids of those whom `record` is about."""
    return [owner for field in _OWNER_FIELDS.get(record.stored_as.noun, ()) for owner in needed_ids(record, field)]


def to_document(record: Record, owners: Owners) -> IndexDocument:
    """What the index should hold for `record`."""
    words = record.words()
    if isinstance(record, DetailedRecord) and record.details:
        words = "\n".join([words, *(text for _, text in record.describe_details())])
    if is_about_someone(type(record)):
        names = [name for owner in owners_of(record) for name in owners.get(owner, ())]
        return IndexDocument("\n".join(names), f"{record.label}\n{words}")
    if isinstance(record, Proposal) and record.status != "pending":
        return IndexDocument("", "")
    return IndexDocument(record.label, words)


def with_pinyin(document: IndexDocument, record: Record) -> IndexDocument:
    """`document` with the pinyin of its people's names. It follows from those names, so stamps leave it out."""
    if isinstance(record, Person):
        words = (to_search_words(name, syllables=True) for name in (record.plain_name, *record.aliases))
        return document._replace(text=" ".join((document.text, *words)))
    if record.stored_as.area == "people" and not document.heading.isascii():
        return document._replace(
            heading=" ".join((document.heading, *map(to_search_words, document.heading.split("\n"))))
        )
    return document


def title_of(record: Record, owners: Owners) -> str:
    """The title of a hit: a note, a gift and the like go by their people."""
    if record.stored_as.area == "people" and is_about_someone(type(record)):
        return ", ".join(owners.get(owner, ("",))[0] for owner in owners_of(record))
    return record.label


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
