"""The tables of the people area, and lookups in them. The area's services share it."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TypeVar, cast

from msgspec.structs import replace

from .. import limits
from ..errors import AmbiguousError, MuseError, NotFoundError, Remedy, UsageError
from ..store import Store
from ..text.strings import fold, one_line, strip_controls
from .addressing import AddressedLine, split_line
from .names import NameIndex, PeopleByName, name_key
from .records import Draft, MergeRedirect, Note, Person
from .tie_records import Gift, PersonRelation, TagRhythm, YearlyDate

_ID = r"person-([0-9]{1,17})"
_USERS_RELATIVE = r"(?:my |我的?)(.+)"
_SOMEONES_RELATIVE = r"(.+?)(?:['’]s |的)(.+)"
_USER = frozenset({"me", "myself", "mine", "i", "user", "the user", "我", "我的", "自己", "我自己", "本人"})

OfPerson = TypeVar("OfPerson", Note, Draft, Gift)


def _name_keys(person: Person) -> tuple[str]:
    return (name_key(person.name),)


def _alias_keys(person: Person) -> Iterable[str]:
    return map(name_key, person.aliases)


def _handle_keys(person: Person) -> Iterable[str]:
    return person.handles


def _person_id_keys(record: Draft | YearlyDate | Gift) -> tuple[str]:
    return (record.person_id,)


def _note_keys(note: Note) -> tuple[str, ...]:
    return note.person_ids if note.with_ids else (note.person_id,)


def _relation_keys(relation: PersonRelation) -> tuple[str, str]:
    return relation.person_id, relation.of_id


def _unlinked_name_keys(relation: PersonRelation) -> tuple[str, ...]:
    return () if relation.person_id else (name_key(relation.name),)


def _users_relative_keys(relation: PersonRelation) -> tuple[str, ...]:
    return () if relation.of_id else (fold(relation.relation),)


def clean_name(name: str, what: str = "name") -> str:
    """Validate a name, alias or tag, and put it on one line."""
    return limits.check_title(" ".join(strip_controls(limits.check_title(name, what)).split()), what)


def dedupe_folded(values: Iterable[str], *besides: str) -> tuple[str, ...]:
    """The first spelling of each value, without empty ones and those `besides`."""
    kept: dict[str, str] = {}
    for value in values:
        kept.setdefault(fold(value), value)
    left_out = {"", *map(fold, besides)}
    return tuple(value for key, value in kept.items() if key not in left_out)


class Roster:
    """Access to stored people and their records, without derived fields."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.people = store.table(Person)
        self.merged = store.table(MergeRedirect)
        self.notes = store.table(Note)
        self.drafts = store.table(Draft)
        self.relations = store.table(PersonRelation)
        self.dates = store.table(YearlyDate)
        self.gifts = store.table(Gift)
        self.rhythms = store.table(TagRhythm)

    @property
    def names(self) -> NameIndex:
        """An index of everyone's names, valid during the current read or transaction."""
        return NameIndex(
            cast(PeopleByName, self.people.index(_name_keys)), cast(PeopleByName, self.people.index(_alias_keys))
        )

    def by_id(self, person_id: str) -> Person | None:
        """The person with this id, or the one whom they were merged into."""
        found = re.fullmatch(_ID, person_id)
        if not found:
            return None
        redirect = None if (person := self.people.get(int(found[1]))) else self.merged.get(int(found[1]))
        return self.people.get(redirect.into) if redirect else person

    def was_merged(self, person_id: str) -> bool:
        """Whether this id redirects to another person after a merge."""
        return (person := self.by_id(person_id)) is not None and person.id != person_id

    def by_ids(self, ids: Iterable[str]) -> list[Person]:
        """The people with these ids."""
        return [person for person_id in ids if (person := self.people.get(person_id))]

    def by_handle(self, handle: str) -> Person | None:
        """The person with this import handle."""
        return next(iter(self.people.lookup(_handle_keys, handle)), None)

    def by_name(self, name: str) -> Person | None:
        """The person with exactly this name. Aliases do not count."""
        found = self.people.lookup(_name_keys, name_key(name))
        return next(iter(found if len(found) < 2 else self.by_ids(self.names.find_by_name(name))), None)

    def by_alias(self, alias: str) -> list[Person]:
        """Everyone who has exactly this alias."""
        return self.people.lookup(_alias_keys, name_key(alias))

    def by_phone_or_email(self, phone_or_email: str) -> list[Person]:
        """Everyone who has this email, or this phone with or without its country code."""
        from .duplicates import find_shared_phone_or_email, person_phone_email_keys, phone_email_keys

        phones, emails = ([], [phone_or_email]) if "@" in phone_or_email else ([phone_or_email], list[str]())
        alike = [
            person
            for key in phone_email_keys(phones, emails)
            for person in self.people.lookup(person_phone_email_keys, key)
        ]
        return [person for person in alike if find_shared_phone_or_email(person, phones, emails)]

    def find_exact(self, name: str) -> Person | None:
        """The person with exactly this id, name or alias, or “my sister” or “Tom's wife”. Several are refused."""
        return self.by_id(fold(name)) or _one_or_none(
            name, self.by_ids(self.names.find_exact(name)) or self._by_relation(fold(name))
        )

    def is_user(self, name: str) -> bool:
        """Whether `name` is a word for the user, such as “me”, and nobody's name."""
        return fold(name) in _USER and not self.find_exact(name)

    def refuse_user(self, name: str) -> None:
        """Stop “me” from starting a person, who would then stand in for the user in every relation."""
        if self.is_user(name):
            raise MuseError(
                f"“{one_line(name, 60)}” means you, and People holds others. Name the other person, or keep it as a "
                "to-do, an idea or a memory.",
                Remedy("--new", "for someone of that name", lead="Or", verb="add"),
            )

    def look_up(self, name: str) -> Person:
        """The one person whom an id, a name, an alias, a piece of one, pinyin, a phone or an email fits."""
        key = fold(name)
        if not key:
            raise UsageError("Say who: a name, a piece of one, or its pinyin.")
        if re.fullmatch(_ID, key):
            person = self.by_id(key) or self.by_name(name)
            if not person:
                raise NotFoundError(
                    f"There is no {key}; they may have been forgotten.", Remedy("wechat contacts", "lists everyone")
                )
            return person
        relatives = [] if self.names.find_exact(name) else self._by_relation(key)
        found = relatives or self.by_ids(self.names.look_up(name)) or self._by_typed_phone_or_email(key)
        person = _one_or_none(name, found)
        if not person:
            raise NotFoundError(
                f"Nobody is called “{one_line(name, 60)}”.",
                Remedy("wechat contacts", "lists everyone"),
                Remedy("wechat note NAME TEXT", "starts someone new"),
            )
        return person

    def split_addressed(self, line: str, *, new: bool = False) -> AddressedLine:
        """`split_line`, which also reads “my sister” as a name. Only `new` or a colon starts someone called My."""
        if new or not re.match(r"(?i)\s*my\s", line) or self.names.match_prefix(line.strip())[0]:
            return split_line(line, self.names, new=new)
        for word in reversed([*islice(re.finditer(r"[^\W_]+", line), 1, 4)]):
            if person := self.find_exact(line[: word.end()].strip()):
                return split_line(person.name + line[word.end() :], self.names)
        if (addressed := split_line(line, self.names)).name.lower() != "my":
            return addressed
        raise MuseError("Start with their name. After `wechat relate Ana --is sister --of me`, “my sister” will do.")

    def add_person(self, name: str, *, imported: bool = False) -> Person:
        """Add a person whose name nobody has."""
        name = clean_name(name)
        if taken := self.by_name(name):
            raise MuseError(f"There is a {one_line(taken.name, 60)} already. Add a word that tells the two apart.")
        person = self.people.add(Person(name=name, imported=imported))
        self.link_relations(person)
        return person

    def link_relations(self, person: Person) -> None:
        """Point the relations that an address book gave only by name at `person`, if nobody else has that name."""
        for name in (person.name, *person.aliases):
            for relation in self.relations.lookup(_unlinked_name_keys, name_key(name)):
                if relation.of_id == person.id or len(self.names.find_exact(name)) > 1:
                    continue
                key = replace(relation, person_id=person.id).key
                if any(each.key == key for each in self.relations_of(person)):
                    self.relations.remove(relation)
                else:
                    self.relations.update(relation, person_id=person.id, name="")

    def find_or_add(self, name: str, *, new: bool = False) -> Person:
        """The person with exactly this id, name or alias, or else a new one. With `new`, aliases are ignored."""
        name = clean_name(name)
        if re.fullmatch(_ID, fold(name)):
            return self.look_up(name)
        return (self.by_name(name) if new else self.find_exact(name)) or self.add_person(name)

    def find_or_mention(self, name: str, *, new: bool = False, besides: Person | None = None) -> Person:
        """The person with this name, or the only one of whose name it is a word or the pinyin, or else a new one.

        The new one cannot go quiet before a first contact: a friend's child is not someone to keep up with.
        """
        name = clean_name(name)
        if re.fullmatch(_ID, fold(name)):
            return self.look_up(name)
        if new:
            return self.by_name(name) or self.add_person(name, imported=True)
        if person := self.find_exact(name):
            return person
        self.refuse_user(name)
        similar = [each for each in self.by_ids(self.names.find_similar(name)) if each != besides]
        if not similar and name.islower():  # a capital makes it a name of its own
            similar = self.by_ids(self.names.find_by_pinyin(name))
        return _one_or_none(name, similar) or self.add_person(name, imported=True)

    def name_of(self, person_id: str) -> str:
        """The name of the person with this id, or nothing."""
        return person.name if (person := self.people.get(person_id)) else ""

    def notes_of(self, person: Person) -> list[Note]:
        """Their notes, shared ones included, in no order."""
        return self.notes.lookup(_note_keys, person.id)

    def drafts_of(self, person: Person) -> list[Draft]:
        """Their drafts, in no order."""
        return self.drafts.lookup(_person_id_keys, person.id)

    def relations_of(self, person: Person) -> list[PersonRelation]:
        """The relations in which they stand on either side, oldest first."""
        return sorted(self.relations.lookup(_relation_keys, person.id), key=lambda relation: relation.number)

    def dates_of(self, person: Person) -> list[YearlyDate]:
        """Their yearly dates, in no order."""
        return self.dates.lookup(_person_id_keys, person.id)

    def gifts_of(self, person: Person) -> list[Gift]:
        """Their gifts and loans, in no order."""
        return self.gifts.lookup(_person_id_keys, person.id)

    def with_contact(self, record: OfPerson) -> OfPerson:
        """A note, a draft or a gift with its people's names filled in."""
        if isinstance(record, Note) and record.with_ids:
            record = replace(record, others=tuple(map(self.name_of, record.with_ids)))
        return replace(record, contact=self.name_of(record.person_id))

    def with_names(self, relation: PersonRelation) -> PersonRelation:
        """`relation` with both names filled in."""
        contact = self.name_of(relation.person_id) or relation.name
        return replace(relation, contact=contact, of=self.name_of(relation.of_id) if relation.of_id else "me")

    def with_next(self, yearly: YearlyDate) -> YearlyDate:
        """`yearly` with its person's name and its next day filled in."""
        return replace(yearly, contact=self.name_of(yearly.person_id), next=yearly.day.next(self.store.clock.today()))

    def as_note_of(self, person: Person, note: Note) -> Note:
        """`with_contact`, with `person` as the contact of a shared note and the rest as its others."""
        others = tuple(each for each in note.person_ids if each != person.id)
        return self.with_contact(replace(note, person_id=person.id, with_ids=others))

    def _by_relation(self, key: str) -> list[Person]:
        relations: list[PersonRelation] = []
        if found := re.fullmatch(_USERS_RELATIVE, key):
            relations = self.relations.lookup(_users_relative_keys, found[1])
        elif found := re.fullmatch(_SOMEONES_RELATIVE, key):
            for of_id in self.names.find_exact(found[1]):
                theirs = self.relations.lookup(_relation_keys, of_id)
                relations += (each for each in theirs if each.of_id == of_id and fold(each.relation) == found[2])
        return self.by_ids(each.person_id for each in relations)

    def _by_typed_phone_or_email(self, key: str) -> list[Person]:
        return self.by_phone_or_email(key) if "@" in key or re.fullmatch(r"[-+() 0-9]{7,}", key) else []


def format_candidate(person: Person) -> str:
    """A person's name, contact details and id, for a list of ambiguous matches."""
    details = [detail for detail in (*person.phones[:1], *person.emails[:1], person.company) if detail]
    return "  ".join(one_line(text, 60) for text in (person.name, *details[:2], person.id))


def _one_or_none(name: str, found: Sequence[Person]) -> Person | None:
    if len(found) > 1:
        message = f"Several people fit “{one_line(name, 60)}”. Use a whole name or an id:"
        raise AmbiguousError(message, list(map(format_candidate, found)))
    return found[0] if found else None
