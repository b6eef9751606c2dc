"""What ties the user and people together beyond notes: relations, yearly dates, gifts and loans, and tags' rhythms."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, datetime
from typing import ClassVar, Literal

from ..store import EPOCH, Kind, MergeRules, Record
from ..text.strings import fold
from .birthdays import Birthday, is_stored_day
from .records import Person

GiftKind = Literal["idea", "given", "received", "lent", "borrowed"]
GIFT_KINDS: tuple[GiftKind, ...] = ("idea", "given", "received", "lent", "borrowed")


class PersonRelation(Record, frozen=True, kw_only=True):
    """One person is the `relation` of another: Mia is the daughter of Sam. It is stored once and shown on both.

    Its ids are `tie-N`, since `relation-N` is a relation between the entities of a mind.
    """

    stored_as: ClassVar[Kind] = Kind(
        noun="tie",
        area="people",
        table="ties",
        prefix="tie",
        needs={"person_id": Person, "of_id": Person},
        derived=("contact", "of"),
        hidden=("name",),
        merge=MergeRules(same=("person_id", "name", "of_id", "relation")),
    )

    id: str = ""
    person_id: str
    """Empty for someone whom an address book only names."""
    name: str = ""
    """The name of such a one."""
    contact: str = ""
    relation: str
    of_id: str
    """Empty for a relation of the user's own."""
    of: str = ""

    @property
    def label(self) -> str:
        return self.relation

    def words(self) -> str:
        return self.name

    @property
    def key(self) -> tuple[str, str, str]:
        """What is equal in two records of one relation."""
        return self.person_id or fold(self.name), fold(self.relation), self.of_id


class YearlyDate(Record, frozen=True, kw_only=True):
    """A day of someone's that comes round each year, such as a wedding anniversary."""

    stored_as: ClassVar[Kind] = Kind(
        noun="date",
        area="people",
        table="dates",
        prefix="date",
        needs={"person_id": Person},
        derived=("contact", "next"),
        merge=MergeRules(same=("person_id", "what"), together=(("on", "lunar"),), units=("lunar",)),
    )

    id: str = ""
    person_id: str
    contact: str = ""
    what: str
    on: str
    """`YYYY-MM-DD` or `--MM-DD`, in the lunar calendar where `lunar` is set."""
    lunar: bool = False
    next: date | None = None

    @property
    def label(self) -> str:
        return self.what

    @property
    def day(self) -> Birthday:
        """`on` as a value; a day that never comes if it makes no sense."""
        return Birthday.from_stored(self.on, self.lunar) if is_stored_day(self.on, self.lunar) else Birthday(0, 0)

    def find_fault(self) -> str:
        if not self.day.exists:
            return f"“{self.on[:40]}” is no day of the year; write it like 2015-06-20 or --06-20"
        return super().find_fault()


class Gift(Record, frozen=True, kw_only=True):
    """A gift, an idea for one, or a loan. `kind` is from the user's side: given to them, borrowed from them."""

    stored_as: ClassVar[Kind] = Kind(
        noun="gift",
        area="people",
        table="gifts",
        prefix="gift",
        needs={"person_id": Person},
        derived=("contact",),
        computed=("open",),
        merge=MergeRules(together=(("amount", "currency"),), units=("currency",), greatest=("settled",)),
    )

    id: str = ""
    person_id: str
    contact: str = ""
    kind: GiftKind
    text: str = ""
    amount: int | float | None = None
    currency: str = ""
    """The sign or word that was typed with the amount, if any."""
    at: datetime | None = None
    """None where an imported sheet gave no date."""
    settled: datetime | None = None
    """When a loan was paid back, or a gift was returned in kind."""

    @property
    def label(self) -> str:
        return self.text or f"{self.kind} {self.money}"

    def words(self) -> str:
        return "" if self.amount is None else str(self.amount)

    @property
    def open(self) -> bool:
        """Whether it is an idea, or a loan that is not settled."""
        return self.kind in ("idea", "lent", "borrowed") and not self.settled

    @property
    def is_open_loan(self) -> bool:
        """Whether something is still owed, either way."""
        return self.open and self.kind != "idea"

    @property
    def money(self) -> str:
        """The amount as it is shown: `1,200`, `$19.50`, `800 HKD`; empty if there is none."""
        return "" if self.amount is None else format_money(self.amount, self.currency)


class TagRhythm(Record, frozen=True, kw_only=True):
    """The rhythm of everyone who has a tag and no rhythm of their own."""

    stored_as: ClassVar[Kind] = Kind(
        noun="rhythm",
        area="people",
        table="rhythms",
        prefix="rhythm",
        unique_label=True,
        merge=MergeRules(same=("tag",)),
    )

    id: str = ""
    tag: str
    every: int | Literal["never"]

    @property
    def label(self) -> str:
        return self.tag


def format_money(amount: float, currency: str = "") -> str:
    """An amount with its sign before it, or its currency's name after it."""
    figure = f"{amount:,.2f}".removesuffix(".00")
    return f"{figure} {currency}" if currency.isalpha() else f"{currency}{figure}"


def open_first(gifts: Iterable[Gift]) -> list[Gift]:
    """Open loans, then open ideas, then the rest; the newest first in each."""
    return sorted(gifts, key=lambda gift: (gift.is_open_loan, gift.open, gift.at or EPOCH, gift.number), reverse=True)


def sum_by_currency(gifts: Iterable[Gift], kind: GiftKind) -> dict[str, float]:
    """The total of one kind in each currency. Settled loans are left out."""
    cents = Counter[str]()
    for gift in gifts:
        if gift.kind == kind and gift.amount and (gift.open or kind in ("given", "received")):
            cents[gift.currency] += round(gift.amount * 100)
    return {currency: total / 100 for currency, total in cents.items()}
