"""Reading a sheet's gifts, relations and anniversaries, and joining the rows that a gift ledger has for one person."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date

from ...errors import MuseError
from ...people.money import Money, parse_money
from ...people.names import name_key
from ...people.tie_records import GIFT_KINDS, GiftKind
from ...text.strings import fold, one_line
from .card import Card, CardGift, CardRelation
from .vcard_ties import normalize_label

_KINDS: dict[GiftKind, str] = {
    "idea": "ideas?|想法|想送",
    "given": "given?|gave|sent|out|送出?|[送随回还]礼|随|支出?|出|去",
    "received": "received?|got|in|收[到入礼]?|来",
    "lent": "lent|lend|借出",
    "borrowed": "borrow(?:ed)?|借入",
}
_YES = re.compile(r"y(?:es)?|true|1|x|是|✓|√|已[还清结].*")


def is_yes(cell: str) -> bool:
    """Whether a cell is ticked, in any of the ways that people do it."""
    return bool(_YES.fullmatch(fold(cell)))


def parse_gifts(row: Mapping[str, Sequence[str]], day: date | None) -> Iterator[CardGift]:
    """The gifts in a row: one for each column of gifts that is filled. A cell that is no amount is what was given."""
    occasion, direction, settled = (next(iter(row.get(key, ())), "") for key in ("occasion", "direction", "settled"))
    cells: list[tuple[GiftKind, str]] = [(kind, cell) for kind in GIFT_KINDS for cell in row.get(f"gift_{kind}", ())]
    if amounts := row.get("amount", ()):
        # Beside a column that says what the gift was, the amount is its price.
        kind, what = cells.pop() if len(cells) == 1 and not _read_money(cells[0][1]) else ("given", "")
        occasion = " · ".join(filter(None, (occasion, what)))
        cells.append((kind, amounts[0]))
    elif direction and not cells:
        cells.append(("given", ""))
    stated = _parse_direction(direction) if direction and len(cells) == 1 else None
    for kind, cell in cells:
        money = _read_money(cell)
        words = [occasion, "" if money or re.fullmatch(r"[0.,¥￥元 ]+", cell) else cell]
        if money or words[1] or (occasion and not cell):
            text = " · ".join(filter(None, words))
            yield CardGift(stated or kind, text, money, day, is_yes(settled))


def parse_relations(row: Mapping[str, Sequence[str]]) -> Iterator[CardRelation]:
    """The relations in a row: columns such as Spouse, Google's pairs of columns, and `daughter: Mia` in one cell."""
    for relation in ("spouse", "child", "manager"):
        names = (name.strip() for cell in row.get(relation, ()) for name in re.split("[,，;；、]", cell))
        yield from (CardRelation(relation, name) for name in names if name)
    yield from (CardRelation(label or "relation", name) for label, name in list_labelled(row, "relation"))


def list_labelled(row: Mapping[str, Sequence[str]], field: str) -> list[tuple[str, str]]:
    """Each label and value under `field`, from a pair of columns or from cells such as `wedding: 2015-06-20`."""
    labels, values = (
        [part.strip() for cell in row.get(f"{field}_{column}", ()) for part in cell.split(":::")]
        for column in ("label", "value")
    )
    labels = labels if len(labels) == len(values) else [""] * len(values)
    found = [(normalize_label(label.removeprefix("* ")), value) for label, value in zip(labels, values, strict=True)]
    for cell in row.get(f"{field}s", ()):
        parts = (
            part.replace("：", ":").rpartition(":") for part in re.split(":::" if ":::" in cell else "[;；\n]", cell)
        )
        found += [(label.strip(), value.strip()) for label, _, value in parts]
    return [(label, value) for label, value in found if value]


def join_ledger_rows(cards: Sequence[Card]) -> list[Card]:
    """One card for all the rows with one name, unless a phone, a birthday, a company or a tag tells them apart."""
    by_name: dict[str, list[Card]] = {}
    for card in cards:
        namesakes = by_name.setdefault(name_key(card.name), [])
        if (first := next((each for each in namesakes if not _differ(each, card)), None)) is None:
            namesakes.append(card)
            continue
        for field in ("aliases", "phones", "emails", "handles", "tags", "birthday", "company", "role", "every"):
            setattr(first, field, getattr(first, field) or getattr(card, field))
        first.about = first.about if card.about in first.about else f"{first.about}\n{card.about}".strip()
        first.last_contact = max(filter(None, (first.last_contact, card.last_contact)), default=None)
        first.attachments += card.attachments
    return [card for namesakes in by_name.values() for card in namesakes]


def _differ(one: Card, other: Card) -> bool:
    pairs = ((getattr(one, field), getattr(other, field)) for field in ("phones", "birthday", "company", "tags"))
    return any(ours and theirs and ours != theirs for ours, theirs in pairs)


def _read_money(cell: str) -> Money | None:
    with suppress(MuseError):
        return parse_money(cell)
    return None


def _parse_direction(cell: str) -> GiftKind:
    for kind, pattern in _KINDS.items():
        if re.fullmatch(pattern, fold(cell)):
            return kind
    raise MuseError(f"“{one_line(cell, 40)}” is not a kind of gift. Write given, received, lent, borrowed, 送 or 收.")
