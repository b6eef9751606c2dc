"""Gifts and loans, as lines, rows and pages."""

from collections.abc import Sequence

from ..clock import Clock
from ..people.tie_records import Gift, GiftKind, format_money, sum_by_currency
from ..services import Services
from ..text.strings import one_line
from ..text.wording import dot_join, long_day, short_day
from .page import Fields, Page, Paragraph, Row, Rows, Span

_TOWARD = {"idea": "idea for", "given": "given to", "received": "received from", "lent": "lent to"}
_TOTALS: dict[GiftKind, str] = {"lent": "owed to you", "borrowed": "you owe", "given": "given", "received": "received"}


def format_gift(gift: Gift) -> str:
    """`lent to Ana · 300 · for the flight home`."""
    toward = f"{_TOWARD.get(gift.kind, 'borrowed from')} {one_line(gift.contact, 60)}"
    return dot_join(toward, gift.money, one_line(gift.text, 80))


def gift_row(gift: Gift, clock: Clock) -> Row:
    """A gift in the brief of its person."""
    day = short_day(clock.day(gift.at), clock.today()) if gift.at else ""
    cells = [_kind_span(gift), Span(day, "dim"), _format_what(gift)]
    return Row(cells, f"/muse show {gift.id}")


def gifts_page(muse: Services, shown: Sequence[Gift], everything: Sequence[Gift], name: str = "") -> Page:
    """A table of the gifts that are `shown`, under the totals of `everything`. With a `name`, all are that person's."""
    rows: list[Row] = []
    for gift in shown:
        row, who = gift_row(gift, muse.clock), [] if name else [one_line(gift.contact, 40)]
        rows.append(Row([Span(gift.id, "dim"), *who, *row.cells], row.run))
    columns = ("Id", *(() if name else ("Who",)), "Kind", "When", "What")
    empty = "Nothing yet. `wechat gift NAME TEXT` keeps an idea, and with --kind a gift or a loan."
    title = f"Gifts and loans: {name}" if name else "Gifts and loans"
    return Page(title, [Rows(rows, columns, empty)], _format_totals(everything))


def gift_page(muse: Services, gift: Gift) -> Page:
    """One gift or loan."""
    clock, today = muse.clock, muse.clock.today()
    facts = [
        ("Amount", gift.money),
        ("When", long_day(clock.day(gift.at), today) if gift.at else ""),
        ("Settled", long_day(clock.day(gift.settled), today) if gift.settled else ""),
    ]
    blocks = [*([Paragraph(gift.text)] if gift.text else []), Fields(facts)]
    settle = [Row(["I gave it" if gift.kind == "idea" else "It is paid back"], f"/wechat settle {gift.id}")]
    name = muse.people.roster.name_of(gift.person_id)
    return Page(name, [*blocks, Rows(settle)] if gift.open else blocks, dot_join(gift.id, _kind_span(gift).text))


def _kind_span(gift: Gift) -> Span:
    if gift.is_open_loan:
        return Span("owes you" if gift.kind == "lent" else "you owe", "warn")
    return Span(gift.kind, "accent" if gift.open else "dim")


def _format_what(gift: Gift) -> str:
    return dot_join(gift.money, one_line(gift.text), gift.settled and "settled")


def _format_totals(gifts: Sequence[Gift]) -> str:
    sums = {words: sum_by_currency(gifts, kind) for kind, words in _TOTALS.items()}
    return dot_join(
        *(
            f"{words} {' + '.join(format_money(total, currency) for currency, total in totals.items())}"
            for words, totals in sums.items()
            if totals
        )
    )
