"""The Gifts service: gifts, 人情, ideas for gifts, and loans."""

from __future__ import annotations

import builtins
from datetime import datetime
from typing import Any, cast

from .. import limits
from ..errors import MuseError
from ..store.lookup import find
from ..text.strings import fold
from ..when.instants import resolve_past_time
from .service import People
from .tie_records import GIFT_KINDS, Gift, GiftKind, open_first


class Gifts:
    """What has passed between the user and each person. None of it counts as contact."""

    def __init__(self, people: People) -> None:
        self._roster = people.roster
        self._store = people.roster.store

    def add(
        self,
        name: str,
        text: str = "",
        *,
        kind: str = "idea",
        amount: float | str | None = None,
        at: datetime | str | None = None,
        new: bool = False,
    ) -> Gift:
        """Keep an idea, a gift or a loan. It needs a `text` or an `amount`, which may carry its currency: `$20`."""
        text, money = limits.check_title(text, "gift", required=False), _parse_amount(amount)
        _refuse_empty(text, money["amount"])
        kind, at = _check_kind(kind), resolve_past_time(at, self._store.clock)
        with self._store.change("gift"):
            person = self._roster.find_or_mention(name, new=new)
            gift = Gift(person_id=person.id, kind=kind, text=text, at=at, **money)
            return self._roster.with_contact(self._roster.gifts.add(gift))

    def get(self, reference: str | int) -> Gift:
        """One gift or loan, by its id, its number or a unique piece of its text."""
        with self._store.reading():
            found = find(self._roster.gifts, reference, lambda gift: gift.open, listing="wechat gifts")
            return self._roster.with_contact(found)

    def list(self, name: str = "", *, kind: str = "", limit: int | None = None) -> builtins.list[Gift]:
        """One person's or everyone's: open loans, then open ideas, then the rest; the newest first in each."""
        with self._store.reading():
            roster, wanted = self._roster, kind and _check_kind(kind)
            found = roster.gifts_of(roster.look_up(name)) if name else roster.gifts.all()
            ordered = open_first(gift for gift in found if wanted in ("", gift.kind))
            return [roster.with_contact(gift) for gift in limits.take_first(ordered, limit)]

    def settle(self, reference: str | int) -> Gift:
        """Close a loan that was paid back, or a gift that was returned in kind. An idea becomes a gift given now."""
        with self._store.change("settle"):
            gift, now = self.get(reference), self._store.clock.utc()
            changes = {"kind": "given", "at": now} if gift.kind == "idea" else {"settled": gift.settled or now}
            return self._roster.with_contact(self._roster.gifts.update(gift, **changes))

    def update(
        self,
        reference: str | int,
        *,
        text: str | None = None,
        kind: str | None = None,
        amount: float | str | None = None,
        at: datetime | str | None = None,
        settled: bool | None = None,
        contact: str | None = None,
    ) -> Gift:
        """Change a gift, or move it to another person. An empty `amount` clears it, and `settled=False` reopens it."""
        with self._store.change("edit"):
            gift, clock = self.get(reference), self._store.clock
            changes: dict[str, Any] = {
                "text": gift.text if text is None else limits.check_title(text, "gift", required=False),
                "kind": gift.kind if kind is None else _check_kind(kind),
                "at": resolve_past_time(at, clock) if at else gift.at,
                "person_id": gift.person_id if contact is None else self._roster.look_up(contact).id,
                **({} if amount is None else _parse_amount(amount)),
                **({} if settled is None else {"settled": (gift.settled or clock.utc()) if settled else None}),
            }
            _refuse_empty(changes["text"], changes.get("amount", gift.amount))
            return self._roster.with_contact(self._roster.gifts.update(gift, **changes))


def _parse_amount(amount: float | str | None) -> dict[str, Any]:
    if amount is None or fold(str(amount)) in ("", "none"):
        return {"amount": None, "currency": ""}
    from .money import parse_money

    return parse_money(amount)._asdict()


def _refuse_empty(text: str, amount: float | None) -> None:
    if not text and amount is None:
        raise MuseError("The gift is empty. Say what it is, or give an amount.")


def _check_kind(kind: str) -> GiftKind:
    return cast(GiftKind, limits.check_choice(kind, "kind of gift", GIFT_KINDS))
