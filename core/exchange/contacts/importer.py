"""Imports an address book's cards: each adds a person, or completes one who is there already."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, time
from hashlib import blake2b
from typing import Any

from msgspec import structs

from ... import limits
from ...errors import MuseError
from ...people.contact_status import ContactStatus
from ...people.duplicates import (
    distinct_phones,
    find_shared_phone_or_email,
    person_phone_email_keys,
    phone_digits,
    phone_email_keys,
)
from ...people.names import name_key
from ...people.records import Person
from ...people.removal import latest_touches
from ...people.roster import clean_name, dedupe_folded
from ...text.strings import fold, one_line, strip_controls
from ..format import ImportJob
from ..merge_proposals import propose_merges
from .attachments import import_attachments
from .card import AddressBook, Card

_MAX_VALUES = 100  # phones, emails, aliases or tags on one card
# Only these are sure to mean one person: a short UID may be a row number, and a typed 微信 cell may say 同手机.
_UNIQUE_HANDLE = re.compile(r"uid:.{16,200}|wechat:[A-Za-z][-\w@.]{4,80}|url:.{1,200}/in/.{1,200}", re.ASCII)


def import_address_book(job: ImportJob, book: AddressBook) -> None:
    """Add or complete a person for each card, and propose to merge the likely duplicates."""
    for where, why in book.skipped:
        job.result.skip(where, why)
    importer = _ContactImporter(job, book.cards)
    imported: list[tuple[Card, str]] = []
    for card in book.cards:
        try:
            imported.append((card, importer.import_card(_validate_card(card)).id))
        except MuseError as error:
            job.result.skip(card.where, str(error))
    importer.rename_namesakes()
    job.result.add("people", len(importer.added))
    job.result.update("people", len(importer.changed - importer.added.keys()))
    if len((roster := job.muse.people.roster).relations):
        for person in roster.by_ids((*importer.added, *importer.changed)):
            roster.link_relations(person)
    if any(card.attachments for card in book.cards):
        import_attachments(job, imported)
    # Namesakes with a suffix are already known to be different people.
    changed = [each.id for each in roster.by_ids(importer.changed) if each.name == each.plain_name]
    job.result.add("proposals", propose_merges(job.muse, [*importer.added, *changed]))


def _validate_card(card: Card) -> Card:
    def clean_values(texts: Sequence[str], what: str) -> list[str]:
        if len(texts) > _MAX_VALUES:
            raise MuseError(f"It has {len(texts):,} values for {what} and the limit is {_MAX_VALUES}.")
        return [clean_name(text, what) for text in texts if strip_controls(text).strip()]

    return replace(
        card,
        name=clean_name(card.name),
        # An alias of one character would claim every typed line that happens to start with it.
        aliases=[alias for alias in clean_values(card.aliases, "alias") if len(alias) > 1],
        phones=clean_values(card.phones, "phone"),
        emails=clean_values(card.emails, "email"),
        tags=clean_values(card.tags, "tag"),
        handles=[handle for handle in card.handles[:_MAX_VALUES] if _UNIQUE_HANDLE.fullmatch(handle)],
        company=limits.check_title(card.company, "company", required=False),
        role=limits.check_title(card.role, "job title", required=False),
        call=limits.check_title(card.call, "form of address", required=False),
        about=limits.check_text(card.about, "description", required=False),
    )


class _ContactImporter:
    """Imports the cards of one address book."""

    def __init__(self, job: ImportJob, cards: Sequence[Card]) -> None:
        self._tally = job.result
        self._roster = job.muse.people.roster
        self._clock = self._roster.store.clock
        self._cards_by_name = Counter(name_key(card.name) for card in cards)
        self._matched: set[str] = set()
        self._by_name_and_phone_or_email: dict[tuple[str, str], str] = {}
        self.added: dict[str, None] = {}
        self.changed: set[str] = set()
        for person in self._roster.people.all():
            self._index(person)

    def import_card(self, card: Card) -> Person:
        # A card is known by its hash, so it adds nothing twice, even if its person was edited or merged since.
        handle = "card:" + blake2b(repr(replace(card, where="")).encode(errors="replace"), digest_size=8).hexdigest()
        people = self._roster.people
        if person := self._roster.by_handle(handle):
            self._matched.add(person.id)
            return person
        if person := self._match(card):
            changes = self._merge_fields(person, card)
            if any(getattr(person, field) != value for field, value in changes.items()):
                self.changed.add(person.id)
                person = people.update(person, **changes | {"handles": (*changes["handles"], handle)})
        else:
            blank = Person(name=card.name, imported=True, handles=(handle,))
            person = people.add(structs.replace(blank, **self._merge_fields(blank, card)))
            self.added[person.id] = None
        self._matched.add(person.id)
        self._index(person)
        return person

    def rename_namesakes(self) -> None:
        """Add a suffix to each new person who shares a name; the bare name becomes their common alias."""
        roster = self._roster
        everyone: dict[str, list[Person]] = {}
        for person in roster.people.all():
            everyone.setdefault(name_key(person.plain_name), []).append(person)
        for namesakes in (group for group in everyone.values() if len(group) > 1):
            suffix = next((suffix for suffix in _NAME_SUFFIXES if _tells_apart(suffix, namesakes)), _number_suffix)
            for person in (each for each in namesakes if each.id in self.added and each.name == each.plain_name):
                name = f"{person.name} ({suffix(person) or _number_suffix(person)})"
                while roster.by_name(name):
                    name = f"{name[:-1]}+)"
                roster.people.update(person, name=name, aliases=(person.name, *person.aliases))

    def _index(self, person: Person) -> None:
        for key in person_phone_email_keys(person):
            for name in (person.name, *person.aliases):
                self._by_name_and_phone_or_email.setdefault((name_key(name), key), person.id)

    def _match(self, card: Card) -> Person | None:
        return next(self._find_matches(card), None)

    def _find_matches(self, card: Card) -> Iterator[Person]:
        """Who the card is surely about: by an account, by name and number, or by a name that nothing contradicts."""
        roster, name = self._roster, name_key(card.name)
        yield from filter(None, map(roster.by_handle, card.handles))
        for key in phone_email_keys(card.phones, card.emails):
            person = roster.by_id(self._by_name_and_phone_or_email.get((name, key), ""))
            # A father and a son may share a name and a landline.
            is_namesake = person and person.id in self._matched and _has_other_birthday(person, card)
            if person and not is_namesake and find_shared_phone_or_email(person, card.phones, card.emails):
                yield person
        is_unique = self._cards_by_name[name] == 1
        person = roster.by_name(name)
        if not person and is_unique and len(by_alias := roster.by_alias(name)) == 1:
            person = by_alias[0]
        if person and person.id not in self._matched and not _contradicts(person, card):
            reachable = bool(person.phones or person.emails) + bool(card.phones or card.emails)
            if reachable == 0 or (reachable == 1 and is_unique):
                yield person

    def _merge_fields(self, person: Person, card: Card) -> dict[str, Any]:
        """The person's fields with what the card adds. Nothing that they have is replaced."""
        changes: dict[str, Any] = {
            "aliases": dedupe_folded((*person.aliases, card.name, *card.aliases), person.name),
            "phones": distinct_phones((*person.phones, *card.phones)),
            "emails": dedupe_folded((*person.emails, *card.emails)),
            "tags": dedupe_folded((*person.tags, *card.tags)),
            "handles": tuple(dict.fromkeys((*person.handles, *card.handles))),
            "company": person.company or card.company,
            "role": person.role or card.role,
            "call": person.call or card.call,
            "polite": person.polite or card.polite,
            "about": person.about if card.about in person.about else f"{person.about}\n{card.about}".strip(),
        }
        if _has_other_birthday(person, card):
            why = f"{one_line(person.name, 60)} keeps the birthday {person.born}; the file says {card.birthday}"
            self._tally.skip(card.where, why)
        elif card.birthday and not (person.born and person.born.year):
            changes |= {"birthday": card.birthday.stored, "lunar": card.birthday.lunar}
        if person.every is None and card.every is not None:
            changes["every"] = card.every or "never"
        if card.last_contact:
            known = person.id and ContactStatus(self._roster, 1, person).with_derived(person).last_contact
            if not known or self._clock.day(known) < card.last_contact:
                at = min(datetime.combine(card.last_contact, time(9), self._clock.zone), self._clock.utc())
                changes["touches"] = latest_touches((*person.touches, at))
        return changes


def _has_other_birthday(person: Person, card: Card) -> bool:
    own, given = person.born, card.birthday
    return bool(
        own and given and own._replace(year=own.year or given.year) != given._replace(year=given.year or own.year)
    )


def _contradicts(person: Person, card: Card) -> bool:
    other_company = person.company and card.company and fold(person.company) != fold(card.company)
    apps = {handle.partition(":")[0] for handle in card.handles} - {"uid"}
    other_account = any(handle.partition(":")[0] in apps for handle in person.handles)
    return bool(other_company) or other_account or _has_other_birthday(person, card)


def _number_suffix(person: Person) -> str:
    return str(person.number)


_NAME_SUFFIXES: tuple[Callable[[Person], str], ...] = (
    lambda person: one_line(person.company, 30),
    lambda person: phone_digits(person.phones[0])[-4:] if person.phones else "",
    lambda person: one_line(person.emails[0], 60) if person.emails else "",
    lambda person: one_line(person.tags[0], 30) if person.tags else "",
)


def _tells_apart(suffix: Callable[[Person], str], namesakes: Sequence[Person]) -> bool:
    """Whether the suffixes all differ. One person may have none."""
    return len({fold(suffix(person)) for person in namesakes}) == len(namesakes)
