"""The tools for relations, gifts and loans."""

from typing import Annotated

from ...companion import Companion
from ...errors import UsageError
from ...people.tie_records import GIFT_KINDS
from ..declaration import Result, tool
from ..schema import OneOf

GiftKindWord = Annotated[str, OneOf(GIFT_KINDS)]


@tool("wechat_relate", "people", aliases={"name": "contact", "person": "contact", "is": "relation"})
def relate(muse: Companion, contact: str, relation: str, of: str, new: bool = False) -> Result:
    """Keep that `contact` is the `relation` of `of`: Mia, daughter, Ana (or `me`). An unknown name starts a person;
    `new` confirms one that is close to another's."""
    with muse.store.change("relate"):
        count = len(muse.people)
        related = muse.relations.add(contact, relation, of, new=new)
        return Result(related, f"Kept {related.id}.{_describe_new_people(muse, count)}")


@tool("wechat_gift", "people", aliases={"name": "contact", "person": "contact", "when": "at"})
def gift(
    muse: Companion,
    contact: str,
    text: str = "",
    kind: GiftKindWord | None = None,
    amount: Annotated[str, "such as 800 or $20"] = "",
    at: str = "",
    new: bool = False,
) -> Result:
    """Keep a gift idea, a gift or a loan. `kind` is from the user's side: given to them, borrowed from them."""
    if amount and not kind:
        raise UsageError("Say which way the money went, with `kind`: given, received, lent or borrowed.")
    with muse.store.change("gift"):
        count = len(muse.people)
        kept = muse.gifts.add(contact, text, kind=kind or "idea", amount=amount or None, at=at or None, new=new)
        return Result(kept, f"Kept {kept.id}.{_describe_new_people(muse, count)}")


def _describe_new_people(muse: Companion, count_before: int) -> str:
    return " A name was new, so it started a person." if len(muse.people) > count_before else ""
