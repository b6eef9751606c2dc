"""Commands for gifts and loans."""

from collections.abc import Sequence
from typing import Any

from ... import limits
from ...companion import Companion
from ...errors import MissingArgumentError, UsageError
from ...people.tie_records import GIFT_KINDS
from ...text.strings import one_line
from ...text.wording import dot_join, format_instant, long_day
from ...views.gifts import format_gift, gifts_page
from ..declaration import LIMIT, Answer, command, option, quoted, text
from .addressing import NEW, describe_new_people


@command(
    "wechat gift",
    quoted("name"),
    text("text", "NAME [TEXT]", required=False, completes=("name",)),
    option("kind", choices=GIFT_KINDS, help="From your side: given to them, borrowed from them. By default an idea."),
    option("amount", "N", help="Such as 800, $19.50 or 2万"),
    option("at", "WHEN", help="When it was, such as -3d or 2026-11-02"),
    option("remind", "WHEN", help="Also keep a reminder of it, such as for the day a loan is due"),
    option("others", "NAME[=N]", flag="with", many=True, help="One for them too, of the same amount or of N"),
    NEW,
    preview=True,
    remote=True,
    example="muse wechat gift Ana for the flight home --kind lent --amount 300",
)
def keep_gift(
    muse: Companion,
    text: str = "",
    name: str = "",
    new: bool = False,
    others: Sequence[str] = (),
    remind: str = "",
    **details: Any,
) -> Answer:
    """Keep an idea for a gift, a gift that passed between you, or a loan."""
    if not (name.strip() or text.strip()):
        raise MissingArgumentError("NAME is missing.", usage=keep_gift.usage)
    if ("amount" in details or any("=" in each for each in others)) and "kind" not in details:
        raise UsageError("Say which way the money went: --kind given, received, lent or borrowed.")
    with muse.store.change("gift"):
        if not name:
            name, text = muse.people.roster.split_addressed(text, new=new)
        count = len(muse.people)
        gift = muse.gifts.add(name, text, new=new, **details)
        more = [
            muse.gifts.add(other, text, kind=gift.kind, amount=amount or details.get("amount"), at=gift.at)
            for other, _, amount in (each.partition("=") for each in others)
        ]
        alarm = muse.reminders.add(gift.text or format_gift(gift), due=remind) if remind else None
        remark = describe_new_people(muse, count)
    day, today = muse.clock.day(gift.at or gift.created), muse.clock.today()
    reminds = alarm and f"reminds {format_instant(alarm.due, muse.clock.now())}"
    also = (f"and {one_line(each.contact, 40)} {each.money}".strip() for each in more)
    about = dot_join(format_gift(gift), *also, day != today and f"on {long_day(day, today)}", reminds, remark)
    ids = ", ".join(each.id for each in (gift, *more))
    return Answer([gift, *more] if more else gift, f"Kept {ids} · {about}", preview=f"Keep · {about}")


@command(
    "wechat gifts",
    text("name", required=False, completes=("name",)),
    option("kind", choices=GIFT_KINDS, help="Only these"),
    LIMIT,
    remote=True,
)
def list_gifts(muse: Companion, name: str = "", kind: str = "", limit: int | None = None) -> Answer:
    """List the open loans, the ideas and the gifts, of everyone or of one person."""
    with muse.store.reading():
        person = muse.people.roster.look_up(name) if name else None
        gifts = muse.gifts.list(person.id if person else "", kind=kind)
    shown = limits.take_first(gifts, limit)
    return Answer(shown, page=lambda: gifts_page(muse, shown, gifts, one_line(person.name, 60) if person else ""))


@command("wechat settle", text("id", "ID", completes=("gift",)), preview=True, remote=True)
def settle(muse: Companion, id: str) -> Answer:
    """Close a loan that was paid back, or a gift that was returned in kind. An idea becomes a gift given today."""
    gift = muse.gifts.settle(id)
    about = f"{gift.id} · {format_gift(gift)}"
    return Answer(gift, f"Settled {about}", preview=f"Settle {about}")
