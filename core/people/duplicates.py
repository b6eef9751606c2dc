"""Detecting duplicate people by phone, email, name or pinyin."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from ..text.han import has_han
from ..text.strings import fold
from .names import is_written_alike, name_key
from .pinyin import spell_name, strip_accents, to_pinyin_query
from .records import Person

_MAX_SHARERS = 3  # a number or a name that more people share than this is a switchboard or a common name


class Duplicate(NamedTuple):
    """A suggested merge of `person` into `into`, with the reason."""

    person: Person
    into: Person
    why: str


def phone_digits(phone: str) -> str:
    """A number without its spacing and its leading zeros."""
    return re.sub(r"\D", "", fold(phone)).lstrip("0")


def same_phone(one: str, other: str) -> bool:
    """Whether two spellings are one number, with or without its country code."""
    short, long = sorted((phone_digits(one), phone_digits(other)), key=len)
    return long.endswith(short) if len(short) >= 8 else short == long and (bool(short) or one == other)


def distinct_phones(phones: Iterable[str]) -> tuple[str, ...]:
    """The first spelling of each number."""
    kept: dict[str, list[str]] = {}
    for phone in filter(None, phones):
        alike = kept.setdefault(phone_digits(phone)[-8:], [])
        if not any(same_phone(phone, other) for other in alike):
            alike.append(phone)
    return tuple(phone for alike in kept.values() for phone in alike)


def phone_email_keys(phones: Iterable[str], emails: Iterable[str]) -> list[str]:
    """Index keys for phones and emails. Two spellings of one phone or email share a key."""
    return [*(digits[-8:] for phone in phones if (digits := phone_digits(phone))), *map(fold, emails)]


def person_phone_email_keys(person: Person) -> list[str]:
    """The `phone_email_keys` of a person."""
    return phone_email_keys(person.phones, person.emails)


def find_shared_phone_or_email(person: Person, phones: Sequence[str], emails: Sequence[str]) -> str:
    """One of these phones or emails that `person` has too, or nothing."""
    known = set(map(fold, person.emails))
    shared = [phone for phone in phones if any(same_phone(phone, own) for own in person.phones)]
    return next(iter(shared + [email for email in emails if fold(email) in known]), "")


def find_duplicates(everyone: Sequence[Person], newcomers: Collection[str]) -> list[Duplicate]:
    """The likely pairs of which at least one has an id among `newcomers`."""
    found: dict[frozenset[str], Duplicate] = {}
    for duplicate in (
        *match_by_script(everyone),
        *_match_by_phone_or_email(everyone),
        *_match_by_name(everyone, newcomers),
        *_match_by_pinyin(everyone),
    ):
        pair = frozenset((duplicate.person.id, duplicate.into.id))
        if any(person_id in newcomers for person_id in pair):
            found.setdefault(pair, duplicate)
    return list(found.values())


def match_by_script(people: Iterable[Person]) -> Iterator[Duplicate]:
    """Pair the people whose names differ only as Traditional and Simplified, each with the oldest of them."""
    oldest: dict[str, Person] = {}
    for person in people:
        if not person.name.isascii():
            first = oldest.setdefault(name_key(person.name), person)
            if not is_written_alike(first.name, person.name):
                yield Duplicate(person, first, "it is one name in Traditional and Simplified")


def _match_by_phone_or_email(everyone: Sequence[Person]) -> Iterator[Duplicate]:
    sharing: dict[str, list[Person]] = {}
    for person in everyone:
        for key in dict.fromkeys(person_phone_email_keys(person)):
            sharing.setdefault(key, []).append(person)
    for group in sharing.values():
        for older, newer in combinations(group if len(group) <= _MAX_SHARERS else (), 2):
            if shared := find_shared_phone_or_email(older, newer.phones, newer.emails):
                yield Duplicate(newer, older, f"both have {shared}")


def _match_by_name(everyone: Sequence[Person], newcomers: Collection[str]) -> Iterator[Duplicate]:
    by_name: dict[str, list[Person]] = {}
    by_part: dict[str, list[Person]] = {}
    for person in everyone:
        key = _name_key(person)
        by_name.setdefault(key, []).append(person)
        for part in {key[1:]} if has_han(key) and len(key) == 3 else set(key.split()) - {key}:
            by_part.setdefault(part, []).append(person)
    for key, group in by_name.items():
        for older, newer in combinations(group if len(group) <= _MAX_SHARERS else (), 2):
            # Namesakes from one address book are different people if each has a phone or an email.
            if not (older.id in newcomers and _has_phone_or_email(older) and _has_phone_or_email(newer)):
                yield Duplicate(newer, older, "they have the same name")
        fuller = by_part.get(key, [])
        if len(group) == len(fuller) == 1 and not (_has_phone_or_email(group[0]) and _has_phone_or_email(fuller[0])):
            yield Duplicate(group[0], fuller[0], "one name is part of the other")


def _match_by_pinyin(everyone: Sequence[Person]) -> Iterator[Duplicate]:
    """Pair a Chinese name with its pinyin: LinkedIn knows 林小满 as Xiaoman Lin."""
    spelled = {
        letters: person
        for person in everyone
        if " " in person.plain_name and len(letters := to_pinyin_query(fold(person.plain_name))) > 4
    }
    by_pinyin: dict[str, list[Person]] = {}
    for person in everyone if spelled else ():
        if has_han(person.plain_name):
            for letters in spelled.keys() & spell_name(fold(person.plain_name)).full:
                by_pinyin.setdefault(letters, []).append(person)
    for letters, group in by_pinyin.items():
        if len(group) == 1:
            yield Duplicate(spelled[letters], group[0], "one name is the pinyin of the other")


def _name_key(person: Person) -> str:
    return " ".join(sorted(strip_accents(fold(person.plain_name)).replace(",", " ").split()))


def _has_phone_or_email(person: Person) -> bool:
    return bool(person.phones or person.emails)
