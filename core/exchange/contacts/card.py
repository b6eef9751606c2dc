"""One entry of an address book, whichever format it came in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from ...people.birthdays import Birthday
from ...people.money import Money
from ...people.records import NoteKind
from ...people.tie_records import GiftKind
from ...text.han import has_han, is_han

# Groups that an address book puts everyone in.
_BUILT_IN_GROUPS = {"mycontacts", "my contacts", "starred", "starred in android", "contacts", "all contacts"}


class CardRelation(NamedTuple):
    """Who is the `relation` of a card's person: someone by `name`, or the person of the card with this `handle`."""

    relation: str
    name: str = ""
    handle: str = ""


class CardDate(NamedTuple):
    """An anniversary."""

    what: str
    day: Birthday


class CardGift(NamedTuple):
    """A gift or a loan."""

    kind: GiftKind
    text: str
    money: Money | None
    day: date | None
    settled: bool = False


class CardNote(NamedTuple):
    """A note, shared with the people of the cards whose handles are `others`. With no text it is only contact."""

    kind: NoteKind
    text: str
    at: date | None
    others: tuple[str, ...] = ()


class CardPlan(NamedTuple):
    """A reminder about the person or, with no day, a to-do."""

    text: str
    note: str
    due: date | None = None
    every: str = ""


Attachment = CardRelation | CardDate | CardGift | CardNote | CardPlan
"""The repr of each is hashed into stored handles, as a card's is."""


@dataclass(slots=True)
class Card:
    """What a file says about one person. `where` is its place in the file, for reports.

    Its repr is hashed into stored handles, so renaming a field or adding one to the repr makes each card look new.
    """

    where: str
    name: str = ""
    aliases: list[str] = field(default_factory=list[str])
    phones: list[str] = field(default_factory=list[str])
    emails: list[str] = field(default_factory=list[str])
    handles: list[str] = field(default_factory=list[str])
    tags: list[str] = field(default_factory=list[str])
    birthday: Birthday | None = None
    company: str = ""
    role: str = ""
    about: str = ""
    every: int | None = None
    last_contact: date | None = None
    call: str = field(default="", repr=False)
    polite: bool = field(default=False, repr=False)
    attachments: list[Attachment] = field(default_factory=list[Attachment], repr=False)

    def fill_name(self) -> bool:
        """Name a nameless card by its alias, company, email or phone. Returns whether it has a name now."""
        candidates = (self.name, *self.aliases, self.company, *self.emails, *self.phones)
        self.name = next((" ".join(text.split()) for text in candidates if text.strip()), "")
        if len(letters := self.name.replace(" ", "")) <= 4 and all(map(is_han, letters)):
            self.name = letters  # typed lists pad 王 伟 to line up with longer names
        return bool(self.name)


@dataclass(slots=True)
class AddressBook:
    """The cards of one file, and what was skipped as (where, why)."""

    cards: list[Card] = field(default_factory=list[Card])
    skipped: list[tuple[str, str]] = field(default_factory=list[tuple[str, str]])

    def add(self, card: Card) -> None:
        """Add `card`, or report it if nothing in it names anyone."""
        if card.fill_name():
            self.cards.append(card)
        else:
            self.skipped.append((card.where, "no name, phone or email"))


def join_name(given: str, middle: str, family: str) -> str:
    """A name from its parts: 林小满 with the surname first and no spaces, Ana Souza with it last."""
    parts = [part.strip() for part in (given, middle, family)]
    if all(has_han(part) for part in parts if part):
        return parts[2] + parts[1] + parts[0]
    return " ".join(part for part in parts if part)


def filter_user_groups(groups: Iterable[str]) -> list[str]:
    """The groups that the user made, as tags."""
    names = (re.sub(r"^\* |^System Group: ", "", " ".join(group.split())) for group in groups)
    return [name for name in names if name and name.lower() not in _BUILT_IN_GROUPS]
