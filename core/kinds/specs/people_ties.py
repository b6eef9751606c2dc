"""How relations, yearly dates and gifts are shown and edited."""

from typing import Any

from ...people.tie_records import Gift, PersonRelation, YearlyDate
from ...views.family import relation_page, yearly_date_page
from ...views.gifts import gift_page
from ..edit_flags import parse_edit_flags, parse_yes_no
from ..spec import KindSpec


def _parse_flags(changes: dict[str, list[str]]) -> dict[str, Any]:
    values = parse_edit_flags(changes)
    return values | {name: parse_yes_no(values[name]) for name in values.keys() & {"lunar", "settled"}}


RELATIONS = KindSpec(
    PersonRelation,
    relation_page,
    with_derived=lambda muse, relation: muse.people.roster.with_names(relation),
    editable=("relation",),
    edit=lambda muse, relation, changes: muse.relations.update(relation.id, **_parse_flags(changes)),
)

DATES = KindSpec(
    YearlyDate,
    yearly_date_page,
    with_derived=lambda muse, yearly: muse.people.roster.with_next(yearly),
    editable=("what", "on", "lunar"),
    edit=lambda muse, yearly, changes: muse.dates.update(yearly.id, **_parse_flags(changes)),
)

GIFTS = KindSpec(
    Gift,
    gift_page,
    with_derived=lambda muse, gift: muse.people.roster.with_contact(gift),
    editable=("text", "kind", "amount", "at", "settled", "contact"),
    edit=lambda muse, gift, changes: muse.gifts.update(gift.id, **_parse_flags(changes)),
)
